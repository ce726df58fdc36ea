"""The cards that other programs send home unasked, and that published solutions leave out."""

from functools import cache

from lucie.rules import ACE, DECK, Card, Game, Position


def by_horne(position: Position, card: Card) -> bool:
    """Microsoft's rule: nothing but an Ace is left that could be built on the card."""
    guests = _guests(position.game, card)
    return all(guest.rank == ACE or position.is_home(guest) for guest in guests)


def by_raymond(position: Position, card: Card) -> bool:
    """Also where those cards could follow it home, and are themselves of no more use."""
    return all(
        guest.rank == ACE
        or position.is_home(guest)
        or (position.is_wanted(guest) and by_horne(position, guest))
        for guest in _guests(position.game, card)
    )


@cache
def _guests(game: Game, card: Card) -> tuple[Card, ...]:
    return tuple(guest for guest in DECK if game.fits(guest, card))
