import random

import pytest

from lucie import solver
from lucie.coach.hints import advice
from lucie.coach.hints.advice import advise
from lucie.coach.hints.steps import rejoin
from lucie.coach.thinking import SURE_NODES
from lucie.coach.winnable.daily import FIRST_DAY, daily_number
from lucie.messages import say
from lucie.rules import GAMES, REDEAL, Record, first_layout, legal_moves, play, sweep
from lucie.solver.solution import Solution
from tests.coach.plain import can_clear, follow_hints
from tests.support import board, small_board

SEARCHED = [game.id for game in GAMES.values() if not game.shuffles]


def first_daily(game):
    return Record.of_deal(GAMES[game], daily_number(GAMES[game], FIRST_DAY))


def hint(position, **options):
    return advise(position, **options).hints[0]


def test_the_queen_goes_on_the_king_first():
    position = board("lucie-classic", "9S KH JS / TS QH QS / KS", redeals=0)
    assert str(hint(position).move) == "QS-KS"
    assert say(advise(position).outlook) == "This deal can be cleared."


def test_a_hint_lists_the_cards_that_go_home_whatever_its_reason():
    first = hint(board("lucie-classic", "9S KH JS / TS QH QS / KS", redeals=0))
    assert (first.why.code, first.home) == ("coach.why.order", ("QH",))


def test_the_merci_goes_to_the_card_that_deserves_it():
    move, why, *_ = hint(board("lucie", "QS KS", redeals=0))
    assert (str(move), why.code) == ("merci:QS", "coach.why.clears")


def test_a_redeal_is_advised_with_a_move_still_open():
    position = board("lucie-classic", "TS QS / JS KS", redeals=1)
    move, why, *_ = hint(position)
    assert (move, why.code) == (REDEAL, "coach.why.good-count")
    assert say(advise(position).outlook) == (
        "One more card can go home in this deal; 33% to win the game."
    )


def test_a_lost_last_deal_says_so():
    told = advise(board("lucie-classic", "QS KS", redeals=0))
    assert told.lost
    assert told.hints[0].move is None
    assert say(told.outlook).startswith("The game cannot be won from here")


def test_trefoil_advice_counts_on_holding_cards_back_only_for_a_player_who_can():
    assert hint(board("trefoil", "JS KS QS / TS", redeals=1)).move == REDEAL
    rng, differing = random.Random(7), 0
    for _ in range(150):
        position, stops = sweep(small_board("trefoil", rng, 9, 4, redeals=1))[0], set()
        for auto_home in (False, True):
            record = Record.of_board(position)
            while (move := hint(record.position, auto_home=auto_home).move) not in (REDEAL, None):
                record = record.play(move, auto_home=auto_home)
            reached = solver.redeal_odds(record.position, auto_home=auto_home)
            assert reached == pytest.approx(solver.best_odds(position, auto_home=auto_home))
            stops.add(record.position.foundations)
        differing += len(stops) > 1
    assert differing


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("auto_home", [False, True])
def test_hints_lead_from_the_deal_to_a_win_without_a_loop(game, auto_home):
    assert follow_hints(first_daily(game), auto_home).position.won


@pytest.mark.parametrize("game", SEARCHED)
def test_hints_win_exactly_the_endgames_that_can_be_won(game):
    rng = random.Random(4)
    for _ in range(15):
        position = small_board(game, rng, rng.randrange(4, 10))
        record = follow_hints(Record.of_board(position), auto_home=rng.random() < 0.5)
        assert record.position.won == can_clear(position)


@pytest.mark.parametrize("game", SEARCHED)
def test_one_search_serves_a_whole_game_while_the_setting_changes(game, monkeypatch):
    record = first_daily(game)
    plan, rng = advise(record.position).plan, random.Random(1)
    monkeypatch.delattr(advice, "search")
    while not record.position.won:
        auto_home = rng.random() < 0.5
        move = hint(record.position, auto_home=auto_home, plan=plan).move
        record = record.play(move, auto_home=auto_home)
        if rng.random() < 0.1:
            record = record.undo()
    assert record.cursor <= len(plan)


def test_a_plan_that_the_player_left_is_not_followed():
    position = board("shamrocks", "KS / QH KH / QS")
    plan = advise(position).plan
    spoiled = play(position, next(m for m in legal_moves(position) if str(m) == "QS-home"))
    assert rejoin(spoiled, plan, auto_home=False) == []
    assert advise(spoiled, plan=plan).lost


def test_a_search_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr(solver, "solve", lambda *_, **__: Solution("unknown", (), 0, 10**9))
    told = advise(first_layout(GAMES["freecell"], 1))
    assert told.hints == (advice.Hint(None, told.hints[0].why, told.hints[0].why),)
    assert "ran out of time" in say(told.hints[0].why)
    assert (told.verdict, told.lost) == ("unknown", False)


def test_a_slow_machine_still_searches_as_far_as_winnable_deals_need():
    position = first_layout(GAMES["freecell"], 1)
    assert solver.solve(position, seconds=None, nodes=SURE_NODES).verdict == "winnable"
    assert advise(position, seconds=1e-9).verdict == "winnable"


@pytest.mark.parametrize("game", ["lucie", "lucie-classic", "trefoil"])
def test_games_that_differ_only_in_unseen_shuffles_get_the_same_advice(game):
    dealt = Record.of_deal(GAMES[game], 617)
    twin = Record(618, dealt.start, (), dealt.positions, 0)
    while (told := advise(dealt.position)).hints[0].move != REDEAL:
        assert advise(twin.position) == told
        dealt, twin = dealt.play(told.hints[0].move), twin.play(told.hints[0].move)
    assert advise(twin.position) == told
    assert dealt.play(REDEAL).position != twin.play(REDEAL).position
