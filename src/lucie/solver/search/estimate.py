"""How far from a win a board looks. A guess: it orders the search and never cuts it."""

from typing import NamedTuple

import numpy as np

from lucie.rules import DECK
from lucie.solver.jit import count_bits, inner
from lucie.solver.search.board import CARDS, SUIT_SIZE, Struct, wanted_cards

_HIGHER = np.array([sum(1 << o.id for o in DECK if o.rank > card.rank) for card in DECK])
_LATER = np.array([sum(1 << o.id for o in DECK if o.suit == card.suit) for card in DECK]) & _HIGHER
_SUIT = (1 << SUIT_SIZE) - 1


class Weights(NamedTuple):
    """What each feature of a board costs."""

    out: int = 0  # a card not at home
    over_lower: int = 0  # a card above a lower one
    over_own: int = 0  # a card above a lower one of its suit
    inversions: int = 0  # a pair of cards in a pile, the higher above the lower
    unbuilt: int = 0  # a card above a lower one that does not lie on a host
    cover: int = 0  # a card above a wanted one
    least_cover: int = 0  # a card above the wanted one that is nearest the top
    parked: int = 0  # a card in a cell
    piles: int = 0  # a pile in use
    cramped: int = 0  # a cell or space short of four
    spread: int = 0  # a rank between the highest foundation and the lowest
    crowding: int = 0  # a full pile
    depth: int = 0  # a move made
    noise: int = 0  # at most this much, by chance


WEIGHTS = np.dtype([(name, np.int64) for name in Weights._fields], align=True)


@inner
def estimate(rules: Struct, board: Struct, weights: Struct) -> int:
    wanted = wanted_cards(board.out)
    over_lower, over_own, unbuilt, inversions, cover, least_cover = 0, 0, 0, 0, 0, CARDS
    piles, full = 0, 0
    for pile in range(rules.piles):
        size = board.size[pile]
        piles += size > 0
        full += size >= rules.pile_limit
        card, above = board.top[pile], 0
        for depth in range(size):
            over_lower |= above & _HIGHER[card]
            over_own |= above & _LATER[card]
            inversions += count_bits(above & _HIGHER[card])
            if wanted >> card & 1:
                cover += depth
                least_cover = min(least_cover, depth)
            above |= 1 << card
            below = board.under[card]
            unbuilt |= (~rules.hosts[card] >> min(below, CARDS) & 1) << card
            card = below
    most, fewest = 0, SUIT_SIZE
    for suit in range(4):
        left = count_bits(board.out >> suit * SUIT_SIZE & _SUIT)
        most, fewest = max(most, left), min(fewest, left)
    parked = count_bits(board.parked)
    room = rules.cells - parked + (rules.piles - piles) * rules.refills
    total: int = (
        weights.out * count_bits(board.out)
        + weights.over_lower * count_bits(over_lower)
        + weights.over_own * count_bits(over_own)
        + weights.inversions * inversions
        + weights.unbuilt * count_bits(unbuilt & over_lower)
        + weights.cover * cover
        + weights.least_cover * (0 if wanted & board.parked else least_cover)
        + weights.parked * parked
        + weights.piles * piles
        + weights.cramped * max(0, 2 - room)
        + weights.spread * (most - fewest)
        + weights.crowding * full
    )
    return total
