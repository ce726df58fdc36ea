"""What a losing move used up, in a player's words.

Each sentence states what the move did. One that names another move takes it from a line that wins,
and that the mistake has shut out.
"""

from collections.abc import Sequence
from itertools import takewhile

from lucie.coach.aids.knots import cards_on
from lucie.coach.hints.steps import Step
from lucie.coach.mistakes.fan_reasons import Cause, merci_card
from lucie.coach.mistakes.searched.obstacles import Obstacle
from lucie.rules import REDEAL, Card, Kind, Move, Spaces, because


def cause_of(made: Step, win: Sequence[Step], obstacle: Obstacle | None) -> Cause | None:
    before, move, _, after = made
    card, shut = move.card, obstacle.move if obstacle else None
    if card is None:
        return _of_redeal(made, win)
    if move.kind is Kind.MERCI:
        return _of_merci(card, win)
    if obstacle and any(each.move == REDEAL for each in win[: obstacle.at + 1]):
        how = "home" if move.kind is Kind.HOME else "build"
        return Cause("cut", [because(f"cause.cut.{how}", card=card)])
    is_for_good = before.game.spaces is Spaces.NONE and not before.game.ordered_redeal
    if is_for_good and (card, *made.carried) in before.piles and move.kind is not Kind.CELL:
        how = "home" if move.kind is Kind.HOME else "build"
        until = "deal" if before.redeals else "ever"
        return Cause("lost-pile", [because(f"cause.pile.{how}.{until}", card=card)])
    if move.kind is Kind.HOME and not before.game.ordered_redeal:
        # Without the card there is more room and less is covered, so only a guest can miss it.
        return Cause("early-home", [because("cause.home", card=card)])
    if move.kind is Kind.CELL:
        return _of_cell(made, card, shut)
    if move.kind is Kind.SPACE:
        which = "one" if () in after.piles else "last"
        return Cause("space", [because(f"cause.space.{which}", card=card)])
    return _of_build(made, card, move.onto, shut) if move.onto and shut else None


def _of_redeal(made: Step, win: Sequence[Step]) -> Cause:
    """One that keeps the order."""
    covered = set(made.before.free_cards).difference(made.after.free_cards)
    soon = takewhile(lambda each: each.move != REDEAL, win)
    used = (card for each in soon for card in each.move[1:3] if card and card in covered)
    card = next(used, None)
    why = because("cause.redeal.covers", card=card) if card else because("cause.redeal.cuts")
    return Cause("early-redeal", [why])


def _of_merci(card: Card, win: Sequence[Step]) -> Cause | None:
    pulled = merci_card(win)
    if pulled == card:
        return Cause("wrong-merci", [because("cause.merci.soon", card=card)])
    if pulled:
        return Cause("wrong-merci", [because("cause.merci.wrong", card=card, pulled=pulled)])
    return Cause("wrong-merci", [because("cause.merci.needless", card=card)]) if win else None


def _of_cell(made: Step, card: Card, shut: Move | None) -> Cause:
    count = made.before.cells.count(None) - 1
    if not count:
        return Cause("cell", [because("cause.cell.last", card=card)])
    if shut and shut.onto == card and shut.card:
        return Cause("cell", [because("cause.cell.no-host", card=card, guest=shut.card)])
    return Cause("cell", [because("cause.cell.one", card=card, count=count)])


def _of_build(made: Step, card: Card, host: Card, shut: Move) -> Cause | None:
    if shut.kind is Kind.MERCI:
        return None
    other, onto = shut.card or "", shut.onto or ""
    if onto == host:
        return Cause("taken-host", [because("cause.takes", card=card, host=host, guest=other)])
    if onto in made.home:
        why = because("cause.sends-home", card=card, host=onto, guest=other)
        return Cause("early-home", [why])
    if other == host or (shut.card and host in cards_on(made.before, shut.card)):
        why = because(f"cause.covers.{shut.kind.value}", card=card, covered=other, onto=onto)
        return Cause("pin", [why])
    fan = made.after.piles[made.after.pile_of(host) or 0]
    if onto == card and len(fan) == made.after.game.pile_limit:
        return Cause("full-fan", [because("cause.fills", card=card, guest=other)])
    return None
