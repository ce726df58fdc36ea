"""Noticing piles that are set apart by something that only separates cards."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from lucie.notation.boards.possible_piles import is_overfull
from lucie.notation.spelling import TypedCard, cards_in, is_cards
from lucie.notation.tokens import Line
from lucie.rules import Game

# Spaces and what is invisible. An em space and an ideographic one set cards apart as a tab does.
_NO_MARK = re.compile(r"[^\t\u2003\u3000!-~“”‘’]")


def check_not_grouped(rows: Sequence[Line], game: Game, *, unmarked: bool) -> None:
    """Refuse a pile whose cards fall into groups, as in `9S KH JS, TS QH QS`.

    Where the text marks its piles in another way, one odd gap in a likely pile is only a slip.
    """
    for row in rows:
        for pile in _between_slashes(row):
            groups, punctuated = _groups(row, pile)
            if len(groups) > 1 and (
                unmarked
                or (punctuated and _are_several(groups))
                or is_overfull(game, [typed.card for typed in pile])
            ):
                raise groups[1][0].word.refusal("notation.grouped")


def are_rows_of_piles(rows: Sequence[Line], game: Game) -> bool:
    """Whether the lines could each hold several whole piles, side by side."""
    grouped = [_groups(row, pile)[0] for row in rows for pile in _between_slashes(row)]
    return _are_several(grouped[0]) and sum(map(len, grouped)) <= game.piles


def _are_several(groups: list[list[TypedCard]]) -> bool:
    return sum(len(group) > 1 for group in groups) > 1


def _between_slashes(row: Line) -> list[list[TypedCard]]:
    piles: list[list[TypedCard]] = [[]]
    for word in row.words():
        if word.text == "/":
            piles.append([])
        elif is_cards(word):
            piles[-1] += cards_in(word)
    return piles


def _groups(row: Line, pile: list[TypedCard]) -> tuple[list[list[TypedCard]], bool]:
    """The cards, cut at each gap that is not the usual one; and whether more than spaces differ."""
    words = [typed.word for typed in pile]
    gaps = [row.text[a.column + len(a.text) - 1 : b.column - 1] for a, b in pairwise(words)]
    marks = [_NO_MARK.sub("", gap) if gap else None for gap in gaps]
    punctuated = len(set(marks)) > 1
    kinds = [(mark, len(re.findall(r"\s", gap))) for mark, gap in zip(marks, gaps, strict=True)]
    # Cards that are lined up have a narrower gap beside each 10.
    edges = ([word.column + right * len(word.text) for word in words] for right in (0, 1))
    if not punctuated and any(len({b - a for a, b in pairwise(edge)}) < 2 for edge in edges):
        return [pile], False
    usual = Counter(kinds).most_common(1)[0][0]
    cuts = [0, *(at for at, kind in enumerate(kinds, 1) if kind != usual), len(pile)]
    return [pile[start:end] for start, end in pairwise(cuts)], punctuated
