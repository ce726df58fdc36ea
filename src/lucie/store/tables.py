"""Reading and writing tables. Every query names the player, so none can reach another's games."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NamedTuple

from sqlalchemy import bindparam, false, func, insert, literal_column, or_, select, true, update

from lucie.rules import Game, Refused, because
from lucie.store import records
from lucie.store.database import Database, Session, Transaction
from lucie.store.errors import Damaged, Overtaken
from lucie.store.recent import Recent
from lucie.store.schema import players, results, tables
from lucie.store.table import Found, Table


class Seat(NamedTuple):
    id: str
    game: str
    touched_at: int


_PLAIN = [field.name for field in fields(Table) if field.name in tables.c]
_CHANGING = ("revision", "list", "known", "played", "finished", "seated", "touched_at", "closed_at")

_IS_PLAYERS = tables.c.player == bindparam("whose")
_IS_IT = _IS_PLAYERS, tables.c.id == bindparam("which")
_IS_UNCHANGED = *_IS_IT, tables.c.revision == bindparam("read_revision")

_other, _scored = tables.alias("other"), results.alias("scored")
_SETTINGS = select(players.c.settings).where(players.c.id == tables.c.player).scalar_subquery()
_BEST = (
    select(func.max(_scored.c.score))
    .where(_scored.c.player == tables.c.player, _scored.c.game == tables.c.game)
    .where(_scored.c.list == tables.c.list, _scored.c.counted == true())
    .scalar_subquery()
)
_KEPT = (
    select(_other.c.id)
    .where(_other.c.player == tables.c.player, _other.c.seated == true())
    .where(_other.c.game == tables.c.game, _other.c.serial != tables.c.serial)
    .where(_other.c.closed_at.is_(None))
    # A game that can still rank comes before practice.
    .order_by(_other.c.known, _other.c.touched_at.desc())
    .limit(literal_column("1"))
    .scalar_subquery()
)
_FIND = (
    select(*(tables.c[name] for name in (*records.Written._fields, *_PLAIN)))
    .add_columns(results.c.name, _SETTINGS, _BEST, _KEPT)
    .select_from(tables.outerjoin(results))
    .where(*_IS_IT)
)
# Asking for help does not change the revision, so a change must notice it by itself.
_SAVE = (
    update(tables)
    .where(*_IS_UNCHANGED, tables.c.assisted == bindparam("read_assisted"))
    .values(elapsed_ms=tables.c.elapsed_ms + bindparam("more_ms"))
)
# Writes only if reading would find just what is remembered, and so spares a move that read.
_ADVANCE = _SAVE.where(
    tables.c.closed_at.is_(None),
    tables.c.touched_at == bindparam("read_touched_at"),
    tables.c.elapsed_ms == bindparam("read_elapsed_ms"),
    _SETTINGS.is_not_distinct_from(bindparam("read_settings")),
    _BEST.is_not_distinct_from(bindparam("read_best")),
    _KEPT.is_not_distinct_from(bindparam("read_kept")),
)
_ADD_TIME = (
    update(tables)
    .where(*_IS_IT, tables.c.closed_at.is_(None))
    .values(elapsed_ms=tables.c.elapsed_ms + bindparam("more_ms"))
)
_SET = update(tables).where(*_IS_IT)
_SET_IF_UNCHANGED = update(tables).where(*_IS_UNCHANGED)
_REVISION = select(tables.c.revision).where(*_IS_IT)
_SEATED = _IS_PLAYERS, tables.c.seated == true()
_SEATS = (
    select(tables.c.id, tables.c.game, tables.c.touched_at)
    .where(*_SEATED)
    .order_by(tables.c.touched_at.desc(), tables.c.serial.desc())
)
_CLEAR = (
    update(tables)
    .where(*_SEATED, tables.c.game == bindparam("in_game"), tables.c.id != bindparam("which"))
    .where(or_(tables.c.closed_at.is_not(None), ~(tables.c.played | tables.c.borrowed)))
    .values(seated=false())
)
_BY_TOKEN = select(tables.c.id).where(_IS_PLAYERS, tables.c.token == bindparam("sent"))
_BY_NUMBER = (
    select(tables.c.id)
    # Never a table whose number is secret: opening it would confirm a guess.
    .where(*_SEATED, tables.c.known, ~tables.c.borrowed)
    .where(tables.c.game == bindparam("in_game"), tables.c.number == bindparam("deal"))
    .where(tables.c.closed_at.is_(None) | tables.c.how.in_(("chosen", "restart", "retry")))
    .order_by(tables.c.touched_at.desc())
    .limit(1)
)
_INSERT, _INSERT_RESULT = insert(tables), insert(results)


def find(session: Session, player: int, id: str, recent: Recent | None = None) -> Found | None:
    rows = session.rows(_FIND, {"whose": player, "which": id})
    if not rows:
        return None
    start = len(records.Written._fields)
    *plain, settings, best, kept = rows[0][start:]
    earlier = recent.get(player, id) if recent else None
    try:
        record = records.read(records.Written(*rows[0][:start]), earlier and earlier.table.record)
    except (Refused, TypeError, AttributeError):  # SQLite lets any column hold any type
        raise Damaged(because("table.damaged", id=id)) from None
    table = Table(record=record, **dict(zip((*_PLAIN, "name"), plain, strict=True)))
    found = Found(table, settings, best, kept)
    if recent:
        recent.keep(found)
    return found


def revision_of(session: Session, player: int, id: str) -> int | None:
    rows = session.rows(_REVISION, {"whose": player, "which": id})
    return int(rows[0].revision) if rows else None


def seats(session: Session, player: int) -> list[Seat]:
    """The tables that can be resumed, the last played first."""
    return [Seat(*row) for row in session.rows(_SEATS, {"whose": player})]


def opened_by(session: Session, player: int, token: str) -> str | None:
    rows = session.rows(_BY_TOKEN, {"whose": player, "sent": token})
    return str(rows[0].id) if rows else None


def seated_at_deal(session: Session, player: int, game: Game, number: int) -> str | None:
    rows = session.rows(_BY_NUMBER, {"whose": player, "in_game": game.id, "deal": str(number)})
    return str(rows[0].id) if rows else None


def attempts(session: Session, player: int, game: Game, day: str) -> list[tuple[str, bool]]:
    """The tables of a daily deal, the first first, each with whether it is closed."""
    found = select(tables.c.id, tables.c.closed_at).order_by(tables.c.started_at, tables.c.serial)
    found = found.where(tables.c.player == player, tables.c.game == game.id, tables.c.day == day)
    return [(row.id, row.closed_at is not None) for row in session.rows(found)]


def add(transaction: Transaction, table: Table, token: str | None = None) -> Table:
    row = row_of(table) | {"token": token}
    table = replace(table, serial=transaction.add(_INSERT, row))
    if result := result_of(table):
        transaction.change(_INSERT_RESULT, result)
    return table


def row_of(table: Table) -> dict[str, Any]:
    written = records.write(table.record)
    plain = {name: getattr(table, name) for name in _PLAIN if name != "serial"}
    return plain | written._asdict() | {"checksum": written.checksum, "list": table.list}


def result_of(table: Table) -> dict[str, Any] | None:
    """The row that a table adds to the results, worked out from its record."""
    if not (table.closed and table.begun):
        return None
    return {
        "serial": table.serial,
        "player": table.player,
        "game": table.record.game.id,
        "list": table.list,
        "counted": table.counts,
        "won": table.record.position.won,
        "score": table.record.position.score,
        "moves": table.move_count,
        "elapsed_ms": table.elapsed_ms,
        "closed_at": table.closed_at,
        "name": table.name,
        "listed": table.name is not None,
    }


def save(session: Session, before: Table, after: Table) -> None:
    """Write a change, unless the table has changed since `before` was read.

    One that closes or names the table is two statements, so `session` must be a transaction.
    """
    if not session.change(_SAVE, _changes(before, after)):
        raise Overtaken
    if not before.closed and (result := result_of(after)):
        session.change(_INSERT_RESULT, result)
    elif after.name != before.name:
        named = update(results).where(results.c.serial == after.serial)
        session.change(named, {"name": after.name, "listed": True})


def advance(database: Database, changes: Sequence[tuple[Found, Table]]) -> list[bool]:
    """Commit changes to tables that stay open. One whose `Found` is out of date is left out."""
    values = [_changes(found.table, after) | _as_read(found) for found, after in changes]
    if len(values) == 1:
        return [bool(database.change(_ADVANCE, values[0]))]
    # Rows are locked in one order, so that two workers never wait for each other.
    order = sorted(range(len(values)), key=lambda at: changes[at][1].serial)
    with suppress(Overtaken), database.transaction() as transaction:
        if transaction.change_each(_ADVANCE, [values[at] for at in order]) != len(values):
            raise Overtaken
        return [True] * len(values)
    with database.transaction() as transaction:
        written = {at: bool(transaction.change(_ADVANCE, values[at])) for at in order}
    return [written[at] for at in range(len(values))]


def _as_read(found: Found) -> dict[str, Any]:
    return {
        "read_touched_at": found.table.touched_at,
        "read_elapsed_ms": found.table.elapsed_ms,
        "read_settings": found.stored_settings,
        "read_best": found.best,
        "read_kept": found.kept,
    }


def _changes(before: Table, after: Table) -> dict[str, Any]:
    written = records.write(after.record)
    return {
        **{name: getattr(after, name) for name in _CHANGING},
        **_naming(before),
        "actions": written.actions,
        "cursor": written.cursor,
        "checksum": written.checksum,
        "more_ms": after.elapsed_ms - before.elapsed_ms,
        "read_assisted": before.assisted,
    }


def mark_assisted(session: Session, table: Table, coach_line: str | None) -> Table:
    """Note that help was given, keeping the revision. A closed result stays as it is."""
    after = replace(table, assisted=table.assisted or not table.closed, coach_line=coach_line)
    values = {"assisted": after.assisted, "list": after.list, "coach_line": coach_line}
    if not session.change(_SET_IF_UNCHANGED, values | _naming(table)):
        raise Overtaken
    return after


def add_time(session: Session, player: int, id: str, more_ms: int) -> None:
    session.change(_ADD_TIME, {"whose": player, "which": id, "more_ms": more_ms})


def seat(session: Session, table: Table, moment: int) -> None:
    """Make this its game's current table. Of the others, only those in progress keep a seat."""
    naming = {"whose": table.player, "which": table.id}
    session.change(_SET, naming | {"seated": True, "touched_at": moment})
    session.change(_CLEAR, naming | {"in_game": table.record.game.id})


def unseat(session: Session, player: int, id: str) -> None:
    session.change(_SET, {"whose": player, "which": id, "seated": False})


def _naming(table: Table) -> dict[str, Any]:
    return {"whose": table.player, "which": table.id, "read_revision": table.revision}
