"""Two builds that are both needed and shut each other out, where a build pins its host.

All is read from the game in which no further build pins anything. Whatever real play can do, that
game can do too, and in it every move can be made as soon as it is legal.
"""

from typing import NamedTuple

from lucie.rules import Card, Position


class Clash(NamedTuple):
    """`host` cannot go on the card above it until `guest` has been built on it, which pins it."""

    guest: Card
    host: Card


class Reach(NamedTuple):
    home: int
    built: set[Card]


def find_clash(position: Position, count: int) -> Clash | None:
    """One that keeps this many cards from going home without the Merci."""
    whole = reach_unpinned(position)
    if whole.home < count:
        return None
    without = {card: reach_unpinned(position, card) for card in sorted(whole.built)}
    needed = [card for card in without if without[card].home < count]
    for guest in needed:
        host = guest.next_up
        if host and host in needed and host not in without[guest].built:
            return Clash(guest, host)
    return None


def reach_unpinned(position: Position, unbuilt: Card | None = None) -> Reach:
    """The most that can be done if one card is never built."""
    fans = [list(fan) for fan in position.piles if fan]
    heights, built = list(position.foundations), set[Card]()
    is_moving = True
    while is_moving:
        is_moving = False
        free = built.union(fan[-1] for fan in fans if fan)
        for fan in filter(None, fans):
            card = fan[-1]
            if card != unbuilt and card.next_up in free:
                built.add(fan.pop())
                is_moving = True
        for card in sorted(free, key=lambda card: card.rank):
            if card.rank == heights[card.suit] + 1:
                heights[card.suit] += 1
                is_moving = True
        for fan in fans:
            if fan and fan[-1].rank <= heights[fan[-1].suit]:
                fan.pop()
    return Reach(sum(heights), built)
