"""Luck and choice as a sum in whole points of the odds, which adds up as it is printed."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import floor
from typing import Literal, NamedTuple

from lucie.coach.precision import NOTICEABLE, as_shown
from lucie.rules import Position


class Shuffle(NamedTuple):
    at: int  # the position that it laid out; 0 for the deal
    expected: float  # the odds before its cards were seen
    luck: float  # what they added


class Entry(NamedTuple):
    """The first entry is the odds at the start, the last those at the end, the others changes."""

    kind: Literal["average", "start", "deal", "redeal", "moves", "end"]
    points: int
    redeal: int | None = None  # which one, from 1


def ledger(
    positions: Sequence[Position],
    odds: Sequence[float],
    shuffles: Sequence[Shuffle],
    costs: Mapping[int, float],
) -> list[Entry]:
    """Each shuffle, then the moves made on it. `costs` are by the position of the move.

    What rounding leaves over goes to the luck.
    """
    laid = {shuffle.at: shuffle for shuffle in shuffles}
    level = _points(odds[-1])
    entries = [Entry("end", level)]
    for first, after in reversed(list(pairwise([*sorted({0, *laid}), len(positions)]))):
        if cost := _charged([costs.get(at, 0) for at in range(first, after)]):
            entries.append(Entry("moves", -cost))
            level += cost
        if first in laid:
            before = _points(laid[first].expected)
            spent = positions[first].game.shuffles - positions[first].redeals
            luck = level - before
            entries.append(Entry("redeal", luck, spent) if first else Entry("deal", luck))
            level = before
    entries.append(Entry("average" if 0 in laid else "start", level))
    return entries[::-1]


def _charged(costs: Sequence[float]) -> int:
    """Slips too small to be listed are never rounded up."""
    points = 100 * sum(costs)
    return round(points) if max(costs) >= NOTICEABLE else floor(points)


def _points(odds: float) -> int:
    return round(100 * as_shown(odds))
