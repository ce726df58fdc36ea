import io
import json

import pytest

from lucie.messages import say
from lucie.notation import BOARD_LIMIT, read_batch, read_layout, write_board
from lucie.rules import GAMES, Refused, Unreadable, first_layout, lay_out
from tests.notation.readers import position_in
from tests.support import board, piles, random_record, rows

LUCIE, FREECELL = GAMES["lucie"], GAMES["freecell"]
ENDING = piles("KH TH QS / JH KS / QH")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LINES = "KH TH QS\nJH KS\nQH\n"
DEAL_1 = write_board(first_layout(FREECELL, 1), one_line=False)


def refusal(text, game="lucie", **rescues):
    with pytest.raises(Unreadable) as caught:
        position_in(GAMES[game], text, **rescues)
    return caught.value.reason


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "KH TH QS / JH KS / QH",
        "KH TH QS/JH KS/QH/",
        "KH TH QS /\nJH KS\n/ QH",
        "kh 10h Qs\njH ks\nqh",
        "K♥ 10♥ Q♠\nJ♡ K♤\nQ♥\ufe0f",
        "R♥ 10♥ D♠\nV♥ R♠\nD♥",
        "K♥10♥Q♠\nJHKS\nQH",
        "KH,TH,QS\nJH;KS;\nQH\t\t\n,,\n",
        '"KH","TH","QS"\n"JH","KS",""\n"QH","",""',
        "KH\u00a0TH\u202fQS\nJH\u3000KS\u200b\n\u200eＱＨ",
        "1: KH TH QS\n2:JH KS\n3 : QH",
        "1. KH TH QS\n2) JH KS\n(3) QH",
        "[ 0]  K♥  10♥   Q♠\n[ 1]  J♥   K♠\n[10]  Q♥",
        "[Read fan  0] K♥  10♥  Q♠\n[Read fan  1] J♥  K♠\n[Read fan 17] Q♥",
        "Fan 1: KH TH QS\nfan #2: JH KS\nPile 3 QH\nFan 4:",
        "Fan 1: KH TH QS / Fan 2: JH KS / Fan 3: QH",
        ": KH TH QS\n: JH KS\n: QH\n:\n",
        "- KH TH QS\n* JH KS\n• QH\n(empty)\n-",
        "Pile,First,Second,Third\n1,KH,TH,QS\n2,JH,KS,\n3,QH,,",
        "Tableau: KH TH QS / JH KS / QH",
        "# stuck\n\nKH TH QS  # a knot\n   \n// two more\nJH KS\nQH\n\n",
        "```text\n" + LINES + "```",
        "KH \x1b[31mTH\x1b[0m QS\nJH KS\nQH\x00\x1a",
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        "\ufeff" + LINES,
        "Foundations: H-9 C-K D-K S-J\nFreecells:\n" + LINES,
        "Founds: C-K S-J H-9 D-K\nFC: - - - -\n" + LINES,
        LINES + "Home: KC KD 9♥ JS",
        "game: lucie\n" + LINES,
        '{"tableau piles": [["KH", "10H", "QS"], ["11h", "13S"], ["QH"], "", []]}',
        '# saved\n[\n["KH", "TH", "QS"], ["JH", "KS"], ["QH"]]',
    ],
)
def test_every_form_gives_the_same_board(text):
    assert position_in(LUCIE, text) == lay_out(LUCIE, ENDING)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings(encoding):
    text = "Ma réussite\r\nK♥ 10♥ Q♠\r\nJH KS\r\nQH\r\n"
    assert position_in(LUCIE, text.encode(encoding)) == lay_out(LUCIE, ENDING)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["KH", "K♥", "k♥\n", "\nKH", " KH", "#\nKH", "été\nKH"])
def test_the_shortest_files_in_each_encoding(text, encoding):
    data, expected = text.encode(encoding), lay_out(LUCIE, piles("KH"))
    assert position_in(LUCIE, data) == expected
    *_, last = read_batch(LUCIE, io.BufferedReader(io.BytesIO(data)))
    assert last.position == expected


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_an_old_file_differs_only_outside_the_cards(encoding):
    text = "Ma réussite\nKH\u00a0TH QS  # coincé\n“JH” KS\nQH".encode(encoding)
    assert position_in(LUCIE, text) == lay_out(LUCIE, ENDING)


def test_a_card_that_has_lost_its_suit_to_an_encoding_is_refused():
    assert say(refusal("KS\nK♥".encode("euc-kr"))).startswith("Line 2: A character beside “K”")


