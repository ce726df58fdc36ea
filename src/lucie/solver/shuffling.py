"""Seeded random numbers and shuffles in compiled code.

A *stream* is a 64-bit key to an endless row of random numbers (SplitMix64). Any of them can be
read at once, so a game depends only on the seed and its index, however the games are shared out.
"""

from hashlib import sha256

from lucie.rules import DECK
from lucie.solver.buffers import INT64, UINT64, Buffer
from lucie.solver.jit import inlined, inner

Cards = Buffer  # of UINT8

CARDS = len(DECK)

_FRACTION_BITS = 57
_FRACTION = (1 << _FRACTION_BITS) - 1
_STEP = UINT64(0x9E3779B97F4A7C15)
_FIRST_MIX = UINT64(0xBF58476D1CE4E5B9)
_SECOND_MIX = UINT64(0x94D049BB133111EB)


def stream_of(*seed: object) -> int:
    """The stream of a seed of any size or sign."""
    return int.from_bytes(sha256(repr(seed).encode()).digest()[:8], signed=True)


@inner
def branch(stream: int, index: int) -> int:
    """The stream's number at this index, which is itself a stream."""
    bits = UINT64(stream) + UINT64(index + 1) * _STEP
    bits = (bits ^ bits >> UINT64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> UINT64(27)) * _SECOND_MIX
    return INT64(bits ^ bits >> UINT64(31))  # type: ignore[return-value]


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
