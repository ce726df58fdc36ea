"""A short cut is used only in the games for whose mechanics it is proved."""

import pkgutil
from importlib import import_module

import numpy as np
import pytest

from lucie import solver
from lucie.rules import GAMES, first_layout
from lucie.rules.auto_home import has_safe_cards
from lucie.solver import fans
from lucie.solver.search import bulk, proofs, pruning, win_finders
from lucie.solver.search.core import movegen
from tests.rules.unmet import with_a_new_field, with_a_new_value
from tests.solver.search.variants import VARIANTS
from tests.support import board, every_set_of_rules

# Found by their folders, so that a new one is held to these tests too.
SHORT_CUTS = {
    found.name: import_module(f"{package.__name__}.{found.name}").applies_to
    for package in (proofs, pruning, win_finders)
    for found in pkgutil.iter_modules(package.__path__)
    if found.name != "shuttling"  # a part of assigned_hosts
} | {"movegen": movegen.applies_to, "fans": fans.applies_to, "auto_home": has_safe_cards}

unmet = pytest.mark.parametrize("changed", [with_a_new_field, with_a_new_value])


def test_each_short_cut_serves_as_many_games_as_it_is_proved_for():
    """Of the sets of house rules, and of the mixtures of mechanics."""
    served = {
        name: tuple(sum(map(applies_to, games)) for games in (every_set_of_rules(), VARIANTS))
        for name, applies_to in SHORT_CUTS.items()
    }
    assert served == {
        "assigned_hosts": (11, 1),
        "auto_home": (822, 240),
        "backward": (60, 36),
        "deadlock": (189, 192),
        "fans": (24, 0),
        "first_piles": (6, 168),
        "free_builds": (62, 8),
        "guided": (36, 18),
        "host_count": (750, 72),
        "movegen": (828, 408),
        "obvious_moves": (702, 72),
        "pins": (57, 24),
        "safe_home": (726, 144),
        "suitless": (548, 160),
    }


@unmet
@pytest.mark.parametrize("name", SHORT_CUTS)
def test_no_short_cut_applies_to_a_game_with_anything_unmet(name, changed):
    games = list(filter(SHORT_CUTS[name], every_set_of_rules()))
    assert games
    assert not any(SHORT_CUTS[name](changed(game)) for game in games)


@unmet
@pytest.mark.parametrize("game", ["lucie-classic", "trefoil", "good-measure", "shamrocks"])
def test_such_a_game_is_never_called_blocked(game, changed):
    lost = board(game, "QS KS", redeals=0)
    assert solver.solve(lost).verdict == "blocked"
    found = solver.solve(lost._replace(game=changed(lost.game)))
    assert (found.verdict, found.line, found.most_home, found.odds) == ("unknown", (), None, None)


@unmet
def test_nor_in_a_survey_and_it_has_no_playouts(changed):
    game, orders = GAMES["fan"], np.array([np.random.default_rng(1).permutation(52)], np.uint8)
    assert bulk.decide_deals(game, orders, seconds=None).tolist() != [bulk.UNKNOWN]
    assert bulk.decide_deals(changed(game), orders, seconds=None).tolist() == [bulk.UNKNOWN]
    with pytest.raises(ValueError, match="does not know the moves"):
        solver.playouts(first_layout(changed(game), 1), 1, 1)
