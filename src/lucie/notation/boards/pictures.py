"""A picture of the screen: which card stands under which."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from lucie.notation.spelling import NOTHING, PILE_WORD, TypedCard, cards_in
from lucie.notation.tokens import Line, Word

_GAP = re.compile(rf"{NOTHING.pattern}|[.·]+")
_COLUMN_NAME = re.compile(rf"(?:{PILE_WORD}|C|P)?([0-9]{{1,2}})[:.]?", re.IGNORECASE)
_CARD_WIDTH = 2
_NARROWEST = _CARD_WIDTH + 1  # of a column, with its space

_Row = dict[int, Word]  # by how far across each word stands
_Edge = Callable[[Line, Sequence[Word]], list[int]]


class Picture(NamedTuple):
    columns: list[list[Word]]
    gapped: bool  # it leaves places empty, as nobody does who writes a pile a line
    on_grid: bool  # its columns, empty ones too, are evenly spaced and fit the game

    def piles(self) -> list[list[TypedCard]]:
        return [[typed for word in column for typed in cards_in(word)] for column in self.columns]


def is_column_numbers(line: Line) -> bool:
    """Such as `1 2 3 4`, or a spreadsheet's `Pile 1,Pile 2,Pile 3`."""
    words = [word.text for word in line.words()]
    names = [_COLUMN_NAME.fullmatch(w) for w in words if not re.fullmatch(PILE_WORD, w.lower())]
    numbers = [int(name[1]) if name else -1 for name in names]
    return len(numbers) > 2 and numbers == list(range(bool(numbers[0]), numbers[-1] + 1))


def card_words(line: Line) -> list[Word]:
    return [word for word in line.words() if not _GAP.fullmatch(word.normalized)]


def picture_of(lines: Sequence[Line], most: int) -> Picture:
    """The columns, of which the game has `most`. Refused where a card is under none."""
    marked = any(_marks_gaps(line, is_top=line is lines[0]) for line in lines)
    if fields := _by_fields(lines):
        return _picture(fields, 1, most, marked)
    aligned = [_by_edge(lines, edge) for edge in (_lefts, _rights, _lefts_as_typed)]
    if standing := [rows for rows in aligned if not any(_floating(rows))]:
        rows = max(standing, key=_pitch)
        top = lines[0].words()
        if len(top) > len(rows[0]):  # the empty columns are marked, so they can be counted
            counted = {word: index for index, word in enumerate(top)}
            order = {at: counted[word] for at, word in rows[0].items()}
            return _picture([{order[at]: row[at] for at in row} for row in rows], 1, most, marked)
        pitch = _pitch(rows)
        picture = _picture(rows, pitch if pitch >= _NARROWEST else 0, most, marked)
        return picture._replace(on_grid=False) if re.search("[,;]", lines[0].text) else picture
    if not is_close_set(lines):
        raise _stray(max(aligned, key=lambda rows: next(_floating(rows))[1:]))
    rows = [_cards(dict(enumerate(line.words()))) for line in lines]
    # Out of line, a dash before the cards may be no more than a list's bullet.
    return _picture(rows, 1, most, marked)._replace(gapped=marked, on_grid=marked)


