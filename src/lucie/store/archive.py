"""Export and import: all of a player's games in one versioned file."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError
from sqlalchemy import Row, delete, insert, select

from lucie.messages import say
from lucie.rules import Record, Refused, Unreadable, because, shuffled_layout
from lucie.store import players, records
from lucie.store.database import Database, Rows, Transaction, now
from lucie.store.fields import Day, GameChoices, Name, PageSettings, TableId
from lucie.store.schema import results, tables
from lucie.store.settings import Settings
from lucie.store.table import MOVE_LIMIT, Grade, How, Table
from lucie.store.tables import result_of, row_of

FORMAT, VERSION = "lucie-export", 1

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_BATCH = 500
_Model = TypeVar("_Model", bound=BaseModel)
_FLAGS = ("known", "assisted", "borrowed", "played", "finished")
_PLAIN = ("id", "how", "day", "grade", *_FLAGS, "elapsed_ms", "name")
_MOMENTS = ("started_at", "touched_at", "closed_at")


_Moment = Annotated[AwareDatetime, Field(gt=_EPOCH, lt=_EPOCH.replace(year=9000))]


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Game(_Exact):
    id: TableId
    game: str = Field(max_length=40)
    number: str | None = Field(max_length=40)
    board: str | None = Field(max_length=400)
    actions: str = Field(max_length=MOVE_LIMIT * 20)
    cursor: int = Field(ge=0, le=MOVE_LIMIT)
    how: How
    day: Day | None
    grade: Grade | None
    known: bool
    assisted: bool
    borrowed: bool
    played: bool
    finished: bool
    elapsed_ms: int = Field(ge=0, lt=2**48)
    started_at: _Moment
    touched_at: _Moment
    closed_at: _Moment | None
    score: int | None
    name: Name | None
    listed: bool


class _Settings(_Exact):
    name: Name | Annotated[str, Field(max_length=0)]
    page: PageSettings
    games: GameChoices


class _File(_Exact):
    format: str
    version: int
    exported_at: AwareDatetime
    settings: _Settings
    games: list[Any]
    unreadable: list[Any]
    checksum: str | None = None


class Imported(NamedTuple):
    added: int
    present: int  # were here already
    unreadable: int  # were already damaged when the file was made


def as_time(moment: int) -> str:
    return (_EPOCH + moment * _MICROSECOND).isoformat(timespec="microseconds")[:-6] + "Z"


def export(database: Database, player: int) -> Iterator[str]:
    """The file's text, in parts. If the database fails midway, no import accepts the rest."""
    settings = asdict(players.settings_of(database, player))
    head = {"format": FORMAT, "version": VERSION, "exported_at": as_time(now())}
    yield f'{json.dumps(head | {"settings": settings})[:-1]},\n"games": ['
    checksum = sha256(_canonical(settings))
    unreadable, separator = [], "\n"
    for rows in _batches(database, player):
        lines = []
        for row in rows:
            try:
                game = _exported(row)
            except (ValueError, TypeError, AttributeError, OverflowError):
                # Kept for mending by hand, but a secret number stays secret.
                hidden = () if row.closed_at or row.known else ("number",)
                parts = ("id", *records.Written._fields)
                unreadable.append({k: str(getattr(row, k)) for k in parts if k not in hidden})
                continue
            checksum.update(_canonical(game))
            lines.append(separator + json.dumps(game))
            separator = ",\n"
        yield "".join(lines)
    tail = {"unreadable": unreadable, "checksum": checksum.hexdigest()}
    yield f"\n],\n{json.dumps(tail)[1:]}\n"


def _batches(database: Database, player: int) -> Iterator[Rows]:
    games = (
        select(tables, results.c.score, results.c.name, results.c.listed)
        .select_from(tables.outerjoin(results))
        .where(tables.c.player == player)
        .where(
            results.c.serial.is_not(None)
            | (tables.c.closed_at.is_(None) & (tables.c.played | tables.c.borrowed))
        )
        .order_by(tables.c.id)
        .limit(_BATCH)
    )
    last = ""
    while rows := database.rows(games.where(tables.c.id > last)):
        yield rows
        last = rows[-1].id


def _exported(row: Row[Any]) -> dict[str, Any]:
    stored = row._asdict()
    written = records.Written(*(stored[name] for name in records.Written._fields))
    if written.checksum != row.checksum:
        record = records.read(written)
        if row.score not in (None, record.position.score):
            raise ValueError("The record no longer gives its result")
    game = {name: stored[name] for name in _PLAIN}
    if row.closed_at is None and not row.known:
        written = records.write(_without_number(records.read(written)))
    game |= written._asdict()
    game |= {name: stored[name] and as_time(stored[name]) for name in _MOMENTS}
    game |= {"score": row.score, "listed": bool(row.listed)}
    _Game.model_validate(game)
    return game


def _without_number(record: Record) -> Record:
    """The same game from its board, holding only the shuffles that the player has seen."""
    number = record.number
    if number is None:
        return record
    actions = [
        action._replace(layout=shuffled_layout(position, number))
        if record.is_shuffle(action.move)
        else action
        for action, position in zip(record.actions, record.positions, strict=False)
    ]
    return replace(record, number=None, actions=tuple(actions))


def import_file(database: Database, player: int, data: bytes, *, public: bool) -> Imported:
    """Add the file's games that are not here yet: all of them, or on any fault none."""
    raw = _parsed(data)
    file = _validated(_File, raw)
    here = _here(database, player)
    arrivals: dict[str, _Arrival] = {}
    checksum = sha256(_canonical(raw["settings"]))
    for place, entry in enumerate(file.games, 1):
        began = time.thread_time()
        game = _validated(_Game, entry, place)
        checksum.update(_canonical(entry))
        if game.id not in arrivals and _is_news(game.id, _moment(game.touched_at), here):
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
        brought = Settings(**file.settings.model_dump())
        players.keep_settings(transaction, player, settings.over(brought))
    return Imported(added, len(file.games) - added, len(file.unreadable))


class _Arrival(NamedTuple):
    row: dict[str, Any]
    result: dict[str, Any] | None


def _here(session: Database | Transaction, player: int) -> dict[str, int | None]:
    """The player's tables; for an imported one in progress and untouched since, its moment."""
    untouched = tables.c.imported & (tables.c.revision == 0) & tables.c.closed_at.is_(None)
    found = select(tables.c.id, untouched, tables.c.touched_at).where(tables.c.player == player)
    return {id: touched_at if open_ else None for id, open_, touched_at in session.rows(found)}


def _is_news(id: str, touched_at: int, here: dict[str, int | None]) -> bool:
    if id not in here:
        return True
    known_until = here[id]
    return known_until is not None and touched_at > known_until


def _arrival(game: _Game, place: int, player: int, public: bool) -> _Arrival:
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
    plain = {name: getattr(game, name) for name in _PLAIN}
    plain |= {name: (at := getattr(game, name)) and _moment(at) for name in _MOMENTS}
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
        transaction.connection.execute(insert(tables), [new.row for new in batch])
        found = transaction.rows(select(tables.c.id, tables.c.serial).where(mine, in_batch))
        serials = {row.id: row.serial for row in found}
        closed = [new.result | {"serial": serials[new.row["id"]]} for new in batch if new.result]
        if closed:
            transaction.connection.execute(insert(results), closed)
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


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def _moment(when: datetime) -> int:
    return (when - _EPOCH) // _MICROSECOND
