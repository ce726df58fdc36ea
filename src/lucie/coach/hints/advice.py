"""Hints and the odds line: what the coach says of one position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lucie import solver
from lucie.coach.aids.dead_ends import dead_end, way_home
from lucie.coach.hints.explanations import Telling, explain, next_home, nudge_to
from lucie.coach.hints.steps import Step, follow, rejoin, to_most_home
from lucie.coach.hints.traps import Trap
from lucie.coach.losses import is_lost
from lucie.coach.precision import NOTICEABLE, as_shown
from lucie.coach.thinking import SECONDS, Stop, search
from lucie.rules import REDEAL, Kind, Move, Pile, Position, Reason, because, legal_moves
from lucie.solver.solution import Solution, Verdict


class Hint(NamedTuple):
    move: Move | None
    why: Reason
    nudge: Reason  # what to look for, without the move; `why` itself if there is no move
    home: Pile = ()  # what goes home by itself after the move
    carried: Pile = ()  # the rest of the run, if it moves one
    trap: Trap | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    hints: tuple[Hint, ...]  # the hint for now, then one for each move of the line after it
    outlook: Reason  # the odds line
    verdict: Verdict
    lost: bool  # proved: the game can no longer be won
    plan: tuple[Move, ...] = ()  # to be handed back with the next question about this game
    steps: Sequence[Step] = ()  # the line that the hints follow, without a last shuffle


def advise(
    position: Position,
    *,
    auto_home: bool = False,
    plan: Sequence[Move] = (),
    proved: Verdict = "unknown",
    seconds: float = SECONDS,
    whole_line: bool = False,
    stop: Stop = None,
) -> Advice:
    """The best move and why.

    `auto_home` is the player's setting for sending cards home. `plan` is from the last advice about
    this game, and `proved` is what an earlier search has shown of this position.
    """
    if position.won:
        won = because("coach.won")
        return Advice((_no_move(won),), won, "winnable", lost=False)
    if solver.has_odds(position.game):
        return _advise_fans(position, auto_home, whole_line)
    if proved == "blocked" and not position.game.is_played_in_deals:
        return _advise_without_a_win(position, proved, auto_home, tuple(plan))
    steps = rejoin(position, plan, auto_home=auto_home)
    if not steps:
        solution = search(position, seconds, stop)
        if proved == "blocked":
            solution = replace(solution, verdict=proved)
        if solution.verdict != "winnable" and position.game.is_played_in_deals:
            return _advise_most_found(position, solution, auto_home, tuple(plan), whole_line)
        if solution.verdict != "winnable":
            return _advise_without_a_win(position, solution.verdict, auto_home, tuple(plan))
        plan = solution.line
        steps = rejoin(position, plan, auto_home=auto_home)
    outlook = because("coach.odds.winnable", count=len(steps))
    hints = _hints(steps, auto_home, whole_line)
    return Advice(hints, outlook, "winnable", False, tuple(plan), steps)


def _hint(step: Step, told: Telling) -> Hint:
    return Hint(step.move, told.why, told.nudge, step.home, step.carried, told.trap)


def _no_move(why: Reason) -> Hint:
    return Hint(None, why, why)


def _hints(steps: Sequence[Step], auto_home: bool, whole_line: bool) -> tuple[Hint, ...]:
    told = steps if whole_line else steps[:1]
    return tuple(_hint(step, explain(steps[at:], auto_home)) for at, step in enumerate(told))


def _advise_fans(position: Position, auto_home: bool, whole_line: bool) -> Advice:
    """No plan is kept: every move in the fans is for good, so fresh answers cannot loop."""
    solution = solver.solve(position, auto_home=auto_home)
    steps = follow(position, solution.line, auto_home=auto_home)
    hints = _hints(steps, auto_home, whole_line)
    end = steps[-1].after if steps else position
    if not end.won and (whole_line or not steps):
        hints += (_at_the_lines_end(end, solution.odds or 0),)
    lost = is_lost(position, solution)
    return Advice(hints, _fan_outlook(position, solution), solution.verdict, lost, steps=steps)


def _at_the_lines_end(position: Position, odds: float) -> Hint:
    if not position.redeals:
        return _no_move(because("coach.nothing-more"))
    if all(move.kind is Kind.REDEAL for move in legal_moves(position)):
        return Hint(REDEAL, because("coach.why.no-move"), because("coach.nudge.no-gain"))
    if solver.most_home(position) == position.home:
        return Hint(REDEAL, because("coach.why.no-gain"), because("coach.nudge.no-gain"))
    if odds < NOTICEABLE:
        return Hint(REDEAL, because("coach.why.faint-count"), because("coach.nudge.count"))
    left = sum(map(len, position.piles))
    why = because("coach.why.good-count", count=left, odds=as_shown(odds))
    return Hint(REDEAL, why, because("coach.nudge.count"))


def _fan_outlook(position: Position, solution: Solution) -> Reason:
    most = solution.most_home or 0
    if solution.verdict == "winnable":
        return because("coach.odds.clears")
    if not position.redeals:
        return because("coach.odds.lost-with", count=most)
    odds, more = solution.odds or 0, most - position.home
    # While a shuffle is left, odds of nothing are an estimate and no proof of a loss.
    if odds < NOTICEABLE:
        return because("coach.odds.faint" if more else "coach.odds.faint-stuck", count=more)
    code = "coach.odds.chance" if more else "coach.odds.chance-stuck"
    return because(code, count=more, odds=as_shown(odds))


def _advise_most_found(
    position: Position,
    solution: Solution,
    auto_home: bool,
    plan: tuple[Move, ...],
    whole_line: bool,
) -> Advice:
    """With no odds to weigh: bring home the most cards that were found, and then redeal."""
    lines = (to_most_home(position, line, auto_home=auto_home) for line in (plan, solution.line))
    # The earlier plan yields only to a better one, so hints cannot loop.
    steps = max(lines, key=lambda steps: steps[-1].after.home if steps else 0)
    hints, end = _hints(steps, auto_home, whole_line), steps[-1].after if steps else position
    if not end.won and (whole_line or not steps):
        last = Hint(REDEAL, because("coach.why.none-found"), because("coach.nudge.none-found"))
        hints += (last if position.redeals else _no_move(because("coach.none-found")),)
    lost = is_lost(position, solution)
    if solution.verdict == "unknown":
        outlook = because("coach.odds.unknown")
    else:
        outlook = because("coach.odds.lost" if lost else "coach.odds.none")
    return Advice(hints, outlook, solution.verdict, lost, tuple(step.move for step in steps), steps)


def _advise_without_a_win(
    position: Position, verdict: Verdict, auto_home: bool, plan: tuple[Move, ...]
) -> Advice:
    if verdict == "unknown":
        hint = _no_move(because("coach.out-of-time"))
        return Advice((hint,), because("coach.odds.unknown"), verdict, lost=False, plan=plan)
    # Every card at home is a point, so there may still be something to play for.
    steps = follow(position, way_home(position), auto_home=auto_home)
    if goal := next_home(steps):
        why = because("coach.why.salvage", goal=goal[1])
        hint = _hint(steps[0], Telling(why, nudge_to(goal[1], steps)))
    else:
        hint = _no_move(dead_end(position) or because("coach.cannot-win"))
    return Advice((hint,), because("coach.odds.lost"), verdict, lost=True, plan=plan, steps=steps)
