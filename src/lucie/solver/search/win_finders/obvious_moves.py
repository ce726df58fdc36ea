"""Only the moves that a player thinks of first. They win most deals of the games with cells.

A card or a run takes a cell or a space only if it has no host, neither under it nor in view, and a
single card takes a space only once the cells are full. Every card that can go home does.
Builds come first, and with the weight `good_enough` a move that gains as much spares the rest.
"""

from lucie.rules import Game
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import count_bits, inlined, inner, lowest_bit
from lucie.solver.search.core.bitboard import CELL, TABLE
from lucie.solver.search.core.movegen import add_move, room_on


def applies_to(game: Game) -> bool:
    """Whether the game has no other kind of move, and going home is a move."""
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "shuffles",
    )  # fmt: skip


@inner
def list_obvious_moves(rules: Struct, board: Struct, summary: Struct, moves: Buffer) -> int:
    """Write them into `moves`, and count them. Going home is left to HOME_ALL.

    A move is written in any case and counted if it is legal, since a branch would cost more.
    """
    free_cells, longest, longest_to_space, fillers = room_on(rules, board)
    movable, hosts = summary.top_runs | board.parked, board.tops & ~board.full
    heads, count = movable & summary.unbuilt, 0
    while hosts:
        host = lowest_bit(hosts)
        hosts &= hosts - 1
        guests = rules.guests[host] & movable & ~summary.piles[board.pile[host]]
        heads &= ~guests
        while guests:
            card = lowest_bit(guests)
            guests &= guests - 1
            add_move(moves, count, card, host)
            count += _is_within(board, summary, card, longest)
    to_cells = heads & board.tops if free_cells else 0
    to_spaces = heads & fillers & ~(board.tops | board.parked if free_cells else 0)
    while to_cells:
        count = add_move(moves, count, lowest_bit(to_cells), CELL)
        to_cells &= to_cells - 1
    while to_spaces:
        card = lowest_bit(to_spaces)
        to_spaces &= to_spaces - 1
        add_move(moves, count, card, TABLE)
        count += _is_within(board, summary, card, longest_to_space) & (board.under[card] < TABLE)
    return count


@inlined
def _is_within(board: Struct, summary: Struct, card: int, longest: int) -> int:
    """1 if the card and those on it are no more than this many, and else 0."""
    return int((count_bits(summary.runs[card]) <= longest) | board.parked >> card & 1)
