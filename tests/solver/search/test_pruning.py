"""Each short cut alone, against the same search with none."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from lucie.rules import DECK, GAMES, KING, first_layout, lay_out
from lucie.solver.search import (
    backward,
    blind,
    free_builds,
    front,
    homing,
    knots,
    loose,
    pins,
    solve,
)
from lucie.solver.search.attempt import Attempt
from lucie.solver.search.best_first import BestFirst
from lucie.solver.search.board import EXHAUSTED, PAUSED, WON, key_of, rules_of
from lucie.solver.search.estimate import Weights
from tests.solver.search.variants import SEARCHED, VARIANTS, along, endgame
from tests.support import piles

CRUEL, SHAMROCKS, GOOD_MEASURE = (GAMES[name] for name in ("cruel", "shamrocks", "good-measure"))
UNPRUNED = Attempt(Weights(out=40, over_lower=20), 4000)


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


@pytest.mark.parametrize("games", games_for(homing), ids=lambda games: games[0].id)
def test_safe_moves_home_change_no_verdict(games):
    saved = Counter()
    for position, outcome, work in decided_boards(games, 500, range(6, 22)):
        pruned, pruned_work = searched(position, homing=homing.SAFELY)
        assert pruned == outcome or (outcome == WON and pruned != EXHAUSTED), position
        saved[outcome] += pruned_work < work
    assert saved[WON] > 20


@pytest.mark.parametrize("games", games_for(loose), ids=lambda games: games[0].id)
def test_too_few_places_is_said_only_of_lost_boards(games):
    rng, proofs, wins = random.Random(4), 0, 0
    for position, outcome, work in decided_boards(games, 900, range(8, 32)):
        for lowest in (1, KING, KING - 1, rng.randint(2, KING - 2)):
            pruned, pruned_work = searched(position, loose_from=lowest)
            assert {pruned, outcome} != {WON, EXHAUSTED}, (position, lowest)
            proofs += pruned == EXHAUSTED and pruned_work < work
            wins += pruned == WON
    assert proofs > 20 and wins > 200


@pytest.mark.parametrize(
    ("rule", "short_cut"),
    [
        (backward, {"backward": True}),
        (pins, {"pins": True}),
        (pins, {"pins": True, "loose_from": 1}),
    ],
)
def test_a_search_of_states_fails_only_on_lost_boards(rule, short_cut):
    for games in games_for(rule):
        pairs = Counter(
            (outcome, searched(position, **short_cut)[0])
            for position, outcome, _ in decided_boards(games, 900, range(8, 32), pile=3)
        )
        assert not pairs[WON, EXHAUSTED]
        assert pairs[EXHAUSTED, EXHAUSTED] > 20 and pairs[WON, WON] > 100, pairs


@pytest.mark.parametrize("rule", [knots, free_builds], ids=["knots", "free_builds"])
def test_knots_and_free_builds_change_no_verdict(rule):
    saved, option = Counter(), {rule.__name__.rpartition(".")[2]: True}
    for games in games_for(rule):
        for position, outcome, work in decided_boards(games, 900, range(8, 32)):
            pruned, pruned_work = searched(position, **option)
            assert {pruned, outcome} != {WON, EXHAUSTED}, position
            saved[outcome, position.merci] += pruned_work < work
    assert min(saved[WON, False], saved[EXHAUSTED, False], saved[EXHAUSTED, True]) > 5, saved


def test_a_blind_search_reaches_a_goal_just_when_a_plain_one_does():
    rng, outcomes, saved = random.Random(6), Counter(), 0
    games = [game for games in games_for(blind) for game in games]
    for position, _, work in decided_boards(games, 900, range(8, 22)):
        goals = [rng.randint(height + 1, height + 3) for height in position.foundations]
        stuck = sum(1 << card.id for card in DECK if card.rank >= goals[card.suit])
        plain = BestFirst(rules_of(position.game))
        plain.start(key_of(position), UNPRUNED)
        plain.advance(10**9)
        outcome, blind_work = searched(position, stuck=stuck, blind=True)
        if outcome in (WON, EXHAUSTED):
            is_reached = stuck & ~plain.never_home or plain.most_home == 52
            assert (outcome == WON) == bool(is_reached), (position, goals)
        outcomes[outcome] += 1
        saved += outcome == EXHAUSTED and blind_work < work
    assert outcomes[WON] > 200 and outcomes[EXHAUSTED] > 20 and saved > 5


@pytest.mark.parametrize("games", games_for(front), ids=lambda games: games[0].id)
def test_a_stuck_front_is_found_only_on_lost_boards(games):
    proofs, wins = 0, 0
    for position, outcome, _ in decided_boards(games, 600, range(8, 28)):
        for kept in (1, 2, 3):
            stuck = searched(position, front=kept)[0] == EXHAUSTED
            assert not (stuck and outcome == WON), (position, kept)
            proofs += stuck
        wins += outcome == WON
    assert proofs > 20 and wins > 100


@pytest.mark.parametrize(
    ("game", "short_cut"),
    [
        (CRUEL, {"front": 1}),
        (CRUEL, {"front": 3}),
        (SHAMROCKS, {"loose_from": 12}),
        (SHAMROCKS, {"loose_from": 9}),
        (SHAMROCKS, {"backward": True}),
        (GOOD_MEASURE, {"loose_from": 1, "knots": True}),
        (GOOD_MEASURE, {"loose_from": 1, "pins": True}),
        (GAMES["streets-and-alleys"], {"loose_from": 1}),
        (GAMES["fan"], {"knots": True, "free_builds": True}),
    ],
)
def test_no_position_on_a_winning_line_is_called_lost(game, short_cut):
    starts = [first_layout(game, number) for number in range(1, 16)]
    lines = [along(start, solve(start, seconds=None, nodes=50_000).line) for start in starts]
    positions = [position for line in lines for position in line[1::4]]
    assert len(positions) > 50
    assert all(searched(position, **short_cut)[0] != EXHAUSTED for position in positions)


@pytest.mark.parametrize(
    ("game", "number", "short_cut"),
    [
        (SHAMROCKS, 9, {"loose_from": 12}),
        (GOOD_MEASURE, 6283, {"loose_from": 1, "pins": True, "capacity": 200_000}),
    ],
)
def test_a_proof_survives_many_pauses(game, number, short_cut):
    assert searched(first_layout(game, number), work=2000, **short_cut)[0] == EXHAUSTED


@pytest.mark.parametrize(
    ("rule", "short_cut", "game", "text"),
    [
        (homing, {"homing": homing.SAFELY}, CRUEL, "KS QH QS / JH KH"),
        (loose, {"loose_from": 1}, replace(GOOD_MEASURE, merci=True), "QS KS"),
        (knots, {"knots": True}, replace(GOOD_MEASURE, cells=1), "QS KS"),
        (pins, {"pins": True}, replace(GOOD_MEASURE, cells=1), "QS KS"),
        (pins, {"pins": True}, SHAMROCKS, "QS KS / JH QH / KH"),
        (backward, {"backward": True}, replace(GOOD_MEASURE, cells=1), "QS KS"),
        (loose, {"loose_from": 1}, replace(SHAMROCKS, pile_limit=4), "KC QC JC / 9C TC"),
    ],
)
def test_a_short_cut_would_lose_a_win_where_it_does_not_apply(rule, short_cut, game, text):
    position = lay_out(game, piles(text))
    assert not rule.applies_to(game)
    assert searched(position, **short_cut)[0] == EXHAUSTED
    assert solve(position, seconds=None).verdict == "winnable"
