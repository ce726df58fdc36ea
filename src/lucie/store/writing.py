"""Committing `keeping`'s changes, any number in one transaction."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from typing import Any

from sqlalchemy import bindparam, delete, false, insert, select, text, update

from lucie.keeping.ports.store import Change, Overtaken
from lucie.store import players, rows, schema
from lucie.store.database import Database, Transaction
from lucie.store.schema import attempts, results

Changes = Sequence[tuple[int, Change]]  # each after its player

_BATCH = 500
_ADVANCE = update(schema.players).where(
    schema.players.c.id == bindparam("whose"), schema.players.c.version == bindparam("read")
)
_IS_IT = attempts.c.player == bindparam("whose"), attempts.c.id == bindparam("which")
_UPDATE = update(attempts).where(*_IS_IT)
_SHELVE = _UPDATE.values(resumable=false())
_REMOVE = delete(attempts).where(*_IS_IT)
_REMOVE_RESULT = delete(results).where(results.c.serial == bindparam("which"))
_ADD, _ADD_RESULT = insert(attempts), insert(results)
_PUT_DOCUMENT = text(
    "INSERT INTO documents (player, name, text) VALUES (:whose, :which, :text)"
    " ON CONFLICT (player, name) DO UPDATE SET text = excluded.text"
)
_SERIALS = select(attempts.c.id, attempts.c.serial).where(
    attempts.c.player == bindparam("whose"), attempts.c.id.in_(bindparam("ids", expanding=True))
)


def commit(database: Database, changes: Changes) -> list[bool]:
    """Whether each was written. One whose player's version has moved on is left out."""
    # Rows are held in one order, so that two workers never wait for each other.
    order = sorted(range(len(changes)), key=lambda at: changes[at][0])
    if len(changes) > 1:  # one statement for all will do, unless one of them is overtaken
        with suppress(Overtaken), database.transaction() as transaction:
            if not _advance(transaction, [changes[at] for at in order]):
                raise Overtaken
            _write(transaction, changes)
            return [True] * len(changes)
    written = [False] * len(changes)
    with database.transaction() as transaction:
        for at in order:
            written[at] = _advance(transaction, [changes[at]])
        _write(transaction, list(compress(changes, written)))
    return written


def _advance(transaction: Transaction, changes: Changes) -> bool:
    """Whether every player has moved to the next version. That holds the rows until the commit."""
    if any(player == players.OWNER and not change.before.version for player, change in changes):
        players.welcome_owner(transaction)
    versions = [
        {"whose": player, "read": change.before.version, **change.after._asdict()}
        for player, change in changes
    ]
    return transaction.change_each(_ADVANCE, versions) == len(changes)


def _write(transaction: Transaction, changes: Changes) -> None:
    # Only what differs is set, which spares the indexes. Like updates go in one statement.
    updates: dict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    old_results, new_results, shelved, removed = [], [], [], []
    for player, change in changes:
        for old, new in change.updated:
            before, after = rows.attempt_row(player, old), rows.attempt_row(player, new)
            if values := {name: value for name, value in after.items() if value != before[name]}:
                updates[tuple(values)].append(values | {"whose": player, "which": after["id"]})
            if old.summary.result:
                old_results.append({"which": old.summary.serial})
            if new.summary.result:
                new_results.append(rows.result_row(player, new.summary, old.summary.serial))
        new_results += _add(transaction, player, change)
        shelved += [{"whose": player, "which": id} for id in change.shelved]
        removed += [{"whose": player, "which": id} for id in change.removed]
        for name, new_text in change.documents.items():
            transaction.change(_PUT_DOCUMENT, {"whose": player, "which": name, "text": new_text})
    for alike in updates.values():
        transaction.change_each(_UPDATE, alike)
    transaction.change_each(_REMOVE_RESULT, old_results)
    transaction.change_each(_ADD_RESULT, new_results)
    transaction.change_each(_SHELVE, shelved)
    transaction.change_each(_REMOVE, removed)


def _add(transaction: Transaction, player: int, change: Change) -> list[dict[str, Any]]:
    """Insert the new attempts, and give the rows of their results."""
    transaction.change_each(_ADD, [rows.attempt_row(player, new) for new in change.added])
    ended = {new.summary.id: new.summary for new in change.added if new.summary.result}
    ids = list(ended)
    return [
        rows.result_row(player, ended[id], serial)
        for first in range(0, len(ids), _BATCH)
        for id, serial in transaction.rows(
            _SERIALS, {"whose": player, "ids": ids[first : first + _BATCH]}
        )
    ]
