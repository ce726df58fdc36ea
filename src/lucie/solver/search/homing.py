"""Cards that go home without a choice being made: by rule, because it cannot lose, or in haste."""

from lucie.rules import Game
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import inlined, inner, lowest_bit
from lucie.solver.search.board import (
    HOME,
    PLACES,
    make_move,
    wanted_cards,
)

# Which cards go home at once: none, those that cannot be missed, or all. The last may lose a win.
BY_CHOICE, SAFELY, EAGERLY = range(3)


def applies_to(game: Game) -> bool:
    """Whether a card that no guest needs can go home at no cost."""
    # Any card that leaves shifts the cut of the next ordered redeal.
    return not (game.ordered_redeal or game.forced_home)


def sound_homing(game: Game) -> int:
    """The most that loses no win."""
    return SAFELY if applies_to(game) else BY_CHOICE


@inlined
def send_home(rules: Struct, board: Struct, homing: int, line: Buffer, length: int) -> int:
    """Play the moves home that `homing` asks for, or else any forced ones.

    The first kind are added to the line, whose new length is returned; forced ones are not moves.
    """
    while homing or rules.forced_home:
        ready = wanted_cards(board.out) & (board.tops | board.parked)
        if ready and homing == SAFELY:
            ready &= _safe_cards(rules, board.out)
        if not ready:
            break
        line[length] = lowest_bit(ready) * PLACES + HOME
        make_move(rules, board, line[length])
        length += homing != BY_CHOICE
    return length


@inner
def _safe_cards(rules: Struct, out: int) -> int:
    """The wanted cards that no guest needs: each guest is home, or can go safely home instead."""
    safe, before = 0, -1
    while safe != before:
        before, wanted = safe, wanted_cards(out)
        while wanted:
            card = lowest_bit(wanted)
            wanted &= wanted - 1
            safe |= (rules.guests[card] & out & ~before == 0) << card
    return safe
