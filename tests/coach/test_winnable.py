from collections import Counter
from itertools import count
from typing import get_args

import pytest

from lucie.coach.winnable.deal_search import find_deal
from lucie.coach.winnable.grades import Grade, grade_of, share_won
from lucie.coach.winnable.self_play import coach_wins
from lucie.rules import GAMES, Record
from tests.coach.plain import follow_hints

GRADES = get_args(Grade)


@pytest.mark.long
@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("game", GAMES)
def test_a_deal_of_each_grade_is_found_and_hints_win_it(game, grade):
    number = find_deal(GAMES[game], grade, range(10**19, 10**19 + 300))
    assert grade_of(GAMES[game], number) == grade
    auto_home = grade == "medium"
    assert follow_hints(Record.of_deal(GAMES[game], number), auto_home).position.won


@pytest.mark.parametrize("game", ["lucie", "bakers-game", "eight-off", "seahaven"])
@pytest.mark.long
def test_no_grade_is_rare(game):
    """A change to the search or the playouts shifts the grades; a rare one is slow to find."""
    counts = Counter(filter(None, (grade_of(GAMES[game], number) for number in range(1, 201))))
    assert min(counts[grade] for grade in GRADES) >= counts.total() / 5


def test_winnable_means_that_hints_win_it():
    game = GAMES["lucie"]
    results = [follow_hints(Record.of_deal(game, n), False).position.won for n in range(1, 21)]
    assert [coach_wins(game, number) for number in range(1, 21)] == results
    assert set(results) == {True, False}


def test_a_deal_that_cannot_be_won_has_no_grade():
    assert grade_of(GAMES["freecell"], 11982) is None
    assert find_deal(GAMES["freecell"], "hard", [11982]) is None


def test_more_playouts_win_an_easy_deal_than_a_hard_one():
    game = GAMES["lucie"]
    easy, hard = (find_deal(game, grade, count(1)) for grade in ("easy", "hard"))
    assert share_won(game, easy) > 2 * share_won(game, hard)


def test_some_wins_hang_on_a_near_tie():
    game = GAMES["lucie"]
    won = [number for number in range(1, 40) if coach_wins(game, number)]
    sturdy = [number for number in won if coach_wins(game, number, sturdy=True)]
    assert 0 < len(sturdy) < len(won)
