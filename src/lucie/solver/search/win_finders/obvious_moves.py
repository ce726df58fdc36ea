"""Only the moves that a player thinks of first. They win most deals of the games with cells.

A card or a run takes a cell or a space only if it has no host, neither under it nor in view, and a
lone card takes a space only once the cells are full. Every card that can go home does so at once.
"""

from lucie.rules import Game
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import CARDS, CELL, TABLE
from lucie.solver.search.core.movegen import add_move, room_on


def applies_to(game: Game) -> bool:
    """Whether the game has no other kind of move, and going home is a move."""
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "shuffles",
    )  # fmt: skip


@inner
def list_obvious_moves(rules: Struct, board: Struct, moves: Buffer) -> int:
    """Write them into `moves`, and count them. Going home is left to HOME_ALL."""
    open_tops = board.tops & ~board.full
    free_cells, longest, longest_to_space, fillers = room_on(rules, board)
    free, count = board.tops | board.parked, 0
    while free:
        card = top = lowest_bit(free)
        free &= free - 1
        for length in range(1, longest + 1):
            below = board.under[card]
            hosts = places = rules.hosts[card] & open_tops & ~(1 << top)
            while places:
                count = add_move(moves, count, card, lowest_bit(places))
                places &= places - 1
            if rules.hosts[card] >> min(below, CARDS) & 1:
                card = below + 0
                continue
            if not hosts and length == 1 and free_cells and below != CELL:
                count = add_move(moves, count, card, CELL)
            elif not hosts and fillers >> card & 1 and length <= longest_to_space and below < TABLE:
                count = add_move(moves, count, card, TABLE)
            break
    return count
