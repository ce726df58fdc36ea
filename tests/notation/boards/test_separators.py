"""Several piles never pass for one, whatever stands between them and wherever they are typed."""

import io
import json

import pytest

import lucie
from lucie.messages import say
from lucie.notation import read_batch, read_partial_board, write_board, write_record
from lucie.rules import GAMES, Record, Unreadable, first_layout, lay_out
from tests.cli import running
from tests.notation.readers import position_in, record_in
from tests.support import DATA, piles

CLASSIC, FREECELL = GAMES["lucie-classic"], GAMES["freecell"]
TABLE = piles("9S KH JS / TS QH QS / KS")
WHOLE_DEAL = " ".join(card for pile in first_layout(FREECELL, 1).piles for card in pile)


def refusal(read, *arguments):
    with pytest.raises(Unreadable) as caught:
        read(*arguments)
    return caught.value.reason


def batch(game, text):
    return list(read_batch(game, io.BufferedReader(io.BytesIO(text.encode()))))


@pytest.mark.parametrize("game", [CLASSIC, FREECELL], ids=lambda game: game.id)
@pytest.mark.parametrize(
    ("between_cards", "between_piles"),
    [
        *((" ", mark) for mark in (", ", ",", "; ", "\t", "  ", "    ", '" "', " -- ")),
        *((" ", wide_space) for wide_space in "\u2003\u3000"),
        *((",", mark) for mark in (";", " ", ", ", ",,")),
        *((", ", "; "), ("\t", "\t\t"), ("", " "), ("", ",")),
    ],
)
def test_a_line_of_groups_is_refused_everywhere(game, between_cards, between_piles):
    text = between_piles.join(between_cards.join(pile) for pile in TABLE)
    for reason in (
        refusal(position_in, game, text),
        refusal(read_partial_board, game, text),
        refusal(record_in, f"game: {game.id}\nboard: {text}"),
        batch(game, text)[0].reason,
    ):
        assert "ut / between" in say(reason)


def test_the_sample_with_commas_in_the_commands_and_the_api():
    path = DATA / "typed" / "comma-piles-1.txt"
    for source in ([str(path)], ["--batch", str(path)]):
        result = running.lucie("solve", "lucie-classic", *source, "--redeals", "0")
        assert "commas" in result.err
        assert "blocked" not in result.out
    with pytest.raises(lucie.Unreadable, match="commas"):
        lucie.board("lucie-classic", path.read_bytes(), reading="across")


@pytest.mark.parametrize(
    "text",
    [
        "9S KH JS, TS QH QS,\nKS",
        "9S KH TS, JS\nQH QS\nKS",
        "9S KH JS, TS QH QS / KS",
        "9S KH JS, TS QH QS\nKS 8S 7S, 6S 5S 4S",
        "9S KH JS;TS QH QS\nKS 8S 7S;6S 5S 4S",
        "9S KH JS  TS QH QS\nKS 8S 7S  6S 5S 4S",
    ],
)
def test_groups_on_several_lines_are_refused(text):
    assert refusal(position_in, GAMES["lucie"], text).code == "notation.grouped"


@pytest.mark.parametrize("gap", ["  ", "    ", "\t"])
def test_a_whole_deal_typed_as_it_lies_is_not_read_down(gap):
    fans = [" ".join(pile) for pile in first_layout(CLASSIC, 1).piles]
    text = "\n".join(gap.join(fans[first : first + 6]) for first in (0, 6, 12))
    assert refusal(position_in, CLASSIC, text).code == "notation.grouped"


@pytest.mark.parametrize("mark", [" | ", " \\ ", " + "])
def test_a_sign_between_piles_is_named(mark):
    sentence = say(refusal(position_in, FREECELL, mark.join(["KS", "QS", "JS"])))
    assert f"“{mark.strip()}” is not a card. Put / between piles" in sentence


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("9S, KH, JS / TS, QH, QS / KS", "9S KH JS / TS QH QS / KS"),
        ("9S, KH JS\nTS  QH QS\nKS", "9S KH JS / TS QH QS / KS"),
        ("JH, KH, QH", "JH KH QH"),
        ("K♥  10♥   Q♥   J♥", "KH TH QH JH"),
        ("KH QH JH 10H 9H 8H 7H", "KH QH JH TH 9H 8H 7H"),
        ("9H KH JH QH TH", "9H KH JH QH TH"),
        ("9S KH JS TS QH QS KS /", "9S KH JS TS QH QS KS"),
        ("Fan 1: 9S KH JS TS QH QS KS", "9S KH JS TS QH QS KS"),
    ],
)
def test_what_is_one_pile_stays_one(text, layout):
    assert position_in(CLASSIC, text) == lay_out(CLASSIC, piles(layout))
    if "\n" not in text:
        assert batch(CLASSIC, text)[0].position == lay_out(CLASSIC, piles(layout))


@pytest.mark.parametrize("gap", [" ", ", ", ""])
def test_an_even_line_that_no_play_could_pile_up_is_refused(gap):
    text = gap.join(card for pile in TABLE for card in pile)
    assert refusal(position_in, GAMES["lucie"], text).code == "notation.no-such-pile"
    assert batch(CLASSIC, text)[0].reason.code == "notation.no-such-pile"


def test_a_pile_that_the_merci_has_changed_is_one_pile():
    text = "KH QH JH TH 9H 7H 6H 8H"
    assert len(position_in(GAMES["lucie"], text, redeals=0, merci=False).piles[0]) == 8


@pytest.mark.parametrize("one_line", [True, False])
def test_a_composed_lone_pile_is_written_so_that_it_is_read(one_line):
    position = lay_out(CLASSIC, [sum(TABLE, ())])
    assert position_in(CLASSIC, write_board(position, one_line=one_line)) == position


@pytest.mark.parametrize("moves", ["", "6S-cell", "TC-cell", "1a", "moves: 6a 6b"])
@pytest.mark.parametrize("board", [WHOLE_DEAL, f"\n{WHOLE_DEAL}", json.dumps([WHOLE_DEAL.split()])])
def test_a_whole_deal_is_not_one_pile_in_a_record(board, moves):
    assert refusal(record_in, f"game: freecell\nboard: {board}\n{moves}").code == (
        "notation.one-pile"
    )


def test_a_whole_deal_is_not_one_pile_in_json():
    text = json.dumps({"piles": [WHOLE_DEAL.split()]})
    assert refusal(position_in, FREECELL, text).code == "notation.one-pile"


def test_records_with_long_piles_that_were_written_still_replay():
    marked = record_in(f"game: freecell\nboard: {WHOLE_DEAL.replace(' ', ' / ', 1)}\n")
    assert len(marked.start.piles[1]) == 51
    played = record_in(f"game: freecell\nboard: {WHOLE_DEAL} /\nTC-cell\n")
    assert (len(played.start.piles[0]), played.cursor) == (52, 1)
    assert record_in(write_record(Record.of_board(played.start))).start == played.start


def test_a_stored_record_of_an_unmarked_lone_pile_replays_though_the_board_is_refused():
    """Version 1.0.0 took this board as one pile, and wrote its record so."""
    record = record_in("game: lucie\nboard: 9S KH JS TS QH QS KS\nredeals: 0\nmerci: yes\n")
    assert record.start.piles[0] == sum(TABLE, ())
