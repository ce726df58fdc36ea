"""What has been read of IndexedDB, and what is to be written to it.

`keeping` cannot wait, and IndexedDB cannot answer at once. So a use runs against this mirror. If it
needs something unread, it is stopped, that is read, and it runs again from its start. Nothing is
written until it has ended, and then all at once, if no other tab has written meanwhile.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

Entries = dict[str, str | None]  # None for a key that is not there, or is to go

_MOST_KEPT = 400  # keys, from one request to the next


class Unread(Exception):
    def __init__(self, **reading: object) -> None:
        """`reading` is what `web/site/python/database.js` is asked."""
        self.reading = reading


class _Span(NamedTuple):
    keys: list[str]  # the first of those between two bounds
    is_whole: bool


class Mirror:
    def __init__(self) -> None:
        self.unwritten: Entries = {}
        self.erasing = False  # all else goes before the unwritten is written
        self._values: Entries = {}
        self._spans: dict[tuple[str, str], _Span] = {}

    def get(self, keys: Collection[str]) -> list[str | None]:
        if unread := [key for key in keys if key not in self._values and key not in self.unwritten]:
            raise Unread(keys=unread)
        return [self.unwritten.get(key, self._values.get(key)) for key in keys]

    def keys(
        self, prefix: str, most: int | None = None, after: str = "", before: str = "\uffff"
    ) -> list[str]:
        """In order, those that begin so, and go on with something between the two bounds."""
        low, high = prefix + after, prefix + before
        changes = {key: value for key, value in self.unwritten.items() if low < key < high}
        if span := self._spans.get((low, high)):
            keys, reach = span.keys, high if span.is_whole else span.keys[-1]
            if changes:
                added = (key for key, value in changes.items() if value is not None and key < reach)
                keys = sorted({*(key for key in keys if changes.get(key, "") is not None), *added})
            if span.is_whole or (most is not None and len(keys) >= most):
                return keys[:most]
        raise Unread(low=low, high=high, most=None if most is None else most + len(changes) + 1)

    def take(self, reading: Mapping[str, Any], found: list[Any]) -> None:
        if "keys" in reading:
            self._values.update(zip(reading["keys"], found, strict=True))
        else:
            is_whole = reading["most"] is None or len(found) < reading["most"]
            self._spans[reading["low"], reading["high"]] = _Span(found, is_whole)

    def roll_back(self) -> None:
        self.unwritten, self.erasing = {}, False

    def written(self) -> None:
        """The unwritten is in IndexedDB now, and the request is over."""
        if self.erasing or len(self._values) + len(self.unwritten) > _MOST_KEPT:
            return self.forget()
        self._values |= self.unwritten
        self._spans = {
            (low, high): span
            for (low, high), span in self._spans.items()
            if len(span.keys) < _MOST_KEPT and not any(low < key < high for key in self.unwritten)
        }
        return self.roll_back()

    def forget(self) -> None:
        self._values, self._spans = {}, {}
        self.roll_back()
