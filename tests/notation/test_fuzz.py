"""Whatever the text, a reader gives a sound value or a refusal that can be said."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from lucie.messages import say
from lucie.notation import read_board, read_layout, write_board, write_record
from lucie.rules import DECK, GAMES, Refused, first_layout
from tests.notation import forms
from tests.notation.readers import position_in, record_in
from tests.support import DATA, board, random_record, rounds

ROUNDS = rounds(1500)
SCRAPS = [
    *'/|()[]{}:#-,;"\\ \t\n\r\x00\u2028\ufe0f\ud800♥²ß0159AKHx',
    *("KH", "10♠", "Fan 3:", "FC:", "Foundations:", "H-5", "redeal", "merci:", "redeals:", "```"),
    *("game:", "deal:", "board:", "moves:", "-home", "null", "[[", '"cells":', '"merci":', "1e999"),
    *(
        "[]",
        "--",
        "   ",
        "1H",
        "[♠]",
        "--- Cells ---",
        "Reading: down",
        "1 2 3",
        "3a",
        "v2",
        ",000",
    ),
]
MIDGAME = random_record("freecell", 1, length=8).position
ENDING = board("freecell", "KS JH KC / KH / / QD TH KD / QS QH | QC")
BOARDS = [
    "My table\nFoundations: H-9 C-K D-K S-J\nFreecells: QH\n1: KH TH QS\n2: JH KS",
    '{"tableau piles": [["KH", "10H"], ["JH"]], "cells": ["QH", ""], "redeals": 0,\n'
    '"foundations": [["9H"], "KC", "KD", "KS"]}',
    "KH TH QS / JH KS / QH",
    "['KH', 'TH', 'QS'],\n['JH', 'KS'], ['QH']",
    write_board(first_layout(GAMES["freecell"], 1), one_line=False),
    *(form(MIDGAME) for form in (forms.lblsolve, forms.solvitaire_print, forms.under_numbers)),
    *(form(ENDING) for form in forms.PICTURES.values()),
]
SOLVER_SAMPLES = ("fc-solve/drawn-and-signs", "fc-solve/listed-and-words", "worded-moves-1")
RECORDS = [
    "game: lucie\nboard: TH KH / JH QH\nredeals: 1\nmerci: yes\nredeal (TH JH QH / KH) merci:TH",
    write_record(random_record("freecell", 1, length=8)),
    "game: freecell\ndeal: #1\n6a 6b 7c 1d",
    "game: freecell\nboard: JS KH QS / QH KS | - KD\n13v1 3a b4 2c\n1h 2h",
    *((DATA / "typed" / f"{name}.txt").read_text()[:900] for name in SOLVER_SAMPLES),
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        text = text[:start] + rng.choice(["", *SCRAPS]) + text[start + rng.choice([0, 0, 1, 9]) :]
    return text


def check(read, text):
    try:
        return read(text)
    except Refused as refusal:
        assert say(refusal.reason).isprintable(), text
        if isinstance(text, str) and "line" in refusal.reason.details:
            assert 1 <= refusal.reason.details["line"] <= len(text.splitlines()) + 1, text
        return None


def check_every_reader(text):
    check(read_layout, text)
    check(lambda text: read_board(GAMES["lucie"], text, reading="down"), text)
    if position := check(lambda text: position_in(GAMES["freecell"], text), text):
        out = [card for pile in (*position.piles, position.cells) for card in pile if card]
        assert sorted(out) == sorted(card for card in DECK if not position.is_home(card)), text
    if record := check(record_in, text):
        assert record_in(write_record(record)).position == record.position, text


def test_damaged_boards_and_records():
    rng = random.Random(ROUNDS)
    for _ in range(ROUNDS):
        check_every_reader(damaged(rng.choice(BOARDS + RECORDS), rng))


@settings(max_examples=ROUNDS // 5)
@given(st.binary() | st.text() | st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_text(text):
    check_every_reader(text)


def test_one_wrong_key_never_drops_a_pile():
    # The first pile holds the lowest cards, so the board would be sound without it.
    for first in ("9H", "9H TS", "10S 9H 8H"):
        for place in range(len(first) + 1):
            for key in "XO01.-HA ":
                for slip in (0, 1):
                    text = f"{first[:place]}{key}{first[place + slip :]}\nKH TH QS\nJH KS JS\nQH"
                    position = check(lambda text: position_in(GAMES["lucie"], text), text)
                    assert position is None or position.piles[0] != ("KH", "TH", "QS"), text


def test_deep_json_is_refused():
    assert check(read_layout, '{"piles":' + "[" * 30_000) is None