def _picture(rows: list[_Row], pitch: int, most: int, marked: bool) -> Picture:
    """With a `pitch`, the empty columns keep their places as far as the game has room."""
    if any(_floating(rows)):
        raise _stray(rows)
    tops = list(rows[0])
    choices = [list(range(len(tops)))]
    if pitch and tops:
        choices += [[(at - margin) // pitch for at in tops] for margin in (tops[0], 0)]
    places = next((c for c in reversed(choices) if c and c[-1] < most), choices[0])
    columns: list[list[Word]] = [[] for _ in range(max(places, default=-1) + 1)]
    place_of = dict(zip(tops, places, strict=True))
    for row in rows:
        for at, word in row.items():
            columns[place_of[at]].append(word)
    holes = any(list(row) != tops[: len(row)] for row in rows)
    # A wide space in the top row may be a slip, unless the next row lines up beyond it.
    reach = max((place_of[at] for at in rows[:2][-1]), default=0)
    steps = [(b - a, b) for a, b in pairwise(places)]
    narrowest = min((step for step, _ in steps), default=0)
    uneven = any(step > narrowest and end <= reach for step, end in steps)
    on_grid = bool(pitch and tops) and (tops[-1] - tops[0]) // pitch < most
    return Picture(columns, marked or holes or uneven, on_grid)


def _floating(rows: list[_Row]) -> Iterator[Word]:
    return (word for above, row in pairwise(rows) for at, word in row.items() if at not in above)


def _stray(rows: list[_Row]) -> Exception:
    word = next(_floating(rows))
    return word.refusal("notation.under-nothing", text=word.quoted)


def _cards(row: _Row) -> _Row:
    return {at: word for at, word in row.items() if not _GAP.fullmatch(word.normalized)}


def _marks_gaps(line: Line, *, is_top: bool) -> bool:
    """Not a bullet, one dash between two cards, or the dashes that pad a table's shorter rows."""
    words = line.words()
    gaps = [bool(_GAP.fullmatch(word.normalized)) for word in words]
    end = max((index for index, gap in enumerate(gaps) if not gap), default=0)
    for index, word in enumerate(words):
        is_lone_sign = len(word.text) == 1 and gaps[index + 1 : index + 2] == [False]
        is_padding = index > end and not is_top and bool(NOTHING.fullmatch(word.normalized))
        if word.text == "[]" or (gaps[index] and index > 0 and not (is_lone_sign or is_padding)):
            return True
    return False


def _by_fields(lines: Sequence[Line]) -> list[_Row] | None:
    """As a spreadsheet gives them, if no field holds two words."""
    for mark in "\t,;":
        if any(mark in line.text for line in lines):
            rows = [_fields(line, mark) for line in lines]
            if all(len(row) == len(line.words()) for row, line in zip(rows, lines, strict=True)):
                return [_cards(row) for row in rows]
    return None


def _fields(line: Line, mark: str) -> _Row:
    row: _Row = {}
    field = counted = 0
    for word in line.words():
        field += line.text.count(mark, counted, word.column - 1)
        counted = word.column - 1
        row[field] = word
    return row


def _by_edge(lines: Sequence[Line], edge: _Edge) -> list[_Row]:
    worded = ((line, line.words()) for line in lines)
    return [_cards(dict(zip(edge(line, words), words, strict=True))) for line, words in worded]


def _lefts(line: Line, words: Sequence[Word]) -> list[int]:
    """Where each word starts on a screen, which has a tab stop at every eighth place."""
    lefts: list[int] = []
    at = counted = 0
    for word in words:
        before = " " * (at % 8) + line.text[counted : word.column - 1]
        at += len(before.expandtabs()) - at % 8
        counted = word.column - 1
        lefts.append(at)
    return lefts


def _rights(line: Line, words: Sequence[Word]) -> list[int]:
    return [at + len(word.text) - 1 for at, word in zip(_lefts(line, words), words, strict=True)]


def _lefts_as_typed(line: Line, words: Sequence[Word]) -> list[int]:
    """For rows in which each 10 has pushed the rest along."""
    lefts: list[int] = []
    pushed = 0
    for at, word in zip(_lefts(line, words), words, strict=True):
        lefts.append(at - pushed)
        pushed += max(0, len(word.text) - _CARD_WIDTH)
    return lefts


def _pitch(rows: list[_Row]) -> int:
    return gcd(*(b - a for a, b in pairwise(rows[0])))


def is_close_set(lines: Sequence[Line]) -> bool:
    """Whether no row has room for a missing card, so that the order alone tells the columns."""
    margin = lines[0].words()[0].column
    for line in lines:
        words = line.words()
        spaces = (b.column - a.column - len(a.text) for a, b in pairwise(words))
        if max([words[0].column - margin, *spaces]) >= _NARROWEST:
            return False
    return True
