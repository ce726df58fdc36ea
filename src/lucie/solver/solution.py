"""What the solvers say of a position."""

from dataclasses import dataclass
from typing import Literal

from lucie.rules import Card, Move

Verdict = Literal["winnable", "blocked", "unknown"]
# Why compiled code is not kept: no folder takes it, or Numba's private names have changed.
CacheFault = Literal["folder", "numba"]


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...]  # the advised play; it stops before any shuffled redeal
    home: int  # the cards at home at the line's end
    nodes: int  # the search effort, the same on every machine for a search that ended
    most_home: int | None = None  # proved; only from the exact solver
    odds: float | None = None  # of winning the whole game; likewise


@dataclass(frozen=True, slots=True)
class Reach:
    """How far play goes before the next shuffle."""

    line: tuple[Move, ...]  # to the most cards home that were found
    home: int  # at its end; no line brings more if every one was tried
    never_home: frozenset[Card] | None  # in any line; None unless every one was tried
