"""A player's puzzles: the level, the results, the latest ones, and the mistakes that come back."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypedDict, get_args

from lucie.coach.puzzles.links import LONGEST_LINK, Link, check_of
from lucie.coach.questions import TOP_LEVEL
from lucie.keeping.model.shapes import Bounds

MOST_RECENT = 8  # so that each of several tabs keeps its own
MOST_MISTAKES = 30
MOST_MENDED = 300
MOST_MOVES = 120
RUN_UP, RUN_DOWN = 3, 2  # first tries in a row that raise the level; misses that lower it

Level = Annotated[int, Bounds(ge=1, le=TOP_LEVEL)]
Moves = Annotated[Sequence[Annotated[str, Bounds(max_length=12)]], Bounds(max_length=MOST_MOVES)]
Mark = Literal["clean", "nudged", "missed"]  # it only ever gets worse
_Count = Annotated[int, Bounds(ge=0, lt=2**31)]
_LinkText = Annotated[str, Bounds(max_length=LONGEST_LINK), lambda text: str(Link.read(text))]


class Go(TypedDict):
    """One go at a puzzle."""

    link: _LinkText
    dealt: bool  # it was made for this player, so that it counts
    moves: Moves
    mark: Mark
    solved: bool


class Puzzles(TypedDict):
    level: Level
    run: Annotated[int, Bounds(ge=-RUN_DOWN, le=RUN_UP)]  # of first tries; below nil, of misses
    solved: _Count
    first_tries: _Count
    recent: Annotated[Sequence[Go], Bounds(max_length=MOST_RECENT)]  # the latest first
    mistakes: Annotated[Sequence[_LinkText], Bounds(max_length=MOST_MISTAKES)]  # the next first
    mended: Annotated[
        Sequence[Annotated[str, Bounds(max_length=8)]], Bounds(max_length=MOST_MENDED)
    ]


NONE_TRIED = Puzzles(level=1, run=0, solved=0, first_tries=0, recent=[], mistakes=[], mended=[])


def go_at(puzzles: Puzzles, link: str) -> Go | None:
    return next((go for go in puzzles["recent"] if go["link"] == link), None)


def new_go(link: str, *, dealt: bool = False) -> Go:
    return Go(link=link, dealt=dealt, moves=[], mark="clean", solved=False)


def in_hand(puzzles: Puzzles, go: Go) -> Puzzles:
    others = (other for other in puzzles["recent"] if other["link"] != go["link"])
    return {**puzzles, "recent": [go, *others][:MOST_RECENT]}


def at_level(puzzles: Puzzles, level: int) -> Puzzles:
    level = max(1, min(level, TOP_LEVEL))
    return puzzles if level == puzzles["level"] else {**puzzles, "level": level, "run": 0}


def played_on(puzzles: Puzzles, go: Go, moves: Sequence[str], mark: Mark, solved: bool) -> Puzzles:
    """A miss and a solution each count once, however often and from wherever they are told."""
    if go["solved"]:
        return puzzles
    mark = max(go["mark"], mark, key=get_args(Mark).index)
    is_first_try, is_new_miss = solved and mark == "clean", mark == "missed" != go["mark"]
    puzzles = in_hand(puzzles, {**go, "moves": moves, "mark": mark, "solved": solved})
    if is_first_try and go["link"] in puzzles["mistakes"]:
        puzzles = _with_mended(puzzles, [check_of(go["link"])])
    if not go["dealt"]:
        return puzzles
    puzzles["solved"] += solved
    puzzles["first_tries"] += is_first_try
    if (is_first_try or is_new_miss) and Link.read(go["link"]).level == puzzles["level"]:
        run = max(puzzles["run"], 0) + 1 if is_first_try else min(puzzles["run"], 0) - 1
        step = (run >= RUN_UP) - (run <= -RUN_DOWN)
        puzzles = at_level({**puzzles, "run": 0 if step else run}, puzzles["level"] + step)
    return puzzles


def with_mistakes(puzzles: Puzzles, links: Iterable[str]) -> Puzzles:
    """New ones come first, and push out those that have waited longest or been seen last."""
    mended, waiting = set(puzzles["mended"]), puzzles["mistakes"]
    new = (link for link in links if link not in waiting and check_of(link) not in mended)
    return {**puzzles, "mistakes": [*dict.fromkeys(new), *waiting][:MOST_MISTAKES]}


def joined(own: Puzzles, other: Puzzles) -> Puzzles:
    """The level and the counts are those of the one that has solved more: two may share a past."""
    ahead = max(own, other, key=lambda each: (each["solved"], bool(each["recent"])))
    goes = [*own["recent"], *(go for go in other["recent"] if not go_at(own, go["link"]))]
    mistakes = list(dict.fromkeys((*own["mistakes"], *other["mistakes"])))
    both: Puzzles = {**ahead, "recent": goes[:MOST_RECENT], "mistakes": mistakes}
    return _with_mended({**both, "mended": own["mended"]}, other["mended"])


def _with_mended(puzzles: Puzzles, checks: Sequence[str]) -> Puzzles:
    mended = dict.fromkeys((*puzzles["mended"], *checks))
    waiting = [link for link in puzzles["mistakes"] if check_of(link) not in mended]
    return {**puzzles, "mistakes": waiting[:MOST_MISTAKES], "mended": list(mended)[-MOST_MENDED:]}
