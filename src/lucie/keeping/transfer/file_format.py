"""The export file's format. Every later release must read it."""

import json
import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import accumulate
from typing import Annotated, Any, NotRequired, TypedDict

from lucie.coach.questions import Grade
from lucie.keeping.model import documents
from lucie.keeping.model.attempts import MOVE_LIMIT, How
from lucie.keeping.model.shapes import Bounds
from lucie.keeping.model.values import Cursor, Day, GameId, Id, as_moment, checked_name

FORMAT, VERSION = "lucie-export", 1

# A game's keys in the file, and the facts that they hold.
FACT_KEYS = {
    "id": "id",
    "how": "how",
    "day": "day",
    "grade": "grade",
    "known": "practice",
    "assisted": "assisted",
    "borrowed": "unearned",
    "played": "moved",
    "finished": "finished_early",
    "elapsed_ms": "elapsed_ms",
    "name": "name",
    "listed": "listed",
}
MOMENT_KEYS = ("started_at", "touched_at", "closed_at")

_LAST_MOMENT = as_moment(datetime(9000, 1, 1, tzinfo=UTC))

_PIECE = 2**14  # characters
# A long file is all games, readable or not: objects of a few values, each after its key.
_LEAST_OBJECT, _LEAST_VALUE = 70, 12  # characters
_MOST_KEYS = 30
_DEEPEST = 200
_BRACKETS = re.compile(r"[][{}]")


def _moment(text: str) -> int:
    when = datetime.fromisoformat(text.upper())
    if not (when.tzinfo and 0 < as_moment(when) < _LAST_MOMENT):
        raise ValueError
    return as_moment(when)


_Moment = Annotated[str, Bounds(max_length=50), _moment]


class FileGame(TypedDict):
    id: Id
    game: GameId
    number: Annotated[str, Bounds(max_length=40)] | None
    board: Annotated[str, Bounds(max_length=400)] | None
    actions: Annotated[str, Bounds(max_length=MOVE_LIMIT * 20, pattern=r"[\x00-\x7f]*")]
    cursor: Cursor
    how: How
    day: Day | None
    grade: Grade | None
    known: bool
    assisted: bool
    borrowed: bool
    played: bool
    finished: bool
    elapsed_ms: Annotated[int, Bounds(ge=0, lt=2**48)]
    started_at: _Moment
    touched_at: _Moment
    closed_at: _Moment | None
    score: Annotated[int, Bounds(ge=-(2**31), le=2**31)] | None
    name: Annotated[str, checked_name] | None
    listed: bool


class File(TypedDict):
    """Beside these keys it has the documents, each under its name."""

    format: str
    version: Annotated[int, Bounds(ge=VERSION, le=VERSION)]
    exported_at: _Moment
    games: list[Any]
    unreadable: list[Any]
    checksum: NotRequired[str | None]


def canonical(checked: object) -> bytes:
    """What the checksum covers: the meaning, however a tool may have rewritten times or accents."""
    text = json.dumps(checked, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return unicodedata.normalize("NFC", text).encode(errors="replace")


def refuse_junk(text: str, pause: Callable[[], None]) -> None:
    """A ValueError if JSON has more values for its length than any export, or nests deeper.

    Parsing tiny values takes 25 times their size in memory, and deep ones end a browser's Python.
    """
    text = text.replace("\\\\", "__").replace('\\"', "__")
    others = 10_000 + sum(document.most_values for document in documents.DOCUMENTS)
    values = objects = depth = in_string = 0
    for at in range(0, len(text), _PIECE):
        pause()
        parts = text[at : at + _PIECE].split('"')
        marks = "".join(parts[in_string::2])
        in_string = (in_string + len(parts) - 1) % 2
        values += sum(map(marks.count, ",[{"))
        objects += marks.count("{")
        most = min(at // _LEAST_VALUE, objects * _MOST_KEYS)
        if max(values - most, objects - at // _LEAST_OBJECT) > others:
            raise ValueError("too many values")
        steps = (1 if bracket in "[{" else -1 for bracket in _BRACKETS.findall(marks))
        *depths, depth = accumulate(steps, initial=depth)
        if max([depth, *depths]) > _DEEPEST:
            raise ValueError("too deep")
