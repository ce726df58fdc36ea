import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numba
import numpy as np
import pytest

from lucie.notation import read_board
from lucie.rules import GAMES, first_layout, game_named, lay_out, move_named
from lucie.solver.search import playouts, solve, warm_up
from lucie.solver.search.core.bitboard import key_of
from lucie.solver.search.core.transpositions import NO_NODE, NODE, SLOT, find_slot
from lucie.solver.search.portfolio.restarts import most_memos
from lucie.solver.search.proofs import host_count
from lucie.solver.search.shortening.trimming import replayed
from lucie.solver.search.solving import Solver
from tests.solver.search.variants import SEARCHED, VARIANTS, along, brute_force_verdict, endgame
from tests.support import board, piles, rows

HARD = first_layout(GAMES["shamrocks"], 1009)  # not decided within these tests' budgets


def checked(position, **limits):
    """The solution, once its line is seen to win without returning to a position."""
    solution = solve(position, seconds=None, **limits)
    positions = along(position, solution.line)
    assert positions[-1].won == (solution.verdict == "winnable")
    assert positions[-1].won or not solution.line
    assert positions[-1].home == solution.home
    assert len({key_of(met).tobytes() for met in positions}) == len(positions)
    return solution


def test_reference_endgames():
    for game, text, verdict in rows("endgames.tsv"):
        assert checked(board(game, text)).verdict == verdict, (game, text)


def test_reference_deals():
    for game, number, verdict in rows("verdicts.tsv"):
        assert checked(first_layout(GAMES[game], int(number))).verdict == verdict, (game, number)


def test_every_mixture_of_mechanics_agrees_with_brute_force():
    rng, verdicts = random.Random(5), Counter()
    for game in VARIANTS:
        position = endgame(game, rng, rng.randint(5, 10))
        verdict = brute_force_verdict(position)
        assert verdict in (None, checked(position).verdict), position
        verdicts[verdict] += 1
    assert verdicts["blocked"] > 30 and verdicts["winnable"] > 300


@pytest.mark.parametrize(
    ("game", "text", "first"),
    [
        ("shamrocks", "KS / QH KH / QS", "KH-QS"),
        ("cruel", "KS QH QS / JH KH", "redeal"),
        ("good-measure", "KH / KS JS QS", "QS-KH"),
    ],
)
def test_a_card_is_held_back_where_going_home_loses(game, text, first):
    assert str(checked(board(game, text)).line[0]) == first


@pytest.mark.parametrize(
    ("game", "number"),
    [
        ("freecell", 11982),
        ("freecell+cells=2", 891),  # this and the next have millions of positions
        ("freecell+cells=2", 27799),
        ("cruel", 6),
        ("cruel", 31),
        ("shamrocks", 5),
        ("shamrocks", 6),
        ("good-measure", 6283),
        ("streets-and-alleys", 100225),
    ],
)
def test_lost_deals_are_proved(game, number):
    assert checked(first_layout(game_named(game), number), nodes=3_000_000).verdict == "blocked"


def test_a_won_position_needs_no_move():
    for game in SEARCHED:
        solution = checked(lay_out(game, []), nodes=0)
        assert (solution.verdict, solution.line) == ("winnable", ())


def test_the_merci_is_played_only_where_it_is_needed():
    game = replace(GAMES["good-measure"], merci=True)
    assert checked(lay_out(game, piles("QS KS"))).line[0] == move_named("merci:QS")
    assert checked(lay_out(game, piles("JS QS / KS"))).line[0] == move_named("QS-KS")
    assert checked(lay_out(game, piles("QS KS"), merci=False)).verdict == "blocked"


def test_returns_are_cut_from_a_line_and_a_line_must_win():
    position = board("good-measure", "KH QS / KS / KD")
    moves = [move_named(text) for text in ["QS-KS", "QS-KD", "QS-KH", "QS-home"]]
    kings = [move_named(f"K{suit}-home") for suit in "DHS"]
    assert replayed(position, moves + kings)[0] == (moves[-1], *kings)
    with pytest.raises(AssertionError, match="does not bring 52"):
        replayed(position, moves)


