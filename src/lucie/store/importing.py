"""Adding the games of an export file, each checked by replay."""

import json
import time
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from sqlalchemy import delete, insert, select

from lucie.messages import say
from lucie.rules import Refused, Unreadable, because
from lucie.store import players, records
from lucie.store.archive import (
    FORMAT,
    MOMENT_FIELDS,
    PLAIN_FIELDS,
    VERSION,
    Archive,
    ArchivedGame,
    ArchivedSettings,
    as_moment,
    canonical,
)
from lucie.store.database import Database, Session, Transaction
from lucie.store.schema import results, tables
from lucie.store.settings import Settings
from lucie.store.table import MOVE_LIMIT, Table
from lucie.store.tables import result_of, row_of

_BATCH = 500
_Model = TypeVar("_Model", bound=BaseModel)


class Imported(NamedTuple):
    added: int
    present: int  # were here already
    unreadable: int  # were already damaged when the file was made


def import_file(database: Database, player: int, data: bytes, *, public: bool) -> Imported:
    """Add the file's games that are not here yet: all of them, or on any fault none."""
    raw = _parsed(data)
    file = _validated(Archive, raw)
    here = _here(database, player)
    arrivals: dict[str, _Arrival] = {}
    checksum = sha256(canonical(file.settings.model_dump()))
    for place, entry in enumerate(file.games, 1):
        began = time.thread_time()
        game = _validated(ArchivedGame, entry, place)
        checksum.update(canonical(game.model_dump()))
        if game.id not in arrivals and _is_news(game.id, as_moment(game.touched_at), here):
            arrivals[game.id] = _arrival(game, place, player, public)
        if public:
            # Replaying holds the interpreter, and other people's moves come first.
            time.sleep(time.thread_time() - began)
    if file.checksum not in (None, checksum.hexdigest()):
        raise Unreadable(because("import.checksum"))
    with database.transaction() as transaction:
        settings = players.hold(transaction, player)
        if settings is None:
            raise Refused(because("player.gone"))
        added = _store(transaction, player, list(arrivals.values()))
        merged = settings.over(Settings(**file.settings.model_dump()))
        with suppress(ValidationError):  # two sets of the page's settings may be too much
            ArchivedSettings.model_validate(asdict(merged))
            players.keep_settings(transaction, player, merged)
    return Imported(added, len(file.games) - added, len(file.unreadable))


class _Arrival(NamedTuple):
    row: dict[str, Any]
    result: dict[str, Any] | None


def _here(session: Session, player: int) -> dict[str, int | None]:
    """The player's tables; for an imported one in progress and untouched since, its moment."""
    untouched = tables.c.imported & (tables.c.revision == 0) & tables.c.closed_at.is_(None)
    found = select(tables.c.id, untouched, tables.c.touched_at).where(tables.c.player == player)
    return {id: touched_at if open_ else None for id, open_, touched_at in session.rows(found)}


def _is_news(id: str, touched_at: int, here: dict[str, int | None]) -> bool:
    if id not in here:
        return True
    known_until = here[id]
    return known_until is not None and touched_at > known_until


def _arrival(game: ArchivedGame, place: int, player: int, public: bool) -> _Arrival:
    written = records.Written(game.game, game.number, game.board, game.actions, game.cursor)
    try:
        if len(game.actions.split()) > MOVE_LIMIT:
            raise Unreadable(because("limit.moves", most=MOVE_LIMIT))
        record = records.read(written)
    except Refused as refusal:
        cause, action = say(refusal.reason), refusal.reason.details.get("action")
        if action:
            raise Unreadable(
                because("import.move", place=place, action=action, cause=cause)
            ) from None
        raise Unreadable(because("import.game", place=place, cause=cause)) from None
    closed = game.closed_at is not None
    if game.score != (record.position.score if closed else None):
        raise Unreadable(because("import.score", place=place))
    if not closed and (record.position.won or game.name):
        raise Unreadable(because("import.field", place=place, field="closed_at"))
    plain = {name: getattr(game, name) for name in PLAIN_FIELDS}
    plain |= {name: (at := getattr(game, name)) and as_moment(at) for name in MOMENT_FIELDS}
    # A game in progress goes on as practice: its twin elsewhere could be tried first.
    plain["known"] = game.known or not closed
    table = Table(player, record, imported=True, seated=not closed, **plain)
    result = result_of(table)
    if result:
        result["listed"] &= game.listed and table.counts and not public
    return _Arrival(row_of(table), result)


def _store(transaction: Transaction, player: int, arrivals: list[_Arrival]) -> int:
    here = _here(transaction, player)  # again, since the same file may be on its way twice
    news = [new for new in arrivals if _is_news(new.row["id"], new.row["touched_at"], here)]
    news.sort(key=lambda new: new.row["closed_at"] or new.row["touched_at"])
    mine = tables.c.player == player
    for first in range(0, len(news), _BATCH):
        batch = news[first : first + _BATCH]
        in_batch = tables.c.id.in_([new.row["id"] for new in batch])
        transaction.change(delete(tables).where(mine, in_batch))
        transaction.change_each(insert(tables), [new.row for new in batch])
        found = transaction.rows(select(tables.c.id, tables.c.serial).where(mine, in_batch))
        serials = {row.id: row.serial for row in found}
        closed = [new.result | {"serial": serials[new.row["id"]]} for new in batch if new.result]
        transaction.change_each(insert(results), closed)
    return len(news)


def _parsed(data: bytes) -> dict[str, Any]:
    if not data.strip():
        raise Unreadable(because("import.empty"))
    try:
        raw = json.loads(data)  # which also reads UTF-16 and a byte-order mark
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc[:200]:
            raise Unreadable(because("import.foreign")) from None
        raise Unreadable(because("import.syntax", row=error.lineno)) from None
    except (ValueError, RecursionError):
        code = "import.checksum" if FORMAT.encode() in data[:200] else "import.foreign"
        raise Unreadable(because(code)) from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise Unreadable(because("import.foreign"))
    version = raw.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(because("import.newer"))
    if version != VERSION:
        raise Unreadable(because("import.part", field="version"))
    return raw


def _validated(model: type[_Model], raw: object, place: int | None = None) -> _Model:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"][:2]))[:60] or "games"
        if place is None:
            raise Unreadable(because("import.part", field=field)) from None
        raise Unreadable(because("import.field", place=place, field=field)) from None
