"""The help pages are whole, and their examples are true by the rules alone."""

import random
import re
from fractions import Fraction
from heapq import heappop, heappush
from itertools import permutations

import pytest

from lucie.messages import catalog
from lucie.rules import DECK, GAMES, REDEAL, Card, first_layout, legal_moves, move_named, play
from lucie.rules.deals import cut
from tests.support import board, random_record

HELP = {key: text for key, text in catalog().items() if key.startswith("help.")}
# No row is empty, and only the 9H and the 8S can move.
SIEGE = (
    "QH JH TH KH 9H / 7S 8S / QS JS TS 9S KS / QC JC TC 9C 8C 7C 6C 4C KC / 5C"
    " / QD JD TD 9D 8D 7D 6D 4D 2D KD / 5D / 3D"
)


def reachable(start):
    """Every position that some line reaches with no shuffle, the most promising first."""
    seen, waiting = {start}, [(0, 0, start)]
    while waiting:
        *_, position = heappop(waiting)
        yield position
        for move in legal_moves(position):
            if move == REDEAL and position.game.shuffles:
                continue
            if (after := play(position, move)) not in seen:
                seen.add(after)
                heappush(waiting, (-sum(after.foundations), len(seen), after))


def winnable(position, move=None):
    return any(end.won for end in reachable(play(position, move_named(move)) if move else position))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_page(game):
    parts = ("tagline", "history", "rules.1")
    assert any(key.startswith(f"help.{game}.tip.") for key in HELP)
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
        ("fan", "8D 5D 7D / 6D / 4D / KD QD JD TD 9D", "5D"),
        ("bakers-dozen", "4C 9C / KC QC JC TC 8C 7C 6C 5C", "4C 9C"),
        ("bakers-dozen", "KS JS QS / KH JH QH", "JS JH"),
        ("seahaven", "6H QH JH TH 9H 8H 7H / KH", "6H"),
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
        ("fan", "JH KH / QH", "QH-KH", "KH-space"),
        ("bakers-dozen", "KH QH / KS QS TS JS", "QH-home", "JS-QH"),
        ("seahaven", "6H QH JH TH 9H 8H / 7H / KH", "7H-8H", "QH-KH"),
        ("beleaguered-castle", SIEGE, "9H-home", "8S-9H"),
        ("streets-and-alleys", SIEGE, "9H-home", "8S-9H"),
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


@pytest.mark.parametrize("game", ["trefoil", "fan"])
def test_a_card_built_on_is_pinned_until_it_can_go_home(game):
    for seed in range(30):
        record, pinned = random_record(game, seed), set()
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


def crowded(game, piles, *, empty=0, free_cells=0):
    """These piles, with the rest of the deck filling all other piles and cells but a few."""
    rest = [card for card in DECK if card.rank > 1 and card not in piles.split()]
    cells = [rest.pop() for _ in range(GAMES[game].cells - free_cells)]
    others = GAMES[game].piles - len(piles.split("/")) - empty
    filling = " / ".join(" ".join(rest[first::others]) for first in range(others))
    return board(game, f"{piles} / {filling} | {' '.join(cells)}")


def allows(position, move):
    return move_named(move) in legal_moves(position)


@pytest.mark.parametrize(
    ("game", "free_cells", "empty", "longest"),
    [
        ("bakers-game", 2, 0, 3),
        ("bakers-game", 2, 1, 6),
        ("bakers-game", 4, 0, 5),
        ("eight-off", 4, 0, 5),
        ("eight-off", 4, 2, 5),
        ("seahaven", 4, 0, 5),
        ("seahaven", 4, 2, 5),
        ("beleaguered-castle", 0, 0, 1),
        ("beleaguered-castle", 0, 1, 2),
        ("beleaguered-castle", 0, 2, 4),
        ("streets-and-alleys", 0, 0, 1),
        ("streets-and-alleys", 0, 1, 2),
        ("streets-and-alleys", 0, 2, 4),
    ],
)
def test_the_longest_run_that_can_move(game, free_cells, empty, longest):
    def can_move(length):
        run = " ".join(rank + "H" for rank in "QJT9876"[:length])
        return allows(crowded(game, f"{run} / KH", empty=empty, free_cells=free_cells), "QH-KH")

    assert can_move(longest)
    assert not can_move(longest + 1)


@pytest.mark.parametrize("game", ["eight-off", "seahaven"])
def test_an_empty_column_takes_a_king_with_its_run_and_nothing_less(game):
    position = crowded(game, "2C KH QH JH", empty=1, free_cells=2)
    assert allows(position, "KH-space")
    assert not allows(position, "QH-space")
    assert not allows(position, "JH-space")


@pytest.mark.parametrize(("game", "free"), [("eight-off", 4), ("seahaven", 2), ("bakers-game", 4)])
def test_the_cells_that_start_free(game, free):
    assert first_layout(GAMES[game], 1).cells.count(None) == free


@pytest.mark.parametrize("game", ["bakers-game", "streets-and-alleys"])
def test_the_deals_are_those_of_freecell(game):
    assert first_layout(GAMES[game], 617).piles == first_layout(GAMES["freecell"], 617).piles


def test_a_hop_can_be_taken_back():
    start = crowded("streets-and-alleys", "7C 6H / 7D")
    assert play(play(start, move_named("6H-7D")), move_named("6H-7C")) == start


def test_a_row_is_built_from_the_top_down():
    start = crowded("streets-and-alleys", "9C / 2C 8D / 2D 7S")
    assert allows(play(start, move_named("8D-9C")), "7S-8D")
    assert not allows(play(start, move_named("7S-8D")), "8D-9C")


@pytest.mark.parametrize("game", ["fan", "bakers-game", "eight-off", "seahaven"])
def test_going_home_never_hurts_where_cards_build_in_suit(game):
    cards, shuffler = [rank + suit for rank in "9TJQK" for suit in "HS"], random.Random(game)
    for _ in range(20):
        shuffler.shuffle(cards)
        position = board(game, " / ".join(" ".join(cards[first::3]) for first in range(3)))
        for card in (pile[-1] for pile in position.piles if pile):
            if position.is_wanted(card):
                assert winnable(position, f"{card}-home") == winnable(position)
