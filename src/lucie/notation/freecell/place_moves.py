"""Moves that name places, with whatever Freecell Solver prints between them."""

import re
from collections.abc import Callable, Sequence

from lucie.notation.boards.fc_solve_tables import LONGEST_TABLE, table_size
from lucie.notation.freecell.conventions import Steps
from lucie.notation.freecell.standard_notation import (
    Places,
    Step,
    has_signs,
    has_steps,
    is_step,
    step_of,
)
from lucie.notation.freecell.table_moves import PrintedTable, follow_table
from lucie.notation.spelling import is_cards, move_at, unnumbered
from lucie.notation.tokens import Line, Word, joined
from lucie.rules import Action, Game, Position, Refused

_SOLVERS_MOVE = re.compile(r"\s*move(?:(?P<label>:)| (?:a|[0-9]+) cards? from )", re.IGNORECASE)

Entry = Word | PrintedTable


def is_solvers(lines: Sequence[Line]) -> bool:
    """Whether the lines start with a table or a move as only Freecell Solver writes them."""
    return bool(table_size(lines) or _SOLVERS_MOVE.match(lines[0].text))


def entries_in(lines: Sequence[Line], game: Game) -> list[Entry]:
    """The steps and the printed tables; none if the moves name cards. The first move decides."""
    if not (lines and has_steps(game) and (is_solvers(lines) or _starts_with_step(lines, game))):
        return []
    entries: list[Entry] = []
    at = 0
    while at < len(lines):
        size = table_size(lines[at : at + LONGEST_TABLE])
        entries += [PrintedTable(list(lines[at : at + size]))] if size else _steps_on(lines[at])
        at += size or 1
    # `6C 7D` is a move that has lost its dash.
    lost_dash = all(isinstance(e, Word) and is_cards(e) and not e.text.islower() for e in entries)
    return [] if lost_dash else entries


def follow_entries(
    entries: Sequence[Entry],
    position: Position,
    cell_orders: Sequence[Sequence[int]],
    pause: Callable[[], None],
    *,
    all_written: bool,
    whole: bool,
) -> list[Action]:
    """The actions, from a position whose cells the writer has in one of the `cell_orders`."""
    game = position.game
    namings = [Places(tuple(range(game.piles)), tuple(order)) for order in cell_orders]
    actions: list[Action] = []
    steps: list[Step] = []
    counted = 0
    for entry in entries:
        pause()
        if isinstance(entry, Word):
            step = step_of(entry) if has_signs(game) or not is_step(entry) else None
            if not step:
                code = "notation.no-step" if has_signs(game) else "unreadable.move"
                raise entry.refusal(code, text=entry.quoted, move=counted + len(steps) + 1)
            steps.append(step)
            continue
        try:
            known = namings[0] if len(namings) == 1 else None
            position, places, made = follow_table(position, known, steps, entry)
        except Refused as refusal:
            raise (steps[0] if steps else entry).word.blaming(refusal, move=counted + 1) from None
        counted += bool(steps or made or (counted and places != known))
        actions += made
        namings, steps, all_written = [places], [], True
    line = Steps(steps, pause, all_written=all_written, counted=counted)
    return actions + line.actions(position, namings, whole=whole)


def _starts_with_step(lines: Sequence[Line], game: Game) -> bool:
    first = next(filter(None, (list(unnumbered(line.words())) for line in lines)), [])
    return has_signs(game) and bool(first) and is_step(first[0]) and not move_at(first, 0)


def _steps_on(line: Line) -> list[Word]:
    match = _SOLVERS_MOVE.match(line.text)
    if match and not match["label"]:
        return [joined(line.words())]
    return list(unnumbered((line.after(match.end()) if match else line).words()))
