import random

import pytest

from lucie.coach.aids.free_builds import free_builds
from lucie.coach.aids.knots import knots, tied_up, wanted
from lucie.rules import GAMES, Kind, first_layout, legal_moves, play, settle
from tests.coach.plain import most_home, reachable
from tests.support import board, small_board

WITH_KNOTS = ["lucie-classic", "trefoil+build=any", "cruel", "shamrocks", "good-measure", "fan"]


def test_a_king_over_its_own_suit_is_a_knot():
    assert knots(board("lucie", "QS KS / QH KD / KH")) == [["KS"]]


def test_cards_that_block_each_other_are_one_knot():
    assert knots(board("lucie", "QS KH / QH KS")) == [["KH", "KS"]]


def test_a_card_over_its_host_and_a_lower_card_is_a_knot():
    assert knots(board("lucie", "TH QH JH / KH")) == [["JH"]]


def test_freecell_has_no_knots():
    assert knots(board("freecell", "QS KS")) == []


def test_the_foundations_wait_for_the_next_card_of_each_unfinished_suit():
    assert wanted(board("lucie", "QS KH / JH QH KS")) == ["JH", "QS"]


@pytest.mark.parametrize("game", WITH_KNOTS)
def test_no_line_moves_a_knotted_card(game):
    rng, knotted = random.Random(1), 0
    for _ in range(120):
        position = small_board(game, rng, rng.randrange(5, 11))
        cards = {card for knot in knots(position) for card in knot}
        if not cards:
            continue
        knotted += 1
        for reached in reachable(position, redeals=False):
            assert not cards & {move.card for move in legal_moves(reached)}, position
            assert not any(map(reached.is_home, cards)), position
            assert not tied_up(position) or reached.home == position.home
    assert knotted >= 3


def test_every_king_over_its_own_suit_is_found_in_whole_deals():
    for number in range(1, 60):
        position = settle(first_layout(GAMES["lucie"], number))
        for fan in position.piles:
            for depth, card in enumerate(fan):
                if card.rank == 13 and any(lower.suit == card.suit for lower in fan[:depth]):
                    assert [card] in knots(position)


@pytest.mark.parametrize("game", ["lucie-classic", "lucie-classic+spaces=kings"])
def test_a_free_build_never_costs_a_card(game):
    rng, builds = random.Random(2), 0
    for _ in range(100):
        position = small_board(game, rng, 16, 7, redeals=0)
        for move in free_builds(position):
            builds += 1
            assert most_home(play(position, move)) == most_home(position), (position, move)
    assert builds > 10


def test_the_losing_build_is_not_safe():
    position = board("lucie-classic", "9S KH JS / TS QH QS / KS", redeals=0)
    assert list(map(str, free_builds(position))) == ["QS-KS"]


def test_no_build_is_safe_while_the_merci_may_be_played():
    assert free_builds(board("lucie", "9S KH JS / TS QH QS / KS", redeals=0)) == []


def test_elsewhere_a_free_build_is_one_that_can_be_taken_back():
    position = board("good-measure", "JS KH QS / KS / JH QH")
    assert [str(move) for move in legal_moves(position) if move.kind is Kind.BUILD] == [
        "QS-KS",
        "QH-KS",
    ]
    assert list(map(str, free_builds(position))) == ["QS-KS"]
