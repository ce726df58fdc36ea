"""What the coach can be asked, and what it answers: plain data, so that it may think anywhere.

Importing this loads no solver. `dispatch.answer` is the other end.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict, get_args

from lucie.notation.serialize import PositionView, ReasonView
from lucie.solver.solution import Verdict

Grade = Literal["easy", "medium", "hard"]
Outcome = Literal["keeps", "loses", "already-lost", "unknown"]  # of a move, for what was there
MistakeKind = Literal[
    "knot", "clash", "pin", "early-redeal", "shuffle-count", "early-home", "wrong-merci",
    "late-merci", "cell", "space", "lost-pile", "taken-host", "full-fan", "cut", "other",
]  # fmt: skip

Theme = Literal["pins", "lower-card", "knots", "merci"]  # of a puzzle; each is also a lesson
THEMES: tuple[Theme, ...] = get_args(Theme)
TOP_LEVEL = 5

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


class AskJudgement(TypedDict):
    name: Literal["judgement"]
    game: str
    position: PositionView
    moves: Sequence[str]  # legal ones, each of which is judged in this position
    auto_home: bool
    plan: Sequence[str]
    proved: Verdict
    tempting: str | None  # a mistake that the player is learning to avoid


class AskBestLine(TypedDict):
    name: Literal["best-line"]
    game: str
    position: PositionView
    auto_home: bool


class AskAssessment(TypedDict):
    """Only of a game with odds. The answer is an `AssessmentAnswer`."""

    name: Literal["assessment"]
    game: str
    positions: Sequence[PositionView]
    moves: Sequence[str]
    auto_home: bool


class AskReview(TypedDict):
    name: Literal["review"]
    game: str
    positions: Sequence[PositionView]
    moves: Sequence[str]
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


class AskPuzzle(TypedDict):
    name: Literal["puzzle"]
    game: str
    level: int
    theme: Theme | None
    seed: str


class AskGoal(TypedDict):
    """Only of a last deal in a game with odds."""

    name: Literal["goal"]
    game: str
    position: PositionView


Question = (
    WarmUp | AskAdvice | AskWayBack | AskAids | AskJudgement | AskBestLine | AskAssessment
    | AskReview | AskWinnable | AskPuzzle | AskGoal
)  # fmt: skip


class LinkView(TypedDict):
    """One way out that is closed to a card of a knot."""

    card: str
    needs: Annotated[str, "Its host, or a lower card of its suit"]
    blocker: Annotated[str, "Of the knot: the needed card itself, or one that lies on it"]
    why: ReasonView


class TrapView(TypedDict):
    move: str
    chain: Annotated[Sequence[LinkView], "Of the knot that the move would tie"]


class HintView(TypedDict):
    move: str | None
    why: ReasonView
    home: Annotated[Sequence[str], "What goes home by itself after the move, in order"]
    carried: Annotated[Sequence[str], "The cards that lie on the moved one and go with it"]
    nudge: Annotated[ReasonView, "What to look for, without the move"]
    trap: Annotated[TrapView | None, "The tempting build that `why` warns of"]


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


class LineStepView(TypedDict):
    move: str
    home: Annotated[Sequence[str], "What then goes home by itself, in order"]
    position: Annotated[PositionView, "After both"]


class LineView(TypedDict):
    steps: Sequence[LineStepView]
    end: Annotated[ReasonView, "What the line has come to"]


class BetterView(TypedDict):
    move: Annotated[str | None, "As good as the best; null if the advice is only to wait"]
    why: ReasonView
    home: Annotated[Sequence[str], "What goes home by itself after the move, in order"]
    carried: Annotated[Sequence[str], "The cards that lie on the moved one and go with it"]


class MistakeView(TypedDict):
    move: str
    kind: MistakeKind
    why: Annotated[Sequence[ReasonView], "One or two sentences"]
    loss: Annotated[ReasonView, "What it lost, in cards and odds"]
    cost: Annotated[float, "The odds given up; 1 for a certain win, in a game without odds"]
    cards: Annotated[int | None, "Fewer that can go home in this deal; null without odds"]
    chain: Annotated[Sequence[LinkView], "Of the knot in `why`, on the table after the move"]
    better: BetterView
    played_line: Annotated[LineView, "It begins with the move, unless that is a shuffle"]
    better_line: LineView


class JudgementView(TypedDict):
    move: str
    outcome: Outcome
    says: Annotated[ReasonView, "Of a mistake, its loss"]
    mistake: MistakeView | None
    still_tempts: Annotated[bool, "The `tempting` move would still be a mistake after this one"]


class BestLineAnswer(TypedDict):
    hint: HintView
    line: LineView


class ReviewedMistake(MistakeView):
    at: Annotated[int, "The position in which it was made"]


class DealCount(TypedDict):
    home: Annotated[int, "At its end"]
    most_home: Annotated[int | None, "That any play from its start allowed; null without odds"]
    best_home: Annotated[int | None, "Where best play stops, which may be lower before a shuffle"]


class Assessment(TypedDict):
    """How well a game with odds was played. It is stored with the result."""

    deals: Sequence[DealCount]
    traps: Annotated[int, "The different mistakes that were on offer"]
    mistakes: Annotated[Sequence[MistakeKind], "Those that were made"]


class Lapse(TypedDict):
    """Where a mistake was made, and what it cost."""

    at: int
    cost: float
    cards: int | None


class AssessmentAnswer(TypedDict):
    assessment: Assessment
    lapses: Sequence[Lapse]


class GoalAnswer(TypedDict):
    goal: int  # the most cards at home
    task: ReasonView


class PuzzleAnswer(GoalAnswer):
    position: PositionView
    theme: Theme


class LedgerEntryView(TypedDict):
    kind: Literal["average", "start", "deal", "redeal", "moves", "end"]
    points: int
    redeal: Annotated[int | None, "Which one, from 1"]


class ReviewAnswer(TypedDict):
    odds: Sequence[float | None]
    shuffles: Sequence[ShuffleView]
    most_home: Annotated[Sequence[int] | None, "From each position, before the next shuffle"]
    deals: Sequence[DealCount]
    mistakes: Annotated[Sequence[ReviewedMistake], "In the order of play"]
    traps: Annotated[int | None, "As in an assessment; null without odds"]
    choices: float | None
    ledger: Annotated[Sequence[LedgerEntryView], "In points; all but the last add up to it"]
    conclusion: Annotated[ReasonView | None, "Null until the review is complete"]
    progress: float
    findings: str
