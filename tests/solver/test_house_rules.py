"""Whichever solver takes a set of rules, its verdicts are those of a brute-force search."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import lucie
from lucie import solver
from lucie.rules import GAMES, Kind, Suits, first_layout, game_named, lay_out
from tests.coach.plain import most_home, reachable
from tests.solver.search.variants import along, brute_force_verdict, endgame
from tests.support import board, every_set_of_rules, piles, rows

# Whether the game is played in deals, and whether the line takes the Merci.
KINDS = [(False, False), (True, False), (True, True)]


def test_reference_endgames():
    for game, text, verdict in rows("house-endgames.tsv"):
        assert lucie.solve(lucie.board(game, text, redeals=0)).verdict == verdict, (game, text)


def test_reference_deals():
    for game, number, verdict in rows("family-verdicts.tsv"):
        deal = first_layout(game_named(game), int(number))
        assert solver.solve(deal, seconds=None, shorten=False).verdict == verdict, (game, number)


@pytest.mark.long
def test_every_set_of_rules_agrees_with_brute_force():
    rng, seen = random.Random(1), Counter()
    for game in every_set_of_rules():
        for _ in range(2):
            position = endgame(game, rng, rng.randint(5, 8 if game.merci else 10))
            position = position._replace(redeals=rng.choice([0, game.shuffles]))
            found, verdict = (
                solver.solve(position, seconds=None),
                brute_force_verdict(position, 400),
            )
            assert verdict in (None, found.verdict), position
            assert along(position, found.line)[-1].home == found.home
            assert (found.odds is not None) == solver.has_odds(game)
            with_merci = any(move.kind is Kind.MERCI for move in found.line)
            seen[verdict, game.is_played_in_deals, with_merci] += 1
            if verdict and game.is_played_in_deals and not (found.odds and position.redeals):
                assert (found.most_home or found.home) == most_home(position), position
                spared = reachable(position._replace(merci=False))
                assert not with_merci or all(each.home < found.home for each in spared), position
    assert all(seen[verdict, *kind] > 5 for verdict in ("winnable", "blocked") for kind in KINDS)


def test_the_exact_solver_takes_only_other_rescues():
    exact = {game.id for game in every_set_of_rules() if solver.has_odds(game)}
    assert len(exact) == 3 * 4 * 2
    assert not any("build" in id or "spaces" in id for id in exact)


def test_any_suit_with_shuffles_is_not_proved_lost():
    declared = replace(GAMES["trefoil"], id="declared", builds_on=Suits.ANY)
    assert solver.solve(lay_out(declared, piles("KS JS QS / KH"))).verdict == "winnable"
    with pytest.raises(ValueError, match="no odds"):
        solver.best_odds(lay_out(declared, piles("QS KS")))


def test_more_redeals_than_the_tables_hold_have_no_odds():
    found = solver.solve(first_layout(replace(GAMES["lucie"], id="declared", shuffles=4), 1))
    assert (found.verdict, found.odds, found.most_home) == ("blocked", None, None)


def test_each_further_rescue_raises_the_odds():
    ids = ["trefoil+redeals=1", "trefoil", "trefoil+redeals=3", "trefoil+merci=yes+redeals=3"]
    odds = [solver.solve(board(id, "9S KS / TS KH / QH QS JS")).odds for id in ids]
    assert 0 < odds[0] < odds[1] < odds[2] < odds[3] < 1
