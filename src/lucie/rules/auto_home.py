"""Which cards may be sent home for the player, in games where going home is a move."""

from lucie.rules.cards import DECK, Card, Pile
from lucie.rules.playing import sweep
from lucie.rules.position import Position


def straight_run(position: Position) -> Pile:
    """The remaining cards in order, if going home alone wins; otherwise nothing."""
    end, cards = sweep(position)
    return cards if end.won else ()


def safe_sweep(position: Position) -> Pile:
    """The cards, in order, whose going home cannot spoil a line that clears this table."""
    return straight_run(position) or sweep(position, _is_safe)[1]


def _is_safe(position: Position, card: Card) -> bool:
    game = position.game
    if game.ordered_redeal:
        # Any card that leaves shifts the cut of the next redeal.
        return False
    # A card is of use on the table only as a host. A lower guest that could itself go safely
    # home never needs one; where cards also build upwards, that argument would be circular.
    return all(
        position.is_home(guest)
        or (not game.either_way and position.is_wanted(guest) and _is_safe(position, guest))
        for guest in DECK
        if game.fits(guest, card)
    )
