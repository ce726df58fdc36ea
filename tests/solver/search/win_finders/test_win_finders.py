"""The wins of a win finder are real, and its failure is never taken for a proof."""

import pkgutil
import random

import pytest

from lucie.rules import GAMES, first_layout
from lucie.solver.search import proofs, pruning, solve, win_finders
from lucie.solver.search.core.bitboard import key_of, rules_of
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.core.movegen import move_of
from lucie.solver.search.core.outcomes import EXHAUSTED, WON
from lucie.solver.search.engine.best_first import BestFirst
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.engine.home_moves import HOME_ALL, HOME_SAFE
from lucie.solver.search.portfolio.schedules import (
    ASSIGNED_HOSTS_1,
    FREECELL_OBVIOUS,
    SHAMROCKS_BACKWARD,
)
from lucie.solver.search.proofs import backward, pins
from lucie.solver.search.shortening.trimming import replayed
from lucie.solver.search.win_finders import assigned_hosts, guided
from tests.solver.search.short_cuts import UNPRUNED, searched
from tests.solver.search.variants import VARIANTS, endgame
from tests.support import board

SHAMROCKS, GOOD_MEASURE = GAMES["shamrocks"], GAMES["good-measure"]


def is_won_by(position, *configs):
    """Whether these searches all win. The line of the last must then pass the rules."""
    search = BestFirst(rules_of(position.game))
    for config in configs:
        search.start(key_of(position), config)
        if search.advance(10**6) != WON:
            return False
    return replayed(position, (move_of(int(move)) for move in search.choices()))[1].won


@pytest.mark.parametrize(
    ("game", "rules", "configs"),
    [
        (
            GOOD_MEASURE,
            (pins, assigned_hosts),
            [SearchConfig(ASSIGNED_HOSTS_1, 10_000, assigned_hosts=True)],
        ),
        (
            SHAMROCKS,
            (backward, guided),
            [
                SearchConfig(SHAMROCKS_BACKWARD, 10_000, backward=True),
                SearchConfig(Weights(), 1000, guided=True),
            ],
        ),
    ],
    ids=["assigned_hosts", "guided"],
)
def test_wins_made_from_states_are_real(game, rules, configs):
    assert sum(is_won_by(first_layout(game, number), *configs) for number in range(1, 101)) > 30
    rng = random.Random(8)
    games = [each for each in VARIANTS if all(rule.applies_to(each) for rule in rules)]
    boards = [endgame(rng.choice(games), rng, rng.randint(6, 30), 3) for _ in range(200)]
    assert sum(is_won_by(position, *configs) for position in boards) > 30


def test_only_the_settings_named_after_a_proof_or_a_pruning_rule_can_prove_a_loss():
    def modules_in(*packages):
        return {found.name for each in packages for found in pkgutil.iter_modules(each.__path__)}

    unpruned = SearchConfig(Weights(), 1)
    settings = set(SearchConfig._field_defaults) - {"auto_home"}
    proving = {name for name in settings if unpruned._replace(**{name: 1}).can_prove_loss}
    sound = modules_in(proofs, pruning) - {"safe_home"}
    assert {name.removesuffix("_from") for name in proving} == sound
    assert settings - proving - {"beam_width"} == modules_in(win_finders) - {"shuttling"}
    assert unpruned._replace(auto_home=HOME_SAFE).can_prove_loss
    assert not unpruned._replace(auto_home=HOME_ALL).can_prove_loss


def test_a_win_finder_that_runs_out_of_positions_gives_no_verdict(monkeypatch):
    position = board("good-measure", "KH / KS JS QS")  # won only by holding the KH back
    assert searched(position, auto_home=HOME_ALL, obvious_moves=True)[0] == EXHAUSTED
    alone = UNPRUNED._replace(auto_home=HOME_ALL, obvious_moves=True)
    monkeypatch.setattr("lucie.solver.search.solving.configs_for", lambda *_: (alone,))
    assert solve(position, seconds=None).verdict == "unknown"


def test_a_good_move_spares_the_others_only_in_a_search_that_proves_nothing():
    def works(**settings):
        deals = [first_layout(GAMES["freecell"], number) for number in range(1, 41)]
        return [
            sum(searched(deal, weights=weights, **settings)[1] for deal in deals)
            for weights in (FREECELL_OBVIOUS, FREECELL_OBVIOUS._replace(good_enough=0))
        ]

    hasty, thorough = works(auto_home=HOME_ALL, obvious_moves=True)
    assert hasty < thorough
    hasty, thorough = works(auto_home=HOME_SAFE)
    assert hasty == thorough
