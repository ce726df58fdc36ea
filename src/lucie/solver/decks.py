"""Whole decks in bulk, for surveys: seeded ones, and those of the deal numbers."""

import numpy as np

from lucie.rules import LAST_MICROSOFT_DEAL, dealing_order
from lucie.solver.jit import njit
from lucie.solver.shuffling import CARDS, Cards, branch, shuffle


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
