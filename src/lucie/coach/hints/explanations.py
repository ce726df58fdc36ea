"""Why a move is advised: the most telling thing that is true of it and of the line that follows.

A reason names the card that the move is working to free, or a tempting build to avoid. It says
what another move would cost only with a proof. Its nudge says what to look for, and names neither
card of the move. `tests/coach/claims.py` spells out each claim.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lucie import solver
from lucie.coach.aids.knots import cards_on, stuck_cards
from lucie.coach.hints.purposes import purpose_of
from lucie.coach.hints.steps import Step
from lucie.coach.hints.traps import Trap, any_trap, trap_averted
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


class Telling(NamedTuple):
    why: Reason
    nudge: Reason
    trap: Trap | None = None


def explain(steps: _Steps, auto_home: bool) -> Telling:
    """Of the first of these steps."""
    first = steps[0]
    if why := _ends(first):
        return Telling(why, nudge_to(first.uncovered, steps))
    if first.move.kind is Kind.MERCI:
        return _merci(steps)
    if warned := trap_averted(steps, auto_home):
        return Telling(warned.why, _nudge_from(warned.trap, first.move), warned.trap)
    if first.home:
        why = because("coach.why.sends-home", first=first.home[0], count=len(first.home))
        return Telling(why, nudge_to(first.uncovered, steps))
    if told := _redeal(steps):
        return told
    if (why := _follows_home(steps)) and not _frees_a_wanted_card(first):
        return Telling(why, because("coach.nudge.home"))
    if purpose := purpose_of(steps):
        nudge = nudge_to(purpose.goal, steps)
        # A card that is wanted only later says less than a knot that may be tied now.
        warned = None if first.after.is_wanted(purpose.goal) else any_trap(steps, auto_home)
        return Telling(warned.why, nudge, warned.trap) if warned else Telling(purpose.why, nudge)
    return _sets_up_redeal(steps) or _not_needed(steps) or _leads_home(steps)


def nudge_to(goal: Card | None, steps: _Steps) -> Reason:
    """Towards a card that the steps bring home. Failing that, towards the kind of move."""
    before, move, _, _ = steps[0]
    is_buried = goal not in before.free_cards and move.kind in (Kind.BUILD, Kind.CELL, Kind.SPACE)
    if not (goal and is_buried and steps[-1].after.is_home(goal)):
        return _nudge_to_kind(move)
    return because(f"coach.nudge.{'wanted' if before.is_wanted(goal) else 'later'}", goal=goal)


def _nudge_from(trap: Trap, advised: Move) -> Reason:
    if trap.move.card in (advised.card, advised.onto):
        return _nudge_to_kind(advised)
    return because("coach.nudge.trap", guest=trap.move.card or "")


def _nudge_to_kind(move: Move) -> Reason:
    return because(f"coach.nudge.{move.kind.value}")


def next_home(steps: _Steps, but: Sequence[Card] = ()) -> tuple[int, Card] | None:
    """The next card to go home, and in how many moves."""
    for count, each in enumerate(steps, 1):
        for card in each.gone_home:
            if card not in but:
                return count, card
    return None


def _ends(first: Step) -> Reason | None:
    if first.after.won:
        return because("coach.why.clears")
    return because("coach.why.straight-run") if straight_run(first.after) else None


def _merci(steps: _Steps) -> Telling:
    before, move, _, _ = steps[0]
    assert move.card
    end, nudge = steps[-1].after, _nudge_to_kind(move)
    count = end.home - before.home
    if not _is_proved_best(steps):
        return Telling(because("coach.why.merci-found", count=count), nudge)
    code = "wins" if end.won else "most"
    if covers := sorted(cards_on(before, move.card) & stuck_cards(before)):
        why = because(f"coach.why.merci-knot-{code}", count=count, cover=covers[0])
        return Telling(why, because("coach.nudge.merci-knot", cover=covers[0]))
    return Telling(because(f"coach.why.merci-{code}", count=count), nudge)


def _is_proved_best(steps: _Steps) -> bool:
    return steps[-1].after.won or solver.has_odds(steps[0].before.game)


def _redeal(steps: _Steps) -> Telling | None:
    """What a redeal that keeps the order brings to the top for the next move."""
    if (risen := _risen(steps)) is None:
        return None
    guest, host = steps[1].move.card, steps[1].move.onto
    why = because("coach.why.raises-home", risen=risen)
    if host == risen and guest:
        why = because("coach.why.raises-host", risen=risen, guest=guest)
    elif host:
        why = because("coach.why.raises-build", risen=risen, host=host)
    return Telling(why, because("coach.nudge.raise", risen=risen))


def _risen(steps: _Steps) -> Card | None:
    """The card that the first step, a redeal, brings to the top and the second step uses."""
    if len(steps) < 2 or steps[0].move.kind is not Kind.REDEAL:
        return None
    used = (steps[1].move.card, steps[1].move.onto)
    return next((card for card in used if card and card not in steps[0].before.free_cards), None)


def _sets_up_redeal(steps: _Steps) -> Telling | None:
    """A card that the coming redeal brings to the top for the line, thanks to this move."""
    before, _, _, after = steps[0]
    redeal = next((at for at, later in enumerate(steps[:_SOON]) if later.move == REDEAL), 0)
    risen = _risen(steps[redeal:]) if redeal else None
    if risen is None or risen in (*before.free_cards, *after.free_cards, *_tops_if_redealt(before)):
        return None
    if risen not in _tops_if_redealt(after):
        return None
    why = because("coach.why.sets-up-redeal", risen=risen)
    return Telling(why, because("coach.nudge.set-up", risen=risen))


def _tops_if_redealt(position: Position) -> list[Card]:
    return (position if objection(position, REDEAL) else move_alone(position, REDEAL)).free_cards


def _follows_home(steps: _Steps) -> Reason | None:
    card, after = steps[0].move.card, steps[0].after
    above = card.next_up if card and steps[0].move.kind is Kind.HOME else None
    if above and above in after.free_cards and _goes_home_next(steps, above):
        return because("coach.why.follows-home", next=above)
    return None


def _frees_a_wanted_card(first: Step) -> bool:
    under = first.uncovered
    return bool(under and first.before.is_wanted(under))


def _goes_home_next(steps: _Steps, card: Card) -> bool:
    """Before it moves, is built on or is redealt."""
    for later in steps[1:]:
        if card in later.gone_home and card != later.move.onto:
            return later.move.card != card or later.move.kind is Kind.HOME
        if later.move == REDEAL or card in (later.move.card, later.move.onto, *later.carried):
            return False
    return False


def _not_needed(steps: _Steps) -> Telling | None:
    _, move, _, after = steps[0]
    if not (move.kind is Kind.HOME and move.card):
        return None
    if all(after.is_home(guest) for guest in DECK if after.game.fits(guest, move.card)):
        return Telling(because("coach.why.not-needed"), _nudge_to_kind(move))
    return (
        Telling(because("coach.why.spare"), _nudge_to_kind(move)) if steps[-1].after.won else None
    )


def _leads_home(steps: _Steps) -> Telling:
    before, move, _, after = steps[0]
    ready = [card for card in before.free_cards if before.is_wanted(card)]
    if not (found := next_home(steps, but=ready)):
        code = "coach.why.leads-on" if _is_proved_best(steps) else "coach.why.leads-on-found"
        return Telling(because(code, count=steps[-1].after.home), _nudge_to_kind(move))
    count, goal = found
    code = "coach.why.leads-home"
    if after.piles.count(()) > before.piles.count(()) and before.game.spaces is not Spaces.NONE:
        code = "coach.why.empties-column"
    elif after.cells.count(None) > before.cells.count(None):
        code = "coach.why.frees-cell"
    return Telling(because(code, count=count, goal=goal), nudge_to(goal, steps))
