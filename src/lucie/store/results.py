"""What closed tables add up to: the Hall of Fame, history, daily attempts and statistics."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select, true, tuple_, update

from lucie.rules import Game
from lucie.store.database import Rows, Session
from lucie.store.schema import results, tables
from lucie.store.table import LISTS, List, Table

HALL_SIZE = 100
RECENT_SCORES = 50

_JOINED = results.join(tables)
_ENTRY = select(
    results.c.serial,
    results.c.player,
    results.c.game,
    results.c.list,
    results.c.name,
    results.c.score,
    results.c.moves,
    results.c.won,
    results.c.counted,
    results.c.elapsed_ms,
    results.c.closed_at,
    tables.c.id,
    tables.c.number,
    tables.c.how,
    tables.c.day,
    tables.c.grade,
    tables.c.imported,
).select_from(_JOINED)


def hall(session: Session, game: Game, list: List, *, public: bool) -> Rows:
    """Best score first, then fewer moves, then the earlier."""
    return session.rows(_ranking(_ENTRY, game, list, public))


def place(session: Session, table: Table, *, public: bool) -> int | None:
    serials = select(results.c.serial).select_from(_JOINED)
    rows = session.rows(_ranking(serials, table.record.game, table.list, public))
    return next((at for at, row in enumerate(rows, 1) if row.serial == table.serial), None)


def _ranking(entries: Select[Any], game: Game, list: List, public: bool) -> Select[Any]:
    if public:
        entries = entries.where(~tables.c.imported)
    return (
        entries.where(results.c.listed == true(), results.c.game == game.id, results.c.list == list)
        .order_by(results.c.score.desc(), results.c.moves, results.c.closed_at, results.c.serial)
        .limit(HALL_SIZE)
    )


def strike(session: Session, entry: int) -> Rows:
    """Take an entry out of the Hall of Fame for good. Its player keeps the game."""
    is_it = results.c.serial == entry, results.c.listed
    found = session.rows(_ENTRY.where(*is_it))
    session.change(update(results).where(*is_it), {"listed": False})
    return found


def history(
    session: Session, player: int, game: Game | None, before: tuple[int, int] | None, size: int
) -> Rows:
    """A page of past games, newest first, from before a (closed_at, serial)."""
    page = _ENTRY.where(results.c.player == player)
    if game:
        page = page.where(results.c.game == game.id)
    if before:
        page = page.where(tuple_(results.c.closed_at, results.c.serial) < before)
    newest = page.order_by(results.c.closed_at.desc(), results.c.serial.desc())
    return session.rows(newest.limit(size))


def running(session: Session, player: int, game: Game | None, size: int) -> Rows:
    """The games in progress, the last played first."""
    columns = ("id", "game", "how", "list", "day", "elapsed_ms", "touched_at")
    found = (
        select(*(tables.c[name] for name in columns))
        .where(tables.c.player == player, tables.c.seated == true(), tables.c.closed_at.is_(None))
        .where(tables.c.played | tables.c.borrowed)
    )
    if game:
        found = found.where(tables.c.game == game.id)
    return session.rows(found.order_by(tables.c.touched_at.desc()).limit(size))


class Attempt(NamedTuple):
    """The first attempt at a daily deal. It has a result once it is closed."""

    day: str
    id: str
    played: bool
    closed: bool
    assisted: bool
    elapsed_ms: int
    won: bool | None
    score: int | None
    moves: int | None


def daily_attempts(session: Session, player: int, game: Game) -> list[Attempt]:
    """One for each date that the player has opened, in order."""
    rows = session.rows(
        select(tables.c.day, tables.c.id, tables.c.played, tables.c.closed_at.is_not(None))
        .add_columns(tables.c.assisted, tables.c.elapsed_ms)
        .add_columns(results.c.won, results.c.score, results.c.moves)
        .select_from(tables.outerjoin(results))
        .where(tables.c.player == player, tables.c.game == game.id, tables.c.day.is_not(None))
        .where(tables.c.how == "daily")
        # An import can bring a second attempt. The earliest comes last here, and so stays.
        .order_by(tables.c.day, tables.c.played, tables.c.started_at.desc())
    )
    return list({row[0]: Attempt(*row) for row in rows}.values())


@dataclass(slots=True)
class Tally:
    played: int = 0
    won: int = 0
    streak: int = 0  # wins in a row, up to now
    longest_streak: int = 0
    elapsed_ms: int = 0
    fastest_win_ms: int | None = None
    scores: dict[int, int] = field(default_factory=dict)  # how many games ended on each
    recent: list[int] = field(default_factory=list)  # the last scores, oldest first


def tallies(session: Session, player: int, game: Game) -> dict[List, Tally]:
    rows = session.rows(
        select(results.c.list, results.c.won, results.c.score, results.c.elapsed_ms)
        .where(results.c.player == player, results.c.game == game.id, results.c.counted)
        .order_by(results.c.closed_at, results.c.serial)
    )
    by_list: dict[List, Tally] = {name: Tally() for name in LISTS}
    for name, won, score, elapsed_ms in rows:
        tally = by_list[name]
        tally.elapsed_ms += elapsed_ms
        tally.recent.append(score)
        tally.streak = tally.streak + 1 if won else 0
        if won:
            tally.won += 1
            tally.longest_streak = max(tally.longest_streak, tally.streak)
            if elapsed_ms:
                tally.fastest_win_ms = min(elapsed_ms, tally.fastest_win_ms or elapsed_ms)
    for tally in by_list.values():
        tally.played, tally.scores = len(tally.recent), dict(Counter(tally.recent))
        del tally.recent[:-RECENT_SCORES]
    return by_list


def count(session: Session, player: int) -> int:
    return int(session.rows(select(func.count()).where(results.c.player == player))[0][0])
