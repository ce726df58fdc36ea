"""The tempting build that a hint warns of: one that is proved to tie a knot which costs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lucie import solver
from lucie.coach.aids import knots
from lucie.coach.aids.chains import Chain, cards_of, chain_of, small_knot
from lucie.coach.hints.purposes import opened_by
from lucie.coach.hints.steps import Step, step
from lucie.coach.mistakes.fan_reasons import of_build
from lucie.coach.mistakes.worth import is_mistake, worth_of
from lucie.rules import Kind, Move, Reason, because, legal_moves

_Steps = Sequence[Step]
_MOST_CARDS = 4  # in a knot that the advised move does not itself prevent


class Trap(NamedTuple):
    """A tempting build, and the knot that it would tie."""

    move: Move
    chain: Chain


class Warned(NamedTuple):
    trap: Trap
    why: Reason


def trap_averted(steps: _Steps, auto_home: bool) -> Warned | None:
    """A build on the advised card, or on a card for which the advised move clears the way."""
    card, under = steps[0].move.card, steps[0].uncovered
    builds = _other_builds(steps)
    for move in builds:
        if card and under and move.onto == card and (trap := _trap(steps, move, auto_home)):
            code = "coach.why.order-merci" if steps[0].before.merci_ready else "coach.why.order"
            return Warned(trap, because(code, card=card, guest=move.card or "", under=under))
    for host_move in _opened_builds(steps) if builds else ():
        on_host = [move for move in builds if move.onto == host_move.card]
        for trap in _small_traps(steps, on_host, auto_home):
            why = because("coach.why.host-first", onto=host_move.onto or "", **_named(trap))
            return Warned(trap, why)
    return None


def any_trap(steps: _Steps, auto_home: bool) -> Warned | None:
    """Only in a game with odds, where most builds are ruled out without looking for a knot."""
    builds = _other_builds(steps) if solver.has_odds(steps[0].before.game) else []
    traps = _small_traps(steps, builds, auto_home)
    trap = min(traps, key=lambda trap: len(trap.chain), default=None)
    return trap and Warned(trap, because("coach.why.avoids", **_named(trap)))


def _named(trap: Trap) -> dict[str, str]:
    return {"guest": trap.move.card or "", "host": trap.move.onto or ""}


def _other_builds(steps: _Steps) -> list[Move]:
    """None unless a knot is known to cost something here."""
    before, advised = steps[0].before, steps[0].move
    spoils_a_win = steps[-1].after.won and not (before.merci_ready or before.game.ordered_redeal)
    if not (solver.has_odds(before.game) or (spoils_a_win and knots.applies_to(before.game))):
        return []
    return [move for move in legal_moves(before) if move.kind is Kind.BUILD and move != advised]


def _opened_builds(steps: _Steps) -> Iterator[Move]:
    """The first move of each card, where that is a build on a card that the line has opened."""
    moved = set()
    for each, opened in opened_by(steps):
        if each.move.onto in opened and each.move.card not in moved:
            yield each.move
        moved.add(each.move.card)


def _small_traps(steps: _Steps, builds: Sequence[Move], auto_home: bool) -> Iterator[Trap]:
    traps = filter(None, (_trap(steps, move, auto_home) for move in builds))
    return (trap for trap in traps if len(cards_of(trap.chain)) <= _MOST_CARDS)


def _trap(steps: _Steps, move: Move, auto_home: bool) -> Trap | None:
    before, card = steps[0].before, move.card
    assert card
    made = step(before, move, auto_home=auto_home)
    if solver.has_odds(before.game):
        loses_cards = worth_of(made.after, auto_home).most < worth_of(before, auto_home).most
        if not (loses_cards and is_mistake(before, made.after, auto_home)):
            return None
    if before.merci_ready:
        cause = of_build(made, steps)
        chain = cause.chain if cause.kind == "knot" else ()
    else:
        chain = chain_of(made.after, small_knot(made.after, card), card)
    return Trap(move, chain) if chain else None
