import random
from dataclasses import replace
from itertools import count

import pytest

from lucie.rules import GAMES, Kind, first_layout, legal_moves, play
from lucie.solver.search import solve
from tests.solver.search.variants import SEARCHED, along, endgame


def length(position, **options):
    """Of a win, besides going home; None if there is none."""
    line = solve(position, seconds=None, nodes=100_000, **options).line
    if not along(position, line)[-1].won:
        return None
    return sum(move.kind is not Kind.HOME for move in line)


def fewest_moves(start):
    """By trying every line on the rules alone."""
    seen, level, moves = {start}, [start], 0
    while True:
        later = []
        for position in level:
            if position.won:
                return moves
            for move in legal_moves(position):
                after = play(position, move)
                if move.kind is not Kind.HOME:
                    later.append(after)
                elif after not in seen:
                    seen.add(after)
                    level.append(after)
        level, moves = list(set(later) - seen), moves + 1
        seen.update(level)


def test_freecell_wins_take_at_most_29_moves_besides_going_home():
    lengths = [length(first_layout(GAMES["freecell"], number)) for number in range(1, 41)]
    assert sum(lengths) <= 29 * len(lengths)


@pytest.mark.parametrize("game", SEARCHED, ids=lambda game: game.id)
def test_a_win_gets_shorter_as_a_rule_and_never_longer(game):
    deals = [first_layout(game, number) for number in range(1, 11)]
    pairs = [(length(deal), raw) for deal in deals if (raw := length(deal, shorten=False))]
    assert all(short <= raw for short, raw in pairs)
    assert 2 * sum(short < raw for short, raw in pairs) >= len(pairs) > 2


@pytest.mark.parametrize("game", ["good-measure", "shamrocks", "streets-and-alleys"])
def test_small_boards_are_nearly_always_won_in_the_fewest_moves(game):
    rng = random.Random(9)
    boards = [endgame(GAMES[game], rng, rng.randint(6, 9), 3) for _ in range(40)]
    extra = [moves - fewest_moves(board) for board in boards if (moves := length(board))]
    assert min(extra) == 0 and extra.count(0) > 0.9 * len(extra) > 5


def test_the_merci_is_not_spent_to_save_moves():
    game = replace(GAMES["freecell"], merci=True)
    for number in range(1, 6):
        line = solve(first_layout(game, number), seconds=None).line
        assert line and all(move.kind is not Kind.MERCI for move in line)


@pytest.mark.parametrize("asked", [0, 2, 5, 8])
def test_a_stop_while_shortening_leaves_a_win(asked):
    deal, calls = first_layout(GAMES["freecell"], 1), count()
    assert length(deal) <= length(deal, stop=lambda: next(calls) >= asked)


def test_little_memory_leaves_a_win():
    assert length(first_layout(GAMES["freecell"], 2), megabytes=0.2)
