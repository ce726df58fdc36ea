"""What best play gets from a position of a game with odds, and so what a move costs."""

from functools import lru_cache
from typing import NamedTuple

from lucie import solver
from lucie.coach.precision import NOTICEABLE
from lucie.rules import DECK, Position


class Worth(NamedTuple):
    odds: float
    most: int  # cards at home before the next shuffle

    def is_above(self, after: "Worth", *, is_last_deal: bool) -> bool:
        """Whether a move between the two is a mistake.

        Before a shuffle, best play itself may leave cards out, which costs none of the odds.
        """
        fall = self.odds - after.odds
        return fall >= NOTICEABLE or (self.most > after.most and (is_last_deal or fall > 0))


@lru_cache(maxsize=512)  # a review comes to each position several times
def worth_of(position: Position, auto_home: bool) -> Worth:
    most = solver.most_home(position)
    if most == len(DECK) or not position.redeals:
        return Worth(float(most == len(DECK)), most)
    return Worth(solver.best_odds(position, auto_home=auto_home), most)


def worth_left(before: Position, after: Position | None, auto_home: bool) -> Worth:
    """After a move. A shuffle is judged unseen, so it needs no `after`."""
    if after is None or after.redeals < before.redeals:
        return Worth(solver.redeal_odds(before, auto_home=auto_home), before.home)
    return worth_of(after, auto_home)


def is_mistake(before: Position, after: Position | None, auto_home: bool) -> bool:
    left = worth_left(before, after, auto_home)
    return worth_of(before, auto_home).is_above(left, is_last_deal=not before.redeals)
