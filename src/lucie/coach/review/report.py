"""What a review says of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lucie.coach.mistakes.report import Mistake
from lucie.coach.questions import DealCount
from lucie.coach.review.luck_and_choice import Entry, Shuffle
from lucie.rules import Reason


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    odds: Sequence[float | None]  # of each position; None where the solver has not decided
    deals: Sequence[DealCount]
    mistakes: Mapping[int, Mistake] = field(default_factory=dict)  # by position, in order
    conclusion: Reason | None = None  # None until the review is complete
    progress: float = 1
    findings: str = ""  # to be handed back, to go on with an incomplete review
    # Only in games with odds:
    most_home: Sequence[int] | None = None  # from each position
    traps: int | None = None
    shuffles: Sequence[Shuffle] = ()
    choices: float | None = None  # what all the player's moves cost
    ledger: Sequence[Entry] = ()  # luck and choice
