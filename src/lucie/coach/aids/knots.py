"""Cards that wait on each other, and the cards that the foundations wait for.

A *knot* is a set of cards none of which can move before another of them has: so none ever does,
until a redeal or the Merci. The simplest is one King above a lower card of its suit.
"""

from collections.abc import Iterable

from lucie.rules import KING, Card, Game, Position, card_of, hosts

# For each card, its ways of moving; for each way, the cards that close it by staying put.
Ways = dict[Card, list[frozenset[Card]]]


def applies_to(game: Game) -> bool:
    """Whether a card leaves only from the top of its pile, for home, a host or a King's space."""
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "forced-home",
        "shuffles", "merci", "ordered-redeal", "top-first",
    )  # fmt: skip


def wanted(position: Position) -> list[Card]:
    """The cards that the foundations wait for."""
    heights = enumerate(position.foundations)
    return [card_of(suit, height + 1) for suit, height in heights if height < KING]


def knots(position: Position) -> list[list[Card]]:
    """Knots that share no card and have none to spare, without all that merely waits on them."""
    ways = ways_of(position)
    found = [[card] for card in ways if held_among({card}, ways)]
    left = held_among(ways.keys() - {knot[0] for knot in found}, ways)
    while left:
        knot = left
        for card in sorted(left, key=lambda card: card.id):
            if card in knot:
                knot = held_among(knot - {card}, ways) or knot
        found.append(sorted(knot, key=lambda card: card.id))
        left = held_among(left - knot, ways)
    return found


def stuck_cards(position: Position) -> set[Card]:
    """The cards of every knot, and those that wait on one."""
    ways = ways_of(position)
    return held_among(ways, ways)


def tied_up(position: Position) -> bool:
    """Whether knots hold back every wanted card, until a redeal or the Merci."""
    held = stuck_cards(position)
    return bool(held) and all(held & cards_on(position, card) for card in wanted(position))


def ways_of(position: Position) -> Ways:
    game = position.game
    if not applies_to(game):
        return {}
    covers = {card: cards_on(position, card) for pile in position.piles for card in pile}
    # A card that stays at the top of a full pile takes no guest either.
    full = {pile[-1] for pile in position.piles if len(pile) == game.pile_limit}
    ways: Ways = {}
    for card in covers:
        lower = [other for other in covers if other.suit == card.suit and other.rank < card.rank]
        ways[card] = [frozenset(lower).union(*(covers[other] for other in lower))]
        ways[card] += [
            covers[host] | (full & {host}) for host in hosts(game)[card] if host in covers
        ]
        ways[card] += [frozenset()] * game.fills_space(card)
    return ways


def cards_on(position: Position, card: Card) -> frozenset[Card]:
    pile = next((pile for pile in position.piles if card in pile), (card,))
    return frozenset(pile[pile.index(card) + 1 :])


def held_among(cards: Iterable[Card], ways: Ways) -> set[Card]:
    """The most of these cards that close all of one another's ways."""
    held = set(cards)
    while loose := {card for card in held if any(held.isdisjoint(way) for way in ways[card])}:
        held -= loose
    return held
