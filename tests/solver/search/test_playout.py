from lucie.rules import GAMES, first_layout
from lucie.solver.search import playouts
from tests.support import board, rows


def test_a_seed_repeats_and_another_differs():
    position = first_layout(GAMES["freecell"], 8)
    wins = [playouts(position, 200, seed) for seed in (1, 1, 2, 3, 10**20)]
    assert wins[0] == wins[1] and len(set(wins)) > 2
    assert all(0 < won < 200 for won in wins)


def test_a_straight_run_is_always_won_and_a_lost_board_never():
    assert playouts(board("shamrocks", "KS QS / KH"), 50, 1) == 50
    for game, text, verdict in rows("endgames.tsv"):
        assert verdict == "winnable" or playouts(board(game, text), 10, 1) == 0


def test_the_player_does_not_look_ahead():
    # The one win starts by holding the KH back.
    assert playouts(board("good-measure", "KH / KS JS QS"), 200, 1) < 40
