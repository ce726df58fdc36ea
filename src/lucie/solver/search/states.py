"""The positions of the easier games that forget where moved cards lie, and what each one costs.

A *state* is a few sets of cards, in the words of a key. loose.py says which cards are *fixed*.
"""

from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import count_bits, inner, lowest_bit
from lucie.solver.search.board import KEY_WORDS, wanted_cards
from lucie.solver.search.estimate import ranks_of, spread_of

FIXED, OUT, TOPS = range(3)  # the last are the top fixed cards of the piles
BURIED, PINNED = range(3, 5)  # see pins.py
LOW_SEATS, HIGH_SEATS = range(5, 7)  # see seats.py: the two bits of the suit under each pinned card

MOST_STATES = 2048  # one move from another
STATE = record(("key", INT64, KEY_WORDS))


@inner
def note_state(states: Buffer, count: int, fixed: int, out: int, tops: int) -> int:
    """Add a state to a list of `count`, and give the new count."""
    key = states[count].key
    for word in range(KEY_WORDS):
        key[word] = 0
    key[FIXED], key[OUT], key[TOPS] = fixed, out, tops
    return count + 1


@inner
def state_cost(weights: Struct, first: Struct, state: Buffer) -> int:
    """As estimate.py's, from the reading of the first board. A loose card costs as a parked one."""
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
