"""What the page receives. These shapes are the source of the OpenAPI description and of the
page's types. Cards and moves are text, and so are deal numbers. On the wire, an attempt is a table.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from lucie.coach.assessments import accuracy, summary
from lucie.coach.questions import (
    AidsAnswer,
    Assessment,
    Grade,
    JudgementView,
    LinkView,
    ReviewAnswer,
    Theme,
)
from lucie.keeping.model.assessments import read_assessment
from lucie.keeping.model.attempts import How, List
from lucie.keeping.model.puzzles import Mark
from lucie.keeping.model.settings import Switches
from lucie.keeping.ports.cache import Loaded
from lucie.notation import Reading
from lucie.notation.serialize import PositionView, ReasonView, position_view, reason_view
from lucie.rules import (
    Card,
    Kind,
    Move,
    Pile,
    Position,
    Status,
    legal_moves,
    straight_run,
    why_stuck,
)

Time = Annotated[str, "ISO 8601, in UTC"]


class StepView(TypedDict):
    position: PositionView
    home: Sequence[str]


class PointsView(TypedDict):
    cards: int
    redeals: int
    merci: int


class AssessmentView(Assessment):
    accuracy: Annotated[float | None, "The share of the traps that were avoided, if any was set"]
    says: ReasonView


class SceneView(TypedDict):
    """What the page needs to let a position be played."""

    position: PositionView
    step: StepView
    moves: Sequence[str]
    stuck: Mapping[str, ReasonView]


class TableView(SceneView):
    id: str
    revision: int
    game: str
    how: How
    list: List
    assisted: bool
    number: str | None
    piles_dealt: Annotated[int, "By the last shuffle"]
    last_move: str | None
    straight_run: bool
    can_undo: bool
    can_redo: bool
    can_save: bool
    can_reveal: Annotated[bool, "It has a number, which is still secret"]
    counts: Annotated[bool, "Ending here feeds Best and the statistics, or has done"]
    leaving_loses: Annotated[bool, "It runs, and a new game in its place would count it as lost"]
    pasted: Annotated[bool, "It is a pasted record, not the player's own game"]
    cursor: int
    move_count: int
    status: Status
    ended: bool
    closed: bool
    saved_name: str | None
    place: Annotated[int | None, "In its own list"]
    first_try_place: Annotated[int | None, "Among all first tries, if it is one"]
    points: PointsView
    score: int
    best: Annotated[int | None, "In its own list"]
    first_try_best: Annotated[int | None, "In the lists `ranked`, `daily` and `winnable` together"]
    elapsed_ms: int
    needs_layout: bool
    last_layout: Annotated[Sequence[Sequence[str]] | None, "Of the last redeal that was entered"]
    date: str | None
    grade: Grade | None
    kept: Annotated[str | None, "A running table of this game that was set aside"]
    replaced: Annotated[str | None, "The table that this one replaced, while it can be resumed"]
    assessment: Annotated[AssessmentView | None, "Of a closed game with odds, once it is known"]


class OpenedView(TableView):
    reading: NotRequired[Annotated[Reading, "Of a board that can be read in two ways"]]


class BoardView(TypedDict):
    piles: Sequence[Sequence[str]]
    cells: Sequence[str]
    redeals: Annotated[int | None, "Null unless the text states it"]
    merci: Annotated[bool | None, "Null unless the text states it"]
    reading: Annotated[Reading | None, "Null where the text can be read in only one way"]


class RecordView(TypedDict):
    text: str
    number: str | None


class GameView(TypedDict):
    id: str
    named: Annotated[str, "The id without its house rules"]
    family: str
    shape: Literal["fans", "columns", "wings"]
    piles: int
    builds_on: str
    either_way: bool
    pile_limit: int | None
    spaces: Annotated[Literal["none", "kings", "any"], "What an empty pile takes"]
    refills: Annotated[bool, "An empty pile takes any card"]
    has_runs: bool
    cells: int
    cells_dealt: int
    aces_home: int
    lone_last: bool
    kings_sink: bool
    forced_home: bool
    shuffles: int
    merci: bool
    ordered_redeal: int
    gathers_from_top: bool
    top_score: int
    has_odds: Annotated[bool, "The exact solver applies"]
    rules: Annotated[Mapping[str, str], "The value of each house rule, changed or not"]
    allowed_rules: Mapping[str, Sequence[str]]
    best_play_rate: float | None
    careful_play_rate: float | None


class SettingsView(TypedDict):
    name: str
    page: Mapping[str, Any]
    games: Mapping[str, Switches]


class ResultView(TypedDict):
    name: str | None
    score: int
    moves: int
    won: bool
    elapsed_ms: int
    closed_at: Annotated[str, "When it ended: ISO 8601, in UTC"]
    number: str | None
    date: str | None
    grade: Grade | None


class HallEntry(ResultView):
    place: int
    entry: Annotated[int, "What `lucie hall remove` takes"]
    table: Annotated[str | None, "Only in the player's own entries"]


class HallView(TypedDict):
    game: str
    list: Literal[List, "first_tries"]
    entries: Sequence[HallEntry]


class Listed(TypedDict):
    id: str
    game: str
    how: How
    list: List
    pasted: bool
    can_remove: bool


class PastGame(ResultView, Listed):
    counted: bool
    imported: bool
    closed: Annotated[bool, "If not, Undo can still take the result back"]
    can_save: bool


class RunningGame(Listed):
    date: str | None
    elapsed_ms: int
    touched_at: Time


class HistoryView(TypedDict):
    games: Sequence[PastGame]
    before: Annotated[str | None, "Asks for the next page; null on the last"]
    running: Annotated[Sequence[RunningGame], "On the first page only"]


class GamesPlayedView(TypedDict):
    games: Sequence[str]


class RemovedView(TypedDict):
    removed: str


class TallyView(TypedDict):
    played: int
    won: int
    rate: float | None
    streak: int
    longest_streak: int
    best: int | None
    mean_score: float | None
    elapsed_ms: int
    fastest_win_ms: int | None
    scores: Annotated[Mapping[str, int], "How many games ended on each score"]
    recent: Annotated[Sequence[int], "The last 50 scores, oldest first"]


class ProgressView(TypedDict):
    """Of the assessed games among the last 50."""

    accuracy: Annotated[Sequence[float], "Of each that had a trap, oldest first"]
    mistakes: Annotated[Mapping[str, int], "How many of each kind, the commonest first"]


class StatisticsView(TypedDict):
    game: str
    best_play_rate: float | None
    lists: Annotated[Mapping[str, TallyView], "Of every list"]
    all: Annotated[TallyView, "Every list together"]
    first_tries: Annotated[TallyView, "The lists `ranked`, `daily` and `winnable` together"]
    progress: Annotated[Mapping[str, ProgressView], "Of each of these; `all` is without `assisted`"]
    unassessed: Annotated[int, "How many of the last 50 games `progress` still lacks"]


class CatchingUpView(TypedDict):
    unassessed: int


class DayView(TypedDict):
    date: str
    table: str
    result: Literal["open", "won", "lost"]
    assisted: bool
    score: int | None
    moves: int | None


class DailyView(TypedDict):
    first: Annotated[str | None, "The first and last dates that have a deal"]
    last: str | None
    days: Sequence[DayView]
    streak: Annotated[int, "Days played in a row"]
    longest_streak: int


class ImportView(TypedDict):
    added: Annotated[int, "The file's games that were taken; the next three count among them"]
    updated: Annotated[int, "In place of one that was here and had not got as far"]
    kept_both: Annotated[int, "Beside one that was here and had gone another way"]
    practice: Annotated[int, "Could rank before, and are practice now"]
    present: Annotated[int, "Were here already"]
    unreadable: Annotated[int, "Were already damaged when the file was made"]


class PlayerView(TypedDict):
    public: bool
    games: int
    name_limit: int
    import_limit: int
    storage_used: Annotated[int, "In bytes, like the two limits"]
    storage_limit: int | None


class CarryCodeView(TypedDict):
    code: str


class HealthView(TypedDict):
    status: Literal["ok"]


class WayBackView(TypedDict):
    cursor: Annotated[int | None, "Of a winnable position within Undo's reach"]
    certain: Annotated[bool, "No later position within that reach can be won"]


class AidsView(AidsAnswer):
    revision: int


class PlayedView(TypedDict):
    game: str
    first_cursor: Annotated[int, "The table's cursor at the first of the positions"]
    auto_home: Annotated[bool, "Cards were sent home for the player"]
    winnable: Annotated[bool, "It was dealt as one that the coach wins"]
    positions: Sequence[PositionView]
    moves: Sequence[str]
    numbers: Annotated[Sequence[int], "Of each move, counted as `move_count` counts"]


class WhatIfView(TypedDict):
    judgements: Annotated[Sequence[JudgementView], "Of each legal move of the card"]
    stuck: Annotated[ReasonView | None, "Why it has none"]
    chain: Annotated[Sequence[LinkView], "Of the knot that keeps it from ever having one"]


class ReviewView(ReviewAnswer):
    assessment: AssessmentView | None
    played: Annotated[PlayedView | None, "Only when no findings were sent"]


class PuzzlesView(TypedDict):
    level: int
    top_level: int
    to_next_level: Annotated[int | None, "First tries that are still needed; null at the top"]
    solved: int
    first_tries: int
    mistakes: Annotated[int, "Of the player's own games, that are still to be mended"]
    unfinished: Annotated[str | None, "The link of the latest puzzle, if it is begun"]


class PuzzleView(TypedDict):
    link: str
    game: str
    position: Annotated[PositionView, "At its start"]
    auto_home: bool
    task: ReasonView
    goal: Annotated[int | None, "The count at home to reach; null with a `mistake`"]
    level: int | None
    theme: Theme | None
    mistake: Annotated[str | None, "The move that is to be bettered"]
    own: Annotated[bool, "It was made for this player or by their mistake, and not sent to them"]
    moves: Annotated[Sequence[str], "Those made so far"]
    mark: Mark
    solved: Annotated[bool, "Before, so that this go counts for nothing"]
    standing: PuzzlesView


def table_view(loaded: Loaded, places: Mapping[List, int], *, public: bool) -> TableView:
    """`places` are those of a saved score in its own list, and in any that go with it."""
    attempt = loaded.attempt
    record, position = attempt.record, attempt.record.position
    moves = legal_moves(position)
    last_move = record.actions[record.cursor - 1].move if record.cursor else None
    ended = attempt.closed or attempt.finished_early or not moves
    assessment = read_assessment(attempt.assessment)
    points, entered = position.points, attempt.entered_redeal
    return {
        **scene_view(position, moves, *record.last_step()),
        "id": attempt.id,
        "revision": attempt.revision,
        "game": record.game.id,
        "how": attempt.how,
        "list": attempt.list,
        "assisted": attempt.assisted,
        "number": None if attempt.secret else loaded.stored.summary.number,
        "piles_dealt": record.piles_dealt,
        "last_move": str(last_move) if last_move else None,
        "straight_run": any(move.kind is Kind.HOME for move in moves)
        and bool(straight_run(position)),
        "can_undo": record.can_undo,
        "can_redo": record.can_redo,
        "can_save": ended and attempt.can_save(public=public),
        "can_reveal": attempt.secret and record.number is not None,
        "counts": attempt.counts,
        "leaving_loses": attempt.counts and not ended,
        "pasted": attempt.how == "imported",
        "cursor": record.cursor,
        "move_count": attempt.move_count,
        "status": "playing" if moves else "won" if position.won else "lost",
        "ended": ended,
        "closed": attempt.closed,
        "saved_name": attempt.name,
        "place": places.get(attempt.list),
        "first_try_place": sum(places.values()) - len(places) + 1 if len(places) > 1 else None,
        "points": {"cards": points.cards, "redeals": points.redeals, "merci": points.merci},
        "score": sum(points),
        "best": loaded.best,
        "first_try_best": loaded.first_try_best,
        "elapsed_ms": attempt.elapsed_ms,
        "needs_layout": attempt.needs_layout,
        "last_layout": None if entered is None else record.actions[entered].layout,
        "date": attempt.day,
        "grade": attempt.grade,
        "kept": loaded.set_aside,
        "replaced": attempt.replaced if loaded.can_take_back else None,
        "assessment": assessment_view(assessment, position) if assessment else None,
    }


def scene_view(position: Position, moves: Sequence[Move], moved: Position, home: Pile) -> SceneView:
    """`moved` is the table before the cards that have just gone `home` went."""
    movable = {move.card for move in moves}
    return {
        "position": position_view(position),
        "step": {"position": position_view(moved), "home": home},
        "moves": [str(move) for move in moves],
        "stuck": {
            card: reason_view(why_stuck(position, card))
            for card in _tappable(position)
            if card not in movable
        },
    }


def assessment_view(assessment: Assessment, end: Position) -> AssessmentView:
    says = reason_view(summary(assessment, end))
    share = accuracy(len(assessment["mistakes"]), assessment["traps"])
    return {**assessment, "accuracy": share, "says": says}


def _tappable(position: Position) -> list[Card]:
    """The free cards, and where runs move, the buried ones too."""
    buried = (
        [card for pile in position.piles for card in pile[:-1]] if position.game.has_runs else []
    )
    return position.free_cards + buried
