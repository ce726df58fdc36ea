"""What the coach says of one move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lucie.coach.aids.chains import Chain
from lucie.coach.hints.steps import Step
from lucie.coach.questions import MistakeKind, Outcome
from lucie.rules import Card, Move, Reason


class Line(NamedTuple):
    """Play that can be watched. It stops before a shuffle."""

    steps: Sequence[Step]
    end: Reason  # what it has come to


class Better(NamedTuple):
    move: Move | None  # as good as the best; None if the advice is only to wait
    why: Reason


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    move: Move
    kind: MistakeKind
    why: Sequence[Reason]  # one or two sentences
    loss: Reason  # in cards and odds
    cost: float  # the odds given up; 1 for a certain win, in a game without odds
    cards: int | None = None  # fewer that can go home in this deal; only from the exact solver
    knot: Sequence[Card] = ()  # the cards that it tied
    chain: Chain = ()  # of the knot that `why` speaks of, on the table after the move
    better: Better
    played_line: Line  # begins with the move, unless that is a shuffle
    better_line: Line


class Judgement(NamedTuple):
    move: Move
    outcome: Outcome
    says: Reason  # of a mistake, its loss
    mistake: Mistake | None = None