@pytest.mark.parametrize(
    "title",
    [
        "La Belle Lucie",
        "Deal 617",
        "Deal 617:",
        "Deal: 617",
        "Game #5",
        "FreeCell: game 617",
        "Game: Tuesday",
        "THE GAME",
        "My 2nd try at Grandma's table",
        "Stuck again as usual",
        "Stuck with the QH, please help",
        "2026-10-01",
        "========== Deal 1 ==========\nStarting tableau:",
        "Lucie\n-----",
        "Пасьянс",
        "纸牌",
        "sep=;",
    ],
)
def test_titles(title):
    assert position_in(LUCIE, f"{title}\n{LINES}") == lay_out(LUCIE, ENDING)


@pytest.mark.parametrize(
    "mistyped",
    [
        *("9X", "0H", "11H", "H9", "XX", "9", "9 H", "9HH", "99H", "9-H", "10-S", "1OS", "9♥♥"),
        *("9X 8Y 7Z", "9H 8X", "9H foo", "9H-8H", "9H.8H", "9X foo", "9H8X7H", "9Н", "??"),
        *("nine of hearts", "9hearts", "neuf de cœur", "Stock: 9H", "pile one 9H 8H"),
    ],
)
def test_mistyped_cards_never_pass_as_a_title(mistyped):
    # Without this line the board is sound, so no other check would notice it.
    reason = refusal(f"{mistyped}\n{LINES}")
    assert reason.details["line"] == 1
    assert "is not a card" in say(reason)


@pytest.mark.parametrize(
    ("game", "text", "sentence", "column"),
    [
        ("lucie", "KH\nQH JX", "Line 2: “JX” is not a card.", 4),
        ("lucie", "KH\nthe end", "Line 2: “the” is not a card.", 1),
        ("lucie", "Fan 1: KH / Fan 2: Q?", "Line 1: “Q?” is not a card.", 20),
        ("lucie", "hello", "Line 1: “hello” is not a card. If this line is a title,", 1),
        ("lucie", "KH QH, KS QS, KD QD", "Line 1: This line looks like several piles,", 8),
        ("lucie", "KH QH kh", "Line 1: The K♥ is there twice.", 7),
        ("lucie", "KH\n\nQH K♥", "Line 3: The K♥ is there twice: it is also on line 1.", 4),
        ("lucie", "KH\nKS JH", "Line 2: The Q♥ is missing: it cannot be home while the J♥", 4),
        ("lucie", "KH | QH", "Line 1: The Q♥ is in a cell, but La Belle Lucie has no cells.", 6),
        ("freecell", "KH | QH JH TH 9H 8H", "Line 1: There is no cell for the 8♥", 18),
        ("freecell", "FC: KH\nQH | JH", "Line 2: “|” is there twice.", 4),
        ("shamrocks", "KS\nKH QH JH TH", "Line 2: The 10♥ does not fit", 10),
        ("trefoil", "KH QH JH TH 9H 8H 7H\n6H 5H 4H 3H 2H AH", "Line 2: The A♥ cannot be", 16),
        ("freecell", "\n".join(f"{r}H" for r in "KQJT98765"), "Line 9: There are too many", 1),
        ("lucie", "Foundations: H-K C-K D-K S-K\nKH", "Line 2: The K♥ is on the table, but", 1),
        ("lucie", "Foundations: C-K H-J D-K S-K\nKH", "Line 1: The Q♥ is missing: it is", 18),
        ("lucie", "Foundations: H-Q\nKH", "Line 1: The A♣ is missing", 1),
        ("lucie", "Foundations: H-X\nKH", "Line 1: “H-X” is not a foundation.", 14),
        ("lucie", "Foundations: H-Q H-J\nKH", "Line 1: The foundation of hearts is there", 18),
        ("lucie", "Foundations:\nQH\nTableau:\nKH", "Line 3: “Tableau:” is not a card.", 1),
        ("lucie", "redeals: 3\nKH", "Line 1: La Belle Lucie has 0 to 2 redeals left, not 3.", 10),
        ("lucie", "merci: perhaps\nKH", "Line 1: “perhaps” does not say whether", 8),
        ("lucie", "game: Cruel\nKH", "Line 1: This is a board of Cruel, not of La Belle", 7),
        ("lucie", '{"piles": [["KH"],\n ["QX"]]}', "Line 2: “QX” is not a card.", 4),
        ("lucie", '{"piles": [["KH"],\n ["QH"]', "Line 2: The JSON is damaged here.", 8),
        ("lucie", '{"piles": ["KH", "QH"]}', "Line 1: “piles” must hold lists of cards", 3),
        ("lucie", '{"piles": [["KH"]], "stock": ["QH"]}', "Line 1: These games have no", 22),
    ],
)
def test_errors_name_the_place_and_the_card(game, text, sentence, column):
    reason = refusal(text, game)
    assert say(reason).startswith(sentence)
    assert reason.details["column"] == column


