"""Verdicts on many deals, for surveys: no lines are kept, and a sample of them is replayed."""

from collections.abc import Callable
from zlib import crc32

import numpy as np

from lucie.rules import DECK, Game, Position, deal_out, settle
from lucie.solver.buffers import Buffer
from lucie.solver.search.core.bitboard import CARDS, key_of
from lucie.solver.search.core.outcomes import EXHAUSTED, WON
from lucie.solver.search.engine.budget import Budget
from lucie.solver.search.shortening.trimming import replayed
from lucie.solver.search.solving import Solver

WINNABLE, BLOCKED, UNKNOWN = 1, 0, -1
NODES_A_DEAL = 8_000_000  # when there is no time limit; about two seconds
_ONE_REPLAY_IN = 512
_HARD_WIN = 200_000  # nodes; beside them a replay costs nothing


def decide_deals(
    game: Game,
    orders: Buffer,
    *,
    seconds: float | None,
    stop: Callable[[], bool] | None = None,
    nodes: list[int] | None = None,
) -> Buffer:
    """WINNABLE, BLOCKED or UNKNOWN for each row of `orders`, a deck's ids in dealing order.

    Once `stop` says so, the answer ends with the last deal that was finished.
    The nodes of each answered deal are appended to `nodes`.
    """
    solver, verdicts = Solver(game), []
    for order, key in zip(orders, first_keys(game, orders), strict=True):
        if stop and stop():
            break
        budget = Budget(seconds, NODES_A_DEAL if seconds is None else None, stop)
        outcome = solver.decide(key, budget)
        if outcome == WON:
            verdicts.append(WINNABLE)
            if budget.spent > _HARD_WIN or crc32(key.tobytes()) % _ONE_REPLAY_IN == 0:
                start = settle(_dealt(game, order))
                replayed(start, solver.line(start))
        elif outcome == EXHAUSTED:
            verdicts.append(BLOCKED)
        elif not (stop and stop()):
            verdicts.append(UNKNOWN)
        else:
            break
        if nodes is not None:
            nodes.append(budget.spent)
    return np.array(verdicts, np.int8)


def first_keys(game: Game, orders: Buffer) -> list[Buffer]:
    """The first layout of each order."""
    if game.forced_home or not game.deals_with_only("dealt-cells", "lone-last"):
        return [key_of(settle(_dealt(game, order))) for order in orders]
    # No card is treated apart, so dealing the sorted deck shows what the nth card dealt lies on.
    pattern = key_of(deal_out(game, DECK)).view(np.uint8)
    places = pattern[:CARDS]
    under = np.where(places < CARDS, orders[:, places % CARDS], places)
    keys = np.tile(pattern, (len(orders), 1))
    np.put_along_axis(keys, orders, under, axis=1)
    return list(keys.view(np.int64))


def _dealt(game: Game, order: Buffer) -> Position:
    return deal_out(game, [DECK[card] for card in order.tolist()])
