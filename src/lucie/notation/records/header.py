"""A record's header: its game, and the deal or the board at its start."""

import re
from contextlib import suppress
from itertools import takewhile

from lucie.notation.boards.across_or_down import Reading
from lucie.notation.boards.board_reader import parse_lines
from lucie.notation.boards.fc_solve_tables import LONGEST_TABLE, table_size
from lucie.notation.boards.foundation_lines import SECTION
from lucie.notation.boards.parsed_board import ParsedBoard
from lucie.notation.boards.title_lines import is_title
from lucie.notation.freecell.place_moves import is_solver_output
from lucie.notation.freecell.standard_notation import has_standard, is_step
from lucie.notation.spelling import DASH, game_in, is_cards, move_at, unnumbered
from lucie.notation.tokens import BOARD_LIMIT, Line, Word, blamed_on
from lucie.rules import DECK, Game, Record, Refused, Unreadable, because, deal_number

_FIELD = re.compile(r"[\s,;\"']*(game|deal|board|redeals|merci|moves)\s*[:=]", re.IGNORECASE)
# `merci: no` belongs to the header; `merci:6H`, even mistyped, to the moves.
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
_BOARD_FIELD = re.compile(r"\W*(?:found|home|free|cell|fc)[a-z ]*:", re.IGNORECASE)
_READING = re.compile(r"\W*reading\s*:\W*\w+\W*", re.IGNORECASE)


class Header:
    def __init__(self, reading: Reading | None) -> None:
        self.reading = reading
        self.parsed = ParsedBoard()
        self.board: list[Line] = []
        self.moves: list[Line] = []
        self.standard = False  # whether the game named so far has the standard notation
        self.size = 0  # of the titles and the board, which together get a board's limit

    def read(self, lines: list[Line]) -> None:
        """Take the header, and set aside the lines of moves."""
        fields = self.parsed.fields
        waiting = lines[::-1]
        while waiting:
            ahead = waiting[: -LONGEST_TABLE - 1 : -1]
            if "game" in fields and is_solver_output(ahead):
                size = table_size(ahead)
                if "deal" in fields or not size or not all(map(_is_title, self.board)):
                    self.moves = waiting[::-1]
                    return
                # With no other start, the first table that Freecell Solver prints is the board.
                fields.setdefault("board", fields["game"])
                self.board += [self._counted(waiting.pop()) for _ in range(size)]
                continue
            line = waiting.pop()
            match = _FIELD.match(line.text)
            if match and not _MERCI_MOVE.match(line.text, match.start(1)):
                if rest := self._read_field(line, match):
                    waiting.append(rest)
            elif "moves" not in fields and self._is_of_board(line):
                self.board.append(self._counted(line))
            elif "game" in fields and ("deal" in fields or "board" in fields):
                self.moves = [line, *reversed(waiting)]
                return
            elif (words := self._counted(line).words()) and not _is_title(line):
                code = "notation.no-start" if "game" in fields else "notation.no-game"
                raise words[0].refusal(code)

    def start(self) -> Record:
        fields = self.parsed.fields
        if "game" not in fields:
            raise Unreadable(because("notation.no-game"))
        game = game_in([fields["game"].value])
        if "deal" not in fields:
            if "board" not in fields:
                raise Unreadable(because("notation.no-start"))
            return self._start_from_board(game)
        for name in ("board", "redeals", "merci"):
            if name in fields:
                label = fields[name].label
                raise label.refusal("notation.deal-and-board", text=label.quoted)
        with blamed_on(fields["deal"].value):
            return Record.of_deal(game, deal_number(fields["deal"].value.normalized))

    def _start_from_board(self, game: Game) -> Record:
        """Last lines such as `2h 3c` are piles if the board is sound with them, or else moves."""
        unsure = list(takewhile(_may_be_steps, reversed(self.board[1:])))[::-1]
        if not (unsure and self.standard and "moves" not in self.parsed.fields):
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
        parsed = parse_lines(
            lines, game, self.reading, ParsedBoard(fields=dict(self.parsed.fields))
        )
        # Stored games may hold piles of any length, and their records mark each one with a slash.
        if len(lines) > 1 or not any("/" in line.text for line in lines):
            parsed.check_lengths(game)
        start = Record.of_board(parsed.position(game))
        self.parsed = parsed
        return start

    def _is_of_board(self, line: Line) -> bool:
        if "board" not in self.parsed.fields:
            return "deal" not in self.parsed.fields and bool(_READING.fullmatch(line.text))
        if _BOARD_FIELD.match(line.text) or SECTION.match(line.text):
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
            with suppress(Refused):  # `start` says what is wrong, once the header is whole
                self.standard = bool(words) and has_standard(game_in(words))
        else:
            size = 1 + len(list(takewhile(_is_thousands, words[1:] if name == "deal" else ())))
            if len(words) > size and self._starts_moves(value, words[size]):
                words, end = words[:size], words[size].column - 1
        self.parsed.add_field(name, label, words)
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
    return len(word.text) == 3 and word.text.isdecimal()


def _may_be_steps(line: Line) -> bool:
    words = list(unnumbered(line.words()))
    return bool(words) and all(is_step(word) and word.text.islower() for word in words)
