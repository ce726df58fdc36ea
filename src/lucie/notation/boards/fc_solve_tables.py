"""The lines that Freecell Solver prints around its moves: remarks, and the table at each step."""

import re
from collections.abc import Sequence
from itertools import takewhile

from lucie.notation.boards.parsed_board import ParsedBoard
from lucie.notation.spelling import TypedCard, cards_in
from lucie.notation.tokens import Line, Word

_REMARK = re.compile(
    r"\s*(?:This game is solveable|I could not solve this game|Iterations count exceeded"
    r"|Total number of states checked is \d+|This scan generated \d+ states"
    r"|Reading the board from the standard input|Please refer to the documentation for .*"
    r"|https?://fc-solve\.shlomifish\.org/docs/|To cancel this message set .*)\.?\s*"
)
FOUNDATIONS = re.compile(r"H-\w\w? C-\w\w? D-\w\w? S-\w\w?\s*$")
_UNDER_CELLS = re.compile(r"\s*(?:---\s*)+")
_OVER_COLUMNS = re.compile(r"(?:\s+--(?!-))+\s*")
_CARDS = re.compile(r"(?:\s*(?:10|[2-9ATJQK])[CDHS])+\s*")
_LISTED_PILE = re.compile(r"\s*:.*")
_WIDTH = 4  # of a column or a cell
_DEEPEST_TOP = 5  # lines, down to the rule over the columns, with two rows of cells
LONGEST_TABLE = 60  # lines


def without_remarks(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not _REMARK.fullmatch(line.text)]


def table_size(lines: Sequence[Line]) -> int:
    """How many of the first lines are one printed table: drawn, or listed as with `-p`."""
    if not (lines and FOUNDATIONS.search(lines[0].text)):
        return 0
    if top := _top_size(lines):
        return top + _count(_CARDS, lines[top:])
    is_listed = len(lines) > 2 and lines[1].text.lstrip().startswith("Freecells:")
    piles = _count(_LISTED_PILE, lines[2:]) if is_listed else 0
    return 2 + piles if piles else 0


def read_drawn_table(lines: list[Line], parsed: ParsedBoard) -> bool:
    """Take the lines if they are one drawn table, which has its cells and foundations on top."""
    foundations = FOUNDATIONS.search(lines[0].text) if lines else None
    if not (foundations and (top := _top_size(lines))):
        return False
    first, *under, rule = lines[:top]
    margin = rule.words()[0].column - 2
    rows = [Line(first.text[: foundations.start()], first.number)]
    rows += [line for line in under if not _UNDER_CELLS.fullmatch(line.text)]
    label = first.words()[0]
    cells = {
        _WIDTH * depth + _column(word, margin): word
        for depth, row in enumerate(rows)
        for word in row.words()
    }
    blank = label._replace(text="-")
    parsed.add_field(
        "cells", label, [cells.get(at, blank) for at in range(max(cells, default=-1) + 1)]
    )
    parsed.add_field("foundations", label, first.after(foundations.start()).words())
    piles: list[list[TypedCard]] = [[] for _ in rule.words()]
    for depth, row in enumerate(lines[top:]):
        for word in row.words():
            cards, at = cards_in(word), _column(word, margin)
            in_line = (word.column + len(word.text) - margin) % _WIDTH == 0
            if not (in_line and at < len(piles) and len(piles[at]) == depth):
                raise word.refusal("notation.under-nothing", text=word.quoted)
            piles[at] += cards
    parsed.piles = piles
    return True


def _top_size(lines: Sequence[Line]) -> int:
    for size, line in enumerate(lines[1:_DEEPEST_TOP], 2):
        if _OVER_COLUMNS.fullmatch(line.text):
            return size
        if not (_UNDER_CELLS.fullmatch(line.text) or _CARDS.fullmatch(line.text)):
            break
    return 0


def _count(pattern: re.Pattern[str], lines: Sequence[Line]) -> int:
    return len(list(takewhile(lambda line: pattern.fullmatch(line.text), lines)))


def _column(word: Word, margin: int) -> int:
    return max(0, word.column - margin) // _WIDTH
