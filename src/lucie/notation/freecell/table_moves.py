"""Following the tables that Freecell Solver prints after its moves, or in place of them."""

from collections.abc import Sequence
from typing import NamedTuple

from lucie.notation.boards.board_reader import text_draft
from lucie.notation.freecell.standard_notation import Places, Step, meanings
from lucie.notation.tokens import Line, Word
from lucie.rules import DECK, Action, Card, Kind, Move, Position, play


class PrintedTable(NamedTuple):
    lines: list[Line]

    @property
    def word(self) -> Word:
        return self.lines[0].words()[0]


def follow_table(
    position: Position, places: Places | None, steps: Sequence[Step], table: PrintedTable
) -> tuple[Position, Places, list[Action]]:
    """The move that leads to the table, which must be the one that `steps` name, if any.

    It is found by the cards, so it does not matter where the writer has put its cells.
    """
    game = position.game
    draft = text_draft(table.lines, game, "across")
    printed, cell_order = draft.position(game, None, None), draft.cell_order(game)
    before, after = _supports(position), _supports(printed)
    moved = [card for card in DECK if before.get(card) != after.get(card)]
    if len(moved) > 1 or len(steps) > 1:
        raise table.word.refusal("notation.other-table")
    actions = []
    if moved:
        card, support = moved[0], after.get(moved[0], Kind.HOME)
        move = Move(support, card) if isinstance(support, Kind) else Move(Kind.BUILD, card, support)
        if places and move.kind in (Kind.CELL, Kind.SPACE):
            move = _placed(move, printed, cell_order, places)
        next_position = play(position, move)
        if places and steps and move not in meanings(position, steps[0], places):
            raise table.word.refusal("notation.other-table")
        position, actions = next_position, [Action(move)]
    return position, _places(position, printed, cell_order), actions


def _supports(position: Position) -> dict[Card, Card | Kind]:
    """What each card that is not at home lies on. One move changes that for one card."""
    supports: dict[Card, Card | Kind] = dict.fromkeys(filter(None, position.cells), Kind.CELL)
    for pile in position.piles:
        supports |= zip(pile, (Kind.SPACE, *pile), strict=False)
    return supports


def _placed(move: Move, printed: Position, cell_order: Sequence[int], places: Places) -> Move:
    assert move.card
    if move.kind is Kind.SPACE:
        return move._replace(place=places.columns[printed.pile_of(move.card) or 0] + 1)
    return move._replace(place=places.cells[cell_order.index(printed.cells.index(move.card))] + 1)


def _places(position: Position, printed: Position, cell_order: Sequence[int]) -> Places:
    cells = [printed.cells[index] for index in cell_order]
    return Places(_matched(printed.piles, position.piles), _matched(cells, position.cells))


def _matched(theirs: Sequence[object], ours: Sequence[object]) -> tuple[int, ...]:
    """For each of their places, the index of ours that holds the same; empty ones in order."""
    empty = (index for index, held in enumerate(ours) if not held)
    return tuple(ours.index(held) if held else next(empty) for held in theirs)
