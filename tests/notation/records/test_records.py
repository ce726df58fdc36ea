import random

import pytest

from lucie.messages import say
from lucie.notation import RECORD_LIMIT, write_record
from lucie.rules import GAMES, IllegalMove, Record, Refused, Unreadable, legal_moves
from lucie.rules.deals import cut
from tests.notation.readers import record_in
from tests.support import piles, played, random_record, small_board

HEAD = "game: lucie\ndeal: 1\n"
TYPED = "game: lucie\nboard: TH KH / JH QH\nredeals: 1\n"


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "TH-JH 7D-8D redeal",
        HEAD + "10h-jh,\t7d-8d;\n\nREDEAL  # at last\n",
        HEAD + "10♥\ufe0f-J♡ 7♦→8♦ Redeal",
        HEAD + "TH - JH 7D -> 8D redeal",
        HEAD + "1. TH–JH\n2) 7D-8D\n3: redeal",
        HEAD + "moves: TH-JH 7D-8D redeal",
        "My best game\n\nDeal : ms1\nGAME: La Belle Lucie\nTH-JH 7D-8D redeal",
        "game: lucie deal: 1 TH-JH 7D-8D redeal",
        "```\n" + HEAD + "TH-JH 7D-8D redeal\n```",
        (HEAD + "TH-JH 7D-8D redeal").replace("\n", "\r\n").encode("utf-16"),
        (HEAD + "TH-JH 7D-8D redeal").encode("utf-8-sig"),
    ],
)
def test_every_form_gives_the_same_game(text):
    assert record_in(text) == played("lucie", 1, "TH-JH 7D-8D redeal")


@pytest.mark.parametrize(
    "text",
    [
        TYPED + "redeal (TH JH QH / KH) merci:TH",
        TYPED + "merci: yes\nredeal(\n10♥ J♥ Q♥\nK♥\n)\nmerci: 10♥",
        "game: lucie\nredeals: 1\nboard:\n1. TH KH\n2. JH QH\nredeal (TH JH QH / KH)\nMerci TH",
    ],
)
def test_a_board_with_its_redeals_stated(text):
    record = record_in(text)
    assert (record.number, record.start.redeals) == (None, 1)
    assert record.positions[1].piles[:2] == piles("TH JH QH / KH")
    assert [str(move) for move in record.moves] == ["redeal", "merci:TH"]


@pytest.mark.parametrize(
    "deal", ["11,982", "11 982", "#11982", "# 11\u202f982", "11,982 redeal", "#11982 # 617"]
)
def test_a_deal_number_as_people_write_it(deal):
    assert record_in(f"# deal: #5\ngame: lucie deal: {deal}").number == 11982


def test_the_merci_as_first_move_is_not_a_field():
    record = record_in("game: lucie\nboard: QS KS\nredeals: 0\nmerci:QS")
    assert record.position.won


def test_a_board_in_freecell_solvers_form():
    text = "game: freecell\nboard:\nFoundations: H-10 C-K D-K S-K\nFreecells: JH\n: KH QH\nJH-home"
    assert record_in(text).position.home == 50


