"""Reading a record: its heading, then its moves."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from lucie.notation.boards.across_or_down import Reading, checked_reading
from lucie.notation.boards.board_reader import checked_layout, text_draft
from lucie.notation.boards.fc_solve_tables import LONGEST_TABLE, table_size, without_remarks
from lucie.notation.boards.foundation_lines import SECTION
from lucie.notation.boards.parsed_board import Draft
from lucie.notation.boards.title_lines import is_title
from lucie.notation.freecell.place_moves import entries_in, follow_entries, is_solvers
from lucie.notation.freecell.standard_notation import dealt_cell_orders, has_signs, is_step
from lucie.notation.spelling import DASH, game_in, is_cards, move_at, number_at, unnumbered
from lucie.notation.tokens import (
    BOARD_LIMIT,
    RECORD_LIMIT,
    Line,
    Word,
    blamed_on,
    decoded,
    is_over,
    joined,
    lines_of,
)
from lucie.rules import (
    DECK,
    REDEAL,
    Action,
    Game,
    Reason,
    Record,
    Refused,
    Unreadable,
    because,
    deal_number,
)

_FIELD = re.compile(r"[\s,;\"']*(game|deal|board|redeals|merci|moves)\s*[:=]", re.IGNORECASE)
# `merci: no` belongs to the heading; `merci:6H`, even mistyped, to the moves.
_MERCI_MOVE = re.compile(
    r"merci\s*:[\s,;\"']*+(?!(?:no|0|1)\b(?![♣♦♥♠♧♢♡♤])|[a-z]{3})\S", re.IGNORECASE
)
# After a plus, `redeals=3` is a house rule of the game.
_NEXT_FIELD = re.compile(
    r"(?<!\+)(?<!\+ )\b(?:deal|board|redeals|merci|moves) ?[:=]", re.IGNORECASE
)
# Loose, so that a mistyped first move is reported as a move and not as a card of the board.
_LIKE_A_MOVE = re.compile(
    rf"\bredeal\b|\bmerci\b|[^\s/|:]{{2}} ?(?:{DASH}>?|=?>|→) ?[^\s/|]{{2}}", re.IGNORECASE
)
_BOARD_STATEMENT = re.compile(r"\W*(?:found|home|free|cell|fc)[a-z ]*:", re.IGNORECASE)
# The # of `deal: #617` starts no comment.
_NUMBER_SIGN = re.compile(r"""(\bdeal[ \t]?[:=][ \t,;"']*+)#(?= ?(?:ms)?[0-9])""", re.IGNORECASE)
_THOUSANDS = re.compile("[0-9]{3}")
_READING = re.compile(r"\W*reading\s*:\W*\w+\W*", re.IGNORECASE)


class Pasted(NamedTuple):
    record: Record
    reading: Reading | None  # of its board; None where that can be read in only one way


def read_record(
    text: str | bytes,
    *,
    most_moves: int | None = None,
    pause: Callable[[], None] = lambda: None,
) -> Record:
    """The game that a record describes, with every move checked."""
    return read_pasted(text, most_moves=most_moves, pause=pause).record


def read_pasted(
    text: str | bytes,
    *,
    reading: str | None = None,
    most_moves: int | None = None,
    pause: Callable[[], None] = lambda: None,
) -> Pasted:
    """The record, and how its board was read.

    One of more than `most_moves` is refused before any is played. `pause` is called between
    moves, for a caller who shares the processor.
    """
    if is_over(RECORD_LIMIT, text):
        raise Unreadable(because("notation.long-record"))
    everything = lines_of(_NUMBER_SIGN.sub(r"\1 ", decoded(text)))
    lines = without_remarks(everything)
    if not everything:
        raise Unreadable(because("notation.no-record"))
    heading = _Heading(None if reading is None else checked_reading(reading))
    heading.read(lines)
    start = heading.start()
    moves = _Moves(heading.moves, start.game, pause, from_solver=lines != everything)
    if most_moves is not None and moves.are_more_than(most_moves):
        raise Unreadable(because("limit.moves", most=most_moves))
    game, draft = start.game, heading.draft
    orders = [draft.cell_order(game)] if start.number is None else dealt_cell_orders(game)
    try:
        record = moves.played_on(start, orders, whole=True)
    except Refused:
        heading.check_lone_pile(game)
        raise
    # Records that Lucie wrote may have such a pile, and then their moves bear it out.
    if moves.steps or not record.cursor:
        heading.check_lone_pile(game)
    if most_moves is not None and record.cursor > most_moves:  # with those that went unwritten
        raise Unreadable(because("limit.moves", most=most_moves))
    return Pasted(record, heading.draft.reading)


def read_moves(record: Record, text: str) -> Record:
    """The game after some more moves; a refusal names the card, and has no place."""
    game, lines = record.game, without_remarks(lines_of(text))
    is_dealt = record.number is not None and not record.cursor
    orders = dealt_cell_orders(game) if is_dealt else [tuple(range(game.cells))]
    try:
        return _Moves(lines, game).played_on(record, orders, whole=False)
    except Refused as refusal:
        details = refusal.reason.details
        unplaced = {key: details[key] for key in details.keys() - {"line", "column", "length"}}
        raise type(refusal)(Reason(refusal.reason.code, unplaced)) from None


class _Heading:
    def __init__(self, reading: Reading | None) -> None:
        self.reading = reading
        self.draft = Draft()
        self.board: list[Line] = []
        self.moves: list[Line] = []
        self.standard = False  # whether the game named so far has the standard notation
        self.size = 0  # of the titles and the board, which together get a board's limit

    def read(self, lines: list[Line]) -> None:
        """Take the heading, and set aside the lines of moves."""
        stated = self.draft.stated
        waiting = lines[::-1]
        while waiting:
            ahead = waiting[: -LONGEST_TABLE - 1 : -1]
            if "game" in stated and is_solvers(ahead):
                size = table_size(ahead)
                if "deal" in stated or self._has_piles() or not size:
                    self.moves = waiting[::-1]
                    return
                # With no other start, the first table that Freecell Solver prints is the board.
                stated.setdefault("board", stated["game"])
                self.board += [self._counted(waiting.pop()) for _ in range(size)]
                continue
            line = waiting.pop()
            match = _FIELD.match(line.text)
            if match and not _MERCI_MOVE.match(line.text, match.start(1)):
                if rest := self._read_field(line, match):
                    waiting.append(rest)
            elif "moves" not in stated and self._is_of_board(line):
                self.board.append(self._counted(line))
            elif "game" in stated and ("deal" in stated or "board" in stated):
                self.moves = [line, *reversed(waiting)]
                return
            elif (words := self._counted(line).words()) and not _is_title(line):
                code = "notation.no-start" if "game" in stated else "notation.no-game"
                raise words[0].refusal(code)

    def check_lone_pile(self, game: Game) -> None:
        if not any("/" in line.text for line in self.board):
            self.draft.check_lengths(game)

    def _has_piles(self) -> bool:
        return not all(is_title(line, DECK) for line in self.board)

    def start(self) -> Record:
        stated = self.draft.stated
        if "game" not in stated:
            raise Unreadable(because("notation.no-game"))
        game = game_in([stated["game"].value])
        if "deal" not in stated:
            if "board" not in stated:
                raise Unreadable(because("notation.no-start"))
            return self._start_from_board(game)
        for field in ("board", "redeals", "merci"):
            if field in stated:
                label = stated[field].label
                raise label.refusal("notation.deal-and-board", text=label.quoted)
        with blamed_on(stated["deal"].value):
            return Record.of_deal(game, deal_number(stated["deal"].value.plain))

    def _start_from_board(self, game: Game) -> Record:
        """Last lines such as `2h 3c` are piles if the board is sound with them, or else moves."""
        unsure = list(takewhile(_may_be_steps, reversed(self.board[1:])))[::-1]
        if not (unsure and self.standard and "moves" not in self.draft.stated):
            return self._laid_out(game, self.board)
        try:
            return self._laid_out(game, self.board)
        except Refused:
            with suppress(Refused):
                start = self._laid_out(game, self.board[: -len(unsure)])
                self.moves[:0] = unsure
                return start
            raise

    def _laid_out(self, game: Game, lines: list[Line]) -> Record:
        draft = text_draft(lines, game, self.reading, Draft(stated=dict(self.draft.stated)))
        # On one line, as Lucie writes a board, piles between slashes may have any length.
        if len(lines) > 1:
            draft.check_lengths(game)
        start = Record.of_board(draft.position(game, None, None))
        self.draft = draft
        return start

    def _is_of_board(self, line: Line) -> bool:
        if "board" not in self.draft.stated:
            return "deal" not in self.draft.stated and bool(_READING.fullmatch(line.text))
        if _BOARD_STATEMENT.match(line.text) or SECTION.match(line.text):
            return True
        if self.standard and self._is_steps(line):
            return False
        return not _LIKE_A_MOVE.search(line.text.strip())

    def _is_steps(self, line: Line) -> bool:
        """Whether it starts with steps of the standard notation that cannot be a pile."""
        words = line.words()
        numbers = [word.text for row in (*self.board[-1:], line) for word in row.words()[:1]]
        if numbers == ["9", "10"]:  # a spreadsheet's row
            return False
        steps = list(takewhile(is_step, unnumbered(words)))
        if not all(map(is_cards, steps)):
            return True
        # Under a board in capitals, 1h is not the Ace of hearts.
        in_capitals = self.board and self.board[0].text.isupper()
        return bool(in_capitals) and any(word.text in ("1c", "1d", "1h") for word in steps)

    def _counted(self, line: Line) -> Line:
        self.size += len(line.text)
        if self.size > BOARD_LIMIT:
            raise Word("", line.number, 1).refusal("notation.long-board")
        return line

    def _read_field(self, line: Line, match: re.Match[str]) -> Line | None:
        """Take one field, and return what follows it on the line."""
        name = match[1].lower()
        label = Word(match[1] + ":", line.number, match.start(1) + 1)
        following = _NEXT_FIELD.search(line.text, match.end())
        end = following.start() if following else len(line.text)
        value = Line(line.text[:end], line.number).after(match.end())
        words = (value if name in ("deal", "moves") else self._counted(value)).words()
        if name == "board":
            self.board += [value] if words else []
        elif name == "moves":
            end = match.end()
        elif name == "game":
            with suppress(Refused):  # `start` says what is wrong, once the heading is whole
                self.standard = bool(words) and has_signs(game_in(words))
        else:
            size = 1 + len(list(takewhile(_is_thousands, words[1:] if name == "deal" else ())))
            if len(words) > size and self._starts_moves(value, words[size]):
                words, end = words[:size], words[size].column - 1
        self.draft.state(name, label, words)
        rest = line.after(end)
        return rest if rest.words() else None

    def _starts_moves(self, value: Line, word: Word) -> bool:
        # Not after a comma: `1,23` is a mistyped number.
        is_apart = value.text[word.column - 2].isspace()
        return bool(_LIKE_A_MOVE.search(value.text)) or (
            self.standard and is_apart and is_step(word)
        )


def _is_title(line: Line) -> bool:
    return not move_at(line.words(), 0) and is_title(line, DECK)


def _is_thousands(word: Word) -> bool:
    return bool(_THOUSANDS.fullmatch(word.text))


def _may_be_steps(line: Line) -> bool:
    words = list(unnumbered(line.words()))
    return bool(words) and all(is_step(word) and word.text.islower() for word in words)


class _Moves:
    """Reads moves one at a time, so that the rules' refusal is known to be of the last one."""

    def __init__(
        self,
        lines: list[Line],
        game: Game,
        pause: Callable[[], None] = lambda: None,
        *,
        from_solver: bool = False,
    ) -> None:
        self.steps = entries_in(lines, game)
        self.words = [] if self.steps else [word for line in lines for word in line.words()]
        self.standard = has_signs(game)
        self.from_solver = from_solver or bool(self.steps and is_solvers(lines))
        self.pause = pause
        self.count = 0
        self.word = Word("", 0, 0)
        self.layout = Draft()

    def are_more_than(self, most: int) -> bool:
        if len(self.words) <= most:
            steps = sum(isinstance(entry, Word) for entry in self.steps)
            return max(steps, len(self.steps) - steps - 1) > most
        with suppress(Refused):  # playing finds the same fault, or an earlier one
            return next(islice(self._actions(), most, None), None) is not None
        return False

    def played_on(self, start: Record, orders: Sequence[Sequence[int]], *, whole: bool) -> Record:
        if self.steps:
            actions = follow_entries(
                self.steps,
                start.position,
                orders,
                self.pause,
                all_written=self.from_solver,
                whole=whole,
            )
            return start.extend(self._paced(actions))
        try:
            return start.extend(self._actions())
        except Refused as refusal:
            details = refusal.reason.details
            named = (word for card, word in self.layout.cards if card == details.get("card"))
            raise next(named, self.word).blaming(refusal, move=self.count) from None

    def _paced(self, actions: list[Action]) -> Iterator[Action]:
        for action in actions:
            self.pause()
            yield action

    def _actions(self) -> Iterator[Action]:
        words, index, self.count = self.words, 0, 0
        while index < len(words):
            self.pause()
            if skipped := number_at(words, index):
                index += skipped
                continue
            self.count += 1
            self.word, self.layout = words[index], Draft()
            found = move_at(words, index)
            if not found:
                mixed = self.standard and is_step(self.word) and not is_cards(self.word)
                code = "notation.mixed-moves" if mixed else "unreadable.move"
                raise self.word.refusal(code, text=self.word.quoted)
            move, length = found
            self.word = joined(words[index : index + length])
            index += length
            if move == REDEAL and index < len(words) and words[index].text == "(":
                index = self._read_layout(index)
                yield Action(move, (), checked_layout(self.layout, None))
            else:
                yield Action(move)

    def _read_layout(self, opening: int) -> int:
        """Read the piles in brackets, and return the index of the word after them."""
        words = self.words
        closing = next((i for i in range(opening, len(words)) if words[i].text == ")"), None)
        if closing is None:
            raise words[opening].refusal("notation.unclosed")
        if sum(len(word.text) for word in words[opening:closing]) > BOARD_LIMIT:
            raise words[opening].refusal("notation.long-board")
        lines = []
        for number, line_words in groupby(words[opening + 1 : closing], lambda word: word.line):
            text = ""
            for word in line_words:
                text += " " * (word.column - 1 - len(text)) + word.text
            lines.append(Line(text, number))
        self.layout = text_draft(lines, None, "across")
        return closing + 1
