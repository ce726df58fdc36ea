"""Reading a board, a new layout, or a stream of boards."""

import io
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from lucie.notation.boards.across_or_down import Reading, checked_reading, guess_piles, read_piles
from lucie.notation.boards.fc_solve_tables import FOUNDATIONS, read_drawn_table, without_remarks
from lucie.notation.boards.foundation_lines import without_sections, without_suit_lines
from lucie.notation.boards.json_boards import is_json, parse_json
from lucie.notation.boards.parsed_board import ParsedBoard, PartialBoard
from lucie.notation.boards.pictures import is_column_numbers
from lucie.notation.boards.pile_lines import (
    PILE_LABEL,
    names_piles,
    without_brackets,
    without_row_numbers,
)
from lucie.notation.boards.separators import check_not_grouped
from lucie.notation.boards.title_lines import is_title
from lucie.notation.spelling import CARD, NOTHING, game_called, game_in, is_cards
from lucie.notation.tokens import (
    BOARD_LIMIT,
    MARGIN,
    Line,
    Word,
    blaming_the_encoding,
    decoded,
    exceeds,
    joined,
    lines_of,
    streamed_lines,
)
from lucie.rules import (
    DECK,
    REDEAL,
    Game,
    Layout,
    Position,
    Refused,
    Unreadable,
    because,
    move_alone,
)
from lucie.rules.house import split_id

_FIELD = re.compile(
    rf"{MARGIN}(?:(?P<foundations>foundations?|founds?|home)|(?P<cells>(?:free ?)?cells|fc)"
    r"|(?P<redeals>redeals(?: left)?)|(?P<merci>merci)|(?P<game>game)|(?P<reading>reading))\s*:",
    re.IGNORECASE,
)
_ONLY_CARDS = re.compile(f"(?:{CARD}|[ /|-])*")
_HEADING = re.compile(rf"{MARGIN}(?:board|tableau|layout|piles|fans|columns)\s*:", re.IGNORECASE)


class Board(NamedTuple):
    """A position, and what else its text showed."""

    position: Position  # before any card goes home by itself
    reading: Reading | None  # None where the text can be read in only one way
    cell_order: tuple[int, ...]  # for each cell as written, its index in the position


def read_board(
    game: Game,
    text: str | bytes,
    *,
    redeals: int | None = None,
    merci: bool | None = None,
    reading: str | None = None,
) -> Board:
    """The board. Rescues that neither the text nor the caller states are all unused."""
    with blaming_the_encoding(text):
        return _board(_parse(text, game, checked_reading(reading)), game, redeals, merci)


def read_partial_board(
    game: Game, text: str | bytes, *, reading: str | None = None
) -> PartialBoard:
    """A board that is still being entered: it may be empty, and its suits may have gaps."""
    parsed = _parse(text, game, checked_reading(reading))
    parsed.check_lengths(game)
    return parsed.partial(game)


def read_layout(text: str | bytes, position: Position | None = None) -> Layout:
    """The fans of a shuffled redeal; with the position before it, checked against that."""
    parsed = _parse(text, position.game if position else None, "across")
    if not parsed.cards:
        raise Unreadable(because("notation.no-cards"))
    layout = parsed.fans()
    if position and position.game.is_played_in_deals:
        with parsed.blaming_cards():
            move_alone(position, REDEAL, layout)
    return layout


def read_batch(
    game: Game, stream: io.BufferedReader, *, redeals: int | None = None, merci: bool | None = None
) -> Iterator[Board | Refused]:
    """For each line that is not blank or a comment, its board or its refusal."""
    for number, text in enumerate(streamed_lines(stream), 1):
        try:
            if exceeds(BOARD_LIMIT, text) or lines_of(decoded(text)):
                yield _board(_parse(text, game, "across", number), game, redeals, merci)
        except Unreadable as refusal:
            yield Word("", number, 1).blame(refusal)


def _board(parsed: ParsedBoard, game: Game, redeals: int | None, merci: bool | None) -> Board:
    parsed.check_lengths(game)
    position = parsed.position(game, redeals, merci)
    parsed.check_lone_pile(position)
    return Board(position, parsed.reading, parsed.cell_order(game))


def _parse(
    text: str | bytes, game: Game | None, reading: Reading | None, first_line: int = 1
) -> ParsedBoard:
    if exceeds(BOARD_LIMIT, text):
        raise Unreadable(because("notation.long-board"))
    text = decoded(text)
    lines = without_remarks(lines_of(text, first_line))
    if is_json(lines):
        if reading == "down":
            raise lines[0].words()[0].refusal("notation.no-picture")
        skipped = lines[0].number - first_line
        return parse_json("\n".join(text.splitlines()[skipped:]), lines[0].number)
    return parse_lines(lines, game, reading)


