"""Boards as people paste them: pictures of the screen, and what other programs print."""

import random
from dataclasses import replace

import pytest

from lucie.messages import say
from lucie.notation import read_board, read_record
from lucie.notation.boards.possible_piles import are_possible, longest_pile
from lucie.rules import (
    GAMES,
    Kind,
    Record,
    Suits,
    Unreadable,
    first_layout,
    lay_out,
    legal_moves,
)
from tests.notation import forms
from tests.notation.readers import position_in, record_in
from tests.support import DATA, board, piles, rows

LUCIE, CRUEL, FREECELL = GAMES["lucie"], GAMES["cruel"], GAMES["freecell"]
# Nothing may depend on which game it is.
HOUSE_GAMES = [
    replace(FREECELL, id="suits-and-six-cells", builds_on=Suits.SAME, cells=6),
    replace(LUCIE, id="flower-garden", builds_on=Suits.ANY),
]
SCREEN = "KS KH QD QS JD\nJH    JC QH QC\nKC    KD    JS"
ON_SCREEN = piles("KS JH KC / KH / QD JC KD / QS QH / JD QC JS")


def sample(name):
    return (DATA / "typed" / f"{name}-1.txt").read_bytes()


def refusal(game, text, **stated):
    with pytest.raises(Unreadable) as caught:
        read_board(game, text, **stated)
    return caught.value.reason


def filled(position):
    return tuple(filter(None, position.piles))


def positions_of(game):
    """Along random play: from deals, and from the same deals with their low cards home."""
    rng = random.Random(game.id)
    for lowest in (1, 5, 8, 10):
        dealt = first_layout(game, rng.randrange(1, 10**9))
        places = (*dealt.piles, filter(None, dealt.cells))
        *laid, cells = ([card for card in place if card.rank >= lowest] for place in places)
        start = lay_out(game, laid, cells)
        record = replace(Record.of_board(start), number=lowest)
        while record.cursor < 30 and (moves := legal_moves(record.position)):
            builds = [move for move in moves if move.kind is Kind.BUILD]
            record = record.play(rng.choice(builds if builds and rng.random() < 0.6 else moves))
        yield from (position for position in (start, *record.positions[::8]) if any(position.piles))


def is_same(read, position):
    """Empty columns are not always to be seen, and the rescues are not printed."""
    return (filled(read), read.foundations, set(read.cells)) == (
        filled(position),
        position.foundations,
        set(position.cells),
    )


@pytest.mark.parametrize("game", [*GAMES.values(), *HOUSE_GAMES], ids=lambda game: game.id)
def test_positions_printed_in_each_form_are_read_back(game):
    pictures = unclear = 0
    for position in positions_of(game):
        assert are_possible(game, position.piles)
        for form in forms.PLAIN_FORMS:
            assert is_same(position_in(game, form(position)), position), form(position)
        assert position_in(game, forms.solvitaire_print(position)).piles == position.piles
        for form in forms.PICTURES.values():
            text = form(position)
            pictures += 1
            read = read_board(game, text)
            if not is_same(read.position, position):
                unclear += 1
                # Never in silence, unless it is one line of cards that make one pile.
                assert read.reading == "across" or max(map(len, position.piles)) == 1, text
                assert is_same(read_board(game, text, reading="down").position, position), text
    assert unclear < pictures / 10


def test_the_samples():
    assert read_board(FREECELL, sample("rows"))[:2] == (lay_out(FREECELL, ON_SCREEN), "down")
    assert read_board(FREECELL, sample("rows-fresh"))[:2] == (first_layout(FREECELL, 2468), "down")
    assert read_board(FREECELL, sample("ace-as-one"))[:2] == (first_layout(FREECELL, 333), None)
    assert position_in(LUCIE, sample("suit-lines")) == lay_out(LUCIE, piles("KD JD / QD KC"))
    assert "put / between its piles" in say(refusal(FREECELL, sample("one-line")))
    assert record_in(sample("column-moves")).position.won


def test_composed_endgames_a_pile_a_line_keep_their_meaning():
    for name, text, _ in rows("endgames.tsv"):
        game = GAMES[name]
        assert position_in(game, text.replace(" / ", "\n")) == position_in(game, text)


