"""Was it me or the deal? The odds through a finished game, with luck and choice told apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lucie import solver
from lucie.coach.advice import PATIENT_SECONDS, Hint, Stop, advise
from lucie.coach.ledger import Entry, Shuffle, ledger
from lucie.coach.losing_move import Findings
from lucie.coach.odds import NOTICEABLE, shown
from lucie.coach.searched_review import conclude, deals_of
from lucie.rules import Move, Position, Reason, because
from lucie.solver.solution import Verdict

MOST_MISTAKES = 3
_CLEARLY_MORE = 1.3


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


def review(
    positions: Sequence[Position],
    *,
    numbers: Sequence[int] | None = None,
    auto_home: bool = False,
    average: float | None = None,
    plan: Sequence[Move] = (),
    proved: Sequence[Verdict] = (),
    findings: str = "",
    stop: Stop = None,
) -> Review:
    """Review a game from its positions, one move apart.

    `numbers` are the moves' own, where cards sent home for the player count too.
    `average` is the game's win rate under best play, against which the first deal's luck is
    measured. Where searches are long, each call adds a little to the `findings` of the last.
    `plan` and `proved` are what the coach found out while the game was played.
    """
    numbers = numbers or range(1, len(positions))
    if solver.has_odds(positions[0].game):
        return _review_fans(positions, numbers, auto_home, average)
    if len(findings) != len(positions):
        findings = Findings.begin(positions, proved).marks
    return _review_searched(positions, numbers, auto_home, plan, findings, stop)


def _review_fans(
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
        conclusion = because("review.stopped-open", odds=shown(odds[-1]))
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
        return because("review.gave-up-then-stopped", count=number, odds=shown(at_the_end))
    if left < NOTICEABLE:
        return because("review.gave-up-faint", count=number)
    return because("review.gave-up", count=number, odds=shown(left))


def _weigh(bad_luck: float, choices: float) -> Reason:
    if bad_luck > choices * _CLEARLY_MORE:
        return because("review.mostly-luck")
    if choices > bad_luck * _CLEARLY_MORE:
        return because("review.mostly-moves")
    return because("review.luck-and-moves")


def _review_searched(
    positions: Sequence[Position],
    numbers: Sequence[int],
    auto_home: bool,
    plan: Sequence[Move],
    marks: str,
    stop: Stop,
) -> Review:
    deals = deals_of(positions, marks, stop)
    odds = [each for deal in deals for each in deal.odds]
    if not all(deal.findings.done for deal in deals):
        progress = sum(deal.findings.progress for deal in deals) / len(deals)
        marks = "".join(deal.findings.marks for deal in deals)
        return Review(odds, [], [], None, None, progress, marks)
    slips = [at for deal in deals if (at := deal.slip(len(numbers))) is not None]
    patiently = partial(advise, auto_home=auto_home, plan=plan, seconds=PATIENT_SECONDS, stop=stop)
    latest = slips[::-1][:MOST_MISTAKES]
    mistakes = [Mistake(at, 1.0, patiently(positions[at]).hints[0]) for at in latest]
    return Review(odds, [], mistakes, None, conclude(deals, numbers))
