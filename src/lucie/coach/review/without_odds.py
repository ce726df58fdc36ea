"""The review of a game that has no odds: which of its positions could be cleared."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from lucie.coach.mistakes.searched.judging import SearchingJudge
from lucie.coach.played import Played
from lucie.coach.questions import DealCount
from lucie.coach.review.bisection import Bisection
from lucie.coach.review.report import Review
from lucie.coach.thinking import JUDGING_SECONDS, Stop, within
from lucie.rules import Move, Position, Reason, because

_SECONDS_A_CALL = 0.5


class _Deal(NamedTuple):
    """The positions between two shuffles; in a game with none, all of them."""

    first: int  # its place among the game's positions
    positions: Sequence[Position]
    bisection: Bisection

    @property
    def odds(self) -> list[float | None]:
        """A deal that cannot be cleared is not lost while a shuffle is left."""
        last, first = self.bisection.last_winnable, self.bisection.first_blocked
        blocked = None if self.positions[0].redeals else 0.0
        places = range(len(self.positions))
        return [1.0 if at <= last else blocked if at >= first else None for at in places]

    def slip(self, end: int) -> int | None:
        """The place of the move that is known to have given up a win, if it is before `end`."""
        last = self.bisection.last_winnable
        is_known = last >= 0 and self.bisection.first_blocked == last + 1
        return self.first + last if is_known and self.first + last < end else None


def review_without_odds(
    played: Played, numbers: Sequence[int], plan: Sequence[Move], marks: str, stop: Stop
) -> Review:
    positions, moves, auto_home = played
    deals = _deals_of(positions, marks, stop)
    odds = [each for deal in deals for each in deal.odds]
    counts = [
        DealCount(home=deal.positions[-1].home, most_home=None, best_home=None) for deal in deals
    ]
    if not all(deal.bisection.done for deal in deals):
        progress = sum(deal.bisection.progress for deal in deals) / len(deals)
        marks = "".join(deal.bisection.marks for deal in deals)
        return Review(odds=odds, deals=counts, progress=progress, findings=marks)
    slips = [at for deal in deals if (at := deal.slip(len(numbers))) is not None]
    in_time = within(JUDGING_SECONDS, stop)
    mistakes = {
        at: SearchingJudge(positions[at], auto_home, plan, "winnable", in_time).mistake(moves[at])
        for at in slips
    }
    conclusion = _conclusion(deals, numbers)
    return Review(odds=odds, deals=counts, mistakes=mistakes, conclusion=conclusion)


def _deals_of(positions: Sequence[Position], marks: str, stop: Stop) -> list[_Deal]:
    """The game's deals, with a little more found out than the `marks` of the last call hold."""
    deals, first, has_searched = [], 0, False
    for _, group in groupby(positions, key=lambda position: position.redeals):
        own = list(group)
        bisection = Bisection(marks[first : first + len(own)])
        if not (has_searched or bisection.done):
            bisection = bisection.narrowed(own, _SECONDS_A_CALL, stop)
            has_searched = not bisection.done
        deals.append(_Deal(first, own, bisection))
        first += len(own)
    return deals


def _conclusion(deals: Sequence[_Deal], numbers: Sequence[int]) -> Reason:
    final = deals[-1]
    if final.positions[-1].won:
        return because("review.won-plainly" if len(deals) == 1 else "review.won-no-odds")
    if final.bisection.last_winnable == len(final.positions) - 1:
        return because("review.stopped-winnable")
    winnable = [deal for deal in deals if deal.bisection.last_winnable >= 0]
    if not deals[0].positions[0].redeals or (final in winnable and not final.positions[0].redeals):
        return _without_a_shuffle(final.bisection, numbers[final.first :])
    if not winnable:
        is_proved = all(deal.bisection.first_blocked == 0 for deal in deals)
        return because("review.none-cleared" if is_proved else "review.unknown")
    deal = winnable[-1]
    code = "review.unknown-after" if deal.slip(len(numbers)) is None else "review.gave-up-no-odds"
    return because(code, count=numbers[deal.first + deal.bisection.last_winnable])


def _without_a_shuffle(bisection: Bisection, numbers: Sequence[int]) -> Reason:
    last_winnable, first_blocked = bisection.last_winnable, bisection.first_blocked
    positions = len(numbers) + 1
    if first_blocked == 0:
        return because("review.deal-lost")
    if first_blocked == last_winnable + 1:
        return because("review.move-lost", count=numbers[last_winnable])
    if last_winnable < 0 and first_blocked == positions:
        return because("review.unknown")
    if last_winnable < 0:
        return because("review.unknown-before", count=numbers[first_blocked - 1])
    if first_blocked == positions:
        return because("review.unknown-after", count=numbers[last_winnable])
    first, last = numbers[last_winnable], numbers[first_blocked - 1]
    return because("review.unknown-between", first=first, last=last)
