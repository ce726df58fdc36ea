"""Reading a board, a new layout, or a stream of boards."""

import io
import re
from collections.abc import Iterator
from itertools import takewhile

from lucie.notation.draft import NOTHING, Draft
from lucie.notation.json_boards import is_json, json_draft
from lucie.notation.spelling import CARD, cards_in, game_called, is_cards
from lucie.notation.text import (
    BOARD_LIMIT,
    Line,
    Word,
    decoded,
    is_over,
    joined,
    lines_of,
    streamed_lines,
)
from lucie.notation.titles import is_title
from lucie.rules import DECK, REDEAL, Game, Layout, Position, Unreadable, because, move_alone

_MARGIN = r"[\s,;\"']*+"
_STATEMENT = re.compile(
    rf"{_MARGIN}(?:(?P<foundations>foundations?|founds?|home)|(?P<cells>(?:free ?)?cells|fc)"
    r"|(?P<redeals>redeals(?: left)?)|(?P<merci>merci)|(?P<game>game))\s*:",
    re.IGNORECASE,
)
_PILE_WORD = "fan|pile|col|column|stack|row|cascade|tas|colonne|[eé]ventail"
_PILE_LABEL = re.compile(
    rf"{_MARGIN}(?:(?:{_PILE_WORD})\.? *+(?:[0-9]{{1,2}}\b(?![♣♦♥♠♧♢♡♤])\s*[:.)]?|[a-z]?\s*:)"
    rf"|[\[(](?:(?:read )?(?:{_PILE_WORD}))? *[0-9]{{1,2}} *[\])]:?"
    r"|[0-9]{1,2}[.)](?![0-9])|(?:[fpc]?[0-9]{1,2}|[a-z])?\s*:)",
    re.IGNORECASE,
)
_ONLY_CARDS = re.compile(f"(?:{CARD}|[ /|-])*")
_HEADING = re.compile(rf"{_MARGIN}(?:board|tableau|layout|piles|fans|columns)\s*:", re.IGNORECASE)


def read_board(
    game: Game, text: str | bytes, *, redeals: int | None = None, merci: bool | None = None
) -> Position:
    """The position before any card goes home by itself.

    Rescues that neither the text nor the caller states are all unused.
    """
    return _draft(text, game).position(game, redeals, merci)


def read_layout(text: str | bytes, position: Position | None = None) -> Layout:
    """The fans of a shuffled redeal; with the position before it, checked against that."""
    draft = _draft(text, position.game if position else None)
    if not draft.cards:
        raise Unreadable(because("notation.no-cards"))
    return checked_layout(draft, position)


def read_batch(
    game: Game, stream: io.BufferedReader, *, redeals: int | None = None, merci: bool | None = None
) -> Iterator[Position | Unreadable]:
    """For each line that is not blank or a comment, its position or its refusal."""
    for number, text in enumerate(streamed_lines(stream), 1):
        try:
            if is_over(BOARD_LIMIT, text) or lines_of(decoded(text)):
                yield _draft(text, game, number).position(game, redeals, merci)
        except Unreadable as refusal:
            yield Unreadable(Word("", number, 1).placing(refusal.reason))


def checked_layout(draft: Draft, position: Position | None) -> Layout:
    for card, word in draft.cells:
        raise word.refusal("notation.layout-cell", card=card)
    draft.check_duplicates()
    layout = tuple(filter(None, draft.layout))
    if position and position.game.shuffles:
        with draft.blaming_cards():
            move_alone(position, REDEAL, layout)
    return layout


def _draft(text: str | bytes, game: Game | None, first_line: int = 1) -> Draft:
    if is_over(BOARD_LIMIT, text):
        raise Unreadable(because("notation.long-board"))
    text = decoded(text)
    lines = lines_of(text, first_line)
    if is_json(lines):
        skipped = lines[0].number - first_line
        return json_draft("\n".join(text.splitlines()[skipped:]), lines[0].number)
    return text_draft(lines, game)


