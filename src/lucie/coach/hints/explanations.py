"""Why a move is advised: the most telling thing that is true of it and of the line that follows.

A reason says what a move does, what can be done next, or what the advised line goes on to do. It
says what another move would cost only with a proof. `tests/coach/claims.py` spells out each claim.
"""

from collections.abc import Sequence
from functools import partial

from lucie import solver
from lucie.coach.aids.knots import stuck_cards
from lucie.coach.hints.steps import Step, step
from lucie.coach.precision import NOTICEABLE
from lucie.rules import (
    DECK,
    REDEAL,
    Card,
    Kind,
    Move,
    Position,
    Reason,
    Spaces,
    because,
    move_alone,
    objection,
    straight_run,
)

_Steps = Sequence[Step]
_SOON = 4  # moves


def explain(steps: _Steps, auto_home: bool) -> Reason:
    """The reason for the first of these steps."""
    order = partial(_order, auto_home=auto_home)
    tellings = (_ends, _merci, order, _sends_home, _redeal, _uncovers, _home, _sets_up_redeal)
    for telling in (*tellings, _makes_room):
        if reason := telling(steps):
            return reason
    return _leads_home(steps)


def next_home(steps: _Steps, but: Sequence[Card] = ()) -> tuple[int, Card] | None:
    """The next card to go home, and in how many moves."""
    for count, (_, move, home, _) in enumerate(steps, 1):
        for card in (move.card, *home) if move.kind is Kind.HOME else home:
            if card and card not in but:
                return count, card
    return None


def _ends(steps: _Steps) -> Reason | None:
    if steps[0].after.won:
        return because("coach.why.clears")
    return because("coach.why.straight-run") if straight_run(steps[0].after) else None


def _merci(steps: _Steps) -> Reason | None:
    if steps[0].move.kind is not Kind.MERCI:
        return None
    if steps[-1].after.won:
        return because("coach.why.merci-wins")
    code = "coach.why.merci-most" if _is_proved_best(steps) else "coach.why.merci-found"
    return because(code, count=steps[-1].after.home - steps[0].before.home)


def _is_proved_best(steps: _Steps) -> bool:
    return steps[-1].after.won or solver.has_odds(steps[0].before.game)


def _order(steps: _Steps, auto_home: bool) -> Reason | None:
    """That the moved card's guest could be built on it first, which would tie a costly knot."""
    before, move = steps[0].before, steps[0].move
    card, under = move.card, steps[0].uncovered
    if move.kind is not Kind.BUILD or not before.game.pins_hosts or before.merci_ready:
        return None
    if not (card and under and (guest := card.next_down)):
        return None
    trap = Move(Kind.BUILD, guest, card)
    if objection(before, trap):
        return None
    trapped = step(before, trap, auto_home=auto_home).after
    if stuck_cards(trapped).isdisjoint((card, guest)) or not _is_worse(trapped, steps, auto_home):
        return None
    return because("coach.why.order", card=card, guest=guest, under=under)


def _is_worse(knotted: Position, steps: _Steps, auto_home: bool) -> bool:
    """Whether a position with a knot is proved to be worse than the line's end."""
    end = steps[-1].after
    if not solver.has_odds(end.game):
        return end.won
    if not end.redeals:
        return solver.most_home(knotted) < end.home
    best, left = (solver.best_odds(each, auto_home=auto_home) for each in (end, knotted))
    return best - left >= NOTICEABLE


def _sends_home(steps: _Steps) -> Reason | None:
    home = steps[0].home
    return because("coach.why.sends-home", first=home[0], count=len(home)) if home else None


def _redeal(steps: _Steps) -> Reason | None:
    """What a redeal that keeps the order brings to the top for the next move."""
    if (risen := _risen(steps)) is None:
        return None
    guest, host = steps[1].move.card, steps[1].move.onto
    if host == risen and guest:
        return because("coach.why.raises-host", risen=risen, guest=guest)
    if host:
        return because("coach.why.raises-build", risen=risen, host=host)
    return because("coach.why.raises-home", risen=risen)


