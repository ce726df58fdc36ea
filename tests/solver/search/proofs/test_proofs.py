"""Each proof alone, against the same search without it."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from lucie.rules import DECK, GAMES, KING, first_layout, game_named, lay_out
from lucie.solver.search import solve
from lucie.solver.search.core.bitboard import ACES, key_of, rules_of
from lucie.solver.search.core.outcomes import EXHAUSTED, FULL, WON
from lucie.solver.search.engine.best_first import BestFirst
from lucie.solver.search.engine.budget import Budget
from lucie.solver.search.engine.home_moves import HOME_SAFE, lossless_auto_home
from lucie.solver.search.portfolio.schedules import TWO_CELLS as WEIGHTS
from lucie.solver.search.proofs import backward, deadlock, first_piles, host_count, pins, suitless
from lucie.solver.search.pruning import safe_home
from lucie.solver.search.solving import Solver
from tests.solver.search.short_cuts import UNPRUNED, decided_boards, games_for, savings_of, searched
from tests.solver.search.variants import along
from tests.support import piles

CRUEL, SHAMROCKS, GOOD_MEASURE = (GAMES[name] for name in ("cruel", "shamrocks", "good-measure"))
TWO_CELLS = game_named("freecell+cells=2")


@pytest.mark.parametrize("games", games_for(host_count), ids=lambda games: games[0].id)
def test_too_few_hosts_is_said_only_of_lost_boards(games):
    rng, proofs, wins = random.Random(4), 0, 0
    for position, outcome, work in decided_boards(games, 900, range(8, 32)):
        for lowest in (1, KING, KING - 1, rng.randint(2, KING - 2)):
            pruned, pruned_work = searched(position, host_count_from=lowest)
            assert {pruned, outcome} != {WON, EXHAUSTED}, (position, lowest)
            proofs += pruned == EXHAUSTED and pruned_work < work
            wins += pruned == WON
    assert proofs > 20 and wins > 200


@pytest.mark.parametrize(
    ("rule", "short_cut"),
    [
        (backward, {"backward": True}),
        (pins, {"pins": True}),
        (pins, {"pins": True, "host_count_from": 1}),
    ],
)
@pytest.mark.long
def test_a_search_of_states_fails_only_on_lost_boards(rule, short_cut):
    for games in games_for(rule):
        pairs = Counter(
            (outcome, searched(position, **short_cut)[0])
            for position, outcome, _ in decided_boards(games, 900, range(8, 32), pile=3)
        )
        assert not pairs[WON, EXHAUSTED]
        assert pairs[EXHAUSTED, EXHAUSTED] > 20 and pairs[WON, WON] > 100, pairs


def test_deadlocks_change_no_verdict():
    assert min(savings_of(deadlock)) > 5


def above_random_goals(position, rng):
    goals = [rng.randint(height + 1, height + 3) for height in position.foundations]
    return sum(1 << card.id for card in DECK if card.rank >= goals[card.suit])


def test_a_suitless_search_reaches_a_goal_just_when_an_unpruned_one_does():
    rng, outcomes, saved = random.Random(6), Counter(), 0
    games = [game for games in games_for(suitless) for game in games]
    for position, _, work in decided_boards(games, 900, range(8, 22)):
        stuck = above_random_goals(position, rng)
        unpruned = BestFirst(rules_of(position.game))
        unpruned.start(key_of(position), UNPRUNED)
        unpruned.advance(10**9)
        outcome, suitless_work = searched(position, stuck=stuck, suitless=True)
        if outcome in (WON, EXHAUSTED):
            is_reached = stuck & ~unpruned.never_home or unpruned.most_home == 52
            assert (outcome == WON) == bool(is_reached), (position, stuck)
        outcomes[outcome] += 1
        saved += outcome == EXHAUSTED and suitless_work < work
    assert outcomes[WON] > 200 and outcomes[EXHAUSTED] > 20 and saved


def test_twins_and_too_few_hosts_together_are_said_only_of_lost_boards():
    rng, pairs = random.Random(7), Counter()
    games = [game for games in games_for(suitless) for game in games if host_count.applies_to(game)]
    games += [replace(TWO_CELLS, piles=3, cells=cells) for cells in (0, 1, 2)] * 10
    for position, outcome, _ in decided_boards(games, 900, range(8, 32)):
        stuck = above_random_goals(position, rng)
        both = {
            "suitless": True,
            "host_count_from": 1,
            "auto_home": lossless_auto_home(position.game),
        }
        pairs[outcome, searched(position, stuck=stuck, **both)[0]] += 1
        assert not pairs[WON, EXHAUSTED], (position, stuck)
    assert pairs[EXHAUSTED, EXHAUSTED] > 100 and pairs[WON, WON] > 100, pairs


def test_whole_deals_with_few_cells_have_the_verdicts_of_an_unpruned_search():
    verdicts, saved = Counter(), 0
    for cells, number in product((0, 1, 2), range(1, 41)):
        position = first_layout(game_named(f"freecell+cells={cells}"), number)
        outcome, nodes = searched(position, weights=WEIGHTS, capacity=60_000)
        if outcome not in (WON, EXHAUSTED):
            continue
        # Without a search of the real game before it, the proof must find its own goals.
        solver, budget = Solver(position.game), Budget(None, 200_000)
        proof = next(each for each in solver.configs if each.suitless)
        solver.configs = (proof._replace(capacity=60_000),)
        assert (solver.decide(key_of(position), budget) == EXHAUSTED) == (outcome == EXHAUSTED)
        verdicts[outcome] += 1
        saved += outcome == EXHAUSTED and budget.spent < nodes
    assert verdicts[WON] > 30 and verdicts[EXHAUSTED] > 30 and saved > 5


@pytest.mark.parametrize("build", ["suit", "colour", "any"])
@pytest.mark.parametrize("spaces", ["none", "kings", "any"])
def test_cramped_boards_with_cells_have_the_verdicts_of_an_unpruned_search(build, spaces):
    rng, verdicts = random.Random(8), Counter()
    house = game_named(f"freecell+build={build}+spaces={spaces}")
    games = [replace(house, piles=piles, cells=cells) for piles in (2, 3, 4) for cells in (1, 2, 3)]
    for position, outcome, _ in decided_boards(games, 250, range(12, 32)):
        counting = {"host_count_from": 1, "auto_home": HOME_SAFE}
        assert searched(position, **counting)[0] in (outcome, FULL), position
        if suitless.applies_to(position.game) and outcome == WON:
            stuck = above_random_goals(position, rng)
            found, _ = searched(position, stuck=stuck, suitless=True, **counting)
            assert found != EXHAUSTED, (position, stuck)
        verdicts[outcome] += 1
    assert min(verdicts[WON], verdicts[EXHAUSTED]) > 10, verdicts


@pytest.mark.parametrize("games", games_for(first_piles), ids=lambda games: games[0].id)
def test_stuck_first_piles_are_found_only_on_lost_boards(games):
    proofs, wins = 0, 0
    for position, outcome, _ in decided_boards(games, 600, range(8, 28)):
        for kept in (1, 2, 3):
            stuck = searched(position, first_piles=kept)[0] == EXHAUSTED
            assert not (stuck and outcome == WON), (position, kept)
            proofs += stuck
        wins += outcome == WON
    assert proofs > 20 and wins > 100


@pytest.mark.parametrize(
    ("game", "short_cut"),
    [
        (CRUEL, {"first_piles": 1}),
        (CRUEL, {"first_piles": 3}),
        (SHAMROCKS, {"host_count_from": 12}),
        (SHAMROCKS, {"host_count_from": 9}),
        (SHAMROCKS, {"backward": True}),
        (GOOD_MEASURE, {"host_count_from": 1, "deadlock": True}),
        (GOOD_MEASURE, {"host_count_from": 1, "pins": True}),
        (GAMES["streets-and-alleys"], {"host_count_from": 1}),
        (TWO_CELLS, {"host_count_from": 1}),
        (TWO_CELLS, {"host_count_from": 1, "suitless": True, "stuck": ACES * 0b1111111110000}),
        (GAMES["fan"], {"host_count_from": 1}),
        (GAMES["fan"], {"deadlock": True, "free_builds": True}),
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
        (SHAMROCKS, 9, {"host_count_from": 12}),
        (GOOD_MEASURE, 6283, {"host_count_from": 1, "pins": True, "capacity": 200_000}),
    ],
)
def test_a_proof_survives_many_pauses(game, number, short_cut):
    assert searched(first_layout(game, number), work=2000, **short_cut)[0] == EXHAUSTED


@pytest.mark.parametrize(
    ("rule", "short_cut", "game", "text"),
    [
        (safe_home, {"auto_home": HOME_SAFE}, CRUEL, "KS QH QS / JH KH"),
        (host_count, {"host_count_from": 1}, replace(GOOD_MEASURE, merci=True), "QS KS"),
        (deadlock, {"deadlock": True}, replace(GOOD_MEASURE, cells=1), "QS KS"),
        (pins, {"pins": True}, replace(GOOD_MEASURE, cells=1), "QS KS"),
        (pins, {"pins": True}, SHAMROCKS, "QS KS / JH QH / KH"),
        (backward, {"backward": True}, replace(GOOD_MEASURE, cells=1), "QS KS"),
        (host_count, {"host_count_from": 1}, replace(SHAMROCKS, pile_limit=4), "KC QC JC / 9C TC"),
    ],
)
def test_a_short_cut_would_lose_a_win_where_it_does_not_apply(rule, short_cut, game, text):
    position = lay_out(game, piles(text))
    assert not rule.applies_to(game)
    assert searched(position, **short_cut)[0] == EXHAUSTED
    assert solve(position, seconds=None).verdict == "winnable"
