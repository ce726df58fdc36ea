import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from lucie import solver
from lucie.rules import GAMES, REDEAL, Kind, first_layout, legal_moves, play, safe_sweep, settle
from lucie.rules import move_named as move
from lucie.solver.fans import solving
from tests.solver.fans.brute_force import every_position, odd_board
from tests.support import board, rows


def end_of(position, line):
    position = settle(position)
    for step in line:
        position = play(position, step)
    return position


def text_of(solution):
    return " ".join(map(str, solution.line))


def test_first_deals_agree_with_the_reference():
    for game, number, most in rows("first-deal.tsv"):
        start = first_layout(GAMES[game], int(number))
        solution = solver.solve(start)
        assert solution.most_home == solver.most_home(start) == int(most)
        assert end_of(start, solution.line).home == solution.home
        assert (solution.verdict == "winnable") == (most == "52")


def test_last_deals_with_the_merci_agree_with_the_reference():
    for text, most in rows("last-deal.tsv"):
        start = board("lucie", text, redeals=0)
        solution = solver.solve(start)
        assert solution.most_home == solver.most_home(start) == int(most)
        assert end_of(start, solution.line).home == solution.home == int(most)
        assert solution.odds == (most == "52")


def merit(position, moves):
    """The order of preference: odds, score, an unspent Merci, fewest moves."""
    return solver.redeal_odds(position), position.score, position.merci, -moves


STAGES = [
    ("lucie", 0, True, 700, 15),
    ("lucie", 0, False, 80, 26),
    ("lucie", 1, True, 200, 26),
    ("lucie", 2, True, 150, 26),
    ("lucie", 2, False, 80, 26),
    ("lucie-classic", 1, False, 150, 26),
    ("trefoil", 0, False, 60, 16),
    ("trefoil", 1, False, 200, 16),
    ("trefoil", 2, False, 150, 16),
]


@pytest.mark.parametrize(("game", "redeals", "merci", "boards", "cards"), STAGES)
def test_the_line_is_the_best_of_all_lines(game, redeals, merci, boards, cards):
    rng = random.Random(f"{game} {redeals} {merci}")
    for _ in range(boards):
        start = odd_board(game, rng, rng.randint(2, cards), redeals=redeals, merci=merci)
        reached, solution = every_position(start), solver.solve(start)
        end = end_of(start, solution.line)
        assert merit(end, len(solution.line)) == max(merit(*each) for each in reached), start
        assert solution.most_home == max(position.home for position, _ in reached)
        assert (solution.home, solution.odds) == (end.home, solver.redeal_odds(end))
        assert (solution.verdict == "winnable") == any(position.won for position, _ in reached)


@pytest.mark.parametrize(("game", "redeals"), [("lucie", 0), ("lucie", 1), ("trefoil", 2)])
def test_the_odds_of_each_move_are_the_best_that_can_follow_it(game, redeals):
    rng = random.Random(redeals)
    for _ in range(40):
        start = odd_board(game, rng, rng.randint(3, 11), redeals=redeals)
        odds = solver.move_odds(start)
        assert list(odds) == legal_moves(start)
        for step, stated in odds.items():
            after = [(start, 0)] if step == REDEAL else every_position(play(start, step))
            assert stated == max(solver.redeal_odds(position) for position, _ in after)
        assert max(odds.values(), default=start.won) == solver.best_odds(start)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("QH KH", "merci:QH"),
        ("TD 9D QD JD / KD", "merci:QD QD-KD JD-QD"),
        ("TC JC / QC KC", "merci:QC JC-QC"),
        # The Queen leaves before the Jack's fan is frozen under it.
        ("9H TH QH / JH KH", "QH-KH merci:JH TH-JH"),
        # The Jack is built twice.
        ("TC 9C QC / KC 8C JC", "JC-QC merci:QC QC-KC JC-QC"),
        # A win without the Merci scores more, though it is no shorter.
        ("JS QS / KS", "QS-KS"),
    ],
)
def test_each_use_of_the_merci(text, line):
    solution = solver.solve(board("lucie", text, redeals=0))
    assert (solution.verdict, text_of(solution)) == ("winnable", line)