def text_draft(lines: list[Line], game: Game | None, draft: Draft | None = None) -> Draft:
    """What the lines say. Titles may stand before the first pile, and nowhere else."""
    draft = draft or Draft()
    rows = [line for line in lines if not _read_statement(line, game, draft)]
    titles = list(takewhile(_may_be_title, rows))
    rows = _without_row_numbers(rows[len(titles) :])
    for row in rows:
        _read_piles(row, draft)
    laid = {typed.card for typed in draft.cards}
    whole = game is not None and len(laid) >= len(DECK) - game.aces_home
    for title in titles:
        if not (is_title(title, laid, none_missing=whole) and (laid or draft.stated)):
            word = next(w for w in title.words() if w.text not in "/|" and not is_cards(w))
            raise word.refusal("notation.title", text=word.quoted)
    if len(rows) == len(draft.piles) == 1:
        _check_not_grouped(rows[0])
    if game and whole and len(rows) == len(draft.piles):
        _check_not_sideways(draft, game)
    return draft


def _read_statement(line: Line, game: Game | None, draft: Draft) -> bool:
    """Take a line such as `Foundations: H-5`; False for any other kind."""
    match = _STATEMENT.match(line.text)
    if not match or not match.lastgroup:
        return False
    words = line.after(match.end()).words()
    if match.lastgroup != "game":
        label = Word(match[match.lastgroup] + ":", line.number, match.start(match.lastgroup) + 1)
        draft.state(match.lastgroup, label, words)
        return True
    named = game_called(joined(words).plain) if words else None
    if named and game and named != game:
        raise joined(words).refusal("notation.other-game", named=named.id, game=game.id)
    return named is not None


def _may_be_title(line: Line) -> bool:
    """Whether it could be one, were every card that it names found in the piles."""
    return (
        not _ONLY_CARDS.fullmatch(line.text)  # the usual case, settled quickly
        and not _PILE_LABEL.match(line.text)
        and not (_HEADING.match(line.text) and any(map(is_cards, line.words())))
        and not all(NOTHING.fullmatch(word.plain) or word.text in "()" for word in line.words())
        and is_title(line, DECK, none_missing=True)
    )


def _without_row_numbers(rows: list[Line]) -> list[Line]:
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


def _read_piles(line: Line, draft: Draft) -> None:
    if not draft.piles and (heading := _HEADING.match(line.text)):
        line = line.after(heading.end())
    piles_text, bar, _ = line.text.partition("|")
    if bar:
        label = Word(bar, line.number, len(piles_text) + 1)
        draft.state("cells", label, line.after(label.column).words())
    parts = piles_text.split("/")
    start = 0
    for index, part in enumerate(parts):
        label_match = _PILE_LABEL.match(part)
        skipped = label_match.end() if label_match else 0
        words = [
            word._replace(column=word.column + start + skipped)
            for word in Line(part[skipped:], line.number).words()
        ]
        start += len(part) + 1
        # A slash at the end of a line, or at the start of a later one, only joins two lines.
        joins_lines = index == len(parts) - 1 or (index == 0 and bool(draft.piles))
        if words or label_match or not joins_lines:
            draft.piles.append([typed for word in _card_words(words) for typed in cards_in(word)])


def _card_words(words: list[Word]) -> list[Word]:
    """Without a list's bullet, or the mark of an empty pile."""
    if [word.plain for word in words] == ["(", "EMPTY", ")"]:
        return []
    if words and (NOTHING.fullmatch(words[0].plain) or words[0].text in "*•"):
        return words[1:]
    return words


def _check_not_grouped(row: Line) -> None:
    """Piles with only commas between them would otherwise pass for one long pile."""
    groups = [group for group in re.split("[,;\t]", row.text) if len(group.split()) > 1]
    if len(groups) > 2:
        raise row.words()[0].refusal("notation.grouped")


def _check_not_sideways(draft: Draft, game: Game) -> None:
    """A fresh deal copied row by row from a screen would otherwise pass for a few long piles."""
    *full, last = (len(pile) for pile in draft.piles)
    if len(full) > 1 and set(full) == {game.piles} and 0 < last <= game.piles:
        raise draft.piles[0][0].word.refusal("notation.sideways")
