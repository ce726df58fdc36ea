"""The relaxed games of states, move by move against the rules."""

import random
from collections import Counter

import numba
import numpy as np
import pytest

from lucie.rules import GAMES, Kind, first_layout, legal_moves, play
from lucie.solver.search.core.bitboard import BOARD, key_of, rules_of, set_up
from lucie.solver.search.core.outcomes import FULL
from lucie.solver.search.core.states import MOST_STATES, STATE
from lucie.solver.search.engine.best_first import BestFirst
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.portfolio.schedules import ASSIGNED_HOSTS_2
from lucie.solver.search.proofs import backward, pins
from lucie.solver.search.proofs.host_count import HOST_COUNT, start_model

SHAMROCKS, GOOD_MEASURE = GAMES["shamrocks"], GAMES["good-measure"]


@numba.njit
def _list(rules, first, state, is_backward, board, model, choosing, states):
    set_up(rules[0], board[0], first)
    start_model(model[0], board[0], 0)
    if is_backward:
        return backward.list_earlier(rules[0], model[0], state, states)
    return pins.list_later(model[0], choosing[0], state, states, False)


def neighbours(start, state, is_backward):
    key, states = np.array([*state, 0, 0], np.int64), np.zeros(MOST_STATES, STATE)
    memory = (np.zeros(1, kind) for kind in (BOARD, HOST_COUNT, pins.PINS))
    count = _list(rules_of(start.game), key_of(start), key, is_backward, *memory, states)
    return {tuple(each[:5]) for each in states["key"][:count].tolist()}


def bits(cards):
    return sum(1 << card.id for card in set(cards))


def state_of(position, moved):
    """Fixed, out, fixed tops, buried and pinned, as the modules define them."""
    out = [card for pile in position.piles for card in pile]
    fixed = [[card for card in pile if card not in moved] for pile in position.piles]
    tops, shuttled = [pile[-1] for pile in fixed if pile], [card for card in out if card in moved]
    guests, hosts = (Counter(card.rank for card in cards) for cards in (shuttled, shuttled + tops))
    buried, pinned = set(), set()
    for pile in () if position.game.either_way else position.piles:
        for card, below in zip(pile[::-1], pile[-2::-1], strict=False):
            if card in moved and (card in buried or guests[card.rank] == hosts[card.rank + 1]):
                pinned.add(card)
                buried.add(below)
    return bits(set(out) - moved), bits(out), bits(tops), bits(buried), bits(pinned)


def random_steps(game, deals, choose):
    """The start, and the states before and after each move of some random games."""
    rng = random.Random(7)
    for number in range(1, deals + 1):
        start = position = first_layout(game, number)
        moved = set()
        for _ in range(120):
            if not (moves := choose(position)):
                break
            move, before = rng.choice(moves), state_of(position, moved)
            position, moved = play(position, move), moved | {move.card}
            yield start, before, state_of(position, moved)


@pytest.mark.long
def test_every_real_move_can_be_taken_back():
    steps = [step for step in random_steps(SHAMROCKS, 60, legal_moves) if step[1] != step[2]]
    assert len(steps) > 1000
    for start, before, after in steps:
        assert before in neighbours(start, after, True)


def sensible_moves(position):
    """As pins.py has them: no bottom card is built, and a card with no guest left goes home."""
    moves, bottoms = legal_moves(position), {pile[0] for pile in position.piles if pile}
    homes = [move for move in moves if move.kind is Kind.HOME]
    safe = [move for move in homes if move.card.rank <= min(position.foundations) + 1]
    builds = [move for move in moves if move.kind is Kind.BUILD and move.card not in bottoms]
    return sorted(safe, key=lambda move: move.card.id)[:1] or homes + builds


def test_shuttling_keeps_a_state_and_any_other_real_move_leads_to_a_listed_one():
    counts = Counter()
    for start, before, after in random_steps(GAMES["bakers-dozen"], 100, sensible_moves):
        if before[:2] == after[:2]:
            assert before == after
        else:
            assert after in neighbours(start, before, False)
        counts[before == after, bool(after[3])] += 1
    assert min(counts[True, True], counts[False, True]) > 500, counts


def test_a_list_of_states_that_was_cut_short_ends_a_proof():
    search = BestFirst(rules_of(GOOD_MEASURE))
    config = SearchConfig(ASSIGNED_HOSTS_2, 100_000, host_count_from=1, pins=True)
    search.start(key_of(first_layout(GOOD_MEASURE, 1533)), config)
    assert search.advance(10**6) == FULL
    assert search.work < config.capacity
