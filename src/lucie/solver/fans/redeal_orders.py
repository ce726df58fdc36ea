"""The redeals of numbered games, in bulk: the compiled twin of `rules.shuffled_layout`.

A game takes 104 digests. Through `hashlib` they would hold the GIL for far longer than the game
takes to play, so SHA-256 is written out here for texts of one block.
"""

import numpy as np
from numpy.typing import NDArray

from lucie.rules import DECK
from lucie.solver.jit import inner, njit
from lucie.solver.shuffling import CARDS, Cards

Words = NDArray[np.int64]

_WORD = 0xFFFFFFFF
_PRIMES = np.array([n for n in range(2, 312) if all(n % factor for factor in range(2, n))])
_START = (np.sqrt(_PRIMES[:8]) % 1 * 2**32).astype(np.int64)
_ROUNDS = (np.cbrt(_PRIMES) % 1 * 2**32).astype(np.int64)
_NAMES = np.array([[*card.encode("ascii")] for card in DECK], np.uint8)


def redeal_orders(deals: range, shuffle_round: int) -> Cards:
    """Each deal's order of the whole deck, as card ids: the cards still out keep to it."""
    prefixes = np.array([f"{deal}:{shuffle_round}:" for deal in deals], "S32")
    digests = np.empty((len(deals), CARDS), np.int64)
    _digest_cards(prefixes.view(np.uint8).reshape(len(deals), -1), digests)
    return digests.argsort().astype(np.uint8)


@njit
def _digest_cards(prefixes: Cards, digests: Words) -> None:
    words = np.empty(len(_ROUNDS), np.int64)
    for deal in range(len(prefixes)):
        prefix, length = prefixes[deal], 0
        while prefix[length]:
            length += 1
        for card in range(CARDS):
            for index in range(16):
                words[index] = 0
            for index in range(length):
                _put(words, index, prefix[index])
            _put(words, length, _NAMES[card, 0])
            _put(words, length + 1, _NAMES[card, 1])
            _put(words, length + 2, 0x80)
            words[15] = 8 * (length + 2)
            digests[deal, card] = _digest(words)


@inner
def _put(words: Words, index: int, byte: int) -> None:
    words[index >> 2] |= byte << 24 - 8 * (index & 3)


@inner
def _rotate(word: int, bits: int) -> int:
    return (word >> bits | word << 32 - bits) & _WORD


@inner
def _digest(words: Words) -> int:
    """The first 63 bits of a block's digest: two cards tie in them once in 10^16 shuffles."""
    for index in range(16, len(words)):
        early, late = words[index - 15], words[index - 2]
        early = _rotate(early, 7) ^ _rotate(early, 18) ^ early >> 3
        late = _rotate(late, 17) ^ _rotate(late, 19) ^ late >> 10
        words[index] = words[index - 16] + early + words[index - 7] + late & _WORD
    a, b, c, d = _START[0], _START[1], _START[2], _START[3]
    e, f, g, h = _START[4], _START[5], _START[6], _START[7]
    for index in range(len(words)):
        first = h + (_rotate(e, 6) ^ _rotate(e, 11) ^ _rotate(e, 25)) + (e & f ^ ~e & g)
        first += _ROUNDS[index] + words[index]
        second = (_rotate(a, 2) ^ _rotate(a, 13) ^ _rotate(a, 22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = first + second & _WORD, a, b, c, d + first & _WORD, e, f, g
    return int((a + _START[0] & _WORD) << 31 | (b + _START[1] & _WORD) >> 1)