@pytest.mark.parametrize(
    ("text", "kind", "sentence"),
    [
        ("# nothing\n", Unreadable, "The record is empty."),
        ("deal: 1\nTH-JH", Unreadable, "Line 2: The record must start by naming its game"),
        ("redeal\n" + HEAD, Unreadable, "Line 1: The record must start by naming its game"),
        ("game: lucie\nTH-JH", Unreadable, "Line 2: The record needs a line such as “deal:"),
        ("game: lucie", Unreadable, "The record needs a line such as “deal:"),
        ("game: Spider\ndeal: 1", Unreadable, "Line 1: There is no game called “Spider”."),
        ("game: lucie\ndeal: 0", Unreadable, "Line 2: “0” is not a deal number"),
        ("game: lucie\ndeal: 11,98", Unreadable, "Line 2: “11 98” is not a deal number"),
        ("game: freecell\ndeal: 1,23", Unreadable, "Line 2: “1 23” is not a deal number"),
        (HEAD + "deal: 2", Unreadable, "Line 3: “deal:” is there twice."),
        (HEAD + "redeals: 1", Unreadable, "Line 3: A record with a deal number takes no"),
        (HEAD + "TH-JH\n7D-8X", Unreadable, "Line 4, move 2: “7D-8X” is not a move."),
        (HEAD + "TH JH", Unreadable, "Line 3, move 1: “TH” is not a move."),
        (HEAD + "well played", Unreadable, "Line 3, move 1: “well” is not a move."),
        (HEAD + "merci:4X", Unreadable, "Line 3, move 1: “merci:4X” is not a move."),
        (HEAD + "TH-JH 6H-7H", IllegalMove, "Line 3, move 2: The 6♥ goes only on the 7♥, which"),
        (HEAD + "redeal (KH)", IllegalMove, "Line 3, move 1: Only a shuffled redeal in a game"),
        (TYPED + "QH-KX", Unreadable, "Line 4, move 1: “QH-KX” is not a move."),
        (TYPED + "redeal", IllegalMove, "Line 4, move 1: This game has no deal number"),
        (TYPED + "redeal (TH", Unreadable, "Line 4, move 1: The bracket around"),
        (TYPED + "redeal (TH JH QH)", IllegalMove, "Line 4, move 1: The K♥ is missing"),
        (TYPED + "redeal (TH JH QH\nKH 9H)", IllegalMove, "Line 5, move 1: The 9♥ is already"),
        ("game: lucie\nboard: KH JH", Unreadable, "Line 2: The Q♥ is missing"),
        ("game: trefoil\nboard: KH\nmerci: yes", Unreadable, "Line 3: This game has no Merci."),
        (TYPED + "KH " * 30_000, Unreadable, "Line 4: This is too large for a board"),
        (HEAD.ljust(RECORD_LIMIT + 1), Unreadable, "This is too large for a record"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_line_and_the_move(text, kind, sentence):
    with pytest.raises(Refused) as caught:
        record_in(text)
    assert type(caught.value) is kind
    assert say(caught.value.reason).startswith(sentence)


@pytest.mark.parametrize("game", GAMES)
def test_a_numbered_game_is_read_back(game):
    for seed in range(5):
        record = random_record(game, seed)
        assert record_in(write_record(record)) == record


@pytest.mark.parametrize("game", GAMES)
def test_a_typed_game_is_read_back(game):
    rng = random.Random(game)
    for _ in range(20):
        record = Record.of_board(small_board(game, rng, 14, merci=rng.random() < 0.5))
        while record.cursor < 20 and (moves := legal_moves(record.position)):
            move = rng.choice(moves)
            cards = [card for pile in record.position.piles for card in pile]
            layout = cut(rng.sample(cards, len(cards)), 3) if record.is_shuffle(move) else None
            record = record.play(move, layout)
        assert record_in(write_record(record)) == record


def test_undone_moves_are_not_written():
    record = played("lucie", 1, "redeal redeal").at(1)
    assert write_record(record) == HEAD + "redeal\n"


@pytest.mark.parametrize("text", [HEAD + "TH–JH", HEAD + "TH-JH 7D – 8D", TYPED + "KH–home"])
def test_a_dash_that_an_old_encoding_has_lost_is_named_as_the_cause(text):
    with pytest.raises(Unreadable) as caught:
        record_in(text.encode("cp1252"))
    assert "not in UTF-8" in say(caught.value.reason)
    assert caught.value.reason.details["line"] == text.count("\n") + 1


def test_an_old_encoding_is_not_blamed_for_a_mistyped_move():
    with pytest.raises(Unreadable) as caught:
        record_in((HEAD + "TH-JH 7D-8X  # coincé").encode("cp1252"))
    assert "UTF-8" not in say(caught.value.reason)
