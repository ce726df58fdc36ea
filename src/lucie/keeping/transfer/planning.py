"""What each game of an export file adds to the store or changes in it, checked by replay."""

from collections import defaultdict
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from lucie.keeping.model import packed_records
from lucie.keeping.model.attempts import MOVE_LIMIT, Attempt
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Stored
from lucie.keeping.transfer import file_format, merging
from lucie.keeping.uses import loading
from lucie.messages import say
from lucie.rules import Reason, Refused, Unreadable, because

_BATCH = 200
_MOST_TWINS = 20  # that one game is compared with


class DamagedGame(Unreadable):
    """One of the file's games does not replay. `cause` says why, for a page to put in words."""

    def __init__(self, place: int, cause: Reason) -> None:
        action, said = cause.details.get("action"), say(cause)
        if action:
            super().__init__(because("import.move", place=place, action=action, cause=said))
        else:
            super().__init__(because("import.game", place=place, cause=said))
        self.cause = cause


class Arrival(NamedTuple):
    """What one game of the file adds to the store, or changes in it."""

    old: Stored | None
    new: Stored
    counts_as: tuple[str, ...]  # keys of `ImportView`


class Planner:
    """Sets a file's games against the store's. Asked again, it replays little."""

    def __init__(self, player: Player, games: list[dict[str, Any]]) -> None:
        self._player, self._games = player, games
        self.replayed: dict[int, Arrival] = {}  # what `unopposed` has found, by place
        self._twins: dict[str, list[str]] = {}
        self._here: dict[str, Stored] = {}
        self._arrivals: dict[str, Arrival] = {}

    def arrivals(self) -> list[Arrival]:
        """The earliest first, which is the order of equal scores in a Hall of Fame."""
        store, paced = self._player.store, self._player.meter.paced
        self._twins, self._arrivals = defaultdict(list), {}
        for id in paced(store.ids()):
            self._twins[merging.root_of(id)].append(id)
        for first in range(0, len(self._games), _BATCH):
            batch = self._games[first : first + _BATCH]
            ids = {id for game in batch for id in self._rivals(game["id"])}
            self._here = {stored.summary.id: stored for stored in paced(store.load(ids))}
            for place, game in enumerate(paced(batch), first + 1):
                self._take(place, game)
        return sorted(self._arrivals.values(), key=lambda each: each.new.summary.latest_at)

    def unopposed(self, place: int) -> Arrival:
        """What the game at this place in the file adds, if none here has its id."""
        if place not in self.replayed:
            attempt = _attempt(self._player, self._games[place - 1], place)
            self.replayed[place] = _arrival(self._player, None, attempt)
        return self.replayed[place]

    def _rivals(self, id: str) -> list[str]:
        twins = self._twins.get(merging.root_of(id), [])
        return list(dict.fromkeys([id] * (id in twins) + twins[:_MOST_TWINS]))

    def _take(self, place: int, game: dict[str, Any]) -> None:
        player, id = self._player, game["id"]
        known = (self._current(rival) for rival in self._rivals(id))
        rivals = [rival for rival in known if rival]
        if not rivals:
            return self._add(self.unopposed(place))
        if any(_is_same(rival, game) for rival in rivals):
            return None
        there, behind = _attempt(player, game, place), []
        for rival in rivals:
            try:
                here = loading.replayed(player, rival, player.meter.paced)
            except loading.Damaged:
                if rival.summary.id == id:
                    return None
                continue
            decision = merging.decide(here, there, public=player.public)
            if decision == "present":
                return None
            if decision == "update":
                behind.append(here)
        if behind:
            return self._update(max(behind, key=lambda here: here.record.cursor), there)
        taken = self._twins[merging.root_of(id)]
        ids = (merging.twin_id(id, salt) for salt in count(there.file_mark or 0))
        free = next(each for each in ids if each not in taken) if id in taken else id
        return self._add(_arrival(player, None, replace(there, id=free), "kept_both"))

    def _current(self, id: str) -> Stored | None:
        return self._arrivals[id].new if id in self._arrivals else self._here.get(id)

    def _add(self, arrival: Arrival) -> None:
        id = arrival.new.summary.id
        self._arrivals[id] = arrival
        self._twins[merging.root_of(id)].append(id)

    def _update(self, here: Attempt, there: Attempt) -> None:
        after = merging.updated(here, there)
        if earlier := self._arrivals.get(here.id):  # the file has it twice
            new = _arrival(self._player, None, after).new
            self._arrivals[here.id] = earlier._replace(new=new)
        else:
            self._arrivals[here.id] = _arrival(self._player, self._here[here.id], after, "updated")


def _arrival(player: Player, old: Stored | None, attempt: Attempt, *counts_as: str) -> Arrival:
    was_practice = old.summary.practice if old else attempt.practice
    # A running game goes on as practice: its twin elsewhere could be tried first.
    practice = attempt.practice or not attempt.ended
    listed = attempt.listed and bool(attempt.name) and attempt.counts and not player.public
    if (practice, listed) != (attempt.practice, attempt.listed):
        attempt = replace(attempt, practice=practice, listed=listed)
    if attempt.practice and not was_practice:
        counts_as += ("practice",)
    return Arrival(old, Stored.of(attempt), ("added", *counts_as))


def _text(game: dict[str, Any]) -> packed_records.PackedRecord:
    return packed_records.PackedRecord(*(game[key] for key in packed_records.PackedRecord._fields))


def _is_same(here: Stored, game: dict[str, Any]) -> bool:
    """Whether the file plainly brings nothing of this game, which needs no replay to tell."""
    summary = here.summary
    mine = bool(summary.name), summary.closed, summary.finished_early
    theirs = bool(game["name"]), bool(game["closed_at"]), game["finished"]
    return here.packed == _text(game) and (theirs == mine or (summary.closed and theirs < mine))


def _attempt(player: Player, game: dict[str, Any], place: int) -> Attempt:
    try:
        if len(game["actions"].split()) > MOVE_LIMIT:
            raise Unreadable(because("limit.moves", most=MOVE_LIMIT))
        record = packed_records.unpack(_text(game), paced=player.meter.paced)
    except Refused as refusal:
        raise DamagedGame(place, refusal.reason) from None
    closed = game["closed_at"] is not None
    if game["score"] != (record.position.score if closed else None):
        raise Unreadable(because("import.score", place=place))
    if not closed and (record.position.won or game["name"]):
        raise Unreadable(because("import.field", place=place, field="closed_at"))
    facts = {fact: game[key] for key, fact in file_format.FACT_KEYS.items()}
    facts |= {key: game[key] for key in file_format.MOMENT_KEYS}
    facts["ended_at"] = game["closed_at"] or game["touched_at"]
    mark = _text(game).mark(practice=game["known"], finished_early=game["finished"])
    return Attempt(record=record, imported=True, resumable=not closed, file_mark=mark, **facts)
