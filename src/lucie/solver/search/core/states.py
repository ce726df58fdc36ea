"""The positions of the relaxed games that forget where moved cards lie, and what each one costs.

A *state* is a few sets of cards, in the words of a key. host_count.py says which cards are *fixed*.
"""

from collections.abc import Sequence

from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import count_bits, inner, lowest_bit, shared
from lucie.solver.search.core.bitboard import KEY_WORDS, SUIT_SIZE, wanted_cards
from lucie.solver.search.core.evaluation import ranks_of, spread_of

FIXED, OUT, TOPS = range(3)  # the last are the top fixed cards of the piles
BURIED, PINNED = range(3, 5)  # see pins.py
# For assigned_hosts.py: at each pinned card, the two bits of the suit of the card under it.
HOST_SUIT_LOW, HOST_SUIT_HIGH = range(5, 7)

MOST_STATES = 2048  # one move from another
STATE = record(("key", INT64, KEY_WORDS))


@inner
def add_state(states: Buffer, count: int, fixed: int, out: int, tops: int) -> int:
    """Add a state to a list of `count`, and give the new count."""
    key = states[count].key
    for word in range(KEY_WORDS):
        key[word] = 0
    key[FIXED], key[OUT], key[TOPS] = fixed, out, tops
    return count + 1


@shared
def assigned_host(state: Buffer | Sequence[int], card: int) -> int:
    """The card that this pinned card lies on."""
    suit = (state[HOST_SUIT_LOW] >> card & 1) + 2 * (state[HOST_SUIT_HIGH] >> card & 1)
    return int(suit * SUIT_SIZE + card % SUIT_SIZE + 1)


@inner
def state_cost(weights: Struct, first: Struct, state: Buffer) -> int:
    """As in evaluation.py, from the first board's summary. A moved card costs as one in a cell."""
    fixed, out, buried = state[FIXED], state[OUT], state[BURIED]
    cost: int = (
        weights.out * count_bits(out)
        + weights.parked * count_bits(out & ~fixed)
        + weights.buried * count_bits(buried)
        + weights.top_ranks * count_bits(ranks_of((out & ~fixed | state[TOPS]) & ~buried))
        + weights.spread * spread_of(out)
    )
    cards = fixed
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        cost += first.costs[card]
        if wanted_cards(out) >> card & 1:
            cost += weights.cover * (count_bits(first.runs[card] & fixed) - 1)
    return cost
