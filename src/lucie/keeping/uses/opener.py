"""Bringing an attempt before the player, and what becomes of the one that was there."""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from lucie.coach.winnable.daily import daily_number
from lucie.keeping.model import packed_records
from lucie.keeping.model.attempts import Attempt, How, Summary
from lucie.keeping.model.values import as_datetime
from lucie.keeping.ports.cache import Loaded
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Profile, Stored
from lucie.keeping.requests import Opening, needed
from lucie.keeping.uses import committing, loading
from lucie.rules import (
    GAMES,
    Action,
    Game,
    Record,
    Refused,
    because,
    deal_number,
    game_named,
    safe_sweep,
)

_FIRST_GAME = next(iter(GAMES.values()))
_EARLIEST_ZONE = timedelta(hours=14)  # ahead of UTC
_log = logging.getLogger("lucie")


def swept(record: Record) -> Record:
    """A new game's record, with the cards sent home that may safely go at once."""
    home = safe_sweep(record.position)
    return record.extend([Action(None, home)]) if home else record


def practice_copy(player: Player, source: Attempt, record: Record) -> Attempt:
    """An attempt that goes on from some of the moves of one that has ended."""
    player.meter.charge("moves", len(record.actions))
    inherits_moves = any(action.move for action in record.actions)
    scores = {*(source.source_scores or "").split(), str(source.record.position.score)}
    return player.new_attempt(
        record,
        "retry",
        practice=True,
        assisted=source.assisted,
        unearned=source.unearned,
        imported=source.imported,
        source_scores=" ".join(sorted(scores)) if inherits_moves else None,
    )


