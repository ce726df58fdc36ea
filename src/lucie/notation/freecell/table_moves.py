"""Following the tables that Freecell Solver prints after its moves, or in place of them."""

from collections.abc import Sequence

from lucie.notation.boards.board_reader import parse_lines
from lucie.notation.freecell.standard_notation import Places, Step, possible_moves
from lucie.notation.tokens import Line
from lucie.rules import DECK, Action, Card, Kind, Move, Position, play


def follow_table(
    position: Position, places: Places | None, steps: Sequence[Step], table: list[Line]
) -> tuple[Position, Places, list[Action]]:
    """The move that leads to the table, which must be the one that `steps` name, if any.

    It is found by the cards, so it does not matter where the writer has put its cells.
    """
    game, mismatch = position.game, table[0].words()[0].refusal("notation.other-table")
    parsed = parse_lines(table, game, "across")
    printed = parsed.position(game)
    cells = [printed.cells[index] for index in parsed.cell_order(game)]
    before, after = _supports(position), _supports(printed)
    moved = [card for card in DECK if before.get(card) != after.get(card)]
    if len(moved) > 1 or len(steps) > 1:
        raise mismatch
    actions = []
    if moved:
        card, support = moved[0], after.get(moved[0], Kind.HOME)
        move = Move(support, card) if isinstance(support, Kind) else Move(Kind.BUILD, card, support)
        if places and support is Kind.CELL:
            move = move._replace(place=places.cells[cells.index(card)] + 1)
        elif places and support is Kind.SPACE:
            move = move._replace(place=places.columns[printed.pile_of(card) or 0] + 1)
        next_position = play(position, move)
        if places and steps and move not in possible_moves(position, steps[0], places):
            raise mismatch
        position, actions = next_position, [Action(move)]
    places = Places(_matched(printed.piles, position.piles), _matched(cells, position.cells))
    return position, places, actions


def _supports(position: Position) -> dict[Card, Card | Kind]:
    """What each card that is not at home lies on. One move changes that for one card."""
    supports: dict[Card, Card | Kind] = dict.fromkeys(filter(None, position.cells), Kind.CELL)
    for pile in position.piles:
        supports |= zip(pile, (Kind.SPACE, *pile), strict=False)
    return supports


def _matched(theirs: Sequence[object], ours: Sequence[object]) -> tuple[int, ...]:
    """For each of their places, the index of ours that holds the same; empty ones in order."""
    empty = (index for index, held in enumerate(ours) if not held)
    return tuple(ours.index(held) if held else next(empty) for held in theirs)
