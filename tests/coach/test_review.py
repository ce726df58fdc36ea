import random

import pytest

from lucie import solver
from lucie.coach.played import Played
from lucie.coach.review import review_wholly
from lucie.coach.review.bisection import way_back
from lucie.messages import say
from lucie.rules import GAMES, REDEAL, Record, legal_moves, move_named
from lucie.solver.solution import Solution
from tests.coach.plain import can_clear, follow_hints
from tests.support import board, random_record, small_board


def game_of(position, moves=""):
    record = Record.of_board(position)
    for move in moves.split():
        record = record.play(move_named(move))
    return record


def reviewed(record, **options):
    return review_wholly(Played.of(record), **options)


def test_the_losing_move_is_named_with_the_better_one():
    record = game_of(board("lucie-classic", "9S KH JS / TS QH QS / KS", redeals=0), "JS-QS")
    found = reviewed(record)
    [(at, mistake)] = found.mistakes.items()
    assert (at, str(mistake.move)) == (0, "JS-QS")
    assert (str(mistake.better.move), mistake.cost) == ("QS-KS", 1)
    assert found.odds == [1, 0]
    assert say(found.conclusion).startswith("A move lost it")


@pytest.mark.parametrize(("game", "rescues"), [("lucie-classic", {"redeals": 0}), ("cruel", {})])
def test_a_hopeless_table_is_blamed_on_the_deal(game, rescues):
    found = reviewed(game_of(board(game, "QS KS", **rescues)))
    assert (found.conclusion.code, found.mistakes) == ("review.deal-lost", {})


@pytest.mark.parametrize("game", ["lucie", "freecell"])
def test_giving_up_a_won_game_is_not_blamed_on_the_deal(game):
    found = reviewed(game_of(board(game, "JS QS / KS")))
    assert found.conclusion.code == "review.stopped-winnable"


def test_best_play_is_never_faulted():
    conclusions = set()
    for number in range(1, 13):
        found = reviewed(follow_hints(Record.of_deal(GAMES["lucie"], number), False), average=0.47)
        assert found.mistakes == {}
        assert all(deal["home"] == deal["best_home"] for deal in found.deals)
        conclusions.add(found.conclusion.code)
    assert conclusions == {"review.won", "review.luck-lost"}


@pytest.mark.parametrize("game", ["lucie", "lucie-classic", "trefoil"])
def test_luck_and_choices_add_up_to_the_result(game):
    for seed in range(8):
        record = random_record(game, seed, length=200)
        found = reviewed(record, average=0.3)
        luck = sum(shuffle.luck for shuffle in found.shuffles)
        assert 0.3 + luck - found.choices == pytest.approx(int(record.position.won))
        redeals = [at + 1 for at, action in enumerate(record.actions) if action.move == REDEAL]
        assert [shuffle.at for shuffle in found.shuffles] == [0, *redeals]
        for at, mistake in found.mistakes.items():
            odds = solver.move_odds(record.positions[at])
            assert max(odds.values()) - odds[mistake.move] == pytest.approx(mistake.cost, abs=0.01)


@pytest.mark.parametrize("game", ["cruel", "shamrocks", "good-measure"])
def test_the_turning_point_agrees_with_a_search_of_every_line(game):
    rng, turned = random.Random(6), 0
    for _ in range(120):
        record = Record.of_board(small_board(game, rng, rng.randrange(6, 11)))
        while record.cursor < 8 and (moves := legal_moves(record.position)):
            record = record.play(rng.choice(moves))
        truth = [float(can_clear(position)) for position in record.positions]
        found = reviewed(record)
        assert found.odds == truth
        if truth[0] and not truth[-1]:
            turned += 1
            last = truth.index(0) - 1
            assert [way_back(record.positions).last_winnable] == [*found.mistakes] == [last]
            better = found.mistakes[last].better_line.steps[0].move
            assert can_clear(record.at(last).play(better).position)
    assert turned >= 2


@pytest.mark.parametrize(
    ("winnable", "blocked", "code"),
    [
        (-1, 99, "review.unknown"),
        (-1, 30, "review.unknown-before"),
        (10, 99, "review.unknown-after"),
        (10, 30, "review.unknown-between"),
    ],
)
def test_what_the_solver_did_not_decide_is_not_known(monkeypatch, winnable, blocked, code):
    record = random_record("freecell", 1, length=40)
    places = {id(position): at for at, position in enumerate(record.positions)}

    def solve(position, **_):
        at = places[id(position)]
        verdict = "winnable" if at <= winnable else "blocked" if at >= blocked else "unknown"
        return Solution(verdict, (), 0, 0)

    monkeypatch.setattr(solver, "solve", solve)
    found = reviewed(record)
    assert (found.conclusion.code, found.mistakes) == (code, {})
    assert "does not know" in say(found.conclusion)
    assert all(odds is None for odds in found.odds[winnable + 1 : blocked])
