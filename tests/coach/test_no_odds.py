"""The coach in games that have shuffles, but rules beyond the exact solver."""

import random

import pytest

from lucie import solver
from lucie.coach.hints.advice import advise
from lucie.coach.played import Played
from lucie.coach.review import review_wholly
from lucie.coach.winnable import deal_search
from lucie.messages import say
from lucie.rules import REDEAL, Record, game_named, move_named
from lucie.solver.solution import Solution
from tests.coach.plain import follow_hints, most_home
from tests.support import board, piles, small_board

GAME = "lucie-classic+build=any"
STUCK = "QS KS / JH QH / KH"  # the hearts can go home, and the spades cannot


@pytest.mark.parametrize("game", [GAME, "trefoil+build=colour+merci=yes", "lucie+spaces=kings"])
def test_hints_bring_the_most_cards_home_without_a_loop(game):
    rng = random.Random(1)
    for _ in range(25):
        position = small_board(game, rng, rng.randrange(5, 11), redeals=0)
        end = follow_hints(Record.of_board(position), auto_home=rng.random() < 0.5).position
        assert end.home == most_home(position), position


def test_hints_lead_to_the_most_cards_and_then_to_the_redeal_with_no_odds():
    told = advise(board(GAME, STUCK), whole_line=True)
    assert [str(hint.move) for hint in told.hints][1:] == ["redeal"]
    assert (told.verdict, told.lost) == ("blocked", False)
    assert say(told.outlook) == (
        "This deal cannot be cleared. With these rules the coach has no odds for the next."
    )
    assert advise(board(GAME, STUCK, redeals=0)).lost


def test_a_plan_is_kept_when_a_later_search_finds_less(monkeypatch):
    position = board(GAME, STUCK)
    first = advise(position)
    monkeypatch.setattr(solver, "solve", lambda *_, **__: Solution("unknown", (), 0, 10**9))
    assert advise(position, plan=first.plan).hints == first.hints
    assert advise(position).hints[0].move == REDEAL


def reviewed(text, *actions):
    record = Record.of_board(board(GAME, text, redeals=1))
    for action in actions:
        is_move = "-" in action
        record = record.play(move_named(action)) if is_move else record.play(REDEAL, piles(action))
    found = review_wholly(Played.of(record))
    assert not found.ledger and not found.shuffles
    return found.odds, list(found.mistakes), say(found.conclusion)


@pytest.mark.parametrize(
    ("game", "odds", "slips", "words"),
    [
        (["QS KS", "QS KS"], [None, 0], [], "No deal that you were given"),
        (["QS KS"], [None], [], "No deal that you were given"),
        (["QS KS", "KS QS"], [None, 1], [], "You won. With these rules"),
        (["JS QS / KS", "JS KS QS"], [1, 0], [0], "Move 1 gave up a certain win"),
        (["JS KS QS", "JS QS KS"], [None, 0], [], "No deal"),
        (["QS KS / QH KH", "KS QS QH / KH"], [None, 1], [], "You won"),
        (["JS QS / KS"], [1], [], "You stopped while"),
        (["TS JS KS QS", "KS TS JS / QS"], [None, 1], [], "You stopped while"),
    ],
)
def test_a_review_says_which_deals_could_be_cleared_and_gives_no_odds(game, odds, slips, words):
    found = reviewed(*game)
    assert found[:2] == (odds, slips) and found[2].startswith(words)


@pytest.mark.parametrize("game", [GAME, "lucie+redeals=3", "freecell+cells=1"])
def test_a_winnable_deal_needs_no_grade(game):
    number = deal_search.find_deal(game_named(game), None, range(1, 100))
    assert follow_hints(Record.of_deal(game_named(game), number), auto_home=True).position.won


def test_the_search_for_a_winnable_deal_gives_up(monkeypatch):
    monkeypatch.setattr(deal_search, "_UNGRADED_SECONDS", 0.05)
    hopeless = game_named("bakers-game+cells=0+spaces=none")
    assert deal_search.find_deal(hopeless, None, range(1, 10**9)) is None
