"""Listing and making moves on a bitboard: the rules again, in the form that compiled code plays.

Tests hold the two together along random games.
"""

from functools import cache

from lucie.rules import DECK, REDEAL, Game, Kind, Move
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import count_bits, inlined, inner, lowest_bit
from lucie.solver.search.core.bitboard import (
    CARDS,
    CELL,
    HOME,
    MERCI,
    TABLE,
    count_spaces,
    set_top,
    wanted_cards,
)

# A move is card * PLACES + place; the place is a card, HOME, CELL, TABLE or PULL, the Merci.
PLACES, PULL = 64, 55
GATHER = CARDS * PLACES  # the ordered redeal
MOST_MOVES = CARDS * 12 + 1  # each card onto eight hosts, home, a cell, a space and the top


def applies_to(game: Game) -> bool:
    """Whether these are all of the game's moves, and equal keys mean equal positions.

    No search runs without that. Shuffles only end the deal that is searched.
    """
    return game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "king-spaces", "open-spaces",
        "cells", "forced-home", "shuffles", "merci", "ordered-redeal", "top-first",
    )  # fmt: skip


@cache
def move_of(code: int) -> Move:
    if code == GATHER:
        return REDEAL
    card, place = divmod(code, PLACES)
    if place < CARDS:
        return Move(Kind.BUILD, DECK[card], DECK[place])
    kinds = {HOME: Kind.HOME, CELL: Kind.CELL, TABLE: Kind.SPACE, PULL: Kind.MERCI}
    return Move(kinds[place], DECK[card])


@inlined
def room_on(rules: Struct, board: Struct) -> tuple[int, int, int, int]:
    """The free cells, the longest run to a host and to a space, and the cards that have a space."""
    spaces, free_cells = count_spaces(rules, board), rules.cells - count_bits(board.parked)
    longest = (1 + free_cells) << spaces
    fillers = rules.space_fillers if count_bits(board.tops) < rules.piles else 0
    return free_cells, longest, longest >> 1 if spaces else longest, fillers


@inner
def list_moves(rules: Struct, board: Struct, moves: Buffer) -> int:
    """Write every legal move into `moves`, and count them."""
    open_tops = board.tops & ~board.full
    free_cells, longest, longest_to_space, fillers = room_on(rules, board)
    wanted, count = wanted_cards(board.out), 0
    free = board.tops | board.parked
    while free:
        top = lowest_bit(free)
        free &= free - 1
        if wanted >> top & 1:
            count = add_move(moves, count, top, HOME)
        if free_cells and board.under[top] != CELL:
            count = add_move(moves, count, top, CELL)
        card = top
        for length in range(1, longest + 1):
            below = board.under[card]
            places = rules.hosts[card] & open_tops & ~(1 << top)
            while places:
                count = add_move(moves, count, card, lowest_bit(places))
                places &= places - 1
            if fillers >> card & 1 and length <= longest_to_space and below < TABLE:
                count = add_move(moves, count, card, TABLE)
            if below >= CARDS or not rules.hosts[card] >> below & 1:
                break
            card = below
    if rules.ordered_redeal and not is_cut_evenly(rules, board):
        moves[count] = GATHER
        count += 1
    buried = board.out & ~board.tops & ~board.parked if board.under[MERCI] else 0
    while buried:
        count = add_move(moves, count, lowest_bit(buried), PULL)
        buried &= buried - 1
    return count


@inlined
def add_move(moves: Buffer, count: int, card: int, place: int) -> int:
    """Add a move to a list of `count`, and give the new count."""
    moves[count] = card * PLACES + place
    return count + 1


@inner
def is_cut_evenly(rules: Struct, board: Struct) -> bool:
    previous = rules.ordered_redeal
    for pile in range(rules.piles):
        if board.size[pile]:
            if previous != rules.ordered_redeal or board.size[pile] > rules.ordered_redeal:
                return False
            previous = board.size[pile]
    return True


@inlined
def make_move(rules: Struct, board: Struct, move: int) -> None:
    """Apply a legal move, and nothing after it."""
    if move == GATHER:
        _gather(rules, board)
        return
    card, place = move // PLACES, move % PLACES
    if place == PULL:
        _pull(rules, board, card)
        return
    top, length = card, 1
    if board.under[card] == CELL:
        board.parked ^= 1 << card
        source = -1
    else:
        source = board.pile[card]
        top = above = board.top[source]
        while above != card:
            above, length = board.under[above], length + 1
    below, board.under[card] = board.under[card], place
    board.tops &= ~(1 << top | 1 << place)
    board.full &= board.tops
    if place == HOME:
        board.out ^= 1 << card
    elif place == CELL:
        board.parked |= 1 << card
    else:
        target = 0
        if place == TABLE:
            while board.size[target]:
                target += 1
        else:
            target = board.pile[place]
        set_top(rules, board, target, top, board.size[target] + length)
        for _ in range(length):
            board.pile[top] = target
            top = board.under[top]
    if source >= 0:
        set_top(rules, board, source, below + 0, board.size[source] - length)


@inner
def _pull(rules: Struct, board: Struct, card: int) -> None:
    pile = board.pile[card]
    top = above = board.top[pile]
    while board.under[above] != card:
        above = board.under[above]
    board.under[above], board.under[card], board.under[MERCI] = board.under[card], top, 0
    board.tops &= ~(1 << top)
    board.full &= board.tops
    set_top(rules, board, pile, card, board.size[pile] + 0)


@inner
def _gather(rules: Struct, board: Struct) -> None:
    if rules.gathers_from_top:
        _turn_over(rules, board)
    _recut(rules, board)
    if rules.gathers_from_top:
        _turn_over(rules, board)


@inner
def _turn_over(rules: Struct, board: Struct) -> None:
    """Reverse each pile."""
    board.tops = board.full = 0
    for pile in range(rules.piles):
        card, below = board.top[pile] + 0, TABLE + pile
        for _ in range(board.size[pile]):
            following = board.under[card] + 0
            board.under[card] = below
            card, below = following, card
        set_top(rules, board, pile, below, board.size[pile] + 0)


@inner
def _recut(rules: Struct, board: Struct) -> None:
    # Join the piles into one chain, then cut it from its top down.
    card, left = CARDS, 0
    for pile in range(rules.piles):
        if board.size[pile]:
            bottom = board.top[pile]
            for _ in range(board.size[pile] - 1):
                bottom = board.under[bottom]
            board.under[bottom], card = card, board.top[pile]
            left += board.size[pile]
            board.size[pile] = 0
    board.tops = board.full = 0
    pile = (left - 1) // rules.ordered_redeal
    while left:
        size = left - pile * rules.ordered_redeal
        set_top(rules, board, pile, card, size)
        bottom = card
        for _ in range(size):
            board.pile[card] = pile
            bottom, card = card, board.under[card]
        board.under[bottom] = TABLE + pile
        left, pile = left - size, pile - 1