def _risen(steps: _Steps) -> Card | None:
    """The card that the first step, a redeal, brings to the top and the second step uses."""
    if len(steps) < 2 or steps[0].move.kind is not Kind.REDEAL:
        return None
    used = (steps[1].move.card, steps[1].move.onto)
    return next((card for card in used if card and card not in steps[0].before.free_cards), None)


def _sets_up_redeal(steps: _Steps) -> Reason | None:
    """A card that the coming redeal brings to the top for the line, thanks to this move."""
    before, _, _, after = steps[0]
    redeal = next((at for at, later in enumerate(steps[:_SOON]) if later.move == REDEAL), 0)
    risen = _risen(steps[redeal:]) if redeal else None
    if risen is None or risen in (*before.free_cards, *after.free_cards, *_tops_if_redealt(before)):
        return None
    is_ready = risen in _tops_if_redealt(after)
    return because("coach.why.sets-up-redeal", risen=risen) if is_ready else None


def _tops_if_redealt(position: Position) -> list[Card]:
    return (position if objection(position, REDEAL) else move_alone(position, REDEAL)).free_cards


def _uncovers(steps: _Steps) -> Reason | None:
    under = steps[0].uncovered
    if under is None:
        return None
    use = _next_use(steps, under)
    if use is None:
        return None
    if use.onto == under and use.card:
        if use.card == steps[0].move.card:
            return None  # it lay there already
        return because("coach.why.uncovers-host", under=under, guest=use.card)
    if use.kind is Kind.HOME and steps[0].after.is_wanted(under):
        return because("coach.why.uncovers-home", under=under)
    if use.onto and use.card == under:
        code = "uncovers-later" if objection(steps[0].after, use) else "uncovers-build"
        return because(f"coach.why.{code}", under=under, host=use.onto)
    return None


def _home(steps: _Steps) -> Reason | None:
    card, after = steps[0].move.card, steps[0].after
    if steps[0].move.kind is not Kind.HOME or card is None:
        return None
    above = card.next_up
    if above and above in after.free_cards and _next_use(steps, above) == Move(Kind.HOME, above):
        return because("coach.why.follows-home", next=above)
    if all(after.is_home(guest) for guest in DECK if after.game.fits(guest, card)):
        return because("coach.why.not-needed")
    return None


def _makes_room(steps: _Steps) -> Reason | None:
    before, move, _, after = steps[0]
    if move.card is None:
        return None
    source = before.pile_of(move.card)
    pile = () if source is None else after.piles[source]
    goal = next((card for card in reversed(pile[:-1]) if after.is_wanted(card)), None)
    if goal and _next_use(steps, goal):
        return because("coach.why.digs", goal=goal)
    if source is not None and not pile and before.game.spaces is not Spaces.NONE:
        return because("coach.why.empties-column")
    host = (move.card, *steps[0].carried)[-1]
    if (use := _next_use(steps, host)) and use.card and use.onto == host:
        return because("coach.why.takes-guest", host=host, guest=use.card)
    if source is None:
        return because("coach.why.frees-cell")
    if pile and (use := _next_use(steps, pile[-1])) and use.kind is Kind.HOME:
        return because("coach.why.uncovers-waiting", under=pile[-1])
    return None


def _leads_home(steps: _Steps) -> Reason:
    before = steps[0].before
    ready = [card for card in before.free_cards if before.is_wanted(card)]
    if goal := next_home(steps, but=ready):
        return because("coach.why.leads-home", count=goal[0], goal=goal[1])
    code = "coach.why.leads-on" if _is_proved_best(steps) else "coach.why.leads-on-found"
    return because(code, count=steps[-1].after.home)


def _next_use(steps: _Steps, card: Card) -> Move | None:
    """The next move of this card, alone or in a run, or onto it, unless a redeal comes first."""
    for later in steps[1:]:
        if later.move.kind is Kind.REDEAL:
            return None
        if card in (later.move.card, later.move.onto, *later.carried):
            return later.move
        if card in later.home:
            return Move(Kind.HOME, card)
    return None
