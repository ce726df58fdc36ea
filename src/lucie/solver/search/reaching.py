"""How far a lost deal can still be played: a search of every line, which drops none for losing."""

from collections.abc import Callable

from lucie.rules import DECK, Position, settle
from lucie.solver.search.core import movegen
from lucie.solver.search.core.bitboard import key_of, rules_of
from lucie.solver.search.core.movegen import move_of
from lucie.solver.search.core.outcomes import EXHAUSTED, FULL, PAUSED
from lucie.solver.search.engine.best_first import BestFirst
from lucie.solver.search.engine.budget import Budget
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.engine.home_moves import lossless_auto_home
from lucie.solver.search.portfolio.schedules import schedule_for
from lucie.solver.search.pruning import free_builds
from lucie.solver.search.shortening.trimming import replayed, trimmed, written_out
from lucie.solver.solution import Reach

_TABLES = (12_000, 400_000)  # positions. Most lost deals fit the first


def reach(position: Position, stop: Callable[[], bool] | None = None) -> Reach:
    position, game, budget = settle(position), position.game, Budget(None, None, stop)
    if position.won or not movegen.applies_to(game):
        return Reach((), position.home, None)
    search, auto_home = BestFirst(rules_of(game)), lossless_auto_home(game)
    weights, outcome = schedule_for(game).cycle[0][0], FULL
    home, line = position.home, list[int]()
    for capacity in _TABLES:
        config = SearchConfig(weights, capacity, auto_home, free_builds.applies_to(game))
        try:
            search.start(key_of(position), config)
        except MemoryError:
            break
        outcome = PAUSED
        while outcome == PAUSED and (work := budget.next_slice()):
            outcome = search.advance(work)
            budget.spent += work
        if search.most_home > home:
            home, line = search.most_home, written_out(position, search.choices(), auto_home)
        if outcome != FULL:
            break
    moves, _ = replayed(
        position, map(move_of, line and trimmed(position, line, home, budget)), home
    )
    never = frozenset(card for card in DECK if search.never_home >> card.id & 1)
    return Reach(moves, home, never if outcome == EXHAUSTED else None)
