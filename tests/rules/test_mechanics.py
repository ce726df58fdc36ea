from typing import get_args

import pytest

from lucie.rules import GAMES, Game, Spaces, Suits, safe_sweep, straight_run
from lucie.rules.mechanics import DealMechanic, PlayMechanic, mechanics_of
from tests.rules.unmet import with_a_new_field, with_a_new_value
from tests.support import board, every_set_of_rules

PLAY, DEAL = get_args(PlayMechanic), get_args(DealMechanic)


def test_every_field_and_value_of_a_game_has_been_met():
    """If this fails, name the new mechanic in rules/mechanics.py."""
    games = [
        *every_set_of_rules(),
        *(Game("declared", 8, builds_on=suits) for suits in Suits),
        *(Game("declared", 8, spaces=spaces) for spaces in Spaces),
    ]
    found = list(map(mechanics_of, games))
    assert None not in found
    assert set().union(*(play for play, _ in found)) == set(PLAY)
    assert set().union(*(deal for _, deal in found)) == set(DEAL)


def test_a_game_has_just_the_mechanics_that_it_declares():
    lucie = GAMES["lucie"]
    assert mechanics_of(lucie) == ({"forced-home", "shuffles", "merci"}, {"lone-last"})
    assert lucie.plays_with_only("forced-home", "shuffles", "merci", "cells")
    assert not lucie.plays_with_only("forced-home", "shuffles")
    assert lucie.deals_with_only("lone-last") and not lucie.deals_with_only("aces-home")


@pytest.mark.parametrize("changed", [with_a_new_field, with_a_new_value])
def test_a_game_with_anything_unmet_has_no_short_cut(changed):
    for game in map(changed, GAMES.values()):
        assert not game.plays_with_only(*PLAY)
        assert not game.deals_with_only(*DEAL)
        assert not game.pins_hosts


@pytest.mark.parametrize("changed", [with_a_new_field, with_a_new_value])
def test_no_card_is_sent_home_in_such_a_game_unless_that_wins(changed):
    stuck, clear = (board("bakers-game", text) for text in ("QS KS / KH", "KS QS / KH"))
    assert safe_sweep(stuck) == ("KH",)
    assert safe_sweep(stuck._replace(game=changed(stuck.game))) == ()
    assert safe_sweep(clear._replace(game=changed(clear.game))) == straight_run(clear) != ()
