"""What a review says of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lucie.coach.hints.advice import Hint
from lucie.coach.review.luck_and_choice import Entry, Shuffle
from lucie.rules import Reason

MOST_MISTAKES = 3


class Mistake(NamedTuple):
    at: int  # the position in which it was made
    cost: float
    better: Hint


@dataclass(frozen=True, slots=True)
class Review:
    odds: list[float | None]  # of each position; None where the solver has not decided
    shuffles: list[Shuffle]
    mistakes: list[Mistake]  # the costliest first
    choices: float | None  # what all the player's moves cost, in games with odds
    conclusion: Reason | None  # None until the review is complete
    progress: float = 1
    findings: str = ""  # to be handed back, to go on with an incomplete review
    ledger: Sequence[Entry] = ()  # luck and choice, in games with odds