@pytest.mark.parametrize(
    ("game", "text", "reading", "layout"),
    [
        (FREECELL, "KS QH\nKH QS", "across", "KS QH / KH QS"),
        (FREECELL, "KS QH\nKH QS\nReading: Down", "down", "KS KH / QH QS"),
        (FREECELL, f"Reading: across\n{SCREEN}", "across", SCREEN.replace("\n", "/")),
        (FREECELL, "Reading: my notes\nKS QS", None, "KS QS"),
        (FREECELL, "KS QH / KH QS", None, "KS QH / KH QS"),
        (FREECELL, "1: KS QH\n2:    KH", None, "KS QH / KH"),
        (FREECELL, "- KS QH\n- KH QS", None, "KS QH / KH QS"),
        (FREECELL, "KS QH QS\n- KH JS", "across", "KS QH QS / KH JS"),
        (FREECELL, "KS QH QS\nKH  JS", "across", "KS QH QS / KH JS"),
        (FREECELL, "KS QH QS\nKH     JS", "across", "KS QH QS / KH JS"),
        (FREECELL, "KS QH    QS\nKH JS", "across", "KS QH QS / KH JS"),
        (FREECELL, "KS QH QS\nKH -- --", "across", "KS QH QS / KH"),
        (FREECELL, "KS KH -- --", "across", "KS KH"),
        (FREECELL, "KS    KH", "across", "KS KH"),
        (FREECELL, "KS QH --\nKH -- --", "down", "KS KH / QH"),
        (FREECELL, "KS QH QS\nKH    JS", "down", "KS KH / QH / QS JS"),
        (FREECELL, "KS    QH QS\nKH    JH", "down", "KS KH / / QH JH / QS"),
        (FREECELL, "   KS QH\n      KH", "down", " / KS / QH KH"),
        (FREECELL, "Pile 1;Pile 2;Pile 3\nKS;KH;\nQS;;", "down", "KS QS / KH"),
        (FREECELL, "Tableau:\nKS KH  | QH\n   QS", "down", "KS / KH QS"),
        (CRUEL, "KS QS JS TS 9S 8S\nKH 7S", "across", "KS QS JS TS 9S 8S / KH 7S"),
        (CRUEL, "KS QS JS TS 8S 9S\nKH 7S", "down", "KS KH / QS 7S / JS / TS / 8S / 9S"),
        (CRUEL, "KS QS JS 9S TS\nKH 8S", "across", "KS QS JS 9S TS / KH 8S"),
        (CRUEL, "8S KS QS JS 9S TS", "across", "8S KS QS JS 9S TS"),
    ],
)
def test_which_reading_is_taken(game, text, reading, layout):
    board = read_board(game, text)
    expected = piles(layout)
    assert (board.position.piles[: len(expected)], board.reading) == (expected, reading)


def test_a_spreadsheets_own_headings_do_not_turn_a_deal():
    start = first_layout(CRUEL, 1)
    text = "Column1,Column2,Column3,Column4\n" + "\n".join(map(",".join, start.piles))
    assert position_in(CRUEL, text) == start


def test_the_board_of_a_record_may_be_a_picture():
    text = f"game: freecell\nboard:\n{SCREEN}\nJS-cell"
    record, reading = read_record(text)
    assert (filled(record.start), reading) == (ON_SCREEN, "down")
    for stated in (read_record(text, reading="across"), read_record(f"reading: across\n{text}")):
        assert filled(stated.record.start) == piles(SCREEN.replace("\n", "/"))
    printed = forms.solvitaire_print(record.start)
    assert record_in(f"game: freecell\nboard:\n{printed}\nJS-cell") == record


def test_a_picture_that_has_lost_its_gaps_is_refused():
    record = Record.of_deal(FREECELL, 1)
    for _ in range(4):
        record = record.play(next(m for m in legal_moves(record.position) if m.kind is Kind.CELL))
    text = forms.PICTURES["close"](record.position)
    assert position_in(FREECELL, text) == record.position
    assert refusal(FREECELL, text.replace("\n   ", "\n    ")).code == "notation.sideways"


