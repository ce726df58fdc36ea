"""`keeping`'s store as keys and texts. docs/formats.md has the format, which is promised.

Each list is a run of keys in the list's own order, so reading its head costs the same however long
it is. Such a key says all that it has to say, and its value is empty.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from lucie.keeping.model.attempts import List, Result, Summary, facts_of
from lucie.keeping.model.packed_records import PackedRecord
from lucie.keeping.ports.store import Change, Counted, Overtaken, Profile, Stored, hall_order
from lucie.site.mirror import Mirror

_DIGITS = 18  # enough for the microseconds up to the year 9999
# Kept beside the facts, since a tab that runs an older release refuses any that it does not know.
_LATER_FACTS = ("assessment", "replaced")
_EVERY_GAME = "*"


class BrowserStore:
    def __init__(self, mirror: Mirror, player: int = 1) -> None:
        self._mirror, self._player = mirror, player

    @property
    def player(self) -> int:
        return self._player

    def profile(self) -> Profile:
        entry = self._profile_entry()
        return Profile(entry.get("version", 0), entry.get("size", 0))

    def document(self, name: str) -> str | None:
        return self._profile_entry().get(name)

    def commit(self, change: Change) -> None:
        if change.before.version != self.profile().version:
            raise Overtaken
        [serials] = self._mirror.get(["serial"])
        serial = int(serials or 0)
        touched = [*(old.summary.id for old, _ in change.updated), *change.shelved, *change.removed]
        before = {stored.summary.id: stored for stored in self.load(touched)}
        after = dict(before)
        for new in change.added:
            serial += 1
            after[new.summary.id] = _with(new, serial=serial)
        for old, new in change.updated:
            after[new.summary.id] = _with(new, serial=old.summary.serial)
        for id in after.keys() & change.shelved:
            after[id] = _with(after[id], resumable=False)
        gone = dict(entry for stored in before.values() for entry in self._entries(stored))
        kept = (stored for id, stored in after.items() if id not in change.removed)
        entries = dict(entry for stored in kept for entry in self._entries(stored))
        profile = {**self._profile_entry(), **change.after._asdict(), **change.documents}
        entries |= {self._key("profile"): json.dumps(profile), "serial": str(serial)}
        self._mirror.unwritten |= dict.fromkeys(gone.keys() - entries.keys())
        self._mirror.unwritten |= dict(entries.items() - gone.items())

    def erase(self) -> None:
        """The site has one player."""
        self._mirror.erasing, self._mirror.unwritten = True, {}

    def load(self, ids: Collection[str]) -> Sequence[Stored]:
        return self._loaded(self._key("attempt", id) for id in sorted(set(ids)))

    def ids(self) -> Sequence[str]:
        return list(map(_last, self._mirror.keys(self._key("attempt", ""))))

    def opened_by(self, token: str) -> str | None:
        return next(map(_last, self._mirror.keys(self._key("token", token, ""), 1)), None)

    def pasted(self, checksum: int) -> Sequence[Stored]:
        return self._listed("pasted", checksum)

    def resumable(self, game: str | None, most: int | None = None) -> Iterable[Summary]:
        return _summaries(self._listed("resumable", game or _EVERY_GAME, most=most))

    def dated(self, game: str, day: str | None = None) -> Iterable[Summary]:
        return _summaries(self._listed("dated", game, *filter(None, [day])))

    def best(self, game: str, list: List) -> int | None:
        for key in self._mirror.keys(self._key("best", game, list, ""), 1):
            return int(_last(key))
        return None

    def counted(self, game: str) -> Iterable[Counted]:
        for key in self._mirror.keys(self._key("counted", game, "")):
            _, name, won, score, elapsed_ms = key.rsplit("/", 4)
            yield Counted(name, won == "won", int(score), int(elapsed_ms))  # type: ignore[arg-type]

    def history(
        self, game: str | None, before: tuple[int, int] | None, most: int
    ) -> Sequence[Summary]:
        after = _joined(*map(_falling, before), "\uffff") if before else ""
        return _summaries(self._listed("history", game or _EVERY_GAME, most=most, after=after))

    def games(self) -> Collection[str]:
        prefix, found, after = self._key("history", ""), set(), ""
        while keys := self._mirror.keys(prefix, 1, after):
            game = keys[0].removeprefix(prefix).partition("/")[0]
            found.add(game)
            after = _joined(game, "\uffff")
        return found - {_EVERY_GAME}

    def count(self) -> int:
        return len(self._mirror.keys(self._key("history", _EVERY_GAME, "")))

    def hall(
        self, game: str, list: List, most: int, *, imported: bool
    ) -> Sequence[tuple[int, Summary]]:
        keys = self._mirror.keys(_hall(game, list, imported), most)
        whose = [key.rsplit("/", 2)[1:] for key in keys]
        found = self._loaded(_joined(player, "attempt", id) for player, id in whose)
        return [(int(player), each.summary) for (player, _), each in zip(whose, found, strict=True)]

    def place(self, entry: Summary, *, imported: bool) -> int:
        prefix = _hall(entry.game, entry.list, imported)
        return 1 + len(self._mirror.keys(prefix, before=_hall_rank(entry)))

    def read_all(self) -> None:
        """At once, or long work on every attempt would begin again for each part."""
        attempts = self._mirror.keys(self._key("attempt", ""))
        self._mirror.get([self._key("profile"), "serial", *attempts])

    def _profile_entry(self) -> dict[str, Any]:
        """It holds the documents too, each under its name."""
        [text] = self._mirror.get([self._key("profile")])
        return dict(json.loads(text or "{}"))

    def _key(self, *parts: object) -> str:
        return _joined(self._player, *parts)

    def _listed(self, *parts: object, most: int | None = None, after: str = "") -> list[Stored]:
        keys = self._mirror.keys(self._key(*parts, ""), most, after)
        return self._loaded(self._key("attempt", _last(key)) for key in keys)

    def _loaded(self, keys: Iterable[str]) -> list[Stored]:
        return [stored_in(text) for text in self._mirror.get(list(keys)) if text]

    def _entries(self, stored: Stored) -> Iterator[tuple[str, str]]:
        summary = stored.summary
        yield self._key("attempt", summary.id), text_of(stored)
        yield from ((self._key(*parts), "") for parts in _lists_with(stored))
        if summary.listed and summary.result:
            for imported in {True, summary.imported}:
                prefix = _hall(summary.game, summary.list, imported)
                yield prefix + _joined(_hall_rank(summary), self._player, summary.id), ""


def _lists_with(stored: Stored) -> Iterator[tuple[object, ...]]:
    summary = stored.summary
    id, game, serial, result = summary.id, summary.game, summary.serial, summary.result
    if summary.token:
        yield "token", summary.token, id
    if summary.how == "imported":
        yield "pasted", stored.checksum, _rising(serial), id
    if summary.day:
        yield "dated", game, summary.day, _rising(summary.started_at), _rising(serial), id
    for games in (game, _EVERY_GAME):
        if summary.resumable:
            yield "resumable", games, _falling(summary.touched_at), _falling(serial), id
        if result:
            yield "history", games, _falling(result.ended_at), _falling(serial), id
    if result and result.counted:
        yield "best", game, summary.list, _falling(result.score), id, result.score
        figures = summary.list, "won" if result.won else "lost", result.score, summary.elapsed_ms
        yield "counted", game, _rising(result.ended_at), _rising(serial), *figures


def _hall(game: str, list: List, with_imported: bool) -> str:
    return _joined("hall", game, list, "all" if with_imported else "played-here", "")


def _hall_rank(entry: Summary) -> str:
    less_score, *rest = hall_order(entry)
    return _joined(_falling(-less_score), *map(_rising, rest))


def _joined(*parts: object) -> str:
    return "/".join(map(str, parts))


def _last(key: str) -> str:
    return key.rpartition("/")[2]


def _rising(number: int) -> str:
    return f"{number:0{_DIGITS}}"


def _falling(number: int) -> str:
    return _rising(10**_DIGITS - 1 - number)


def _with(stored: Stored, **facts: object) -> Stored:
    return stored._replace(summary=replace(stored.summary, **facts))  # type: ignore[arg-type]


def _summaries(found: Iterable[Stored]) -> list[Summary]:
    return [stored.summary for stored in found]


def text_of(stored: Stored) -> str:
    summary, result = stored.summary, stored.summary.result
    facts = facts_of(summary)
    parts = {name: facts.pop(name) for name in _LATER_FACTS} | {"facts": facts}
    parts["result"] = result and result._asdict()
    return json.dumps(parts | {"record": stored.packed._asdict(), "checksum": stored.checksum})


def stored_in(text: str) -> Stored:
    parts = json.loads(text)
    packed, result = PackedRecord(**parts["record"]), parts["result"] and Result(**parts["result"])
    facts = parts["facts"] | {name: parts.get(name) for name in _LATER_FACTS}
    summary = Summary(game=packed.game, number=packed.number, result=result, **facts)
    return Stored(summary, packed, parts["checksum"])
