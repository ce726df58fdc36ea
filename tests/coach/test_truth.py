"""The coach's sentences and marks, held against the solver over many seeded games."""

import random

import pytest

from lucie import solver
from lucie.coach.aids.free_builds import free_builds
from lucie.coach.hints.advice import advise
from lucie.coach.hints.steps import follow
from lucie.coach.played import Played
from lucie.coach.review import review
from lucie.messages import say
from lucie.rules import GAMES, REDEAL, Action, Record, legal_moves, move_named, safe_sweep
from tests.coach.plain import most_home
from tests.support import board, played, small_board

FANS = [("lucie", False), ("lucie-classic", False), ("trefoil", False), ("trefoil", True)]


def human_game(game, number, auto_home):
    """Mostly good moves, some by chance, and now and then an early stop."""
    rng, record = random.Random(number), Record.of_deal(GAMES[game], number)
    if auto_home and (home := safe_sweep(record.position)):
        record = record.extend([Action(None, home)])
    while (moves := legal_moves(record.position)) and rng.random() > 0.02:
        best = advise(record.position, auto_home=auto_home).hints[0].move
        move = best if best and rng.random() < 0.85 else rng.choice(moves)
        record = record.play(move, auto_home=auto_home)
    return record


def games(game, auto_home, count):
    for number in range(1, count + 1):
        record = human_game(game, number, auto_home)
        first = int(bool(record.actions) and record.actions[0].move is None)
        yield record, record.positions[first:], record.move_numbers[first:]


def test_a_build_that_sends_a_card_home_too_soon_has_no_ring():
    moves = "7C-8C 8H-9H 4S-5S QS-KS redeal 5D-6D 7S-8S 3S-4S QC-KC QS-KS 6C-7C 4C-5C QD-KD JH-QH"
    position, build = played("lucie", 242, moves).position, move_named("TC-JC")
    assert solver.best_odds(position) - solver.move_odds(position)[build] > 0.2
    assert build not in free_builds(position)


@pytest.mark.parametrize(("game", "auto_home"), FANS)
@pytest.mark.long
def test_no_ring_costs_any_of_the_odds(game, auto_home):
    before_a_shuffle = 0
    for record, positions, _ in games(game, auto_home, 60):
        for at, position in enumerate(positions, len(record.positions) - len(positions)):
            best = solver.best_odds(position, auto_home=auto_home)
            for move in free_builds(position):
                after = record.at(at).play(move, auto_home=auto_home).position
                assert solver.best_odds(after, auto_home=auto_home) >= best - 1e-9, (position, move)
                before_a_shuffle += bool(position.redeals)
    assert before_a_shuffle > 100


def test_a_table_on_which_nothing_can_move_says_so():
    assert say(advise(board("lucie", "QS KS / QH KH")).outlook).startswith(
        "No more cards can go home in this deal; "
    )


@pytest.mark.parametrize("game", ["lucie", "lucie-classic"])
def test_the_odds_line_counts_the_cards_that_can_still_go_home(game):
    rng, codes = random.Random(3), set()
    for _ in range(150):
        position = small_board(game, rng, rng.randrange(4, 13), redeals=rng.randrange(3))
        outlook, most = advise(position).outlook, most_home(position)
        codes.add(outlook.code)
        assert "longer" not in say(outlook), "nothing is known of how the table came about"
        assert (outlook.code in ("coach.odds.clears", "coach.won")) == (most == 52)
        if most < 52 and position.redeals:
            assert outlook.details["count"] == most - position.home
            assert outlook.code.endswith("-stuck") == (most == position.home)
        elif most < 52:
            assert (outlook.code, outlook.details["count"]) == ("coach.odds.lost-with", most)
    assert {"coach.odds.chance", "coach.odds.chance-stuck", "coach.odds.lost-with"} <= codes


def test_a_move_that_leaves_even_odds_has_not_lost_the_game():
    found = review(Played.of(played("lucie", 13, "JD-QD 5D-6D 9D-TD")))
    assert say(found.conclusion) == (
        "Move 3 gave up a certain win, and you stopped while best play still had 49% to win."
    )


@pytest.mark.parametrize(("game", "auto_home"), FANS)
@pytest.mark.long
def test_a_reviews_conclusion_and_sum_agree_with_the_solver(game, auto_home):
    codes = set()
    for record, positions, numbers in games(game, auto_home, 40):
        found = review(
            Played.of(record)._replace(auto_home=auto_home), numbers=numbers, average=0.3
        )
        code, details = found.conclusion.code, found.conclusion.details
        codes.add(code)
        sure = [solver.most_home(position) == 52 for position in positions]
        at_the_end = solver.best_odds(positions[-1], auto_home=auto_home)
        assert code.startswith("review.won") == positions[-1].won
        assert ("stopped" in code) == (at_the_end >= 0.01 and not positions[-1].won)
        if "stopped" in code and "odds" in details:
            assert details["odds"] == pytest.approx(at_the_end, abs=0.01)
        if code == "review.move-lost" or code.startswith("review.gave-up"):
            at, move = numbers.index(details["count"]), record.moves[details["count"] - 1]
            assert sure[at] and not any(sure[at + 1 :])
            assert (code == "review.move-lost") == (not positions[at].redeals)
            if code == "review.gave-up":
                left = (
                    solver.redeal_odds(positions[at], auto_home=auto_home)
                    if move == REDEAL
                    else solver.best_odds(positions[at + 1], auto_home=auto_home)
                )
                assert details["odds"] == pytest.approx(left, abs=0.01)
        elif not positions[-1].won and not sure[-1]:
            assert not any(sure)

        start, *changes, end = found.ledger
        assert (start.kind, start.points, end.kind) == ("average", 30, "end")
        assert start.points + sum(entry.points for entry in changes) == end.points
        assert end.points == pytest.approx(100 * at_the_end, abs=1)
        luck = [entry.points for entry in changes if entry.kind != "moves"]
        assert luck == pytest.approx([100 * shuffle.luck for shuffle in found.shuffles], abs=2)
        assert all(-100 <= entry.points < 0 for entry in changes if entry.kind == "moves")
        if not found.mistakes:
            assert (
                -sum(entry.points for entry in changes if entry.kind == "moves")
                <= 100 * found.choices
            )
    assert {"review.gave-up", "review.stopped-open"} <= codes


def test_moves_are_numbered_with_the_cards_that_went_home_for_the_player():
    record = Record.of_deal(GAMES["freecell"], 1)
    for step in follow(record.position, solver.solve(record.position).line, auto_home=True):
        record = record.play(step.move, auto_home=True)
    numbered = [record.moves[number - 1] for number in record.move_numbers]
    assert numbered == [action.move for action in record.actions]
    assert record.move_numbers[-1] > record.cursor
