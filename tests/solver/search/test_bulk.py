import numpy as np
import pytest

from lucie.rules import DECK, GAMES, Game, deal_out, dealing_order, first_layout
from lucie.solver.search import bulk, solve
from lucie.solver.search.bulk import BLOCKED, UNKNOWN, WINNABLE, decide_deals, first_keys
from lucie.solver.search.core.bitboard import key_of
from tests.solver.search.variants import SEARCHED


def orders_of(numbers):
    return np.array([[card.id for card in dealing_order(number)] for number in numbers], np.uint8)


@pytest.mark.parametrize("game", [*SEARCHED, Game("variant", piles=13, ordered_redeal=4)])
def test_deals_are_laid_out_as_by_the_rules(game):
    orders = orders_of(range(1, 21))
    for order, key in zip(orders, first_keys(game, orders), strict=True):
        assert key.tolist() == key_of(deal_out(game, [DECK[card] for card in order])).tolist()


@pytest.mark.parametrize("game", SEARCHED, ids=lambda game: game.id)
def test_a_survey_agrees_with_single_searches(game, monkeypatch):
    monkeypatch.setattr(bulk, "NODES_A_DEAL", 30_000)
    numbers = range(1, 16)
    codes = {"winnable": WINNABLE, "blocked": BLOCKED, "unknown": UNKNOWN}
    solutions = [solve(first_layout(game, n), seconds=None, nodes=30_000) for n in numbers]
    expected = [codes[solution.verdict] for solution in solutions]
    assert decide_deals(game, orders_of(numbers), seconds=None).tolist() == expected


def test_a_sample_of_the_wins_is_replayed(monkeypatch):
    lines, replay = [], bulk.replayed
    monkeypatch.setattr(bulk, "replayed", lambda *found: lines.append(replay(*found)))
    verdicts = decide_deals(GAMES["freecell"], orders_of(range(1, 2001)), seconds=None)
    assert set(verdicts) == {WINNABLE}
    assert 0 < len(lines) < 40


def test_an_interrupted_deal_is_left_out():
    answers = iter([False] * 12)
    verdicts = decide_deals(
        GAMES["freecell"], orders_of([2, 11982, 3]), seconds=None, stop=lambda: next(answers, True)
    )
    assert verdicts.tolist() == [WINNABLE]
