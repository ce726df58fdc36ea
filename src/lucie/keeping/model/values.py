"""What a player's own values may be, whether they come in a request or in an export file.

Each check looks at the size first: some of Python's own work on text grows as its square.
"""

import unicodedata
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from lucie.keeping.model.attempts import MOVE_LIMIT
from lucie.keeping.model.shapes import Bounds
from lucie.rules import GAMES, LONGEST_ID, Unreadable, because

NAME_LIMIT = 40

Id = Annotated[str, Bounds(pattern="^[A-Za-z0-9_-]{1,64}$")]
GameId = Annotated[str, Bounds(max_length=LONGEST_ID, examples=tuple(GAMES))]
Cursor = Annotated[int, Bounds(ge=0, le=MOVE_LIMIT)]
Day = Annotated[
    str,
    Bounds(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$"),
    lambda text: date.fromisoformat(text).isoformat(),
]

_MOST_PARTS = 4  # of a letter whose accents are written apart
# Controls, halves of a pair, and the marks that would turn the text after a name around.
_UNPRINTABLE = ("Cc", "Cs")
_OVERRIDES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def checked_name(text: str) -> str:
    """The name with its spaces tidied. It stays text: nothing in it is escaped or taken out."""
    name = " ".join(text.split(maxsplit=NAME_LIMIT))
    if len(name) <= NAME_LIMIT * _MOST_PARTS:
        name = unicodedata.normalize("NFC", name)
    if len(name) > NAME_LIMIT:
        raise Unreadable(because("limit.name", most=NAME_LIMIT))
    for letter in name:
        unprintable = unicodedata.category(letter) in _UNPRINTABLE
        if unprintable or unicodedata.bidirectional(letter) in _OVERRIDES:
            raise Unreadable(because("name.unprintable"))
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise Unreadable(because("name.empty"))
    return name


def as_moment(when: datetime) -> int:
    return (when - _EPOCH) // _MICROSECOND


def as_datetime(moment: int) -> datetime:
    return _EPOCH + moment * _MICROSECOND


def as_time(moment: int) -> str:
    return as_datetime(moment).isoformat(timespec="microseconds")[:-6] + "Z"
