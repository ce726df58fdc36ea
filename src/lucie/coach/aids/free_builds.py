"""Builds that cost nothing, which the page marks with a ring."""

from lucie.coach.aids.knots import cards_on, stuck_cards
from lucie.rules import KING, Card, Game, Kind, Move, Position, Spaces, card_of, legal_moves, play


def applies_to(game: Game) -> bool:
    """Whether a build that is played back has changed nothing, if the piles are the same."""
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "forced-home", "shuffles", "merci", "ordered-redeal", "top-first",
    )  # fmt: skip


def free_builds(position: Position) -> list[Move]:
    """The builds that shut out no other move, and no place to stop before a shuffle."""
    if not applies_to(position.game):
        return []
    builds = [move for move in legal_moves(position) if move.kind is Kind.BUILD]
    if not position.game.pins_hosts:
        return [move for move in builds if _can_be_taken_back(position, move)]
    # The Merci can make use of any card's place, so no build is free while it may be played.
    if position.merci_ready:
        return []
    builds = [move for move in builds if move.onto and _has_no_use_for_a_build(position, move.onto)]
    if not position.redeals:
        return builds
    # The odds of a shuffle depend on which cards are left, and more at home can be worse.
    held = stuck_cards(position)
    return [move for move in builds if move.card and _hurries_no_card(position, move.card, held)]


def _hurries_no_card(position: Position, card: Card, held: set[Card]) -> bool:
    """Whether the card under this one could not be wanted anyway for as long as it is covered."""
    fan = next(fan for fan in position.piles if card in fan)
    if len(fan) == 1:
        return True
    under = fan[-2]
    return any(
        lower == card or lower in held or lower in fan[:-2] or held & cards_on(position, lower)
        for lower in (card_of(under.suit, rank) for rank in range(1, under.rank))
    )


def _has_no_use_for_a_build(position: Position, host: Card) -> bool:
    """Whether the host is a King, the last card of its fan, or already on its own host."""
    fan = next(fan for fan in position.piles if host in fan)
    if position.game.spaces is not Spaces.NONE and (host.rank == KING or len(fan) == 1):
        # But a King may want a space, and a last card may open one.
        return host.rank == KING and len(fan) == 1
    return host.rank == KING or len(fan) == 1 or fan[-2] == host.next_up


def _can_be_taken_back(position: Position, move: Move) -> bool:
    after = play(position, move)
    return any(
        play(after, back).piles == position.piles
        for back in legal_moves(after)
        if back.card == move.card and back.kind not in (Kind.HOME, Kind.MERCI)
    )
