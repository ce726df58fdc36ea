"""Shuffles in compiled code: seeded ones for simulation, and those of the deal numbers.

A *stream* is a 64-bit key to an endless row of random numbers (SplitMix64). Any of them can be
read at once, so a game depends only on the seed and its index, however the games are shared out.
"""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from lucie.rules import DECK, LAST_MICROSOFT_DEAL, dealing_order
from lucie.solver.jit import inlined, inner, njit

Cards = NDArray[np.uint8]

CARDS = len(DECK)

_FRACTION_BITS = 57
_FRACTION = (1 << _FRACTION_BITS) - 1
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


def stream_of(*seed: object) -> int:
    """The stream of a seed of any size or sign."""
    return int.from_bytes(sha256(repr(seed).encode()).digest()[:8], signed=True)


@inner
def branch(stream: int, index: int) -> int:
    """The stream's number at this index, which is itself a stream."""
    bits = np.uint64(stream) + np.uint64(index + 1) * _STEP
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIX
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]


@inner
def draw(stream: int, index: int, choices: int) -> int:
    """A number from 0 to `choices` - 1."""
    return (branch(stream, index) & 0xFFFFFFFFFFFF) * choices >> 48


@inlined
def shuffle(cards: Cards, count: int, stream: int) -> None:
    fraction = 0
    for last in range(count):
        # One random number has bits enough for four draws.
        if not last & 3:
            fraction = branch(stream, last)
        fraction = (fraction & _FRACTION) * (last + 1)
        other = fraction >> _FRACTION_BITS
        cards[last], cards[other] = cards[other], cards[last]


def seeded_orders(stream: int, games: range) -> Cards:
    """A shuffled deck of card ids for each of these games."""
    orders = np.tile(np.arange(CARDS, dtype=np.uint8), (len(games), 1))
    _shuffle_all(orders, stream, games.start)
    return orders


@njit
def _shuffle_all(orders: Cards, stream: int, first: int) -> None:
    for game in range(len(orders)):
        shuffle(orders[game], CARDS, branch(stream, first + game))


def numbered_orders(deals: range) -> Cards:
    """`rules.dealing_order` of each deal, as card ids."""
    if deals.stop > LAST_MICROSOFT_DEAL + 1:
        return np.array([[card.id for card in dealing_order(deal)] for deal in deals], np.uint8)
    orders = np.empty((len(deals), CARDS), np.uint8)
    _microsoft_orders(orders, deals.start)
    return orders


@njit
def _microsoft_orders(orders: Cards, first: int) -> None:
    """Microsoft's generator, with FreeCell Pro's two extensions from 2^31 and from 2^32."""
    for row in range(len(orders)):
        number, order = first + row, orders[row]
        state = number & 0xFFFFFFFF
        # The deck runs AC AD AH AS 2C ..., here from the right, so that it is dealt from the left.
        for place in range(CARDS):
            order[CARDS - 1 - place] = place % 4 * 13 + place // 4
        for dealt in range(CARDS - 1):
            state = (state * 214013 + 2531011) & LAST_MICROSOFT_DEAL
            if number >> 32:
                roll = (state >> 16 & 0xFFFF) + 1
            else:
                roll = state >> 16 & 0x7FFF | number >> 31 << 15
            other = CARDS - 1 - roll % (CARDS - dealt)
            order[dealt], order[other] = order[other], order[dealt]
