"""What is proved of the table after a losing move, and how play then runs out."""

from typing import NamedTuple

from lucie import solver
from lucie.coach.aids.chains import Chain, cards_of, chain_of, small_knot
from lucie.coach.aids.knots import knots, wanted
from lucie.coach.hints.steps import Step, follow, step
from lucie.coach.mistakes.fan_reasons import tied
from lucie.coach.mistakes.report import Line
from lucie.coach.thinking import Stop
from lucie.rules import Kind, Position, Reason, because, legal_moves
from lucie.solver.solution import Reach

_MOST_LINKS = 6  # of a knot that says more than the cards which it holds back
_MOST_TRIES = 8  # moves that are shown after the last card has gone home
_RESCUES = (Kind.REDEAL, Kind.MERCI)


class Aftermath(NamedTuple):
    proof: Reason | None
    chain: Chain
    loss: Reason
    line: Line


def aftermath_of(made: Step, auto_home: bool, stop: Stop) -> Aftermath:
    after = made.after
    reach, chain = solver.reach(after, stop), _knot(made)
    proof = _held_back(after, reach)
    if chain and (len(chain) <= _MOST_LINKS or not proof):
        proof = tied(chain, after)
    else:
        chain = ()
    steps = [made, *follow(after, reach.line, auto_home=auto_home)]
    steps += _last_tries(steps[-1].after, auto_home)
    end = steps[-1].after
    if reach.never_home is None:
        ending = because("line.found", count=end.home)
        return Aftermath(proof, chain, because("proof.loss"), Line(steps, ending))
    code = "proof.loss.deal" if after.redeals else "cost.last-deal-win"
    ending = because("line.spent" if legal_moves(end) else "line.ends", count=end.home)
    return Aftermath(proof, chain, because(code, count=reach.home), Line(steps, ending))


def _knot(made: Step) -> Chain:
    """A table that could be cleared had no knot, unless a rescue was to untie it."""
    before, move, _, after = made
    if before.game.ordered_redeal or before.merci_ready:
        return ()
    cards = [*filter(None, [move.card]), *(knot[0] for knot in knots(after))]
    chains = filter(None, (chain_of(after, small_knot(after, card), card) for card in cards))
    return min(chains, key=lambda it: (move.card not in cards_of(it), len(it)), default=())


def _held_back(after: Position, reach: Reach) -> Reason | None:
    if not reach.never_home:
        return None
    if not legal_moves(after):
        return because("proof.stuck")
    until = "deal" if after.redeals else "ever"
    # A wanted card could go home the moment that it was free.
    if cards := [card for card in wanted(after) if card in reach.never_home]:
        which = "all" if len(cards) > 2 and cards == wanted(after) else "freed"
        return because(f"proof.{which}.{until}", cards=cards, count=len(cards))
    card = min(reach.never_home, key=lambda card: (card.rank, card.suit))
    return because(f"proof.home.{until}", card=card)


def _last_tries(position: Position, auto_home: bool) -> list[Step]:
    """What a player would still try: moves that each uncover a new card, builds first."""
    steps, seen = list[Step](), set(position.free_cards)
    while len(steps) < _MOST_TRIES:
        moves = [move for move in legal_moves(position) if move.kind not in _RESCUES]
        tries = (step(position, move, auto_home=auto_home) for move in moves)
        fresh = [each for each in tries if each.uncovered and each.uncovered not in seen]
        if not fresh:
            break
        steps.append(min(fresh, key=lambda each: each.move.kind is not Kind.BUILD))
        position = steps[-1].after
        seen.update(position.free_cards)
    return steps
