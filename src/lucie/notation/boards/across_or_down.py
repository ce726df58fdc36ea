"""Whether piles run across the lines or down them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Literal, cast, get_args

from lucie.notation.boards.pictures import Picture, card_words, is_close_set, picture_of
from lucie.notation.boards.pile_lines import names_piles, piles_across
from lucie.notation.boards.possible_piles import are_possible, dealt_size
from lucie.notation.boards.separators import are_rows_of_piles, check_not_grouped
from lucie.notation.spelling import TypedCard
from lucie.notation.tokens import Line, Word
from lucie.rules import DECK, Game, Unreadable, because

Reading = Literal["across", "down"]

_Piles = list[list[TypedCard]]


def checked_reading(text: str | None) -> Reading | None:
    if text is not None and text.lower() not in get_args(Reading):
        raise Unreadable(because("notation.reading", text=Word(text, 0, 0).quoted))
    return cast(Reading | None, text and text.lower())


def read_piles(rows: Sequence[Line], game: Game | None, reading: Reading | None) -> _Piles:
    if reading != "down" or not rows:
        return piles_across(rows)
    for row in filter(names_piles, rows):
        raise row.words()[0].refusal("notation.no-picture")
    return picture_of(rows, game.piles if game else len(DECK)).piles()


def guess_piles(rows: Sequence[Line], game: Game, numbered: bool) -> tuple[_Piles, Reading | None]:
    """The piles, and the reading taken; None where nobody could have meant the other.

    `numbered` columns speak for a picture as gaps do: a spreadsheet numbers those of any table.
    """
    if not _may_be_picture(rows):
        return piles_across(rows), None
    picture: Picture | None = None
    with suppress(Unreadable):
        picture = picture_of(rows, game.piles)
    is_loose = picture and (len(rows) == 1 or not picture.on_grid)
    if is_loose and not numbered and are_rows_of_piles(rows, game):
        check_not_grouped(rows, game, unmarked=len(rows) == 1)
    try:
        across = piles_across(rows)
    except Unreadable:
        if picture and (picture.gapped or numbered):
            return picture.piles(), "down"
        raise
    if [len(pile) for pile in across] != [len(card_words(row)) for row in rows]:
        return across, None  # bullets, or cards run together
    if picture and _is_picture(game, picture, across, numbered):
        return picture.piles(), "down"
    tapers = all(len(upper) >= len(lower) for upper, lower in pairwise(across))
    if not _are_possible(game, across):
        if len(rows) > 1 and tapers and len(across[0]) == game.piles:
            raise across[0][0].word.refusal("notation.sideways")
        return across, "across"
    if len(rows) == 1:
        has_gaps = not is_close_set(rows) or len(rows[0].words()) > len(across[0])
        has_gaps |= bool(picture and not all(picture.columns[1:]))
        in_doubt = len(across[0]) > 1 and has_gaps
    else:  # a picture that is out of line is still a picture to whoever pasted it
        in_doubt = _are_possible(game, picture.piles()) if picture else tapers
    return across, "across" if in_doubt else None


def _is_picture(game: Game, picture: Picture, across: _Piles, numbered: bool) -> bool:
    down_fits, across_fits = _are_possible(game, picture.piles()), _are_possible(game, across)
    if len(across) == 1 and not numbered:  # it has nothing to line up with
        return picture.gapped and not across_fits
    if picture.gapped or numbered:
        return down_fits or not across_fits
    # A composed puzzle often has a pile a card too long, which alone does not make it a picture.
    top, bottom = len(across[0]), len(across[-1])
    as_dealt = top == game.piles or (len(across) == dealt_size(game) and top - bottom <= 1)
    return down_fits and not _are_possible(game, across, spare=not as_dealt)


def _are_possible(game: Game, piles: _Piles, spare: int = 0) -> bool:
    return are_possible(game, [[typed.card for typed in pile] for pile in piles], spare)


def _may_be_picture(rows: Sequence[Line]) -> bool:
    return (
        len(rows) <= len(DECK)  # which also keeps a long text quick
        and not any(map(names_piles, rows))
        and all(map(card_words, rows))
        and not all(row.words()[0].text == "-" for row in rows)  # a list's bullets
    )
