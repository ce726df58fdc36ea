"""What a request may hold. The uses check what the values mean."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

from lucie.coach.questions import FINDINGS, Grade, Theme
from lucie.keeping.model.attempts import MOVE_LIMIT, How, List
from lucie.keeping.model.lessons import LessonId
from lucie.keeping.model.puzzles import Level, Mark, Moves
from lucie.keeping.model.settings import Chosen
from lucie.keeping.model.shapes import Bounds
from lucie.keeping.model.values import Cursor, Day, GameId, Id
from lucie.notation import Reading
from lucie.rules import Refused, because

_T = TypeVar("_T")

Revision = Annotated[int, Bounds(ge=0, lt=2**31)]
_CardName = Annotated[str, Bounds(max_length=2, examples=("KH",))]
_MoveName = Annotated[str, Bounds(max_length=20, examples=("redeal",))]
ActName = Literal[
    "move",
    "undo",
    "redo",
    "rewind",
    "run-home",
    "send-home",
    "correct-redeal",
    "finish",
    "continue",
    "close",
    "reveal",
    "save",
    "time",
]


def needed(value: _T | None, field: str) -> _T:
    """For a field that only some requests of its kind must have."""
    if value is None:
        raise Refused(because("request.needs", field=field))
    return value


class Opening(NamedTuple):
    how: Literal["resume", How]
    game: GameId | None = None
    number: Annotated[str, Bounds(max_length=100, examples=("18",))] | None = None
    source: Annotated[Id | None, "To restart, retry or resume, or that a new game replaces"] = None
    cursor: Cursor | None = None
    board: str | None = None
    redeals: Annotated[int, Bounds(ge=0, le=9)] | None = None
    merci: bool | None = None
    reading: Annotated[Reading | None, "Whether the board's piles run across or down"] = None
    record: str | None = None
    date: Day | None = None
    grade: Grade | None = None
    token: Annotated[Id | None, "Sent again, it opens nothing more"] = None
    undoable: Annotated[bool, "What it replaces can be resumed until a move is made"] = False


class Act(NamedTuple):
    revision: Revision
    action: ActName
    move: _MoveName | None = None
    layout: str | None = None
    cursor: Cursor | None = None
    name: str | None = None
    elapsed_ms: Annotated[float, Bounds(ge=0), "Since the last act"] = 0


class BoardText(NamedTuple):
    game: GameId
    board: str
    reading: Reading | None = None


class AdviceQuestion(NamedTuple):
    revision: Revision
    patient: Annotated[bool, "Search for longer"] = False
    whole_line: Annotated[bool, "Explain every move of the line"] = False


class WayBackQuestion(NamedTuple):
    revision: Revision


class WhatIfQuestion(NamedTuple):
    revision: Revision
    card: Annotated[_CardName | None, "Whose moves are to be judged; null for the redeal"] = None


class SentPosition(TypedDict):
    piles: Sequence[Sequence[_CardName]]
    cells: Sequence[_CardName | None]
    foundations: NotRequired[Annotated[Sequence[int], "Ignored: the other cards are home"]]
    redeals: Annotated[int, Bounds(ge=0, le=9)]
    merci: bool


class Trial(NamedTuple):
    """A position outside any game, such as an exercise's, and perhaps a move in it."""

    game: GameId
    position: SentPosition
    move: _MoveName | None = None
    auto_home: bool = False
    tempting: Annotated[_MoveName | None, "The mistake that is to be avoided"] = None


class ReviewQuestion(NamedTuple):
    findings: Annotated[
        str,
        Bounds(max_length=MOVE_LIMIT + 1, pattern=f"^{FINDINGS}$"),
        "From the last answer, to go on with an incomplete review",
    ] = ""


class HallQuery(NamedTuple):
    list: Literal[List, "first_tries"] = "ranked"


class HistoryQuery(NamedTuple):
    game: GameId = ""
    before: Annotated[str, Bounds(pattern="^([0-9]{1,18}-[0-9]{1,18})?$"), "From a page"] = ""


class DailyQuery(NamedTuple):
    today: Annotated[Day, "The player's own date"]


class SettingsChange(TypedDict, total=False):
    name: str
    page: dict[str, Any]
    games: Mapping[str, Chosen]


class LessonNews(NamedTuple):
    done: Annotated[LessonId, "A lesson that has been finished"]


class PuzzleOpening(NamedTuple):
    how: Literal["next", "mistake", "link"]
    game: GameId | None = None
    theme: Theme | None = None
    level: Annotated[Level | None, "It becomes the player's level"] = None
    link: Annotated[str | None, "What follows `#puzzle/`"] = None


class PuzzleNews(NamedTuple):
    link: str
    moves: Annotated[Moves, "All that stand"] = ()
    mark: Mark = "clean"
    solved: bool = False


class Carry(NamedTuple):
    code: Annotated[str, Bounds(max_length=100)]
    leave: Annotated[bool, "Go on although this browser has games of its own"] = False
