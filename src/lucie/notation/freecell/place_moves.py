"""Moves that name places, with whatever Freecell Solver prints between them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from lucie.notation.boards.fc_solve_tables import LONGEST_TABLE, table_size
from lucie.notation.boards.parsed_board import ParsedBoard, cell_order
from lucie.notation.freecell.conventions import StepLine
from lucie.notation.freecell.standard_notation import (
    Places,
    Step,
    has_standard,
    is_step,
    moves_by_place,
    step_of,
)
from lucie.notation.freecell.table_moves import follow_table
from lucie.notation.spelling import is_cards, move_at, unnumbered
from lucie.notation.tokens import Line, Word, joined
from lucie.rules import Action, Game, Record, Refused

_SOLVERS_MOVE = re.compile(r"\s*move(?:(?P<label>:)| (?:a|[0-9]+) cards? from )", re.IGNORECASE)
# By the number of cells and of those that are dealt: which ones PySolFC deals to.
_PYSOL_CELLS = {(4, 2): (1, 2), (8, 4): (0, 2, 4, 6)}


def is_solver_output(lines: Sequence[Line]) -> bool:
    """Whether the lines start with a table or a move as only Freecell Solver writes them."""
    return bool(table_size(lines) or _SOLVERS_MOVE.match(lines[0].text))


def names_places(lines: Sequence[Line], game: Game) -> bool:
    """Whether the moves name places rather than cards. The first decides."""
    if not (lines and moves_by_place(game)):
        return False
    first = list(islice(unnumbered([word for line in lines[:3] for word in line.words()]), 3))
    if has_standard(game) and first and is_step(first[0]) and not move_at(first, 0):
        # `6C 7D` is a move that has lost its dash.
        words = (word for line in lines for word in unnumbered(line.words()))
        return not all(is_cards(word) and not word.text.islower() for word in words)
    return is_solver_output(lines)


class PlaceMoves:
    """`board` is given for a whole record, and `remarks` if the solver's stood in it."""

    def __init__(
        self,
        lines: list[Line],
        start: Record,
        pause: Callable[[], None],
        board: ParsedBoard | None = None,
        *,
        remarks: bool = False,
    ) -> None:
        self.start, self.pause, self.board = start, pause, board
        self.all_written = remarks or is_solver_output(lines)
        self.entries: list[Word | list[Line]] = []  # steps, and the lines of each table
        at = 0
        while at < len(lines):
            size = table_size(lines[at : at + LONGEST_TABLE])
            self.entries += [lines[at : at + size]] if size else _steps_on(lines[at])
            at += size or 1

    def are_more_than(self, most: int) -> bool:
        steps = sum(isinstance(entry, Word) for entry in self.entries)
        return max(steps, len(self.entries) - steps - 1) > most

    def play(self) -> Record:
        return self.start.extend(self._actions())

    def _actions(self) -> Iterator[Action]:
        position, game, namings = self.start.position, self.start.game, self._namings()
        steps: list[Step] = []
        done = 0
        for entry in self.entries:
            self.pause()
            if isinstance(entry, Word):
                step = step_of(entry) if has_standard(game) or not is_step(entry) else None
                if not step:
                    code = "notation.no-step" if has_standard(game) else "unreadable.move"
                    raise entry.refusal(code, text=entry.quoted, move=done + len(steps) + 1)
                steps.append(step)
                continue
            known = namings[0] if len(namings) == 1 else None
            try:
                position, places, made = follow_table(position, known, steps, entry)
            except Refused as refusal:
                word = steps[0].word if steps else entry[0].words()[0]
                raise word.blame(refusal, move=done + 1) from None
            done += bool(steps or made or (done and places != known))
            namings, steps, self.all_written = [places], [], True
            yield from made
        line = StepLine(steps, self.pause, done, all_written=self.all_written)
        for action in line.actions(position, namings, whole=self.board is not None):
            self.pause()
            yield action

    def _namings(self) -> list[Places]:
        """The cells are lettered as the board has them; in a deal, as here or as in PySolFC."""
        start, game = self.start, self.start.game
        orders = [self.board.cell_order(game) if self.board else tuple(range(game.cells))]
        dealt_to = _PYSOL_CELLS.get((game.named.cells, game.cells_dealt))
        if dealt_to and start.number is not None and not start.cursor:
            orders.append(cell_order(game, dealt_to))
        return [Places(tuple(range(game.piles)), order) for order in orders]


def _steps_on(line: Line) -> list[Word]:
    match = _SOLVERS_MOVE.match(line.text)
    if match and not match["label"]:
        return [joined(line.words())]
    return list(unnumbered((line.after(match.end()) if match else line).words()))