@pytest.mark.parametrize("text", ["", " \r\n\n", "# nothing", "\ufeff", ":", "/", b"\xff\xfe"])
def test_an_empty_board(text):
    assert refusal(text).code == "notation.no-cards"


def test_the_size_limit_counts_bytes():
    assert position_in(LUCIE, "KH #".ljust(BOARD_LIMIT)).home == 51
    assert refusal("KH #".ljust(BOARD_LIMIT + 1)).code == "notation.long-board"
    assert refusal("KH #" + "♥" * (BOARD_LIMIT // 2)).code == "notation.long-board"


def test_messages_quote_little_and_no_control_characters():
    sentence = say(refusal("KH\n\x07\ud800" + "x" * 5000))
    assert sentence.isprintable()
    assert len(sentence) < 80


def test_rescues_come_from_the_text_or_the_caller_and_must_agree():
    stated = "redeals: 1\nmerci: no\nKH"
    assert position_in(LUCIE, stated)[-2:] == (1, False)
    assert position_in(LUCIE, stated, redeals=1, merci=False)[-2:] == (1, False)
    assert position_in(LUCIE, "KH", redeals=0)[-2:] == (0, True)
    assert refusal(stated, redeals=2).code == "notation.contradiction"


def test_rescues_in_json_as_a_data_frame_writes_them():
    text = '{"piles": [["KH"]], "redeals": 1.0, "merci": null}'
    assert position_in(LUCIE, text)[-2:] == (1, True)


def test_freecell_solvers_forms():
    start = first_layout(FREECELL, 1)
    assert position_in(FREECELL, DEAL_1.replace("T", "10")) == start
    columns = "".join(f": {line}\n" for line in DEAL_1.splitlines()).replace(" 8H 6C", "")
    text = f"-=-=-=-=-=-\n\nFoundations: H-0 C-0 D-0 S-0 \nFreecells:  6C  8H        \n{columns}"
    position = position_in(FREECELL, text)
    assert position.cells == ("6C", "8H", None, None)
    assert position.piles[4] == ("5D", "AD", "JS", "4H")


def test_solvitaires_own_output():
    start = first_layout(FREECELL, 1)
    listed = [[card.replace("T", "10") for card in pile] for pile in start.piles]
    text = json.dumps({"tableau piles": listed, "cells": [""] * 4, "foundations": [""] * 4})
    assert position_in(FREECELL, text) == start


def test_empty_piles_keep_their_places():
    for text in (" / KH / / QH", "- / KH / - / QH", ":\nKH\n3:\nQH"):
        assert position_in(FREECELL, text).piles[:4] == ((), ("KH",), (), ("QH",))


def test_reference_boards():
    for game, text, _ in rows("endgames.tsv"):
        read = position_in(GAMES[game], text)
        assert read.free_cards == lay_out(GAMES[game], *_parts(text)).free_cards


def _parts(text):
    laid, _, cells = text.partition("|")
    return piles(laid), piles(cells)[0]


@pytest.mark.parametrize("game", GAMES)
def test_what_is_written_is_read_back(game):
    won = lay_out(GAMES[game], ())
    for position in (won, *random_record(game, 1).positions, *random_record(game, 2).positions):
        for one_line in (True, False):
            read = position_in(position.game, write_board(position, one_line=one_line))
            assert (read.piles, read.foundations) == (position.piles, position.foundations)
            assert set(read.cells) == set(position.cells)


def test_a_layout_is_checked_against_the_table():
    position = board("lucie", "TH KH / JH QH")
    assert read_layout("1: th jh qh\n2: kh", position) == piles("TH JH QH / KH")
    for text, sentence in [
        ("TH JH QH\nKH 9H", "Line 2: The 9♥ is already home."),
        ("TH JH QH\nQH", "Line 2: The Q♥ is there twice: it is also on line 1."),
        ("TH JH QH", "The K♥ is missing from the new layout."),
        ("TH JH QH KH", "Line 1: The fan with the 10♥ has the wrong size"),
    ]:
        with pytest.raises(Refused) as caught:
            read_layout(text, position)
        assert say(caught.value.reason).startswith(sentence)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_goes_on_after_a_bad_line(encoding):
    text = f"K♥ / QH\r\n\r\n# note\r\nKX\r\n{'KH ' * BOARD_LIMIT}\r\nA title\r\nKS"
    first, *errors, last = read_batch(LUCIE, io.BufferedReader(io.BytesIO(text.encode(encoding))))
    assert (first.position.home, last.position.home) == (50, 51)
    assert [(error.reason.code, error.reason.details["line"]) for error in errors] == [
        ("unreadable.card", 4),
        ("notation.long-board", 5),
        ("notation.title", 6),
    ]
