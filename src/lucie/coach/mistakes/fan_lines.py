"""The lines that show a mistake in a game with odds."""

from collections.abc import Sequence

from lucie import solver
from lucie.coach.hints.steps import Step, follow, leading_to
from lucie.coach.mistakes.report import Line
from lucie.coach.precision import as_shown
from lucie.rules import DECK, Position, because


def best_steps(position: Position, auto_home: bool) -> list[Step]:
    """To the best odds, or in the last deal to the most cards."""
    return follow(position, solver.solve(position, auto_home=auto_home).line, auto_home=auto_home)


def steps_to_most(position: Position, auto_home: bool) -> list[Step]:
    last_deal = position._replace(redeals=0, merci=position.merci_ready)
    return follow(position, solver.solve(last_deal).line, auto_home=auto_home)


def key_first(steps: Sequence[Step], key: int, auto_home: bool) -> list[Step]:
    """The same play, with nothing before one of its steps but what that builds on."""
    first = leading_to(steps, key)
    order = [*first, *(at for at in range(len(steps)) if at not in first)]
    return follow(steps[0].before, (steps[at].move for at in order), auto_home=auto_home)


def line_of(start: Position, steps: Sequence[Step], auto_home: bool) -> Line:
    end = steps[-1].after if steps else start
    if end.won:
        return Line(steps, because("line.cleared"))
    if not end.redeals:
        return Line(steps, because("line.ends", count=end.home))
    odds = as_shown(solver.redeal_odds(end, auto_home=auto_home), is_estimate=True)
    return Line(
        steps, because("line.redeals", count=end.home, left=len(DECK) - end.home, odds=odds)
    )
