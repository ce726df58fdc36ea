"""Bringing a table before the player, and what becomes of the one that was there."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date

from lucie.notation import read_board, read_record
from lucie.rules import GAMES, Game, Record, Refused, because, deal_number, game_named
from lucie.server import life
from lucie.server.coach_desk import daily_number
from lucie.server.life import needed
from lucie.server.schemas import Act, Opening
from lucie.server.visit import Visit, persistently
from lucie.store import tables
from lucie.store.database import Transaction, now
from lucie.store.errors import Damaged
from lucie.store.table import MOVE_LIMIT, Found, How, Table

_FIRST_GAME = next(iter(GAMES.values()))
_TEXT_A_GAME = 2000  # a long record takes as much work as many new games
_log = logging.getLogger("lucie")


def open_table(visit: Visit, opening: Opening, winnable: int | None = None) -> Found:
    visit.enrol()
    if opening.how != "resume":
        visit.site.new_games.spend(visit.player, 1 + len(opening.record or "") // _TEXT_A_GAME)
    elif found := _already_there(visit, opening):
        return found
    brought = _brought(opening)  # before the transaction, since a long record takes a while

    def attempt() -> Found:
        with seating(visit) as seats:
            token = opening.token
            resent = token and tables.opened_by(seats.transaction, visit.player, token)
            return seats.find(resent or seats.open(opening, brought, winnable).id)

    return persistently(attempt)


def play_on_copy(visit: Visit, found: Found, act: Act) -> Found:
    """A closed result is final, so play on it goes to a practice copy."""
    source = found.table
    copy = life.practice_copy(source, source.record)
    copy = replace(copy, finished=source.finished and act.action == "undo")
    auto_home = found.settings.auto_home(source.record.game)
    copy = life.acted(copy, act, auto_home=auto_home, public=visit.public)
    visit.site.new_games.spend(visit.player)
    with seating(visit) as seats:
        # The next revision, so that the same request sent again makes no second copy.
        tables.save(seats.transaction, source, life.changed(source))
        return seats.find(seats.add(copy).id)


def _already_there(visit: Visit, opening: Opening) -> Found | None:
    """Most page loads need no write, so they work while the database cannot be written."""
    for seat in tables.seats(visit.database, visit.player)[:1]:
        if opening.game in (None, seat.game) and opening.source in (None, seat.id):
            with suppress(Damaged):
                return visit.find(seat.id)
    return None


def _brought(opening: Opening) -> Record | None:
    if opening.how == "typed":
        game, text = game_named(needed(opening.game, "game")), needed(opening.board, "board")
        return Record.of_board(read_board(game, text, redeals=opening.redeals, merci=opening.merci))
    if opening.how == "imported":
        record = read_record(needed(opening.record, "record"))
        if record.cursor > MOVE_LIMIT:
            raise Refused(because("limit.moves", most=MOVE_LIMIT))
        return record
    return None


@contextmanager
def seating(visit: Visit) -> Iterator["Seats"]:
    with visit.database.transaction() as transaction:
        yield Seats(visit, transaction)


class Seats:
    """A player's current tables, one a game, within a transaction that holds the player."""

    def __init__(self, visit: Visit, transaction: Transaction) -> None:
        self.visit, self.transaction, self.player = visit, transaction, visit.player
        self._settings = visit.hold(transaction)
        self._seats = tables.seats(transaction, self.player)
        self._token: str | None = None

    def find(self, id: str) -> Found:
        return self.visit.find(id, self.transaction)

    def open(self, opening: Opening, brought: Record | None, winnable: int | None) -> Table:
        self._token, how = opening.token, opening.how
        if brought:
            record = self._dealt(brought) if how == "typed" else brought
            origin: How = "typed" if how == "typed" else "imported"
            return self.add(Table(self.player, record, origin, known=True, borrowed=True))
        if how == "restart":
            return self._restart(self.find(needed(opening.source, "source")).table)
        if how == "retry":
            return self._retry(self.find(needed(opening.source, "source")).table, opening.cursor)
        if how == "resume" and opening.source:
            return self._seat(self.find(opening.source).table)
        source = self._readable(opening.source)
        game = self._game(opening.game, source)
        if how == "chosen":
            return self._chosen(game, deal_number(needed(opening.number, "number")))
        if how == "daily":
            return self._daily(game, needed(opening.date, "date"))
        if how == "resume" and (current := self._current(game)):
            return self._seat(current)
        # Each game keeps its own game in progress, so one of another game is never replaced.
        self._replace(source if source and source.record.game is game else self._current(game))
        record = self._deal(game, winnable or life.secret_number())
        if winnable:
            return self.add(Table(self.player, record, "winnable", grade=opening.grade))
        return self.add(Table(self.player, record, "fresh"))

    def add(self, table: Table) -> Table:
        if table.record.position.won:
            table = life.closed(table)
        return self._seat(tables.add(self.transaction, table, self._token))

    def _game(self, name: str | None, source: Table | None) -> Game:
        if name is not None:
            return game_named(name)
        if source:
            return source.record.game
        return next((GAMES[seat.game] for seat in self._seats if seat.game in GAMES), _FIRST_GAME)

    def _chosen(self, game: Game, number: int) -> Table:
        there = self._readable(tables.seated_at_deal(self.transaction, self.player, game, number))
        if there:
            return self._seat(there)
        return self.add(Table(self.player, self._deal(game, number), "chosen", known=True))

    def _daily(self, game: Game, day: str) -> Table:
        attempts = tables.attempts(self.transaction, self.player, game, day)
        for id, closed in attempts:
            if not closed and (table := self._readable(id)):
                return self._seat(table)
        record = self._deal(game, daily_number(game, date.fromisoformat(day)))
        if attempts:
            return self.add(Table(self.player, record, "restart", day=day, known=True))
        return self.add(Table(self.player, record, "daily", day=day))

    def _restart(self, source: Table) -> Table:
        if _is_untried_daily(source):
            return self._seat(source)
        self._replace(source)
        start = self._dealt(source.record.at(0).extend(()))
        borrowed = start.number is None
        return self.add(
            Table(self.player, start, "restart", day=source.day, known=True, borrowed=borrowed)
        )

    def _retry(self, source: Table, cursor: int | None) -> Table:
        # The copy has the same shuffles to come, so its source must be past changing.
        if not source.ended:
            raise Refused(because("table.running"))
        cursor = source.record.cursor if cursor is None else cursor
        record = source.record.at(cursor).extend(())
        self._close(source)
        return self.add(life.practice_copy(source, record))

    def _deal(self, game: Game, number: int) -> Record:
        return self._dealt(Record.of_deal(game, number))

    def _dealt(self, record: Record) -> Record:
        return life.swept(record) if self._settings.auto_home(record.game) else record

    def _replace(self, table: Table | None) -> None:
        if table and not _is_untried_daily(table):
            self._close(table)

    def _close(self, table: Table) -> None:
        if not table.closed:
            tables.save(self.transaction, table, life.closed(table))

    def _seat(self, table: Table) -> Table:
        """A running game that this one displaces is kept; one that has ended is closed."""
        before = self._current(table.record.game)
        if before and before.id != table.id and before.ended:
            self._close(before)
            self.visit.site.recent.forget(before)
        latest = max((seat.touched_at for seat in self._seats), default=0)
        tables.seat(self.transaction, table, max(now(), latest + 1))
        return table

    def _current(self, game: Game) -> Table | None:
        found = (self._readable(seat.id) for seat in self._seats if seat.game == game.id)
        return next(filter(None, found), None)

    def _readable(self, id: str | None) -> Table | None:
        """The table, if there is one. A damaged one stays in the database but loses its seat."""
        if id is None:
            return None
        try:
            found = tables.find(self.transaction, self.player, id, self.visit.site.recent)
        except Damaged:
            _log.warning("A stored game cannot be read, and is passed over: %s", id)
            tables.unseat(self.transaction, self.player, id)
            return None
        return found.table if found else None


def _is_untried_daily(table: Table) -> bool:
    """Only the first attempt counts, so merely looking at the deal must not spend it."""
    return table.how == "daily" and not (table.begun or table.closed)
