"""What Freecell Solver prints. The samples are from `fc-solve` 5.0, and name their options."""

import re

import pytest

import lucie
from lucie.messages import say
from lucie.notation import write_record, write_standard
from lucie.rules import GAMES, IllegalMove, Refused, Unreadable
from tests.cli import running
from tests.notation.readers import position_in, record_in
from tests.support import DATA, board, rows

HEADER = "-=-=-=-=-=-=-=-=-=-=-=-\n"
WITH_TABLES = ["drawn", "drawn-and-signs", "listed", "listed-and-words"]


def sample(name):
    return (DATA / "typed" / "fc-solve" / f"{name}.txt").read_text()


def sentence(text, kind=Refused):
    with pytest.raises(kind) as caught:
        record_in(text)
    return say(caught.value.reason)


@pytest.mark.parametrize("name", ["tenth-column", "eighth-cell", "solver-footer", "worded-moves"])
def test_pasted_solutions_win(name):
    path = DATA / "typed" / f"{name}-1.txt"
    assert '"status": "won"' in running.lucie("replay", str(path), "--json").out
    assert lucie.replay(path.read_text().replace("moves:\n", "")).status == "won"


@pytest.mark.parametrize(
    ("game", "deal", "dealer", "flag", "line"),
    rows("typed/fc-solve/deals.tsv"),
    ids=lambda v: v[:6],
)
def test_a_line_wins_after_its_deal_number_whoever_dealt_the_cells(game, deal, dealer, flag, line):
    record = record_in(f"game: {game}\ndeal: {deal}\n{line}")
    assert record.position.won
    assert record_in(write_record(record)).position.won
    assert lucie.play(lucie.deal(game, deal), line).status == "won"
    if record.game.has_runs:
        steps = " ".join(write_standard(record.start, record.moves))
        assert record_in(f"game: {game}\ndeal: {deal}\n{steps}").position.won


def test_the_cells_of_a_deal_keep_their_own_letters_where_those_fit():
    def first_move(moves):
        return str(record_in(f"game: seahaven\ndeal: 1\n{moves}").moves[0])

    assert first_move("1c").endswith("-cell3")
    assert first_move("1a").endswith("-cell3")  # PySolFC's first cell is our first empty one
    with pytest.raises(lucie.IllegalMove, match="Cell 1 is taken"):
        lucie.play(lucie.deal("seahaven", 1), "1a")
    assert "Cell 1 is taken" in sentence("game: seahaven\nboard: KS QS JS | KH\n1a")


def test_both_names_of_the_tenth_column_and_the_eighth_cell():
    head = "game: seahaven+cells=8\nboard: 9S TS QS JS KS / 9H TH JH KH QH\n"
    ours, theirs = (record_in(head + line) for line in ("10 0i", "110 10k"))
    assert ours == theirs
    assert list(map(str, ours.moves)) == ["KS-space10", "KS-cell8"]


@pytest.mark.parametrize("name", WITH_TABLES)
def test_printed_tables_are_followed_with_or_without_a_board(name):
    text = sample(name)
    heading, output = text.split(HEADER)
    record = record_in(text)
    assert record.position.won
    for start in (heading + "moves:\n", heading[: heading.index("board:")]):
        assert record_in(start + output) == record
    assert record_in(re.sub(" +\n", "\r\n", text)) == record
    assert record_in(text.replace(" ", "\xa0")) == record


@pytest.mark.parametrize("name", WITH_TABLES)
def test_each_printed_table_is_a_board(name):
    record = record_in(sample(name))
    *tables, _ = sample(name).split(HEADER)[1].split("=" * 20)
    for table, position in zip(tables, record.positions, strict=True):
        read = position_in(record.game, re.sub("Move.*", "", table))
        assert (read.piles, set(read.cells)) == (position.piles, set(position.cells))


def test_a_drawn_table_that_is_out_of_line_is_refused():
    table = sample("drawn").split(HEADER)[1].split("=" * 20)[0]
    assert position_in(GAMES["eight-off"], table).piles[2] == ("JS", "QH")
    with pytest.raises(Unreadable, match="under-nothing"):
        position_in(GAMES["eight-off"], table.replace(" KS  QS", "KS QS"))


def test_a_first_table_names_the_cells_for_the_moves_after_it():
    table = "Foundations: H-Q C-K D-K S-J\nFreecells:          KH\n: QS KS\n"
    record = record_in(f"game: freecell\nboard: QS KS | KH\n{table}1a ch 1h ah")
    assert record.position.won


def test_tables_of_another_game_and_moves_that_differ_from_them_are_refused():
    text = sample("listed-and-words")
    first = re.search("Move .*", text)
    line = text.count("\n", 0, first.start()) + 3  # of the table after it
    other = text.replace(first[0], "Move a card from stack 2 to freecell 3", 1)
    assert sentence(other).startswith(f"Line {line}, move 1: This table does not follow")
    assert "does not follow" in sentence(f"game: freecell\ndeal: 1\n{text.split(HEADER)[1]}")
    tables = sample("listed").split("=" * 20)
    assert "move 2: This table does not follow" in sentence("".join(tables[:2] + tables[3:]))


def test_an_answer_without_a_solution_ends_where_its_moves_do():
    assert record_in(sample("unsolved")).cursor == 0
    record = record_in(sample("exceeded"))
    assert len(record.moves) == len(sample("exceeded").split(HEADER)[1].split("Iter")[0].split())


def test_an_illegal_move_is_named():
    assert sentence(sample("illegal"), IllegalMove) == (
        "Line 11, move 52: The 8♣ cannot go there: only a King fills an empty space."
    )


@pytest.mark.parametrize("game", ["fan", "bakers-dozen"])
def test_moves_in_words_serve_games_with_more_than_ten_piles(game):
    start = "KH" + " / -" * 11 + " / JH QH"
    moves = "Move 1 cards from stack 12 to stack 0\nMove a card from stack 12 to the foundations"
    record = record_in(f"game: {game}\nboard: {start}\n{moves}")
    assert record.position == board(game, "KH QH")


@pytest.mark.parametrize(
    ("move", "start"),
    [
        (
            "Move a card from stack 8 to freecell 0",
            "“Move a card from stack 8 to freecell 0” names",
        ),
        ("Move 2 cards from stack 0 to stack 1", "The cards on the 6♦"),
        ("Move a card from stack 0 to the moon", "“Move a card from stack 0 to the moon” is not"),
    ],
)
def test_moves_in_words_are_refused_by_name(move, start):
    assert sentence(f"game: freecell\ndeal: 1\n{move}").startswith(f"Line 3, move 1: {start}")
