"""Short cuts that lose no win, each with the games in which that is true."""

from enum import IntFlag

from lucie.rules import Game
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.board import (
    HOME,
    PLACES,
    Array,
    Struct,
    free_cards,
    make_move,
    wanted_cards,
)


class Pruning(IntFlag):
    NONE = 0
    FORCED_HOME = 1  # not a short cut but a rule of the game
    SAFE_HOME = 2


FORCED_HOME, SAFE_HOME = int(Pruning.FORCED_HOME), int(Pruning.SAFE_HOME)


def sound_pruning(game: Game) -> Pruning:
    """The short cuts whose preconditions this game meets."""
    if game.forced_home:
        return Pruning.FORCED_HOME
    # Any card that leaves shifts the cut of the next ordered redeal.
    return Pruning.NONE if game.ordered_redeal else Pruning.SAFE_HOME


@inner
def send_home(rules: Struct, board: Struct, pruning: int, line: Array, length: int) -> int:
    """Play the moves home that are no choice, add them to the line and give its new length."""
    while pruning & (FORCED_HOME | SAFE_HOME):
        ready = wanted_cards(board.out)
        if not pruning & FORCED_HOME:
            ready = _safe_cards(rules, board.out)
        if ready:
            ready &= free_cards(rules, board)
        if not ready:
            break
        line[length] = lowest_bit(ready) * PLACES + HOME
        make_move(rules, board, line[length] + 0)
        length += 1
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
