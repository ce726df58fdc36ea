"""A small knot as a chain of links, each of which a player can check on the table."""

from collections.abc import Iterator
from typing import NamedTuple

from lucie.coach.aids.knots import Ways, cards_on, held_among, ways_of
from lucie.coach.questions import LinkView
from lucie.notation.serialize import reason_view
from lucie.rules import Card, Position, Reason, because, card_of, hosts

_WIDTH = 100  # sets that are grown at once. Any knot will do, so the smallest need not be proved

Knot = frozenset[Card]


class Link(NamedTuple):
    """One way out that is closed to a card of a knot."""

    card: Card
    needs: Card  # its host, or a lower card of its suit
    blocker: Card  # of the knot: the needed card itself, or one that lies on it
    why: Reason


Chain = tuple[Link, ...]


def small_knot(position: Position, card: Card) -> Knot:
    """A small knot that holds the card. It is empty unless the card is stuck."""
    ways = ways_of(position)
    stuck = held_among(ways, ways)
    growing = [frozenset([card])] if card in stuck else []
    while growing:
        gaps = {knot: _open_ways(knot, ways) for knot in growing}
        if whole := [knot for knot in growing if not gaps[knot]]:
            return min(whole, key=lambda knot: _tangle(position, knot, card, ways))
        growing.sort(key=lambda knot: len(gaps[knot]))
        wider = (
            knot | {other} for knot in growing[:_WIDTH] for other in _narrowest(gaps[knot], stuck)
        )
        growing = list(dict.fromkeys(wider))
    return frozenset()


def _open_ways(knot: Knot, ways: Ways) -> list[frozenset[Card]]:
    return [way for card in sorted(knot) for way in ways[card] if way.isdisjoint(knot)]


def _narrowest(ways: list[frozenset[Card]], stuck: set[Card]) -> list[Card]:
    """The fewest cards of which a knot with these ways open must take one."""
    return min((sorted(way & stuck) for way in ways), key=len)


def _tangle(position: Position, knot: Knot, card: Card, ways: Ways) -> tuple[int, int]:
    """A knot reads best if all of it hangs on the card, and then if it has few links."""
    return len(held_among(knot - {card}, ways)), len(chain_of(position, knot, card))


def chain_of(position: Position, knot: Knot, first: Card) -> Chain:
    """The links of a knot's first card, then those of each card that it waits on."""
    cards, links = [first] if knot else [], []
    for card in cards:
        own = list(_links(position, knot, card))
        links += own
        cards += dict.fromkeys(link.blocker for link in own if link.blocker not in cards)
    return tuple(links)


def cards_of(chain: Chain) -> list[Card]:
    return list(dict.fromkeys(link.card for link in chain))


def chain_view(chain: Chain) -> list[LinkView]:
    return [
        {"card": card, "needs": needs, "blocker": blocker, "why": reason_view(why)}
        for card, needs, blocker, why in chain
    ]


def _links(position: Position, knot: Knot, card: Card) -> Iterator[Link]:
    pile = position.piles[position.pile_of(card) or 0]
    under = pile[: pile.index(card)][-1:]
    places = [host for host in hosts(position.game)[card] if not position.is_home(host)]
    places = [host for host in places if host not in under]
    ranks = range(position.foundations[card.suit] + 1, card.rank)
    waits = (_blocked(position, knot, card_of(card.suit, rank)) for rank in ranks)
    # What the card itself has buried is plainest, and then what is buried at all.
    needs, blocker = min(filter(None, waits), key=lambda it: (it[1] != card, it[0] == it[1]))
    yield _link("home" if places else "only-home", card, needs, blocker)
    for host in places:
        if wait := _blocked(position, knot, host):
            yield _link("host", card, *wait)


def _blocked(position: Position, knot: Knot, needs: Card) -> tuple[Card, Card] | None:
    """The card, and the card of the knot that keeps it from being used."""
    if covers := sorted(knot & cards_on(position, needs)):
        return needs, covers[0]
    return (needs, needs) if needs in knot else None


def _link(way: str, card: Card, needs: Card, blocker: Card) -> Link:
    how = "stuck" if blocker == needs else "beneath" if blocker == card else "under"
    why = because(f"knot.{way}.{how}", card=card, needs=needs, blocker=blocker)
    return Link(card, needs, blocker, why)
