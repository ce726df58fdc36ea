"""Each pruning rule alone, against the same search without it."""

from collections import Counter

import pytest

from lucie.solver.search.core.outcomes import EXHAUSTED, WON
from lucie.solver.search.engine.home_moves import HOME_SAFE
from lucie.solver.search.pruning import free_builds, safe_home
from tests.solver.search.short_cuts import decided_boards, games_for, savings_of, searched


@pytest.mark.parametrize("games", games_for(safe_home), ids=lambda games: games[0].id)
def test_safe_moves_home_change_no_verdict(games):
    saved = Counter()
    for position, outcome, work in decided_boards(games, 500, range(6, 22)):
        pruned, pruned_work = searched(position, auto_home=HOME_SAFE)
        assert pruned == outcome or (outcome == WON and pruned != EXHAUSTED), position
        saved[outcome] += pruned_work < work
    assert saved[WON] > 20


def test_free_builds_change_no_verdict():
    assert min(savings_of(free_builds)) > 5
