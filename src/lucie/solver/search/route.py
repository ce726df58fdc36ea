"""From a win of backward.py's game to a real one, in which cards leave in the same order.

The *route* is the states along that win. Between one and the next only loose cards are moved. It
can fail, since the easier game allows more than the real one, and that proves nothing.
"""

from lucie.rules import Game
from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import inner
from lucie.solver.search.board import CARDS, HOME, PLACES, list_moves
from lucie.solver.search.seen import NO_NODE
from lucie.solver.search.states import FIXED, OUT

ROUTE = record(("fixed", INT64, 2 * CARDS + 1), ("out", INT64, 2 * CARDS + 1))


def applies_to(game: Game) -> bool:
    """Whether cards go home only when they are moved there."""
    return not game.forced_home


@inner
def note_route(route: Struct, nodes: Buffer, node: int) -> None:
    """Keep the states from this node back to the first, which is the cleared table."""
    stage = 0
    while node != NO_NODE:
        route.fixed[stage], route.out[stage] = nodes[node].key[FIXED], nodes[node].key[OUT]
        stage, node = stage + 1, nodes[node].parent + 0


@inner
def list_route_moves(rules: Struct, route: Struct, stage: int, board: Struct, moves: Buffer) -> int:
    """Write the moves that keep to the route into `moves`, and count them."""
    count = 0
    for move in moves[: list_moves(rules, board, moves)]:
        shuttles = move % PLACES != HOME and not route.fixed[stage] >> move // PLACES & 1
        if shuttles or reaches_next(route, stage, move):
            moves[count] = move
            count += 1
    return count


@inner
def reaches_next(route: Struct, stage: int, move: int) -> bool:
    homing = route.out[stage] ^ route.out[stage + 1]
    lifting = (route.fixed[stage] ^ route.fixed[stage + 1]) & ~homing
    return bool((homing if move % PLACES == HOME else lifting) >> move // PLACES & 1)
