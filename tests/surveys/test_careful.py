from random import Random

import pytest

from lucie import solver
from lucie.rules import GAMES, first_layout, play
from lucie.surveys import careful, plan_of, rows_of, survey, win_rates
from tests.support import board, rounds, rows

SEARCHED = [name for name, game in GAMES.items() if not game.shuffles]


def moves_of(position, seed=0):
    return [move for move, _ in careful.play_out(position, Random(seed))]


def end_of(position, seed=0):
    for move in moves_of(position, seed):
        position = play(position, move)
    return position


@pytest.mark.parametrize(
    ("name", "text", "first"),
    [
        # It keeps a pile as a place to build, though its last card could go home.
        ("good-measure", "KH / KS JS QS", "QS-KH"),
        # It digs for the wanted card, and not under the other Queen.
        ("good-measure", "JS QS / JH KH QH / KS", "QS-KS"),
        # It builds before it parks.
        ("freecell", "JS KS QS / JH QH KH", "QS-KH"),
        # It builds before it redeals.
        ("cruel", "TS QS / JS KS", "QS-KS"),
    ],
)
def test_habits(name, text, first):
    assert {str(moves_of(board(name, text), seed)[0]) for seed in range(10)} == {first}


def test_it_does_not_look_ahead():
    # The one win starts with a redeal, while the QS could go home.
    position = board("cruel", "KS QH QS / JH KH")
    assert solver.solve(position).verdict == "winnable"
    assert not end_of(position).won


@pytest.mark.parametrize("name", SEARCHED)
def test_it_plays_legal_moves_and_never_comes_back_to_a_table(name):
    for number in range(1, 6):
        position = first_layout(GAMES[name], number)
        tables = [position]
        for move, after in careful.play_out(position, Random(number)):
            assert after == play(tables[-1], move)
            tables.append(after)
        assert len(set(tables)) == len(tables) > 1


def test_it_wins_some_endgames_and_none_that_is_blocked():
    known = [row for row in rows("endgames.tsv") if row[0] in SEARCHED]
    won = {verdict for name, text, verdict in known if end_of(board(name, text)).won}
    assert won == {"winnable"}


def test_a_survey_tells_where_each_of_its_games_ended():
    game = GAMES["eight-off"]
    ends = [end_of(first_layout(game, number), f"4 {number}") for number in range(1, 9)]
    told = list(rows_of(plan_of(game, None, range(1, 9), 4, "careful"), jobs=1))
    assert [(row.result == "won", row.home) for row in told] == [(e.won, e.home) for e in ends]
    assert {row.result for row in told} == {"won", "lost"}


def test_a_survey_gives_just_the_shipped_rate():
    shipped = win_rates()["fan"]
    deals = range(1, shipped["careful_games"] + 1)
    found = survey(GAMES["fan"], deals=deals, player="careful", jobs=1)
    assert (found.rate, found.blocked) == (shipped["careful_rate"], None)


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_rate_is_that_of_other_games_too(name):
    game, shipped = GAMES[name], win_rates()[name]
    if game.shuffles:
        games = 60_000
        won = survey(game, games=games, seed=77, player="careful").won
    else:
        games = rounds(25)
        won = survey(game, deals=range(10**6, 10**6 + games), seed=77, player="careful", jobs=1).won
    rate = shipped["careful_rate"]
    assert 0 < rate < shipped["rate"] and shipped["careful_games"] >= 1000
    assert won / games == pytest.approx(rate, abs=3.5 * (rate * (1 - rate) / games) ** 0.5)
