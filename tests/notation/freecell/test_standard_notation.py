"""FreeCell's standard notation."""

import random
from dataclasses import replace

import pytest

from lucie.messages import say
from lucie.notation import read_moves, write_record, write_standard
from lucie.notation.freecell.autoplay import by_horne, by_raymond
from lucie.rules import GAMES, Card, Kind, Record, Refused, Suits, legal_moves, move_named, sweep
from tests.notation.readers import record_in
from tests.support import board, rows, small_board

FREECELL = GAMES["freecell"]
# The Nines are buried, so nothing goes home by itself.
RUN = "9C 9D 9H 9S TC KS QH JS / JC QC KC TD JD / QD KD TH JH KH / TS QS"


def played(moves, start=RUN):
    return record_in(f"game: freecell\nboard: {start}\n{moves}")


def spelled(record):
    return " ".join(map(str, record.moves))


@pytest.mark.parametrize(("deal", "flag", "line"), rows("fc-solve-lines.tsv"), ids=lambda v: v[:4])
def test_freecell_solvers_lines_win_and_are_written_back(deal, flag, line):
    """From `fc-solve -m` 5.0 with this flag: all moves home are written, and runs vary."""
    record = record_in(f"game: freecell\ndeal: {deal}\n{line}")
    assert record.position.won
    assert record_in(write_record(record)).position.won
    steps = write_standard(record.start, record.moves)
    assert len(steps) < len(line.split()) - 20
    assert record_in(f"game: freecell\ndeal: {deal}\n{' '.join(steps)}").position.won


@pytest.mark.parametrize(
    "text",
    [
        "deal: 1\n6a 6b",
        "deal: 1 6a 6b",
        "deal: #1\nmoves: 6A, 6B",
        "deal: 1\n1. 6a\n2) 6b  # two Aces",
    ],
)
def test_cards_go_home_unwritten(text):
    record = record_in(f"game: freecell\n{text}")
    assert spelled(record) == "3D-cell1 2C-cell2 AC-home AS-home 2C-home"


def test_a_line_may_write_its_moves_home():
    assert spelled(record_in("game: freecell\ndeal: 1\n6a 6b 6h")) == "3D-cell1 2C-cell2 AC-home"


def test_cards_may_have_gone_home_before_the_first_move():
    assert spelled(played("1a", "JC QC TC / KC")).startswith("TC-cell1")
    assert spelled(played("12", "JC QD TC / KC / QC KD")).startswith("TC-home QD-KC")


@pytest.mark.parametrize(
    ("others", "horne", "raymond"),
    [("", True, True), ("QH", False, True), ("QH JH", False, False), ("QH QC JC", False, False)],
)
def test_the_two_rules_for_going_home(others, horne, raymond):
    position = board("freecell", f"KS / KH KC {others}")
    assert (by_horne(position, Card("KS")), by_raymond(position, Card("KS"))) == (horne, raymond)


@pytest.mark.parametrize(
    ("moves", "meant"),
    [
        ("15", "KS-space5"),
        ("15v2", "QH-space5"),
        ("15v1 18v1", "JS-space5 QH-space8"),
        ("24", "JD-QS"),
        ("2a 2b 12", "JD-cell1 TD-cell2 QH-KC"),
        ("3d d5", "KH-cell4 KH-space5"),
        ("24 45", "JD-QS QS-space5"),
        # A whole column or a cell's card stays where it is, under its new name.
        ("35 56 6a", "KH-space5 KH-cell1"),
        ("3a ac c5", "KH-cell1 KH-space5"),
    ],
)
def test_runs_and_places(moves, meant):
    record = played(moves)
    assert [str(action.move) for action in record.actions] == meant.split()


@pytest.mark.parametrize(
    "cells", ["| - KH - QS", "\nFreecells:      KH      QS", "\nCells: -- KH -- QS"]
)
def test_cells_keep_the_letters_that_the_board_gave_them(cells):
    record = played("d2 1a", f"JS QH KS / KD {cells}")
    assert [action.move.card for action in record.actions] == ["QS", "KS"]


@pytest.mark.parametrize(
    ("start", "lines", "moves"),
    [
        ("KS / KH", "1h 2h", 2),
        ("KS / KH", "2h\n1h", 2),
        ("KS / QH KH", "2c\n2h 1a", 3),
        ("KC QC JC TC 9C 8C 7C / 6C 5C", "4c 3c", 0),
    ],
)
def test_steps_that_look_like_cards_are_told_from_a_pile(start, lines, moves):
    assert len(played(lines, start).actions) == moves


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ("3a 5b", "Line 3, move 2: “5b” moves a card from a place that is empty."),
        ("3a\n91", "Line 4, move 2: “91” names a column or a cell that FreeCell does not have."),
        ("3e", "Line 3, move 1: “3e” names a column or a cell"),
        ("45v3", "Line 3, move 1: “45v3” moves more cards than are there."),
        ("3a 3a", "Line 3, move 2: Cell 1 is taken."),
        ("3a 1x", "Line 3, move 2: “1x” is not a move in the standard notation"),
        ("3a JS-cell", "Line 3, move 2: “JS-cell” is not a move in the standard notation"),
        ("JS-cell 3b", "Line 3, move 2: “3b” is in the standard notation, but"),
        ("moves: 3C 2D", "Line 3, move 1: “3C” is not a move."),
        ("3a 1h", "Line 3, move 2: The J♠ cannot go home"),
    ],
)
def test_refusals(moves, sentence):
    with pytest.raises(Refused) as caught:
        played(moves)
    assert say(caught.value.reason).startswith(sentence)


def test_other_games_have_no_standard_notation():
    with pytest.raises(Refused, match=r"unreadable\.move"):
        record_in("game: cruel\ndeal: 1\n12")
    with pytest.raises(Refused, match="no-standard"):
        write_standard(board("cruel", "KS"), [move_named("KS-home")])


def test_a_long_line_is_refused_before_it_is_played():
    with pytest.raises(Refused, match=r"limit\.moves"):
        record_in("game: freecell\ndeal: 1\n" + "1a a1 " * 6, most_moves=11)


@pytest.mark.parametrize(
    "game", [FREECELL, replace(FREECELL, builds_on=Suits.SAME, cells=8, piles=10)], ids=["4", "8"]
)
def test_any_winning_line_is_written_so_that_it_wins(game):
    rng, wins = random.Random(1), 0
    for _ in range(25):
        laid = small_board("freecell", rng, 14)
        start = laid._replace(
            game=game, piles=(*laid.piles, (), ())[: game.piles], cells=(None,) * game.cells
        )
        record = Record.of_board(start)
        while record.cursor < 60 and (moves := legal_moves(record.position)):
            home = [move for move in moves if move.kind is Kind.HOME]
            record = record.play(rng.choice(home if home and rng.random() < 0.6 else moves))
        if record.position.won:
            wins += 1
            steps = write_standard(start, record.moves)
            read = read_moves(Record.of_board(start), " ".join(steps))
            assert read.position.won
            assert all(sweep(p, by_horne)[1] == () for p in read.positions[1:])
    assert wins > 10
