"""Committing `keeping`'s changes."""

from collections import defaultdict
from typing import Any

from sqlalchemy import bindparam, delete, false, insert, select, text, update

from lucie.keeping.ports.store import Change, Overtaken
from lucie.store import players, rows, schema
from lucie.store.database import Database, Transaction
from lucie.store.schema import attempts, results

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


def commit(database: Database, player: int, change: Change) -> None:
    with database.transaction() as transaction:
        if player == players.OWNER and not change.before.version:
            players.welcome_owner(transaction)
        # Moving the player to the next version also holds their row until the commit.
        versions = {"whose": player, "read": change.before.version, **change.after._asdict()}
        if not transaction.change(_ADVANCE, versions):
            raise Overtaken
        _write(transaction, player, change)


def _write(transaction: Transaction, player: int, change: Change) -> None:
    # Only what differs is set, which spares the indexes. Like updates go in one statement.
    updates: dict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    old_results, new_results = [], []
    for old, new in change.updated:
        before, after = rows.attempt_row(player, old), rows.attempt_row(player, new)
        if values := {name: value for name, value in after.items() if value != before[name]}:
            updates[tuple(values)].append(values | {"whose": player, "which": after["id"]})
        if old.summary.result:
            old_results.append({"which": old.summary.serial})
        if new.summary.result:
            new_results.append(rows.result_row(player, new.summary, old.summary.serial))
    new_results += _add(transaction, player, change)
    for alike in updates.values():
        transaction.change_each(_UPDATE, alike)
    transaction.change_each(_REMOVE_RESULT, old_results)
    transaction.change_each(_ADD_RESULT, new_results)
    transaction.change_each(_SHELVE, [{"whose": player, "which": id} for id in change.shelved])
    transaction.change_each(_REMOVE, [{"whose": player, "which": id} for id in change.removed])
    for name, new_text in change.documents.items():
        transaction.change(_PUT_DOCUMENT, {"whose": player, "which": name, "text": new_text})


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