def parse_lines(
    lines: list[Line], game: Game | None, reading: Reading | None, parsed: ParsedBoard | None = None
) -> ParsedBoard:
    """What the lines say. Titles may stand before the first pile, and nowhere else."""
    parsed = parsed or ParsedBoard()
    lines = without_suit_lines(without_sections(lines, parsed), parsed)
    rows = [line for line in lines if not _read_field(line, game, parsed)]
    titles = list(takewhile(_may_be_title, rows))
    rows, reading = rows[len(titles) :], parsed.agreed_reading(reading)
    if not read_drawn_table(rows, parsed):
        _read_rows(rows, game, reading, parsed)
    laid = {typed.card for typed in parsed.cards}
    whole = game is not None and len(laid) >= len(DECK) - game.aces_home
    for title in titles:
        if not (is_title(title, laid, none_missing=whole) and (laid or parsed.fields)):
            word = next(w for w in title.words() if w.text not in "/|" and not is_cards(w))
            raise word.refusal("notation.title", text=word.quoted)
    return parsed


def _read_rows(
    rows: list[Line], game: Game | None, reading: Reading | None, parsed: ParsedBoard
) -> None:
    numbered = bool(rows) and is_column_numbers(rows[0])
    rows = without_row_numbers(rows[numbered:])
    rows = [_without_cells(row, parsed) for row in _without_headings(rows)]
    rows = [row for row in rows if row.words()]
    parsed.unmarked = len(rows) == 1 and not names_piles(rows[0])
    rows = [row for row in map(without_brackets, rows) if row.words()]
    parsed.unmarked &= sum(row.text.count("/") for row in rows) < 2
    reading = reading or parsed.reading
    if game and not reading:
        parsed.piles, parsed.reading = guess_piles(rows, game, numbered)
    else:
        parsed.piles, parsed.reading = read_piles(rows, game, reading), reading
    if game and parsed.reading != "down":
        check_not_grouped(rows, game, unmarked=parsed.unmarked)
        if _ends_with_cells(rows, game, parsed):
            cells = parsed.piles.pop()
            parsed.add_field("cells", cells[0].word, rows[-1].words())
            parsed.reading = reading


def _ends_with_cells(rows: list[Line], game: Game, parsed: ParsedBoard) -> bool:
    """patsolve gives the cells that are dealt a bare line after the last pile."""
    return (
        bool(game.cells_dealt)
        and len(rows) == len(parsed.piles) == game.piles + 1
        and 0 < len(parsed.piles[-1]) <= game.cells
        and "cells" not in parsed.fields
        and not names_piles(rows[-1])
    )


def _read_field(line: Line, game: Game | None, parsed: ParsedBoard) -> bool:
    """Take a line such as `Foundations: H-5`; False for any other kind."""
    match = _FIELD.match(line.text)
    if not match or not match.lastgroup:
        return False
    rest = line.after(match.end())
    words = (_unlisted(rest) if match.lastgroup == "cells" else rest).words()
    if match.lastgroup == "reading" and len(words) != 1:
        return False  # a title
    if match.lastgroup != "game":
        label = Word(match[match.lastgroup] + ":", line.number, match.start(match.lastgroup) + 1)
        parsed.add_field(match.lastgroup, label, words)
        return True
    if not (words and game_called(split_id(joined(words).normalized)[0])):
        return False
    # A board of the named game may be tried under any house rules.
    if game and (named := game_in(words)) not in (game, game.named):
        raise joined(words).refusal("notation.other-game", named=named.id, game=game.id)
    return True


def _unlisted(line: Line) -> Line:
    """Cells copied from JSON, `[["KS"], ""]`, with a dash for each empty one."""
    return Line(re.sub(r"[][]", " ", re.sub(r'""|\[\]', "- ", line.text)), line.number)


def _may_be_title(line: Line) -> bool:
    """Whether it could be one, were every card that it names found in the piles."""
    return (
        not _ONLY_CARDS.fullmatch(line.text)  # the usual case, settled quickly
        and not PILE_LABEL.match(line.text)
        and not is_column_numbers(line)
        and not FOUNDATIONS.search(line.text)
        and not (_HEADING.match(line.text) and any(map(is_cards, line.words())))
        and not all(
            NOTHING.fullmatch(word.normalized) or word.text in "()" for word in line.words()
        )
        and is_title(line, DECK, none_missing=True)
    )


def _without_headings(rows: list[Line]) -> Iterator[Line]:
    """`Tableau:` and the like may stand before the first pile."""
    begun = False
    for row in rows:
        heading = None if begun else _HEADING.match(row.text)
        rest = row.after(heading.end()) if heading else row
        begun = begun or any(word.text != "|" for word in rest.words()[:1])
        yield rest


def _without_cells(row: Line, parsed: ParsedBoard) -> Line:
    piles_text, bar, _ = row.text.partition("|")
    if bar:
        label = Word(bar, row.number, len(piles_text) + 1)
        parsed.add_field("cells", label, row.after(label.column).words())
    return Line(piles_text, row.number)
