"""Games played with no look-ahead. The share that they win says how easy a deal is."""

from lucie.rules import Position
from lucie.solver.buffers import INT64, Buffer, Struct, zeros
from lucie.solver.jit import inner, njit
from lucie.solver.search.core import movegen
from lucie.solver.search.core.bitboard import (
    BOARD,
    CARDS,
    CELL,
    HOME,
    TABLE,
    key_of,
    rules_of,
    set_up,
)
from lucie.solver.search.core.movegen import GATHER, MOST_MOVES, PLACES, list_moves, make_move
from lucie.solver.search.engine.home_moves import HOME_NONE, send_home
from lucie.solver.shuffling import branch, stream_of

MOVE_CAP = 400
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's, for MMIX


def playouts(position: Position, count: int, seed: int) -> int:
    """How many of `count` games from here are won by a player who goes by habit and chance."""
    if not movegen.applies_to(position.game):
        raise ValueError(f"the search does not know the moves of {position.game.id}")
    room = zeros(BOARD, 1), zeros(INT64, MOST_MOVES)
    return play_out(rules_of(position.game), key_of(position), stream_of(seed), count, *room)


@njit
def play_out(
    rules: Buffer, key: Buffer, stream: int, count: int, boards: Buffer, moves: Buffer
) -> int:
    wins = 0
    for index in range(count):
        set_up(rules[0], boards[0], key)
        wins += _wins(rules[0], boards[0], moves, branch(stream, index))
    return wins


@inner
def _wins(rules: Struct, board: Struct, moves: Buffer, chance: int) -> bool:
    for _ in range(MOVE_CAP):
        count = list_moves(rules, board, moves)
        if not count:
            break
        # Each move draws a random number below its preference, and the highest is played.
        choice, highest = 0, -1
        for move in moves[:count]:
            chance = chance * _MULTIPLIER + _INCREMENT
            drawn = (chance >> 44 & 0xFFFFF) * _preference(rules, board, move)
            if drawn > highest:
                choice, highest = move, drawn
        make_move(rules, board, choice)
        send_home(rules, board, HOME_NONE, moves, 0)
    return not board.out


@inner
def _preference(rules: Struct, board: Struct, move: int) -> int:
    """Home first, then a build that uncovers something new, then the rest."""
    if move == GATHER:
        return 4
    card, place = move // PLACES, move % PLACES
    if place == HOME:
        return 256
    below = board.under[card]
    if below < CARDS and rules.hosts[card] >> below & 1:
        return 2
    return 3 if place in (CELL, TABLE) else 32
