"""Builds that cannot lose, in games where a card has one host: once one is open, it alone is tried.

A host is *settled* if it can leave only for home: it lies on its own host, or is a King with no
space to go to. Its guest goes home before it in any case, and is as free on it as where it lay. So
any line stays legal, and brings as many cards home, if that build is made first.
"""

from lucie.rules import Game
from lucie.solver.buffers import Buffer, Struct
from lucie.solver.jit import inner, lowest_bit
from lucie.solver.search.core.bitboard import ACES, KINGS, MERCI, TABLE
from lucie.solver.search.core.movegen import add_move


def applies_to(game: Game) -> bool:
    return game.pins_hosts


@inner
def list_free_build(rules: Struct, board: Struct, moves: Buffer) -> int:
    """Write one such build into `moves`, if there is one, and count it."""
    # The Merci can bring any card up again, so no card is settled while it is in hand.
    hosts = 0 if board.under[MERCI] else board.tops & board.tops << 1 & ~ACES
    while hosts:
        host = lowest_bit(hosts)
        hosts &= hosts - 1
        if KINGS >> host & 1:
            is_settled = board.under[host] == TABLE or not rules.space_fillers
        else:
            is_settled = board.under[host] == host + 1
        if is_settled:
            return add_move(moves, 0, host - 1, host)
    return 0
