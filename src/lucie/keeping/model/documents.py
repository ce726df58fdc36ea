"""A player's small named documents: whatever is kept that is no attempt.

A new one needs only its line in `DOCUMENTS`. Stores, export, import and erasing then handle it.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from lucie.keeping.model import lessons, puzzles, settings
from lucie.keeping.model.shapes import checked
from lucie.rules import Refused, because

_T = TypeVar("_T", bound=Mapping[str, Any])


@dataclass(frozen=True)
class Document(Generic[_T]):
    name: str  # its key in stores and in export files, for ever
    shape: type[_T]  # a `TypedDict`. A key that is added later must be `NotRequired`
    empty: _T
    merge: Callable[[_T, _T], _T]  # the player's own, and what an import brings
    limit: int  # characters of JSON
    least_value: int = 2  # characters for each value of a full one; an import's guard allows for it

    @property
    def most_values(self) -> int:
        return self.limit // self.least_value

    def parse(self, text: str | None) -> _T:
        """A damaged one reads as empty, which beats a game that will not open."""
        with suppress(ValueError, TypeError, KeyError):
            stored = json.loads(text or "")
            if all(type(stored[key]) is type(value) for key, value in self.empty.items()):
                return cast(_T, stored)
        return self.empty

    def text(self, value: _T) -> str:
        text = json.dumps(value)
        if len(text) > self.limit:
            raise Refused(because("limit.document", name=self.name))
        return text

    def checked(self, raw: object) -> _T:
        """One that comes from outside, or a ValueError."""
        value: _T = checked(self.shape, raw)
        self.text(value)
        return value


SETTINGS = Document("settings", settings.Settings, settings.NONE_SET, settings.filled_in, 8192)
LESSONS = Document("lessons", lessons.Lessons, lessons.NONE_DONE, lessons.joined, 2048)
PUZZLES = Document("puzzles", puzzles.Puzzles, puzzles.NONE_TRIED, puzzles.joined, 36_000, 20)
DOCUMENTS: list[Document[Any]] = [SETTINGS, LESSONS, PUZZLES]
