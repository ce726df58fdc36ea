"""Boards and records in the one form that we write."""

from itertools import groupby

from lucie.notation.boards.possible_piles import looks_like_a_table
from lucie.rules import Layout, Position, Record

_MOVES_A_LINE = 10


def write_layout(layout: Layout) -> str:
    """Piles on one line, between slashes; empty ones at the end are left out."""
    return " / ".join(" ".join(pile) or "-" for pile in _trimmed(layout)) or "-"


def write_board(position: Position, *, one_line: bool = True) -> str:
    """The piles and cells, as `read_board` reads them."""
    if position.won:
        return "Foundations: C-K D-K H-K S-K"
    cells = " ".join(filter(None, position.cells))
    piles = _trimmed(position.piles)
    # Unmarked, such a pile would be refused as a table that has lost its slashes.
    end = " /" if len(piles) == 1 and looks_like_a_table(position.game, piles[0]) else ""
    if one_line:
        return write_layout(piles) + end + (f" | {cells}" if cells else "")
    lines = [" ".join(pile) + end or ":" for pile in piles] or [":"]
    return "\n".join([*lines, f"Freecells: {cells}"] if cells else lines)


def write_record(record: Record) -> str:
    """The start and the moves that stand, as `read_record` reads them."""
    game, start = record.game, record.start
    lines = [f"game: {game.id}"]
    if record.number is not None:
        lines.append(f"deal: {record.number}")
    else:
        lines.append(f"board: {write_board(start)}")
        if game.shuffles:
            lines.append(f"redeals: {start.redeals}")
        if game.merci:
            lines.append(f"merci: {'yes' if start.merci else 'no'}")
    moves: list[str] = []
    for action in record.actions[: record.cursor]:
        written = [str(move) for move in action.moves]
        if action.layout is not None:
            written[0] += f" ({write_layout(action.layout)})"
        moves += written
    # A redeal stands on a line of its own, so that the deals can be told apart.
    for _, group in groupby(moves, key=lambda move: move.startswith("redeal")):
        run = list(group)
        lines += (" ".join(run[i : i + _MOVES_A_LINE]) for i in range(0, len(run), _MOVES_A_LINE))
    return "\n".join(lines) + "\n"


def _trimmed(layout: Layout) -> Layout:
    return layout[: max((index + 1 for index, pile in enumerate(layout) if pile), default=0)]
