import random
import subprocess
import sys

import pytest

from lucie.coach.aids import dead_ends
from lucie.coach.aids.dead_ends import dead_end, way_home
from lucie.rules import GAMES, first_layout, legal_moves, play, sweep
from tests.coach.plain import reachable
from tests.support import board, small_board


@pytest.mark.parametrize(
    ("game", "text"), [("cruel", "QH KH JS KS / QS"), ("shamrocks", "JS KS QS / QH KH")]
)
def test_circles_are_noticed(game, text):
    assert dead_end(board(game, text)).code == "coach.circles"


def test_moves_that_run_out_are_not_called_circles():
    assert dead_end(board("good-measure", "TS KS QS / JS")).code == "coach.dead-end"


@pytest.mark.parametrize("game", ["cruel", "shamrocks", "good-measure"])
def test_the_notice_agrees_with_a_search_of_every_line(game):
    rng, notices = random.Random(3), 0
    for _ in range(150):
        cards = rng.randrange(6, 20)
        position = small_board(game, rng, cards, (cards + 2) // 3)
        if rng.random() < 0.8:
            position = sweep(position)[0]
        stuck = all(reached.home == position.home for reached in reachable(position))
        assert bool(dead_end(position)) == (stuck and bool(legal_moves(position))), position
        notices += bool(dead_end(position))
    assert notices >= 5


def test_a_walk_that_reaches_its_bound_says_nothing(monkeypatch):
    monkeypatch.setattr(dead_ends, "MOST_POSITIONS", 0)
    assert dead_end(board("cruel", "QH KH JS KS / QS")) is None


def test_the_fans_get_no_notice():
    assert dead_end(board("lucie", "QS KS")) is None


def test_the_way_home_shortens_with_each_of_its_moves():
    position = first_layout(GAMES["freecell"], 1)
    lengths = []
    while not position.home:
        line = way_home(position)
        lengths.append(len(line))
        position = play(position, line[0])
    assert lengths == list(range(len(lengths), 0, -1))


def test_the_notice_needs_no_solver():
    check = "import sys, lucie.coach.aids.dead_ends; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
