"""How far from a win a board looks. A guess: it orders the search and never cuts it."""

from typing import NamedTuple

import numpy as np

from lucie.rules import DECK, KING
from lucie.solver.jit import count_bits, inlined
from lucie.solver.search.board import ACES, CARDS, SUIT_SIZE, Struct, count_spaces, wanted_cards

_HIGHER = np.array([sum(1 << o.id for o in DECK if o.rank > card.rank) for card in DECK])
_LATER = np.array([sum(1 << o.id for o in DECK if o.suit == card.suit) for card in DECK]) & _HIGHER
_LOWNESS = np.array([KING - card.rank for card in DECK])
_KINGS = ACES << KING - 1
_HIGH = sum(1 << card.id for card in DECK if card.rank >= 10)
_SUIT = (1 << SUIT_SIZE) - 1


class Weights(NamedTuple):
    """What each feature of a board costs."""

    out: int = 0  # a card not at home
    over_lower: int = 0  # a card above a lower one
    over_own: int = 0  # a card above a lower one of its suit
    high_over: int = 0
    king_over: int = 0
    unbuilt: int = 0  # a card that does not lie on a host
    unbuilt_over: int = 0  # a card above a lower one that does not lie on a host
    cover: int = 0  # a card above a wanted one
    cover2: int = 0
    sunk: int = 0
    low_bottom: int = 0
    parked: int = 0  # a card in a cell
    parked_high: int = 0
    piles: int = 0  # a pile in use
    cramped: int = 0  # a cell or space short of four
    spread: int = 0  # a rank between the highest foundation and the lowest
    crowding: int = 0  # a full pile
    depth: int = 0  # a move made
    same_home: int = 0
    same_loose: int = 0
    same_count: int = 0
    noise: int = 0  # at most this much, by chance


WEIGHTS = np.dtype([(name, np.int64) for name in Weights._fields], align=True)


@inlined
def pile_cost(rules: Struct, board: Struct, weights: Struct, pile: int) -> int:
    size = board.size[pile]
    if not size:
        return 0
    wanted = wanted_cards(board.out)
    second = wanted << 1 & ~ACES
    over_lower = over_own = unbuilt = cover = cover2 = sunk = 0
    card, above = board.top[pile], 0
    bottom = card
    for depth in range(size):
        over_lower |= above & _HIGHER[card]
        over_own |= above & _LATER[card]
        cover += depth * (wanted >> card & 1)
        cover2 += depth * (second >> card & 1)
        sunk += depth * _LOWNESS[card]
        above |= 1 << card
        below = board.under[card]
        unbuilt |= (~rules.hosts[card] >> min(below, CARDS) & 1) << card
        bottom, card = card, below
    cost: int = (
        weights.over_lower * count_bits(over_lower)
        + weights.over_own * count_bits(over_own)
        + weights.high_over * count_bits(over_lower & _HIGH)
        + weights.king_over * count_bits(over_lower & _KINGS)
        + weights.unbuilt * (count_bits(unbuilt) - 1)
        + weights.unbuilt_over * count_bits(unbuilt & over_lower)
        + weights.cover * cover
        + weights.cover2 * cover2
        + (weights.sunk * sunk >> 4)
        + (weights.low_bottom * _LOWNESS[bottom] >> 3)
        + weights.piles
        + weights.crowding * (size >= rules.pile_limit)
    )
    return cost


@inlined
def table_cost(rules: Struct, board: Struct, weights: Struct) -> int:
    """The cost of all that is not in one pile."""
    parked = count_bits(board.parked)
    short = max(0, 4 - (rules.cells - parked) - count_spaces(rules, board))
    cost: int = (
        weights.out * count_bits(board.out)
        + weights.parked * parked
        + weights.parked_high * count_bits(board.parked & _HIGH)
        + (weights.cramped * short * short >> 2)
    )
    if weights.spread:
        most, fewest = 0, SUIT_SIZE
        for suit in range(4):
            left = count_bits(board.out >> suit * SUIT_SIZE & _SUIT)
            most, fewest = max(most, left), min(fewest, left)
        cost += weights.spread * (most - fewest)
    return cost
