"""Reading and writing tables. Every query names the player, so none can reach another's games."""

from dataclasses import fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, false, func, insert, or_, select, true, update

from lucie.rules import Game, Refused, because
from lucie.store import records
from lucie.store.database import Session, Transaction
from lucie.store.errors import Damaged, Overtaken
from lucie.store.schema import players, results, tables
from lucie.store.settings import Settings, read_settings
from lucie.store.table import Table


class Found(NamedTuple):
    """A table with all else that its view and its next move need, read in one statement."""

    table: Table
    settings: Settings
    best: int | None  # in its game and list
    kept: str | None  # a running table of its game that was set aside


class Seat(NamedTuple):
    id: str
    game: str
    touched_at: int


_PLAIN = [field.name for field in fields(Table) if field.name in tables.c]
_FLAGS = ("known", "played", "finished", "seated", "revision", "touched_at", "closed_at")
_recent = records.Recent()

_other, _scored = tables.alias("other"), results.alias("scored")
_IS_PLAYERS = tables.c.player == bindparam("whose")
_IS_IT = _IS_PLAYERS, tables.c.id == bindparam("which")
_IS_UNCHANGED = *_IS_IT, tables.c.revision == bindparam("read_revision")

_FIND = (
    select(
        *(tables.c[name] for name in (*records.Written._fields, *_PLAIN)),
        results.c.name,
        players.c.settings,
        select(func.max(_scored.c.score))
        .where(_scored.c.player == tables.c.player, _scored.c.game == tables.c.game)
        .where(_scored.c.list == tables.c.list, _scored.c.counted == true())
        .scalar_subquery(),
        select(_other.c.id)
        .where(_other.c.player == tables.c.player, _other.c.seated == true())
        .where(_other.c.game == tables.c.game, _other.c.serial != tables.c.serial)
        .where(_other.c.closed_at.is_(None))
        # A game that can still rank comes before practice.
        .order_by(_other.c.known, _other.c.touched_at.desc())
        .limit(1)
        .scalar_subquery(),
    )
    .select_from(tables.join(players).outerjoin(results))
    .where(*_IS_IT)
)
# Asking for help does not change the revision, so a move must notice it by itself.
_SAVE = (
    update(tables)
    .where(*_IS_UNCHANGED, tables.c.assisted == bindparam("read_assisted"))
    .values(elapsed_ms=tables.c.elapsed_ms + bindparam("more_ms"))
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


def find(session: Session, player: int, id: str) -> Found | None:
    rows = session.rows(_FIND, {"whose": player, "which": id})
    if not rows:
        return None
    *_, settings, best, kept = rows[0]
    return Found(_table(rows[0], id), read_settings(settings), best, kept)


def _table(row: Row[Any], id: str) -> Table:
    start = len(records.Written._fields)
    plain = dict(zip((*_PLAIN, "name"), row[start:], strict=False))
    try:
        record = _recent.read(plain["serial"], records.Written(*row[:start]))
    except (Refused, TypeError, AttributeError):  # SQLite lets any column hold any type
        raise Damaged(because("table.damaged", id=id)) from None
    return Table(record=record, **plain)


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
    if not table.closed:
        _recent.keep(table.serial, records.write(table.record), table.record)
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
    written = records.write(after.record)
    values = {name: getattr(after, name) for name in _FLAGS} | {
        "actions": written.actions,
        "cursor": written.cursor,
        "checksum": written.checksum,
        "list": after.list,
        "more_ms": after.elapsed_ms - before.elapsed_ms,
        "read_assisted": before.assisted,
    }
    if not session.change(_SAVE, values | _naming(before)):
        raise Overtaken
    _recent.keep(after.serial, written, after.record)
    if not before.closed and (result := result_of(after)):
        session.change(_INSERT_RESULT, result)
    elif after.name != before.name:
        named = update(results).where(results.c.serial == after.serial)
        session.change(named, {"name": after.name, "listed": True})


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