def test_every_limit_gives_unknown():
    assert checked(HARD, nodes=0).verdict == "unknown"
    by_nodes = checked(HARD, nodes=50_000)
    assert by_nodes.verdict == "unknown" and 50_000 <= by_nodes.nodes < 51_000
    assert solve(HARD, seconds=0).verdict == "unknown"
    answers = iter([False, False, True])
    assert solve(HARD, seconds=None, stop=lambda: next(answers)).verdict == "unknown"
    assert checked(first_layout(GAMES["freecell"], 11982), megabytes=0.1).verdict == "unknown"


@pytest.mark.parametrize("limit", [{"seconds": -1}, {"seconds": float("nan")}, {"megabytes": 0}])
def test_senseless_limits_are_refused(limit):
    with pytest.raises(ValueError, match=next(iter(limit))):
        solve(HARD, **limit)


def peak_bytes(position, **limits):
    warm_up(position.game)
    tracemalloc.start()
    try:
        solve(position, seconds=None, **limits)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_memory_is_bounded_and_an_easy_deal_takes_little():
    assert 4e6 < peak_bytes(HARD, megabytes=5) < 5.3e6
    assert peak_bytes(first_layout(GAMES["freecell"], 2), shorten=False) < 2e6


def test_the_nodes_of_a_verdict_are_enough_to_repeat_it():
    for game in SEARCHED:
        for number in range(1, 4):
            position = first_layout(game, number)
            solution = checked(position, nodes=200_000)
            if solution.verdict == "winnable":
                assert checked(position, nodes=solution.nodes) == solution


def test_threads_do_not_disturb_one_another():
    positions = [first_layout(game, number) for game in SEARCHED for number in range(1, 3)]

    def answer(position):
        return solve(position, seconds=None, nodes=60_000), playouts(position, 20, 1)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, positions)) == list(map(answer, positions))


def test_equal_hashes_do_not_make_positions_equal():
    find = numba.njit(lambda nodes, slots, key: find_slot(nodes, slots, key, 0))
    nodes, slots = np.zeros(1, NODE), np.array([(0, 0), (0, NO_NODE)], SLOT)
    nodes["key"][0] = key_of(HARD)
    assert find(nodes, slots, key_of(HARD)) == 0
    assert find(nodes, slots, key_of(first_layout(HARD.game, 6))) == 1


def test_a_second_process_loads_the_search_and_agrees():
    warm_up(GAMES["cruel"])
    position = first_layout(GAMES["cruel"], 1)
    script = (
        "from lucie.rules import *; from lucie.solver import search;"
        "position = first_layout(GAMES['cruel'], 1); print(search.is_compiled(position.game));"
        "print(search.solve(position, seconds=None), search.playouts(position, 200, 7))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    expected = f"True\n{solve(position, seconds=None)} {playouts(position, 200, 7)}\n"
    assert done.stdout == expected, done.stderr


@pytest.mark.parametrize(("game", "loads"), [("freecell", False), ("shamrocks", True)])
def test_the_search_of_states_is_made_ready_only_for_a_game_that_uses_it(game, loads):
    warm_up(GAMES[game])
    script = (
        "from lucie.rules import GAMES; from lucie.solver import search;"
        f"search.warm_up(GAMES['{game}']);"
        "print(bool(search.engine.best_first.advance_states.signatures))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == f"{loads}\n", done.stderr


def test_every_search_that_counts_hosts_has_a_memo():
    for game in (*SEARCHED, *VARIANTS):
        solver = Solver(game)
        if any(each.host_count_from for each in (*solver.configs, solver.beam)):
            assert most_memos(game) and host_count.applies_to(game), game


def test_a_board_from_freecell_solvers_generator_is_solved_as_it_is():
    # The output of `make-microsoft-freecell-board 617`.
    text = """\
7D 10D 10H KD 4C 4S JD
AD 7S QC 5H QS 10S KS
5C QD 3H 9S 9C 2H KC
3S AC 9D 3C 9H 5D 4H
5S 6D 6S 8S 7C JC
8C 8H 8D 7H 6H 6C
2D AS 3D 4D 2C JH
AH KH 10C JS 2S QH
"""
    position = read_board(GAMES["freecell"], text).position
    assert position == first_layout(GAMES["freecell"], 617)
    assert checked(position).verdict == "winnable"