class Opener:
    """One opening at one version of the player's data. Nothing is written before `commit`."""

    def __init__(self, player: Player, profile: Profile, token: str | None = None) -> None:
        self._player, self._store, self._profile, self._token = player, player.store, profile, token
        self._as_read: dict[str, Stored] = {}
        self._attempts: dict[str, Attempt] = {}
        self._to_write: dict[str, Attempt] = {}
        self._damaged: set[str] = set()
        self._resumable: dict[Game, list[Summary]] = {}
        self._latest = next(iter(self._store.resumable(None, 1)), None)

    def open(self, opening: Opening, brought: Attempt | None, winnable: int | None) -> Attempt:
        how = opening.how
        if brought and how == "typed":
            return self.add(replace(brought, record=self._dealt(brought.record)))
        if brought:
            return self._pasted_before(brought) or self.add(brought)
        if how == "restart":
            return self._restart(self.named(needed(opening.source, "source")), opening.undoable)
        if how == "retry":
            return self._retry(self.named(needed(opening.source, "source")), opening.cursor)
        if how == "resume" and opening.source:
            return self.named(opening.source)
        source = self._readable(opening.source) if opening.source else None
        game = self._game(opening.game, source)
        if how == "chosen":
            return self._chosen(game, deal_number(needed(opening.number, "number")))
        if how == "daily":
            return self._daily(game, needed(opening.date, "date"))
        if how == "resume" and (current := self._current(game)):
            return current
        # Each game has its own attempt under way, so one of another game is never replaced.
        old = source if source and source.record.game is game else self._current(game)
        waiting = old and self._replace(old, opening.undoable)
        record = self._deal(game, winnable or self._player.chance.deal_number())
        if winnable:
            return self._new(record, "winnable", waiting, grade=opening.grade)
        return self._new(record, "fresh", waiting)

    def named(self, id: str) -> Attempt:
        if attempt := self._load(id):
            return attempt
        raise Refused(because("table.missing"))

    def add(self, attempt: Attempt) -> Attempt:
        attempt = replace(attempt, token=self._token)
        if attempt.record.position.won and not attempt.closed:
            return attempt.closing(self._player.now())
        return attempt

    def write(self, attempt: Attempt) -> None:
        self._attempts[attempt.id] = self._to_write[attempt.id] = attempt

    def has_twin(self, attempt: Attempt) -> bool:
        """Whether the one that it replaced is of the same deal, and can still be taken back."""
        waiting = self._waiting_behind(attempt)
        return bool(waiting and _is_same_deal(waiting, attempt))

    def settled(self, attempt: Attempt) -> Attempt:
        """The attempt, once the one that it replaced can no longer be taken back."""
        if waiting := self._waiting_behind(attempt):
            if waiting.ended or not waiting.begun:
                self._replace(waiting, undoable=False)
            elif _is_same_deal(waiting, attempt):  # it was taken back, and now both are played
                self.write(replace(waiting, practice=True))
        known = attempt.practice or attempt.how == "restart"
        self.write(attempt := replace(attempt, replaced=None, practice=known))
        return attempt

    def commit(self, opened: Attempt) -> Loaded:
        """Make this its game's current attempt. One that it displaces is closed if it has ended."""
        player, game = self._player, opened.record.game
        before = self._current(game)
        if before and before.id != opened.id:
            opened = self._displacing(before, opened)
        moment = max(player.now(), self._latest.touched_at + 1 if self._latest else 0)
        self.write(replace(opened, resumable=True, touched_at=moment))
        stored = {id: Stored.of(attempt) for id, attempt in self._to_write.items()}
        shelved = set(self._damaged)
        for other in self._resumable_of(game):
            other = stored[other.id].summary if other.id in stored else other
            if other.id != opened.id and not _is_worth_resuming(other):
                shelved.add(other.id)
        change = committing.change_of(
            player,
            self._profile,
            added=[new for id, new in stored.items() if id not in self._as_read],
            updated=[(old, stored[id]) for id, old in self._as_read.items() if id in stored],
            shelved=sorted(shelved),
        )
        self._store.commit(change)
        for id in shelved:
            player.cache.release(self._store.player, id)
        loading.cache_record(player, self._attempts[opened.id], stored[opened.id])
        return loading.load(player, opened.id)

    def _displacing(self, before: Attempt, opened: Attempt) -> Attempt:
        if before.replaced == opened.id and (waiting := self._waiting_behind(before)):
            return waiting.changed(self._player.now(), **waiting.played_on())
        if opened.replaced and opened.replaced in (before.id, before.replaced):
            return opened
        if before.ended:
            self._close(before)
        elif before.replaced:
            self.settled(before)
        return opened

    def _new(
        self, record: Record, how: How, replaced: Attempt | None = None, **facts: object
    ) -> Attempt:
        link = replaced and replaced.id
        return self.add(self._player.new_attempt(record, how, replaced=link, **facts))

    def _game(self, name: str | None, source: Attempt | None) -> Game:
        if name is not None:
            return game_named(name)
        if source:
            return source.record.game
        if self._latest:
            with suppress(Refused):
                return game_named(self._latest.game)
            self._damaged.add(self._latest.id)
        return _FIRST_GAME

    def _pasted_before(self, pasted: Attempt) -> Attempt | None:
        text = packed_records.pack(pasted.record)
        for earlier in self._store.pasted(text.checksum):
            # One that has been finished since is no longer what an unfinished record shows.
            if earlier.packed == text and bool(earlier.summary.result) == pasted.ended:
                return self.named(earlier.summary.id)
        return None

    def _chosen(self, game: Game, number: int) -> Attempt:
        for other in self._resumable_of(game):
            # Never one whose number is secret: opening it would confirm a guess.
            is_it = other.practice and not other.unearned and other.number == str(number)
            reloaded = not other.closed or other.how in ("chosen", "restart", "retry")
            if is_it and reloaded and (attempt := self._readable(other.id)):
                return attempt
        return self._new(self._deal(game, number), "chosen", practice=True)

    def _daily(self, game: Game, day: str) -> Attempt:
        earlier = list(self._store.dated(game.id, day))
        for other in earlier:
            if not other.closed and (attempt := self._readable(other.id)):
                return attempt
        # The day is the player's own.
        if date.fromisoformat(day) > (as_datetime(self._player.now()) + _EARLIEST_ZONE).date():
            raise Refused(because("daily.to-come", date=day))
        record = self._deal(game, daily_number(game, date.fromisoformat(day)))
        return self._new(record, "restart" if earlier else "daily", day=day, practice=bool(earlier))

    def _restart(self, source: Attempt, undoable: bool) -> Attempt:
        if _is_untried_daily(source):
            return source
        waiting = self._replace(source, undoable)
        start = self._dealt(source.record.at(0).extend(()))
        lost = source.lost_its_number
        unearned = start.number is None and not lost
        # The number stays secret for as long as a game that counts could be taken back.
        known = not (waiting and waiting.secret and _is_same_deal(waiting, source))
        facts = {"day": source.day, "practice": known, "unearned": unearned, "imported": lost}
        return self._new(start, "restart", waiting, **facts)

    def _retry(self, source: Attempt, cursor: int | None) -> Attempt:
        # The copy has the same shuffles to come, so its source must be past changing.
        if not source.ended:
            raise Refused(because("table.running"))
        record = source.record.at(source.record.cursor if cursor is None else cursor).extend(())
        self._close(source)
        return self.add(practice_copy(self._player, source, record))

    def _deal(self, game: Game, number: int) -> Record:
        return self._dealt(Record.of_deal(game, number))

    def _dealt(self, record: Record) -> Record:
        return swept(record) if loading.auto_home(self._player, record.game) else record

    def _replace(self, attempt: Attempt, undoable: bool) -> Attempt | None:
        """Gives the attempt that can then be taken back. It ends, but is not closed yet."""
        if attempt.closed or not undoable:
            if not _is_untried_daily(attempt):
                self._close(attempt)
            return None
        # A second new game, with no move between, must not cost the one that was being played.
        if (waiting := self._waiting_behind(attempt)) and waiting.begun and waiting.ended:
            if not _is_same_deal(waiting, attempt):  # closing shows the number
                self._replace(replace(attempt, replaced=None), undoable=False)
            return waiting
        if attempt.replaced:
            attempt = self.settled(attempt)
        if attempt.begun and not attempt.ended:
            self.write(attempt := attempt.changed(self._player.now(), finished_early=True))
        return attempt

    def _waiting_behind(self, attempt: Attempt) -> Attempt | None:
        waiting = self._readable(attempt.replaced) if attempt.replaced else None
        return None if not waiting or waiting.closed else waiting

    def _close(self, attempt: Attempt) -> None:
        if not attempt.closed:
            attempt = self.settled(attempt) if attempt.replaced else attempt
            self.write(attempt.closing(self._player.now()))

    def _resumable_of(self, game: Game) -> list[Summary]:
        if game not in self._resumable:
            self._resumable[game] = list(self._player.meter.paced(self._store.resumable(game.id)))
        return self._resumable[game]

    def _current(self, game: Game) -> Attempt | None:
        readable = (self._readable(other.id) for other in self._resumable_of(game))
        return next(filter(None, readable), None)

    def _readable(self, id: str) -> Attempt | None:
        """The attempt, if there is one. A damaged one stays in the store, but is not resumed."""
        try:
            return None if id in self._damaged else self._load(id)
        except loading.Damaged:
            _log.warning("A stored game cannot be read, and is passed over: %s", id)
            self._damaged.add(id)
            return None

    def _load(self, id: str) -> Attempt | None:
        if id not in self._attempts and (
            loaded := loading.load_attempt(self._player, id, self._profile)
        ):
            self._attempts[id], self._as_read[id] = loaded
        return self._attempts.get(id)


def _is_worth_resuming(other: Summary) -> bool:
    return not other.closed and bool(other.in_progress or other.result)


def _is_same_deal(one: Attempt, other: Attempt) -> bool:
    return one.record.start == other.record.start


def _is_untried_daily(attempt: Attempt) -> bool:
    """Only the first attempt counts, so merely looking at the deal must not spend it."""
    return attempt.how == "daily" and not (attempt.begun or attempt.closed)
