"""Which cards may be sent home for the player, in games where going home is a move."""

from lucie.rules.cards import DECK, Card, Pile
from lucie.rules.game import Game
from lucie.rules.playing import sweep
from lucie.rules.position import Position


def straight_run(position: Position) -> Pile:
    """The remaining cards in order, if going home alone wins; otherwise nothing."""
    end, cards = sweep(position)
    return cards if end.won else ()


def safe_sweep(position: Position) -> Pile:
    """The cards, in order, whose going home cannot spoil a line that clears this table."""
    if (cards := straight_run(position)) or not has_safe_cards(position.game):
        return cards
    return sweep(position, _is_safe)[1]


def has_safe_cards(game: Game) -> bool:
    # With an ordered redeal, any card that leaves shifts the next cut.
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "forced-home", "shuffles", "merci",
    )  # fmt: skip


def _is_safe(position: Position, card: Card) -> bool:
    game = position.game
    # A card is of use on the table only as a host. A lower guest that could itself go safely
    # home never needs one; where cards also build upwards, that argument would be circular.
    return all(
        position.is_home(guest)
        or (not game.either_way and position.is_wanted(guest) and _is_safe(position, guest))
        for guest in DECK
        if game.fits(guest, card)
    )
