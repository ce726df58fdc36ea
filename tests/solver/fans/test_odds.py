import random
import statistics
import sys
import zlib
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from lucie import solver
from lucie.rules import DECK, REDEAL, game_named, lay_out, play
from lucie.rules.deals import cut
from lucie.solver.fans import odds, rebuild
from tests.solver.fans.brute_force import every_position

# A game, its redeals left and the Merci: one for each table.
REDEALS = [
    ("lucie-classic", 1, False),
    ("lucie-classic", 2, False),
    ("lucie", 1, True),
    ("lucie", 2, True),
    ("trefoil", 2, False),
    ("trefoil+merci=yes", 2, True),
    ("lucie-classic+redeals=3", 3, False),
    ("lucie+redeals=3", 3, True),
    ("trefoil+redeals=3", 3, False),
    ("trefoil+merci=yes+redeals=3", 3, True),
]


def before_redeal(game, redeals, merci, heights):
    """One fan with the wanted cards lowest, so that none can go unless only Kings are out."""
    out = [card for card in DECK if card.rank > heights[card.suit]]
    out.sort(key=lambda card: card.rank - heights[card.suit])
    return lay_out(game_named(game), [out], redeals=redeals, merci=merci)


@cache
def enumerated(game, redeals, merci, heights):
    """The true odds of a redeal, from every shuffle and every line, by `rules` alone."""
    if sum(heights) == 52 or not redeals:
        return sum(heights) == 52
    start = before_redeal(game, redeals, merci, heights)
    return statistics.fmean(
        max(
            enumerated(game, redeals - 1, merci, tuple(sorted(position.foundations)))
            for position, _ in every_position(play(start, REDEAL, cut(order, 3)))
        )
        for order in permutations(start.piles[0])
    )


@pytest.mark.parametrize("stage", REDEALS)
def test_the_smallest_entries_agree_with_full_enumeration(stage):
    for heights in odds.HEIGHTS:
        if sum(heights) >= 47 and heights[0] < 12:
            stated = solver.redeal_odds(before_redeal(*stage, heights))
            assert stated == pytest.approx(enumerated(*stage, heights), abs=1e-6), heights


@pytest.mark.parametrize("stage", REDEALS)
def test_an_entry_agrees_with_redeals_made_by_the_rules(stage):
    rng = random.Random(str(stage))
    start = before_redeal(*stage, (9, 4, 11, 7))
    cards = start.piles[0]
    values = [
        solver.best_odds(play(start, REDEAL, cut(rng.sample(cards, len(cards)), 3)))
        for _ in range(400)
    ]
    error = statistics.stdev(values) / len(values) ** 0.5
    assert solver.redeal_odds(start) == pytest.approx(statistics.fmean(values), abs=4 * error)


def test_the_entries_on_which_the_daily_deals_rest_never_change():
    names = ["redeals0", "redeals0+merci", "redeals1", "redeals1+hold", "redeals1+merci"]
    assert zlib.crc32(repr([list(odds.shipped()[name]) for name in names]).encode()) == 2205679160


def test_a_ceiling_is_the_best_worth_within_it():
    value, ceiling = odds.stop_values_at(odds.Stage(2, merci=True, may_hold=False))
    assert value[9, 4, 11, 7] == pytest.approx(
        odds.redeal_odds(odds.Stage(2, True, False), (4, 7, 9, 11)), abs=1e-7
    )
    for suit in range(4):
        value = np.maximum.accumulate(value, axis=suit)
    assert (value == ceiling).all()


def measured(stage, row, seed, error):
    return rebuild.entry(stage, odds.HEIGHTS[row], odds.stop_values_at(stage), seed, error)


@pytest.mark.parametrize("stage", odds.STAGES, ids=lambda stage: stage.name)
@pytest.mark.long
def test_entries_agree_with_fresh_simulation(stage):
    table, errors = odds.shipped()[stage.name], odds.shipped()[f"{stage.name}:error"]
    assert len(table) == 2380
    assert max(errors) <= 0.005
    misses = []
    for row in random.Random(stage.name).sample(np.flatnonzero(errors).tolist(), 15):
        mean, error = measured(stage, row, seed=1, error=0.005)
        misses.append((mean - table[row]) / np.hypot(error, errors[row]))
    assert np.abs(misses).max() < 4
    assert abs(np.mean(misses)) < 1


@pytest.mark.parametrize("stage", odds.STAGES, ids=lambda stage: stage.name)
@pytest.mark.long
def test_the_documented_seed_gives_the_shipped_entries(stage):
    mean, _ = measured(stage, 1500, rebuild.SEED, rebuild.ERROR)
    assert mean == pytest.approx(odds.shipped()[stage.name][1500], abs=1e-6)


@pytest.mark.long
def test_the_command_writes_every_stage(monkeypatch, tmp_path):
    monkeypatch.setattr(rebuild, "ENUMERATED", 4)
    monkeypatch.setattr(rebuild, "FIRST_SAMPLE", 10)
    monkeypatch.setattr(rebuild, "LEAST_BATCH", 10)
    path = tmp_path / "odds.tsv"
    monkeypatch.setattr(sys, "argv", ["rebuild", "--error", "0.5", "--output", str(path)])
    rebuild.main()
    written, shipped = (
        {name: np.array(column) for name, column in table.items()}
        for table in (odds.read(path), odds.shipped())
    )
    assert list(written) == list(shipped)
    exact = np.sum(odds.HEIGHTS, axis=1) >= 48
    for stage in odds.STAGES:
        assert written[stage.name][exact] == pytest.approx(shipped[stage.name][exact])
    assert written["redeals0"].mean() == pytest.approx(shipped["redeals0"].mean(), abs=0.02)
