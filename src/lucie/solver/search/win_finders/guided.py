"""From a win of backward.py's game to a real one, in which cards leave in the same order.

The *guide* is the states along that win. Between one and the next, only cards that have moved
before are moved. It can fail, since the relaxed game allows more than the real one.
"""

from lucie.rules import Game
from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import inner
from lucie.solver.search.core.bitboard import CARDS, HOME
from lucie.solver.search.core.movegen import PLACES, list_moves
from lucie.solver.search.core.states import FIXED, OUT
from lucie.solver.search.core.transpositions import NO_NODE
from lucie.solver.search.proofs import backward

GUIDE = record(("fixed", INT64, 2 * CARDS + 1), ("out", INT64, 2 * CARDS + 1))


def applies_to(game: Game) -> bool:
    """Whether backward.py applies, and cards go home only when they are moved there."""
    return backward.applies_to(game) and game.plays_with_only(
        "any-suit", "other-colour", "either-way", "pile-limit", "shuffles"
    )


@inner
def set_guide(guide: Struct, nodes: Buffer, node: int) -> None:
    """Keep the states from this node back to the first, which is the cleared table."""
    stage = 0
    while node != NO_NODE:
        guide.fixed[stage], guide.out[stage] = nodes[node].key[FIXED], nodes[node].key[OUT]
        stage, node = stage + 1, nodes[node].parent + 0


@inner
def list_guided_moves(
    rules: Struct, guide: Struct, stage: int, board: Struct, moves: Buffer
) -> int:
    """Write the moves that keep to the guide into `moves`, and count them."""
    count = 0
    for move in moves[: list_moves(rules, board, moves)]:
        shuttles = move % PLACES != HOME and not guide.fixed[stage] >> move // PLACES & 1
        if shuttles or reaches_next(guide, stage, move):
            moves[count] = move
            count += 1
    return count


@inner
def reaches_next(guide: Struct, stage: int, move: int) -> bool:
    auto_home = guide.out[stage] ^ guide.out[stage + 1]
    lifting = (guide.fixed[stage] ^ guide.fixed[stage + 1]) & ~auto_home
    return bool((auto_home if move % PLACES == HOME else lifting) >> move // PLACES & 1)
