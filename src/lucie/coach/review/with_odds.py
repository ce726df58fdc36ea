"""The review of a game that has odds: each position solved, and luck told apart from choice."""

from collections.abc import Sequence

from lucie import solver
from lucie.coach.hints.advice import advise
from lucie.coach.precision import NOTICEABLE, as_shown
from lucie.coach.review.luck_and_choice import Shuffle, ledger
from lucie.coach.review.report import MOST_MISTAKES, Mistake, Review
from lucie.rules import Position, Reason, because

_CLEARLY_MORE = 1.3


def review_with_odds(
    positions: Sequence[Position], numbers: Sequence[int], auto_home: bool, average: float | None
) -> Review:
    solutions = [solver.solve(position, auto_home=auto_home) for position in positions]
    odds = [solution.odds or 0.0 for solution in solutions]
    shuffles: list[Shuffle] = []
    costs: dict[int, float] = {}
    for at in reversed(range(len(positions) - 1)):
        after = odds[at + 1]
        if positions[at + 1].redeals < positions[at].redeals:
            after = solver.redeal_odds(positions[at], auto_home=auto_home)
            shuffles.insert(0, Shuffle(at + 1, after, odds[at + 1] - after))
        # A player who switched off automatic going home may do better than `auto_home` allows.
        odds[at] = max(odds[at], after)
        costs[at] = odds[at] - after
    if average is not None:
        shuffles.insert(0, Shuffle(0, average, odds[0] - average))
    costliest = sorted(costs, key=lambda at: (-costs[at], at))[:MOST_MISTAKES]
    mistakes = [
        Mistake(at, costs[at], advise(positions[at], auto_home=auto_home).hints[0])
        for at in costliest
        if costs[at] >= NOTICEABLE
    ]
    choices = sum(costs.values())
    sure = [at for at, solution in enumerate(solutions) if solution.verdict == "winnable"]
    if positions[-1].won:
        risks = sum(cost >= NOTICEABLE for cost in costs.values())
        conclusion = because("review.won-despite", count=risks) if risks else because("review.won")
    elif odds[-1] == 1:
        conclusion = because("review.stopped-winnable")
    elif sure:
        at = sure[-1]
        left = odds[at] - costs[at] if positions[at].redeals else None
        conclusion = _blame(numbers[at], left, odds[-1])
    elif odds[-1] >= NOTICEABLE:
        conclusion = because("review.stopped-open", odds=as_shown(odds[-1]))
    elif positions[-1].redeals:
        conclusion = because("review.stopped-faint")
    elif not positions[0].redeals:
        conclusion = because("review.deal-lost")
    elif not mistakes:
        conclusion = because("review.luck-lost")
    else:
        conclusion = _weigh(-sum(shuffle.luck for shuffle in shuffles), choices)
    entries = ledger(positions, odds, shuffles, costs)
    return Review(list(odds), shuffles, mistakes, choices, conclusion, ledger=entries)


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
