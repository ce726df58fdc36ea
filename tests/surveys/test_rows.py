import threading
from concurrent.futures import Future
from itertools import islice

import numpy as np
import pytest

import lucie
from lucie import solver
from lucie.notation import read_board, write_board
from lucie.rules import GAMES, LAST_DEAL, first_layout
from lucie.solver.search import bulk
from lucie.surveys import plan_of, running
from lucie.surveys.pools import pool

FANS = [name for name, game in GAMES.items() if game.shuffles]
SEARCHED = [name for name in GAMES if name not in FANS]
SCATTERED = [9, 3, 4, 5, 2**33, 3, LAST_DEAL, 2**63, 1]
SOURCES = [{"games": 25, "seed": 2}, {"deals": SCATTERED}]


@pytest.mark.parametrize("name", GAMES)
def test_a_row_holds_its_deal_and_that_deals_board(name):
    rows = lucie.survey_rows(name, deals=SCATTERED, seconds=1e-9)
    boards = [(deal, write_board(first_layout(GAMES[name], deal))) for deal in SCATTERED]
    assert [(row.deal, row.board) for row in rows] == boards


@pytest.mark.parametrize("name", FANS)
@pytest.mark.parametrize("source", SOURCES)
def test_the_solver_agrees_with_each_first_deal(name, source):
    for row in lucie.survey_rows(name, first_deal=True, **source):
        answer = lucie.solve(lucie.board(name, row.board, redeals=0, merci=False))
        assert (row.home, row.result == "won") == (answer.most_home, answer.verdict == "winnable")


@pytest.mark.parametrize("name", SEARCHED)
def test_the_search_agrees_with_each_row(name, monkeypatch):
    monkeypatch.setattr(bulk, "NODES_A_DEAL", 30_000)
    results = {"winnable": "won", "blocked": "lost", "unknown": "unknown"}
    for row in lucie.survey_rows(name, games=10):
        start = read_board(GAMES[name], row.board).position
        found = solver.solve(start, seconds=None, nodes=30_000, shorten=False)
        assert row == (None, row.board, results[found.verdict], found.home, found.home, found.nodes)


def test_rows_add_up_to_the_survey_however_it_is_shared_out(monkeypatch):
    found = lucie.survey("lucie", games=600, seed=5)
    rows = list(lucie.survey_rows("lucie", games=600, seed=5, jobs=1))
    assert sum(row.result == "won" for row in rows) == found.won
    assert sum(row.score for row in rows) / 600 == found.mean_score
    assert sum(row.home for row in rows) / 600 == found.mean_home
    assert min(row.nodes for row in rows) > 0
    monkeypatch.setattr(running, "LARGEST_CHUNK", 7)
    monkeypatch.setattr(running, "cores", lambda: 3)
    assert list(lucie.survey_rows("lucie", games=600, seed=5)) == rows


@pytest.mark.parametrize("player", ["best", "random"])
@pytest.mark.parametrize(
    "deals", [range(60, 0, -7), np.array([8, 2, 3, 40]), ("ms5", "6"), [*range(1, 61, 2), 1]]
)
def test_a_deal_ends_alike_in_any_sequence(deals, player):
    whole = {row.deal: row for row in lucie.survey_rows("lucie", deals=range(1, 61), player=player)}
    expected = [whole[int(str(deal).removeprefix("ms"))] for deal in deals]
    assert list(lucie.survey_rows("lucie", deals=deals, player=player)) == expected
    lost = tuple(row.deal for row in expected if row.result == "lost")
    assert lucie.survey("lucie", deals=iter(deals), player=player).lost_deals == lost[:10]


@pytest.mark.parametrize("rows", [True, False])
def test_a_slow_first_game_keeps_its_place_and_only_rows_wait_for_it(rows, monkeypatch):
    monkeypatch.setattr(running, "LARGEST_CHUNK", 5)
    monkeypatch.setattr(running, "wait", lambda chunks, wait=running.wait, **_: wait(chunks, 0))
    plan, slow, begun = plan_of(GAMES["lucie"], None, range(3, 203), rows=rows), Future(), []

    def start(deals):
        begun.extend(deals)
        return slow if 3 in deals else pool.alone(plan).start(deals)

    stages = running._share_out(plan, pool.Pool(start, lambda: 1))
    *_, waiting = islice(stages, 300)
    if rows:
        assert (waiting.found.games, len(begun) // 5) == (0, running.CHUNKS_AHEAD)
    else:
        assert waiting.found.games == 199
    slow.set_result(pool.play_timed(plan, [3]))
    later = list(stages)
    assert [row.deal for stage in later for row in stage.rows] == (begun if rows else [])
    assert later[-1].found.lost_deals == lucie.survey("lucie", deals=range(3, 40)).lost_deals


def test_endless_rows_can_be_left():
    before = set(threading.enumerate())
    rows = lucie.survey_rows("lucie", deals=range(1, LAST_DEAL, 3))
    assert [row.deal for row in islice(rows, 3)] == [1, 4, 7]
    del rows
    assert set(threading.enumerate()) <= before


def test_bad_arguments_are_refused_before_any_row_is_asked_for():
    with pytest.raises(lucie.Refused, match="number of jobs"):
        lucie.survey_rows("lucie", games=1, jobs=0)
