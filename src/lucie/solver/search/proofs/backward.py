"""A proof of loss that starts from the end: no way leads back from a cleared table to this one.

It plays host_count.py's relaxed game with every rank tracked, taking moves back: a card comes out
of its foundation, or returns to where it was found. A real win, read backward, is such a line.

Going forward, a suit that must stall does so late, after millions of states that differ in the
other suits. Going backward the same obstacle comes first, often within a few dozen states.
"""

from lucie.rules import Game
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import KINGS
from lucie.solver.search.core.states import FIXED, OUT, TOPS, add_state
from lucie.solver.search.proofs import host_count
from lucie.solver.search.proofs.host_count import can_place


def applies_to(game: Game) -> bool:
    return host_count.applies_to(game) and game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "forced-home", "shuffles"
    )


@inner
def list_earlier(rules: Struct, model: Struct, state: Buffer, states: Buffer) -> int:
    """Write the states one move before this one into `states`, and count them."""
    fixed, out, tops = state[FIXED], state[OUT], state[TOPS]
    moved = out & ~fixed
    last_home = model.dealt & ~out & (KINGS | out >> 1)
    cards, count = moved | last_home, 0
    while cards:
        card = cards & -cards
        cards ^= card
        if card & last_home and can_place(rules, model, moved | card, 0, fixed, tops, 0):
            count = add_state(states, count, fixed, out | card, tops)
        # While the card left its pile, no moved card lay on that pile.
        beneath = model.beneath[lowest_bit(card)]
        others = tops & ~beneath
        if beneath & ~tops or not can_place(rules, model, moved, 0, fixed, others, 0):
            continue
        if card & last_home or can_place(rules, model, moved ^ card, 0, fixed | card, others, 0):
            count = add_state(states, count, fixed | card, out | card, others | card)
    return count
