"""An aid speaks only in the games for whose mechanics it is proved."""

import pkgutil
from importlib import import_module

import pytest

from lucie.coach import aids
from lucie.coach.aids.dead_ends import dead_end
from lucie.coach.aids.free_builds import free_builds
from lucie.coach.aids.knots import knots
from tests.rules.unmet import with_a_new_field, with_a_new_value
from tests.support import board, every_set_of_rules

# Found by their folder, so that a new one is held to these tests too.
APPLIES_TO = {
    found.name: import_module(f"{aids.__name__}.{found.name}").applies_to
    for found in pkgutil.iter_modules(aids.__path__)
    if found.name != "chains"  # it only spells out what `knots` finds
}
unmet = pytest.mark.parametrize("changed", [with_a_new_field, with_a_new_value])


def test_each_aid_serves_the_games_that_the_manual_says():
    for game in every_set_of_rules():
        assert APPLIES_TO["knots"](game) != game.has_runs
        assert APPLIES_TO["dead_ends"](game) != game.is_played_in_deals
        assert APPLIES_TO["free_builds"](game)


@unmet
@pytest.mark.parametrize("name", APPLIES_TO)
def test_no_aid_applies_to_a_game_with_anything_unmet(name, changed):
    assert not any(APPLIES_TO[name](changed(game)) for game in every_set_of_rules())


@unmet
@pytest.mark.parametrize(
    ("aid", "text"),
    [(knots, "QS KS"), (free_builds, "JS KH QS / KS / JH QH"), (dead_end, "TS KS QS / JS")],
)
def test_in_such_a_game_an_aid_says_nothing(aid, text, changed):
    position = board("good-measure", text)
    assert aid(position)
    assert not aid(position._replace(game=changed(position.game)))
