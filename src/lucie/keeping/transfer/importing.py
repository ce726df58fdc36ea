"""Adding the games of an export file."""

import json
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

from lucie.keeping.model import documents
from lucie.keeping.model.shapes import BadField, at, checked
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Change, Profile
from lucie.keeping.transfer import file_format
from lucie.keeping.transfer.planning import Arrival, Planner
from lucie.keeping.uses import committing, loading
from lucie.keeping.views import ImportView
from lucie.rules import Refused, Unreadable, because

_CHECKS_A_REPLAY = 9  # about how many games' fields are checked while one is replayed
_HEAD = 800  # bytes, in which an export names its format
_SHARED_WRITE = 30_000  # bytes at once, where other people's moves wait for the same store


def import_file(player: Player, data: bytes) -> ImportView:
    """Take what the file has and the store has not. With any fault in the file, take nothing."""
    return Import(player, data).finish()


class Import:
    """For a host that does one thing at a time: `prepare` does the long work a game at a time."""

    def __init__(self, player: Player, data: bytes) -> None:
        self._player = player
        self._file, self._brought = _checked_file(_parsed(player, data))
        self._checksum = sha256()
        for name in sorted(self._brought):
            self._checksum.update(file_format.canonical(self._brought[name]))
        self._games: list[dict[str, Any]] = []  # those whose fields have been checked
        self._planner = Planner(player, self._games)
        self._to_replay = deque(range(1, len(self._file["games"]) + 1))  # places in the file
        self._lent: dict[int, None] = {}  # those that another is replaying
        self._ids_here: set[str] | None = None

    @property
    def prepared(self) -> float:
        """From 0 to 1."""
        count, waiting = len(self._file["games"]), len(self._to_replay) + len(self._lent)
        left = count - len(self._games) + waiting * _CHECKS_A_REPLAY
        return 1 - left / (count * (1 + _CHECKS_A_REPLAY)) if left else 1

    def prepare(self) -> None:
        """One more step, which writes nothing. It never waits for what has been lent."""
        if len(self._games) < len(self._file["games"]):
            return self._check_next()
        ids = self._known_ids()
        place = self._to_replay.popleft() if self._to_replay else self._lent.popitem()[0]
        try:
            if self._games[place - 1]["id"] not in ids:
                self._planner.unopposed(place)
        except Refused:  # `finish` tells of the file's first fault
            self._to_replay.clear()
            self._lent.clear()
        return None

    def lend(self, most: int) -> list[tuple[int, Any]]:
        """Some new games with their places, for `arrival_of` in another process."""
        ids, games = self._known_ids(), []
        for _ in range(min(most, len(self._to_replay))):
            place = self._to_replay.pop()
            raw = self._file["games"][place - 1]
            if isinstance(raw, dict) and str(raw.get("id")) not in ids:
                games.append((place, raw))
                self._lent[place] = None
        return games

    def take_back(self, place: int, arrival: Arrival) -> None:
        self._lent.pop(place, None)
        self._planner.replayed[place] = arrival

    def finish(self) -> ImportView:
        player, taken = self._player, Counter[str]()
        while len(self._games) < len(self._file["games"]):
            self._check_next()

        def write() -> None:
            profile = committing.profile_of(player)
            arrivals = self._planner.arrivals()
            # Only now, since a game that does not replay is a better thing to be told.
            if self._file.get("checksum") not in (None, self._checksum.hexdigest()):
                raise Unreadable(because("import.checksum"))
            _change(player, profile, arrivals, {})  # all of it must have room
            merged = _merged(player, self._brought)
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
            "present": len(self._games) - taken["added"],
            "unreadable": len(self._file["unreadable"]),
        }

    def _known_ids(self) -> set[str]:
        """Games that are here already seldom need a replay."""
        if self._ids_here is None:
            self._ids_here = set(self._player.store.ids())
        return self._ids_here

    def _check_next(self) -> None:
        place = len(self._games) + 1
        game = _checked_game(self._player, place, self._file["games"][place - 1])
        self._checksum.update(file_format.canonical(game))
        self._games.append(game)


def arrival_of(player: Player, raw: object) -> Arrival:
    """What `Import.take_back` takes for a game that was lent."""
    return Planner(player, [_checked_game(player, 1, raw)]).unopposed(1)


def _parts(arrivals: list[Arrival], most_bytes: int | None) -> Iterator[list[Arrival]]:
    """At least one, even if it is empty."""
    part: list[Arrival] = []
    size = 0
    for arrival in arrivals:
        if most_bytes and size >= most_bytes:
            yield part
            part, size = [], 0
        part.append(arrival)
        size += arrival.new.size
    yield part


def _change(
    player: Player, profile: Profile, part: list[Arrival], merged: dict[str, str]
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
