"""Moves that name their cards, and the layouts of redeals among them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby, islice

from lucie.notation.boards.board_reader import parse_lines
from lucie.notation.boards.parsed_board import ParsedBoard
from lucie.notation.freecell.standard_notation import has_standard, is_step
from lucie.notation.spelling import is_cards, move_at, number_at
from lucie.notation.tokens import BOARD_LIMIT, Line, Word, joined
from lucie.rules import REDEAL, Action, Record, Refused


class CardMoves:
    """Reads moves one at a time, so that the rules' refusal is known to be of the last one."""

    def __init__(self, lines: list[Line], start: Record, pause: Callable[[], None]) -> None:
        self.words = [word for line in lines for word in line.words()]
        self.start, self.pause = start, pause
        self.count, self.word, self.layout = 0, Word("", 0, 0), ParsedBoard()

    def are_more_than(self, most: int) -> bool:
        if len(self.words) > most:
            with suppress(Refused):  # playing finds the same fault, or an earlier one
                return any(islice(self._actions(), most, None))
        return False

    def play(self) -> Record:
        try:
            return self.start.extend(self._actions())
        except Refused as refusal:
            word = self.layout.word_named_in(refusal) or self.word
            raise word.blame(refusal, move=self.count) from None

    def _actions(self) -> Iterator[Action]:
        words, index, self.count = self.words, 0, 0
        while index < len(words):
            self.pause()
            if skipped := number_at(words, index):
                index += skipped
                continue
            self.count += 1
            self.word, self.layout = words[index], ParsedBoard()
            found = move_at(words, index)
            if not found:
                mixed = (
                    has_standard(self.start.game) and is_step(self.word) and not is_cards(self.word)
                )
                code = "notation.mixed-moves" if mixed else "unreadable.move"
                raise self.word.refusal(code, text=self.word.quoted)
            move, length = found
            self.word = joined(words[index : index + length])
            index += length
            if move == REDEAL and index < len(words) and words[index].text == "(":
                index = self._read_layout(index)
                yield Action(move, (), self.layout.fans())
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
        self.layout = parse_lines(lines, None, "across")
        return closing + 1
