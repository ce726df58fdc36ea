"""The review of a game that has odds: each position solved, and luck told apart from choice."""

from collections.abc import Mapping, Sequence

from lucie.coach.mistakes.fans import mistake
from lucie.coach.mistakes.worth import worth_left, worth_of
from lucie.coach.played import Played
from lucie.coach.precision import NOTICEABLE, as_shown
from lucie.coach.review.assessing import deal_counts, mistaken_steps, traps_in
from lucie.coach.review.luck_and_choice import Shuffle, ledger
from lucie.coach.review.report import Review
from lucie.rules import DECK, Position, Reason, because

_CLEARLY_MORE = 1.3


def review_with_odds(played: Played, numbers: Sequence[int], average: float | None) -> Review:
    positions, _, auto_home = played
    worths = [worth_of(position, auto_home) for position in positions]
    odds, most = [each.odds for each in worths], [each.most for each in worths]
    shuffles: list[Shuffle] = []
    costs: dict[int, float] = {}
    for at in reversed(range(len(positions) - 1)):
        after = odds[at + 1]
        if positions[at + 1].redeals < positions[at].redeals:
            after = worth_left(positions[at], None, auto_home).odds
            shuffles.insert(0, Shuffle(at + 1, after, odds[at + 1] - after))
        # A player who switched off automatic going home may do better than `auto_home` allows.
        odds[at] = max(odds[at], after)
        costs[at] = odds[at] - after
    if average is not None:
        shuffles.insert(0, Shuffle(0, average, odds[0] - average))
    luck = sum(shuffle.luck for shuffle in shuffles)
    return Review(
        odds=odds,
        deals=deal_counts(played),
        mistakes={
            at: mistake(positions[at], made, auto_home)
            for at, made in mistaken_steps(played).items()
        },
        conclusion=_conclusion(positions, numbers, odds, most, costs, luck),
        most_home=most,
        traps=traps_in(played),
        shuffles=shuffles,
        choices=sum(costs.values()),
        ledger=ledger(positions, odds, shuffles, costs),
    )


def _conclusion(
    positions: Sequence[Position],
    numbers: Sequence[int],
    odds: Sequence[float],
    most: Sequence[int],
    costs: Mapping[int, float],
    luck: float,
) -> Reason:
    risks = sum(cost >= NOTICEABLE for cost in costs.values())
    if positions[-1].won:
        return because("review.won-despite", count=risks) if risks else because("review.won")
    if odds[-1] == 1:
        return because("review.stopped-winnable")
    if sure := [at for at, count in enumerate(most) if count == len(DECK)]:
        at = sure[-1]
        return _blame(
            numbers[at], odds[at] - costs[at] if positions[at].redeals else None, odds[-1]
        )
    if odds[-1] >= NOTICEABLE:
        return because("review.stopped-open", odds=as_shown(odds[-1]))
    if positions[-1].redeals:
        return because("review.stopped-faint")
    if risks:
        return _weigh(-luck, sum(costs.values()))
    cause = "luck" if positions[0].redeals else "deal"
    last_deal = next(at for at, position in enumerate(positions) if not position.redeals)
    is_short = most[-1] < most[last_deal]
    return because(f"review.{cause}-lost-short" if is_short else f"review.{cause}-lost")


def _blame(number: int, left: float | None, at_the_end: float) -> Reason:
    """The move that gave up the last certain win, and the odds that a shuffle still `left`."""
    if left is None:
        return because("review.move-lost", count=number)
    if at_the_end >= NOTICEABLE:
        return because("review.gave-up-then-stopped", count=number, odds=as_shown(at_the_end))
    if left < NOTICEABLE:
        return because("review.gave-up-faint", count=number)
    return because("review.gave-up", count=number, odds=as_shown(left))


def _weigh(bad_luck: float, choices: float) -> Reason:
    if bad_luck > choices * _CLEARLY_MORE:
        return because("review.mostly-luck")
    if choices > bad_luck * _CLEARLY_MORE:
        return because("review.mostly-moves")
    return because("review.luck-and-moves")
