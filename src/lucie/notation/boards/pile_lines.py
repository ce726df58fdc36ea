"""Lines of cards read across: a pile a line, or piles between slashes."""

import re
from collections.abc import Sequence

from lucie.notation.spelling import NOTHING, PILE_WORD, TypedCard, cards_in, is_cards
from lucie.notation.tokens import MARGIN, Line, Word

PILE_LABEL = re.compile(
    rf"{MARGIN}(?:(?:{PILE_WORD})\.? *+(?:[0-9]{{1,2}}\b(?![♣♦♥♠♧♢♡♤])\s*[:.)]?|[a-z]?\s*:)"
    rf"|[\[(](?:(?:read )?(?:{PILE_WORD}))? *[0-9]{{1,2}} *[\])]:?"
    r"|[0-9]{1,2}[.)](?![0-9])|(?:[fpc]?[0-9]{1,2}|[a-z])?\s*:)",
    re.IGNORECASE,
)
_LIST = re.compile(r"[\[(]([^][()]*+)[])]")
_AROUND_LISTS = re.compile(r"[][(),;\s]*")


def names_piles(row: Line) -> bool:
    return "/" in row.text or bool(PILE_LABEL.match(row.text))


def without_brackets(row: Line) -> Line:
    """Lists as programs print them, `["8H", "JS"],`, become labelled piles between slashes."""
    lists = [Line(text, row.number).words() for text in _LIST.findall(row.text)]
    around = _LIST.sub("", row.text)
    if not (_AROUND_LISTS.fullmatch(around) and all(is_cards(w) for ws in lists for w in ws)):
        return row
    # In `[KS] [QH]` the brackets may be the edges of cards, and in `[] []` those of gaps.
    if lists and max(map(len, lists)) < min(len(lists), 2) and not around.strip(" ,;\t"):
        return row
    marked = _LIST.sub(r":\1/", row.text)
    return Line(re.sub(r"[][()]", " ", marked), row.number)


def piles_across(rows: Sequence[Line]) -> list[list[TypedCard]]:
    piles: list[list[TypedCard]] = []
    for row in rows:
        _read_row(row, piles)
    return piles


def without_row_numbers(rows: list[Line]) -> list[Line]:
    """A bare number is a label only where every row has the next one, as in a spreadsheet."""
    if len(rows) < 3:
        return rows
    firsts = [word for row in rows for word in row.words()[:1]]
    for start in (0, 1):
        if [w.text for w in firsts] == [str(start + i) for i in range(len(rows))]:
            return [
                Line(row.text.replace(word.text, ":".ljust(len(word.text)), 1), row.number)
                for row, word in zip(rows, firsts, strict=True)
            ]
    return rows


def _read_row(line: Line, piles: list[list[TypedCard]]) -> None:
    parts = line.text.split("/")
    start = 0
    for index, part in enumerate(parts):
        label_match = PILE_LABEL.match(part)
        skipped = label_match.end() if label_match else 0
        words = [
            word._replace(column=word.column + start + skipped)
            for word in Line(part[skipped:], line.number).words()
        ]
        start += len(part) + 1
        # A slash at the end of a line, or at the start of a later one, only joins two lines.
        joins_lines = index == len(parts) - 1 or (index == 0 and bool(piles))
        if words or label_match or not joins_lines:
            piles.append([typed for word in _card_words(words) for typed in cards_in(word)])


def _card_words(words: list[Word]) -> list[Word]:
    """Without a list's bullet, the mark of an empty pile, or dashes that pad the row."""
    if [word.normalized for word in words] == ["(", "EMPTY", ")"]:
        return []
    while words and NOTHING.fullmatch(words[-1].normalized):
        words.pop()
    if words and (NOTHING.fullmatch(words[0].normalized) or words[0].text in "*•"):
        return words[1:]
    return words
