"""What the searches of one position have shown so far. It spares those that could show no more."""

from dataclasses import dataclass

from lucie.solver.search.attempt import Attempt

_FEWEST_BLIND = 24  # cards; with fewer, blind.py's game is hardly smaller than the real one


@dataclass(slots=True)
class Findings:
    stuck: int = -1  # the cards that no search has brought home
    front: int = 0  # the most piles that front.py's game has cleared
    pins_won: bool = False
    has_route: bool = False  # the last search was a backward one, and won

    def call_for(self, attempt: Attempt) -> bool:
        if attempt.blind:
            return self.stuck.bit_count() >= _FEWEST_BLIND
        if attempt.front:
            return attempt.front == self.front + 1
        if attempt.on_route:
            return self.has_route
        return not (attempt.pins and self.pins_won)

    def note(self, attempt: Attempt, won: bool, never_home: int) -> None:
        self.stuck &= never_home
        self.has_route = won and attempt.backward
        if won:
            self.front = max(self.front, attempt.front)
            self.pins_won |= attempt.pins
