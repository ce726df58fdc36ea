"""Cards that cannot be missed go home at once, and no other move is tried before.

On the table a card is of use only as a host. If each of its guests is home, or can itself go safely
home, no line needs it there.
"""

from lucie.rules import Game
from lucie.solver.buffers import Struct
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import wanted_cards


def applies_to(game: Game) -> bool:
    # With an ordered redeal, any card that leaves shifts the next cut.
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "shuffles", "merci",
    )  # fmt: skip


@inner
def safe_cards(rules: Struct, out: int) -> int:
    """The wanted cards that no guest needs: each guest is home, or can go safely home instead."""
    safe, before = 0, -1
    while safe != before:
        before, wanted = safe, wanted_cards(out)
        while wanted:
            card = lowest_bit(wanted)
            wanted &= wanted - 1
            safe |= (rules.guests[card] & out & ~before == 0) << card
    return safe
