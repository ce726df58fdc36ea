"""What the coach can be asked, and what it answers: plain data, so that it may think anywhere.

Importing this loads no solver. `dispatch.answer` is the other end.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from lucie.notation.serialize import PositionView, ReasonView
from lucie.solver.solution import Verdict

Grade = Literal["easy", "medium", "hard"]

# A review's findings have one of these marks for each position.
UNTRIED, TRIED, GIVEN_UP, WINNABLE, BLOCKED = ".", "t", "g", "w", "b"
FINDINGS = f"[{UNTRIED}{TRIED}{GIVEN_UP}{WINNABLE}{BLOCKED}]*"


class WarmUp(TypedDict):
    """Compile or load the game's solver. The answer is None."""

    name: Literal["warm-up"]
    game: str


class AskAdvice(TypedDict):
    name: Literal["advice"]
    game: str
    position: PositionView
    auto_home: bool
    plan: Sequence[str]  # from the last answer about this attempt
    proved: Verdict  # by an earlier search
    patient: bool
    whole_line: bool


class AskWayBack(TypedDict):
    name: Literal["way-back"]
    game: str
    positions: Sequence[PositionView]
    proved: Sequence[Verdict]  # of each position, by earlier searches


class AskAids(TypedDict):
    """The one question that needs no solver."""

    name: Literal["aids"]
    game: str
    position: PositionView


class AskReview(TypedDict):
    name: Literal["review"]
    game: str
    positions: Sequence[PositionView]
    numbers: Sequence[int]
    auto_home: bool
    average: float | None
    plan: Sequence[str]
    proved: Sequence[Verdict]
    findings: str


class AskWinnable(TypedDict):
    """The answer is a deal number, as text. With no grade it is None if none is found soon."""

    name: Literal["winnable"]
    game: str
    grade: Grade | None


Question = WarmUp | AskAdvice | AskWayBack | AskAids | AskReview | AskWinnable


class HintView(TypedDict):
    move: str | None
    why: ReasonView
    home: Annotated[Sequence[str], "What goes home by itself after the move, in order"]
    carried: Annotated[Sequence[str], "The cards that lie on the moved one and go with it"]


class AdviceView(TypedDict):
    hints: Sequence[HintView]
    outlook: ReasonView
    verdict: Verdict
    lost: bool


class AdviceAnswer(TypedDict):
    advice: AdviceView
    plan: Sequence[str]
    proved: Verdict  # what is worth keeping: the exact solver's answers cost nothing to repeat


class WayBackAnswer(TypedDict):
    last_winnable: int | None  # its place among the positions
    certain: bool


class AidsAnswer(TypedDict):
    knots: Sequence[Sequence[str]]
    wanted: Sequence[str]
    free_builds: Sequence[str]
    notice: Annotated[ReasonView | None, "That no further card can go home"]


class ShuffleView(TypedDict):
    at: int
    expected: float
    luck: float


class MistakeView(TypedDict):
    at: int
    cost: float
    better: HintView


class LedgerEntryView(TypedDict):
    kind: Literal["average", "start", "deal", "redeal", "moves", "end"]
    points: int
    redeal: Annotated[int | None, "Which one, from 1"]


class ReviewAnswer(TypedDict):
    odds: Sequence[float | None]
    shuffles: Sequence[ShuffleView]
    mistakes: Sequence[MistakeView]
    choices: float | None
    ledger: Annotated[Sequence[LedgerEntryView], "In points; all but the last add up to it"]
    conclusion: Annotated[ReasonView | None, "Null until the review is complete"]
    progress: float
    findings: str