@pytest.mark.parametrize(
    ("text", "reading", "sentence"),
    [
        ("KS KH\nQS QH JH", "down", "Line 2: “JH” is not under a card of the line above."),
        ("KS KH\nQS\n   QH", "down", "Line 3: “QH” is not under a card"),
        ("KS / KH", "down", "Line 1: This line marks out its own piles"),
        ('[["KS"]]', "down", "Line 1: This line marks out its own piles"),
        ("KS", "sideways", "“sideways” is not a reading"),
        ("Reading: up\nKS", None, "Line 1: “up” is not a reading"),
        ("Reading: down\nKS", "across", "Line 1: “Reading: down” differs from what was chosen"),
        ("KS KH QS\nJS -- QX", None, "Line 2: “QX” is not a card."),
        ("KS\n--- Cells --- QS\nKH", None, "Line 2: “Cells” is not a card."),
        ("KS - KH\nQS - QH", None, "Line 1: “-” is not a card."),
        ("KS\n[♥] A♥ 2♠", None, "Line 2: The 2♠ does not belong on the foundation of hearts."),
        ("KS\n[♥] A♥\n[H] 2H", None, "Line 3: The foundation of hearts is there twice."),
        ("KS\n[♥] K♥\n[♦] K♦\n[♣] K♣\n[♠] J♠", None, "Line 5: The Q♠ is missing"),
    ],
)
def test_refusals(text, reading, sentence):
    assert say(refusal(FREECELL, text, reading=reading)).startswith(sentence)


def test_lblsolves_heading_between_fans_and_foundations():
    text = sample("suit-lines").decode().replace("\n\n", "\n\nStarting foundation:\n")
    assert position_in(LUCIE, text).home == 48


def test_cells_as_solvitaire_lists_them():
    for text in ('{"piles": [["QS"]], "cells": ["", ["KS"]]}', 'QS\nCells: ["", ["KS"], []]'):
        board = read_board(FREECELL, text)
        assert (board.position.cells[0], board.cell_order) == ("KS", (1, 0, 2, 3))


def test_an_hour_in_a_title_is_no_ace():
    assert position_in(LUCIE, "Still stuck after 1h\nQS KS").home == 50


def test_the_longest_piles():
    assert [longest_pile(game) for game in GAMES.values()] == [
        25,
        14,
        14,
        15,
        3,
        17,
        19,
        15,
        16,
        19,
        18,
        17,
        17,
        19,
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_pile_longer_than_the_game_can_make(game):
    cards = [card for pile in first_layout(game, 1).piles for card in pile]
    assert refusal(game, " ".join(cards)).code == "notation.one-pile"
    assert refusal(game, f"{cards[0]} / {' '.join(cards[1:])}").code == "notation.long-pile"
    record = f"game: {game.id}\nboard:\n{cards[0]}\n{' '.join(cards[1:])}"
    with pytest.raises(Unreadable, match="long-pile"):
        record_in(record)


def test_the_longest_pile_is_read():
    cards = [card for pile in first_layout(FREECELL, 1).piles for card in pile]
    parts = (" ".join(cards[first : first + 19]) for first in (0, 19, 38))
    assert len(position_in(FREECELL, " / ".join(parts)).piles[0]) == 19


def test_patsolves_last_line_holds_the_cells():
    game, text = GAMES["seahaven"], sample("cells-last").decode()
    expected = "TD QS / QD TS / 8S KS / JC JD / 8C 8D / KD TC / 9S / 9D / 9C / QC | JS KC"
    assert read_board(game, text)[:2] == (board("seahaven", expected), None)
    assert record_in(f"game: seahaven\nboard:\n{text}").start == board("seahaven", expected)
    for other in (text.replace("\n", "/"), text.replace("js kc", "js kc kh qh jh")):
        assert "starts with “Cells:”" in say(refusal(game, other))
    assert refusal(game, f"{text}Cells: KH").code == "notation.piles"


@pytest.mark.parametrize(
    "text",
    [
        sample("bracket-rows"),
        "[\n['8H', 'JS'], ['QS', 'KS'],\n['8S', 'JH'], ['QH', 'KH'], ['TH'],\n['9S'],\n"
        "['9H'],\n['TS']\n]",
        "(8H JS) (QS KS) (8S JH) (QH KH) (TH) (9S) (9H) (TS)",
        str(piles("8H JS / QS KS / 8S JH / QH KH / TH / 9S / 9H / TS")),
    ],
)
def test_piles_in_brackets(text):
    expected = board("bakers-game", "8H JS / QS KS / 8S JH / QH KH / TH / 9S / 9H / TS")
    assert read_board(GAMES["bakers-game"], text)[:2] == (expected, None)


def test_brackets_keep_an_empty_pile_and_do_not_split_a_row_of_cards():
    assert position_in(FREECELL, "['KS'],\n[],\n['KH']").piles[:3] == piles("KS / / KH")
    assert refusal(FREECELL, "[KS] [QS]\n[KH] [QH]").details["text"] == "[KS]"
