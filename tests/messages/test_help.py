"""The help pages are whole, and their examples are true by the rules alone."""

import re
from fractions import Fraction
from itertools import permutations

import pytest

from lucie.messages import catalog
from lucie.rules import DECK, GAMES, REDEAL, Card, first_layout, legal_moves, move_named, play
from lucie.rules.deals import cut
from tests.support import board, random_record

HELP = {key: text for key, text in catalog().items() if key.startswith("help.")}


def reachable(start):
    """Every position that some line reaches with no shuffle."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        for move in legal_moves(position):
            if move == REDEAL and position.game.shuffles:
                continue
            if (after := play(position, move)) not in seen:
                seen.add(after)
                waiting.append(after)
    return seen


def winnable(position, move=None):
    return any(end.won for end in reachable(play(position, move_named(move)) if move else position))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_page(game):
    parts = ("tagline", "history", "rules.1", "tip.1.title", "tip.1.text")
    assert all(HELP[f"help.{game}.{part}"] for part in parts)
    assert all(len(HELP[f"help.{game}.intro.{number}"]) <= 55 for number in (1, 2, 3))
    relatives = {key.split(".")[3] for key in HELP if key.startswith(f"help.{game}.relative.")}
    assert relatives
    assert relatives <= GAMES.keys() - {game}


def test_brackets_hold_cards():
    assert {name for text in HELP.values() for name in re.findall(r"\[(.*?)\]", text)} <= set(DECK)


@pytest.mark.parametrize(
    ("game", "text", "never_home"),
    [
        ("lucie-classic", "5H KH / 4H / 6H / 7H / 8H / QH JH TH 9H", "5H"),
        ("lucie-classic", "5H 7S 6H / 5S 7H 6S / KH QH JH TH 9H 8H / KS QS JS TS 9S 8S", "5H 5S"),
        ("lucie-classic", "7S 5H 6H / 7H 5S 6S / KH QH JH TH 9H 8H / KS QS JS TS 9S 8S", "5H 5S"),
        ("trefoil", "8D 5D 7D / 6D / 4D / KD QD JD TD 9D", "5D"),
    ],
)
def test_blocked_cards_stay_blocked(game, text, never_home):
    for position in reachable(board(game, text)):
        assert not any(position.is_home(Card(card)) for card in never_home.split())


@pytest.mark.parametrize(
    ("game", "text", "loses", "wins"),
    [
        ("lucie-classic", "9S KH JS / TS QH QS / KS", "JS-QS", "QS-KS"),
        ("cruel", "KS QH QS / JH KH", "QS-home", "redeal"),
        ("shamrocks", "KS / QH KH / QS", "QS-home", "KH-QS"),
        ("good-measure", "KH / KS JS QS", "KH-home", "QS-KH"),
    ],
)
def test_one_move_loses_and_the_other_wins(game, text, loses, wins):
    assert not winnable(board(game, text), loses)
    assert winnable(board(game, text), wins)


@pytest.mark.parametrize("game", ["lucie-classic", "trefoil"])
@pytest.mark.parametrize(
    ("cards", "odds"), [("JS QS KS", Fraction(1, 6)), ("TS JS QS KS", Fraction(1, 3))]
)
def test_four_cards_come_out_more_often_than_three(game, cards, odds):
    before = board(game, cards, redeals=1)
    layouts = [cut(order, 3) for order in permutations(before.piles[0])]
    wins = sum(winnable(play(before, REDEAL, layout)) for layout in layouts)
    assert Fraction(wins, len(layouts)) == odds


def test_what_a_move_stirs_in_cruel():
    for number in range(1, 40):
        start = first_layout(GAMES["cruel"], number)
        for move in legal_moves(start):
            ends = [start.pile_of(move.card), start.pile_of(move.onto) if move.onto else 11]
            after = play(start, move)
            if REDEAL in legal_moves(after):
                piles = play(after, REDEAL).piles
                stirred = {index for index in range(12) if piles[index] != start.piles[index]}
                assert stirred <= set(range(min(ends), max(ends) + 1))


def test_a_card_built_on_is_pinned_until_it_can_go_home():
    for seed in range(30):
        record, pinned = random_record("trefoil", seed), set()
        for position, move in zip(record.positions, record.moves, strict=False):
            assert move.card not in pinned or position.is_wanted(move.card)
            pinned = set() if move == REDEAL else pinned | ({move.onto} - {None})


@pytest.mark.parametrize(("last_column", "longest"), [("9C", 3), ("", 6)])
def test_an_empty_column_doubles_a_run(last_column, longest):
    def can_move(length):
        run = ["QH", "JS", "TH", "9S", "8H", "7S", "6H"][:length]
        rest = [card for card in DECK if card not in [*run, "KS", "KC", "KD", "KH", last_column]]
        columns = [" ".join(run), "KS", "KH", *(" ".join(rest[i::4]) for i in range(4))]
        text = " / ".join([*columns, last_column]) + " | KC KD"
        return move_named("QH-KS") in legal_moves(board("freecell", text))

    assert can_move(longest)
    assert not can_move(longest + 1)