@pytest.mark.parametrize(
    "text",
    [
        "JC 9D QD / TD 8D QC / KD JD KC",  # a run under the pulled card cannot go home
        "8C QC 9C / JC TC KC",  # nor can a card under it be a host
        "JH 7H QH / 8H 9H KH / 6H TH",  # a run must be built on the fan before the pull
        "KH 9H JH / 8H 5H QH / 6H 7H TH",  # a guest that is itself covered cannot follow
        "JS KS TS / 9S QS",  # a card that is to leave is no host until it has left
    ],
)
def test_boards_that_turn_on_one_gate_of_the_merci(text):
    start = board("lucie", text, redeals=0)
    assert solver.most_home(start) == max(each.home for each, _ in every_position(start))


def test_the_merci_waits_for_the_last_deal():
    solution = solver.solve(board("lucie", "QH KH", redeals=1))
    assert (solution.verdict, solution.line, solution.most_home) == ("blocked", (), 50)
    assert solution.odds == 1


def test_best_play_may_redeal_with_a_free_build_open():
    start = board("lucie-classic", "TS QS / JS KS", redeals=1)
    solution = solver.solve(start)
    assert (solution.line, solution.home, solution.most_home) == ((), 48, 49)
    assert solver.move_odds(start) == pytest.approx({REDEAL: 1 / 3, move("QS-KS"): 1 / 6})


def test_trefoil_holds_a_card_back_unless_cards_go_home_by_themselves():
    start = board("trefoil", "JS KS QS / TS", redeals=1)
    held, automatic = solver.solve(start), solver.solve(start, auto_home=True)
    assert (held.line, held.most_home, held.odds) == ((), 49, pytest.approx(1 / 3))
    assert (text_of(automatic), automatic.odds) == ("TS-home", pytest.approx(1 / 6))
    odds = solver.move_odds(start, auto_home=True)
    assert odds[move("TS-home")] == pytest.approx(1 / 6)


def test_trefoil_with_cards_going_home_is_the_classic_game():
    rng = random.Random(3)
    for _ in range(150):
        start = odd_board("trefoil", rng, rng.randint(5, 48), redeals=rng.randint(0, 2))
        solution = solver.solve(start, auto_home=True)
        classic = solver.solve(start._replace(game=GAMES["lucie-classic"]))
        assert (solution.odds, solution.home) == (classic.odds, classic.home)
        position = start
        for step in solution.line:
            assert step.kind is Kind.HOME or not safe_sweep(position)
            position = play(position, step)
        assert not safe_sweep(position)


def test_with_no_time_for_the_shortest_line_none_of_its_builds_is_needless(monkeypatch):
    monkeypatch.setattr(solving, "LINE_NODES", 1)
    for text, most in rows("last-deal.tsv")[:60]:
        start = board("lucie", text, redeals=0)
        line = solver.solve(start).line
        assert end_of(start, line).home == int(most)
        for left_out in range(len(line)):
            position = start
            for step in line[:left_out] + line[left_out + 1 :]:
                position = play(position, step) if step in legal_moves(position) else position
            assert position.home < int(most)


def test_a_won_table():
    won = board("lucie", "KS")
    solution = solver.solve(won)
    assert (solution.verdict, solution.line, solution.home, solution.odds) == (
        "winnable",
        (),
        52,
        1,
    )
    assert solver.move_odds(won) == {}


def test_the_whole_deck_in_one_fan():
    start = first_layout(GAMES["lucie"], 7)
    start = board("lucie", " ".join(card for fan in start.piles for card in fan), redeals=0)
    assert solver.solve(start).most_home == max(each.home for each, _ in every_position(start))


def test_threads_do_not_disturb_each_other():
    starts = [first_layout(GAMES["lucie"], number)._replace(redeals=0) for number in range(1, 80)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.solve, starts)) == list(map(solver.solve, starts))


def test_games_without_shuffles_have_no_odds():
    with pytest.raises(ValueError, match="does not apply to cruel"):
        solver.best_odds(first_layout(GAMES["cruel"], 1))
