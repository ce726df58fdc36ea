"""Adding the games of an export file, each checked by replay."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

from lucie.keeping.model import documents, packed_records
from lucie.keeping.model.attempts import MOVE_LIMIT, Attempt
from lucie.keeping.model.shapes import BadField, at, checked
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Change, Profile, Stored
from lucie.keeping.transfer import file_format, merging
from lucie.keeping.uses import committing, loading
from lucie.keeping.views import ImportView
from lucie.messages import say
from lucie.rules import Reason, Refused, Unreadable, because

_BATCH = 200
_HEAD = 800  # bytes, in which an export names its format
_MOST_TWINS = 20  # that one game is compared with
_SHARED_WRITE = 30_000  # bytes at once, where other people's moves wait for the same store


class DamagedGame(Unreadable):
    """One of the file's games does not replay. `cause` says why, for a page to put in words."""

    def __init__(self, place: int, cause: Reason) -> None:
        action, said = cause.details.get("action"), say(cause)
        if action:
            super().__init__(because("import.move", place=place, action=action, cause=said))
        else:
            super().__init__(because("import.game", place=place, cause=said))
        self.cause = cause


class _Arrival(NamedTuple):
    """What one game of the file adds to the store, or changes in it."""

    old: Stored | None
    new: Stored
    counts_as: tuple[str, ...]  # keys of `ImportView`


def import_file(player: Player, data: bytes) -> ImportView:
    """Take what the file has and the store has not. With any fault in the file, take nothing."""
    file, brought = _checked_file(_parsed(player, data))
    games = [_checked_game(player, *each) for each in enumerate(file["games"], 1)]
    checksum = sha256(b"".join(file_format.canonical(brought[name]) for name in sorted(brought)))
    for game in player.meter.paced(games):
        checksum.update(file_format.canonical(game))
    planner, taken = _Planner(player, games), Counter[str]()

    def write() -> None:
        profile = committing.profile_of(player)
        arrivals = planner.arrivals()
        # Only now, since a game that does not replay is a better thing to be told.
        if file.get("checksum") not in (None, checksum.hexdigest()):
            raise Unreadable(because("import.checksum"))
        _change(player, profile, arrivals, {})  # all of it must have room
        merged = _merged(player, brought)
        for part in _parts(arrivals, _SHARED_WRITE if player.public else None):
            player.meter.pause()
            change = _change(player, profile, part, merged)
            player.store.commit(change)
            profile = change.after
            taken.update(key for arrival in part for key in arrival.counts_as)

    committing.retrying(write)
    return {
        "added": taken["added"],
        "updated": taken["updated"],
        "kept_both": taken["kept_both"],
        "practice": taken["practice"],
        "present": len(games) - taken["added"],
        "unreadable": len(file["unreadable"]),
    }


class _Planner:
    """Sets a file's games against the store's. Asked again, it replays little."""

    def __init__(self, player: Player, games: list[dict[str, Any]]) -> None:
        self._player, self._games = player, games
        self._unopposed: dict[int, _Arrival] = {}  # by place in the file
        self._twins: dict[str, list[str]] = {}
        self._here: dict[str, Stored] = {}
        self._arrivals: dict[str, _Arrival] = {}

    def arrivals(self) -> list[_Arrival]:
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

    def _rivals(self, id: str) -> list[str]:
        twins = self._twins.get(merging.root_of(id), [])
        return list(dict.fromkeys([id] * (id in twins) + twins[:_MOST_TWINS]))

    def _take(self, place: int, game: dict[str, Any]) -> None:
        player, id = self._player, game["id"]
        known = (self._current(rival) for rival in self._rivals(id))
        rivals = [rival for rival in known if rival]
        if not rivals:
            if place not in self._unopposed:
                self._unopposed[place] = _arrival(player, None, _attempt(player, game, place))
            return self._add(self._unopposed[place])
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

    def _add(self, arrival: _Arrival) -> None:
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


def _arrival(player: Player, old: Stored | None, attempt: Attempt, *counts_as: str) -> _Arrival:
    was_practice = old.summary.practice if old else attempt.practice
    attempt = replace(
        attempt,
        # A running game goes on as practice: its twin elsewhere could be tried first.
        practice=attempt.practice or not attempt.ended,
        listed=attempt.listed and bool(attempt.name) and attempt.counts and not player.public,
    )
    if attempt.practice and not was_practice:
        counts_as += ("practice",)
    return _Arrival(old, Stored.of(attempt), ("added", *counts_as))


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


def _parts(arrivals: list[_Arrival], most_bytes: int | None) -> Iterator[list[_Arrival]]:
    """At least one, even if it is empty."""
    part: list[_Arrival] = []
    size = 0
    for arrival in arrivals:
        if most_bytes and size >= most_bytes:
            yield part
            part, size = [], 0
        part.append(arrival)
        size += arrival.new.size
    yield part


def _change(
    player: Player, profile: Profile, part: list[_Arrival], merged: dict[str, str]
) -> Change:
    added = [new for old, new, _ in part if not old]
    updated = [(old, new) for old, new, _ in part if old]
    return committing.change_of(player, profile, added=added, updated=updated, documents=merged)


def _merged(player: Player, brought: dict[str, Any]) -> dict[str, str]:
    """The documents' new texts. Where two together would be too much, the player's own stays."""
    texts = {}
    for document in documents.DOCUMENTS:
        if document.name in brought:
            merged = document.merge(loading.document(player, document), brought[document.name])
            with suppress(ValueError):
                texts[document.name] = document.text(document.checked(merged))
    return texts


def _parsed(player: Player, data: bytes) -> dict[str, Any]:
    def pausing(parsed: dict[str, Any]) -> dict[str, Any]:
        player.meter.pause()
        return parsed

    if len(data) > player.import_limit:
        raise Refused(because("limit.body", most=player.import_limit // 1024))
    encoding = json.detect_encoding(data)  # as `json.loads` tells it
    head = data[:_HEAD].decode(encoding, "replace")
    if len(data) <= _HEAD and not head.strip():
        raise Unreadable(because("import.empty"))
    try:
        text = data.decode(encoding, "surrogatepass")
        file_format.refuse_junk(text, player.meter.pause)
        raw = json.loads(text, object_hook=pausing)
    except ValueError as error:
        if file_format.FORMAT not in head:
            raise Unreadable(because("import.foreign")) from None
        if isinstance(error, json.JSONDecodeError):
            raise Unreadable(because("import.syntax", row=error.lineno)) from None
        raise Unreadable(because("import.checksum")) from None
    if not isinstance(raw, dict) or raw.get("format") != file_format.FORMAT:
        raise Unreadable(because("import.foreign"))
    version = raw.get("version")
    if isinstance(version, int) and version > file_format.VERSION:
        raise Unreadable(because("import.newer"))
    return raw


def _checked_file(raw: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The file, and its documents. One from an earlier release has fewer of those."""
    held = [document for document in documents.DOCUMENTS if document.name in raw]
    try:
        brought = {each.name: at(each.name, each.checked, raw.pop(each.name)) for each in held}
        return checked(file_format.File, raw), brought
    except BadField as fault:
        raise Unreadable(because("import.part", field=_field(fault))) from None


def _checked_game(player: Player, place: int, raw: object) -> Any:
    player.meter.pause()
    try:
        return checked(file_format.FileGame, raw)
    except BadField as fault:
        raise Unreadable(because("import.field", place=place, field=_field(fault))) from None


def _field(fault: BadField) -> str:
    return ".".join(fault.path[:2])[:60] or "games"
