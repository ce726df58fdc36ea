"""The compiled rules against `rules`."""

import random
from collections import Counter

import numba
import numpy as np
import pytest

from lucie.rules import DECK, Kind, Spaces, deal_out, legal_moves, move_alone, settle
from lucie.solver.search.core.bitboard import BOARD, key_of, rules_of, set_up
from lucie.solver.search.core.movegen import MOST_MOVES, list_moves, make_move, move_of
from tests.solver.search.variants import SEARCHED, VARIANTS, endgame


@numba.njit
def step(rules, boards, key, move, moves):
    if move < 0:
        set_up(rules[0], boards[0], key)
    else:
        make_move(rules[0], boards[0], move)
    return list_moves(rules[0], boards[0], moves)


def play_both_ways(position, rng, length):
    """A random game, on a board that is now and then laid out afresh; gives the moves made."""
    rules, boards = rules_of(position.game), np.zeros(1, BOARD)
    moves, code, made = np.empty(MOST_MOVES, np.int64), -1, []
    for _ in range(length):
        codes = moves[: step(rules, boards, key_of(position), code, moves)].tolist()
        assert boards["key"][0].tolist() == key_of(position).tolist()
        assert sorted(map(str, map(move_of, codes))) == sorted(map(str, legal_moves(position)))
        if not codes:
            break
        code = rng.choice(codes)
        made.append((position, move_of(code)))
        moved = move_alone(position, move_of(code))
        position = settle(moved)
        if position != moved or rng.random() < 0.2:
            code = -1
    return made


@pytest.mark.parametrize("game", SEARCHED, ids=lambda game: game.id)
def test_moves_agree_along_random_games(game):
    rng, made = random.Random(1), []
    for _ in range(12):
        made += play_both_ways(deal_out(game, rng.sample(DECK, 52)), rng, 80)
        made += play_both_ways(endgame(game, rng, 24), rng, 80)
    kinds = {move.kind for _, move in made}
    assert kinds >= {Kind.HOME, Kind.BUILD}
    assert (Kind.REDEAL in kinds) == bool(game.ordered_redeal)
    assert (Kind.SPACE in kinds) == (game.spaces is not Spaces.NONE)
    runs = [move for before, move in made if move.card and move.card not in before.free_cards]
    assert bool(runs) == game.has_runs


def test_moves_agree_in_every_mixture_of_mechanics():
    rng = random.Random(2)
    made = [play_both_ways(endgame(game, rng, 10), rng, 30) for game in VARIANTS]
    kinds = Counter(move.kind for moves in made for _, move in moves)
    assert all(kinds[kind] > 50 for kind in Kind)
