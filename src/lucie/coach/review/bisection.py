"""Where a game turned from winnable to lost, among positions with no shuffle between them.

One that can be won clears all before it, and one that cannot condemns all after it, so a few
searches in the middle of what is left decide a whole game.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from time import monotonic
from typing import Self

from lucie.coach.questions import BLOCKED, GIVEN_UP, TRIED, UNTRIED, WINNABLE
from lucie.coach.thinking import SECONDS, Stop, search
from lucie.rules import Position
from lucie.solver.solution import Verdict

_MARKS = {"winnable": WINNABLE, "blocked": BLOCKED}

# Quick searches, then patient ones: where to look, for how long, what a failure leaves behind,
# and how many failures are enough.
_ROUNDS = ((UNTRIED, 0.25, TRIED, 16), (UNTRIED + TRIED, SECONDS, GIVEN_UP, 8))
_WAY_BACK_SECONDS = 4.0


@dataclass(frozen=True, slots=True)
class Bisection:
    """What the searches have found so far: one mark a position."""

    marks: str

    @classmethod
    def begin(cls, positions: Sequence[Position], proved: Sequence[Verdict] = ()) -> Self:
        """`proved` is what earlier searches have found of each position."""
        marks = (
            WINNABLE if position.won else _MARKS.get(verdict, UNTRIED)
            for position, verdict in zip_longest(positions, proved)
        )
        return cls("".join(marks))

    @property
    def last_winnable(self) -> int:
        """-1 if none is known."""
        return self.marks.rfind(WINNABLE)

    @property
    def first_blocked(self) -> int:
        """One past the end if none is known."""
        return (self.marks + BLOCKED).index(BLOCKED, self.last_winnable + 1)

    @property
    def done(self) -> bool:
        return self._next_search() is None

    @property
    def progress(self) -> float:
        """From 0 to 1: the share of positions decided, or of the patience spent."""
        if self.done:
            return 1
        decided = 1 - (self.first_blocked - self.last_winnable - 1) / len(self.marks)
        spent = sum(self.marks.count(failed) * seconds for _, seconds, failed, _ in _ROUNDS)
        allowed = sum(most * seconds for _, seconds, _, most in _ROUNDS)
        return min(1 - (1 - decided / 2) * (1 - spent / allowed), 0.99)

    def narrowed(self, positions: Sequence[Position], seconds: float, stop: Stop) -> "Bisection":
        """What is known after searching on for about this long."""
        bisection, deadline = self, monotonic() + seconds
        while (chosen := bisection._next_search()) and not (stop and stop()):
            index, limit, failed = chosen
            verdict = search(positions[index], limit, stop, shorten=False).verdict
            mark = _MARKS.get(verdict, failed)
            bisection = Bisection(bisection.marks[:index] + mark + bisection.marks[index + 1 :])
            if monotonic() > deadline:
                break
        return bisection

    def _next_search(self) -> tuple[int, float, str] | None:
        low, high = self.last_winnable + 1, self.first_blocked
        for open_marks, seconds, failed, most in _ROUNDS:
            runs = list(re.compile(f"[{open_marks}]+").finditer(self.marks, low, high))
            if not runs or self.marks.count(failed) >= most:
                continue
            # Either end may settle everything at once.
            if runs[-1].end() == len(self.marks):
                return len(self.marks) - 1, seconds, failed
            if runs[0].start() == 0:
                return 0, seconds, failed
            longest = max(runs, key=lambda run: len(run[0]))
            return (longest.start() + longest.end()) // 2, seconds, failed
        return None


def way_back(
    positions: Sequence[Position], proved: Sequence[Verdict] = (), stop: Stop = None
) -> Bisection:
    """Look for the last winnable one of these positions."""
    return Bisection.begin(positions, proved).narrowed(positions, _WAY_BACK_SECONDS, stop)
