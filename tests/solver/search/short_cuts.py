"""Running one search with one short cut, and boards on which to compare it with none."""

import random
from collections import Counter

from lucie.solver.search.core.bitboard import key_of, rules_of
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.core.outcomes import EXHAUSTED, PAUSED, WON
from lucie.solver.search.engine.best_first import BestFirst
from lucie.solver.search.engine.config import SearchConfig
from tests.solver.search.variants import SEARCHED, VARIANTS, endgame

UNPRUNED = SearchConfig(Weights(out=40, over_lower=20), 4000)


def searched(position, work=10**6, stuck=0, **short_cut):
    search = BestFirst(rules_of(position.game))
    search.start(key_of(position), UNPRUNED._replace(**short_cut), stuck)
    while (outcome := search.advance(work)) == PAUSED:
        pass
    return outcome, search.work


def decided_boards(games, count, sizes, pile=None):
    """Boards that unpruned search decides, with its outcome and its work."""
    rng = random.Random(3)
    for index in range(count):
        game = games[index % len(games)]
        cards = min(rng.choice(sizes), game.piles * (game.pile_limit or 9))
        position = endgame(game, rng, cards, pile)
        outcome, work = searched(position)
        if outcome in (WON, EXHAUSTED):
            yield position, outcome, work


def games_for(rule):
    """Those of the catalog, and then the mixtures."""
    groups = [list(filter(rule.applies_to, games)) for games in (SEARCHED, VARIANTS)]
    return list(filter(None, groups))


def savings_of(rule):
    """Checks that the rule changes no verdict, and counts the boards on which it saves work."""
    saved, option = Counter(), {rule.__name__.rpartition(".")[2]: True}
    for games in games_for(rule):
        for position, outcome, work in decided_boards(games, 900, range(8, 32)):
            pruned, pruned_work = searched(position, **option)
            assert {pruned, outcome} != {WON, EXHAUSTED}, position
            saved[outcome, position.merci] += pruned_work < work
    return saved[WON, False], saved[EXHAUSTED, False], saved[EXHAUSTED, True]
