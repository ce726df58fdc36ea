"""A proof of loss for games with an ordered redeal: the first piles cannot be cleared.

The relaxed game plays only the first few piles. Every other card lies in a cell of its own, where
it can be a host, be built on those piles, or go home in its turn. Real play never puts such a card
before a card of the first piles except by such a build, so a redeal cuts the first piles alike in
both games, and a real win would clear them here too.
"""

from lucie.rules import Game
from lucie.solver.buffers import INT64, Buffer, Struct, over
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import CARDS, CELL, EARLIER, HOME, TABLE
from lucie.solver.search.core.movegen import GATHER, PLACES, add_move, is_cut_evenly, make_move


def applies_to(game: Game) -> bool:
    # A card put in a cell or a space would leave the first piles without a host.
    return bool(game.ordered_redeal) and game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "forced-home", "ordered-redeal",
        "top-first",
    )  # fmt: skip


def keep_first_piles(key: Buffer, piles: int) -> Buffer:
    """The relaxed game that keeps this many of the first piles in use."""
    under = bytearray(bytes(key))
    kept = sorted(place for place in under[:CARDS] if place >= TABLE)[:piles]
    places = []
    for place in under[:CARDS]:
        while place < CARDS:
            place = under[place]
        places.append(place)
    for card, place in enumerate(places):
        if place != HOME and place not in kept:
            under[card] = CELL
    return over(under, INT64, len(key))


@inner
def list_first_pile_moves(rules: Struct, board: Struct, moves: Buffer) -> int:
    count, tops = 0, board.tops
    while tops:
        top = lowest_bit(tops)
        tops &= tops - 1
        if not EARLIER[top] & board.out & ~board.parked:
            count = add_move(moves, count, top, HOME)
        if rules.hosts[top] & board.parked:
            count = add_move(moves, count, top, CELL)
        guests = rules.guests[top] & (board.tops | board.parked)
        while guests:
            count = add_move(moves, count, lowest_bit(guests), top)
            guests &= guests - 1
    if not is_cut_evenly(rules, board):
        moves[count] = GATHER
        count += 1
    return count


@inner
def make_first_pile_move(rules: Struct, board: Struct, move: int) -> None:
    # The cards in cells go home as late as possible, which keeps them as hosts and guests.
    earlier = EARLIER[move // PLACES] & board.parked if move % PLACES == HOME else 0
    while earlier:
        make_move(rules, board, lowest_bit(earlier) * PLACES + HOME)
        earlier &= earlier - 1
    make_move(rules, board, move)
