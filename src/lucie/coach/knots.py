"""Planning aids: what can be read off the table without a search.

A *knot* is a set of cards none of which can move before another of them has: so none ever does,
until a redeal or the Merci. The simplest is one King above a lower card of its suit.
"""

from collections.abc import Iterable
from typing import NamedTuple

from lucie.rules import (
    KING,
    Card,
    Kind,
    Move,
    Position,
    Spaces,
    card_of,
    hosts,
    legal_moves,
    play,
)

# For each card, its ways of moving; for each way, the cards that close it by staying put.
_Ways = dict[Card, list[frozenset[Card]]]


class Aids(NamedTuple):
    knots: list[list[Card]]
    wanted: list[Card]
    free_builds: list[Move]


def aids(position: Position) -> Aids:
    return Aids(knots(position), wanted(position), free_builds(position))


def wanted(position: Position) -> list[Card]:
    """The cards that the foundations wait for."""
    heights = enumerate(position.foundations)
    return [card_of(suit, height + 1) for suit, height in heights if height < KING]


def knots(position: Position) -> list[list[Card]]:
    """Knots that share no card and have none to spare, without all that merely waits on them."""
    ways = _ways(position)
    found = [[card] for card in ways if _held({card}, ways)]
    left = _held(ways.keys() - {knot[0] for knot in found}, ways)
    while left:
        knot = left
        for card in sorted(left, key=lambda card: card.id):
            if card in knot:
                knot = _held(knot - {card}, ways) or knot
        found.append(sorted(knot, key=lambda card: card.id))
        left = _held(left - knot, ways)
    return found


def stuck_cards(position: Position) -> set[Card]:
    """The cards of every knot, and those that wait on one."""
    ways = _ways(position)
    return _held(ways, ways)


def tied_up(position: Position) -> bool:
    """Whether knots hold back every card that a foundation waits for."""
    held = stuck_cards(position)
    return bool(held) and all(held & _covers(position, card) for card in wanted(position))


def free_builds(position: Position) -> list[Move]:
    """The builds that shut out no other move, and no place to stop before a shuffle."""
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
        lower == card or lower in held or lower in fan[:-2] or held & _covers(position, lower)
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


def _ways(position: Position) -> _Ways:
    game = position.game
    if game.has_runs:
        return {}  # any card may find a cell or a space
    covers = {card: _covers(position, card) for pile in position.piles for card in pile}
    # A card that stays at the top of a full pile takes no guest either.
    full = {pile[-1] for pile in position.piles if len(pile) == game.pile_limit}
    ways: _Ways = {}
    for card in covers:
        lower = [other for other in covers if other.suit == card.suit and other.rank < card.rank]
        ways[card] = [frozenset(lower).union(*(covers[other] for other in lower))]
        ways[card] += [
            covers[host] | (full & {host}) for host in hosts(game)[card] if host in covers
        ]
        ways[card] += [frozenset()] * game.fills_space(card)
    return ways


def _covers(position: Position, card: Card) -> frozenset[Card]:
    pile = next((pile for pile in position.piles if card in pile), (card,))
    return frozenset(pile[pile.index(card) + 1 :])


def _held(cards: Iterable[Card], ways: _Ways) -> set[Card]:
    """The most of these cards that close all of one another's ways."""
    held = set(cards)
    while loose := {card for card in held if any(held.isdisjoint(way) for way in ways[card])}:
        held -= loose
    return held
