"""`lucie solve`."""

import gc
from functools import cache
from typing import Annotated

import typer

from lucie import solver
from lucie.api import SECONDS, checked_seconds
from lucie.cli.arguments import AsJson, GameName, StatedReading, note_reading
from lucie.cli.compile_notice import announced
from lucie.cli.console import fail, note, show, show_json
from lucie.cli.files import opened, read_file
from lucie.cli.verdicts import in_full, in_one_line
from lucie.cli.wording import counted, drawn
from lucie.coach.losses import is_lost
from lucie.messages import game_label, say
from lucie.notation import (
    BOARD_LIMIT,
    Board,
    check_standard,
    read_batch,
    read_board,
    read_game,
    write_standard,
)
from lucie.rules import (
    Game,
    Position,
    Refused,
    Unreadable,
    because,
    deal_number,
    first_layout,
    lay_out,
    settle,
)
from lucie.solver.solution import Solution


def solve(
    game: GameName,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A board; - is standard input.")
    ] = None,
    deal: Annotated[str | None, typer.Option(metavar="NUMBER", help="Solve this deal.")] = None,
    batch: Annotated[
        str | None, typer.Option(metavar="FILE", help="Read one board a line; answer one a line.")
    ] = None,
    redeals: Annotated[
        int | None, typer.Option(metavar="K", help="Shuffled redeals left.", show_default="all")
    ] = None,
    no_merci: Annotated[bool, typer.Option("--no-merci", help="The Merci is used up.")] = False,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="Limit the search of each position.")
    ] = SECONDS,
    reading: StatedReading = None,
    standard: Annotated[
        bool, typer.Option("--standard", help="Write the moves in FreeCell's standard notation.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Analyse a position: the verdict, the odds and the moves to play."""
    rules, merci = read_game(game), False if no_merci else None
    checked_seconds(seconds)
    if standard:
        check_standard(rules)
    if reading is not None and file is None:
        fail("--reading is only for a board in FILE.")
    rescues = lay_out(rules, (), redeals=redeals, merci=not no_merci)
    title = game_label(rules.id)
    match file, deal, batch:
        case str(), None, None:
            board = read_file(
                file,
                BOARD_LIMIT,
                lambda text: read_board(rules, text, redeals=redeals, merci=merci, reading=reading),
            )
            note_reading(board.reading, reading)
        case None, str(), None:
            number = deal_number(deal)
            start = first_layout(rules, number)._replace(
                redeals=rescues.redeals, merci=rescues.merci
            )
            board = Board(start, None, tuple(range(rules.cells)))
            title += f", deal {number}"
        case None, None, str():
            _solve_batch(rules, batch, redeals, merci, seconds, standard, as_json)
            return
        case _:
            fail("Give exactly one of FILE, --deal NUMBER and --batch FILE.")
    if as_json:
        show_json(_as_json(board.position, *_answer(board, seconds, standard)))
    else:
        show(f"{title}\n{drawn(board.position)}\n")
        show("\n".join(in_full(board.position, *_answer(board, seconds, standard))))


def _solve_batch(
    game: Game,
    name: str,
    redeals: int | None,
    merci: bool | None,
    seconds: float,
    standard: bool,
    as_json: bool,
) -> None:
    count = refused = 0
    with opened(name) as stream:
        for board in read_batch(game, stream, redeals=redeals, merci=merci):
            count += 1
            if isinstance(board, Refused):
                refused += 1
                _show_refusal(board, as_json)
            elif as_json:
                show_json(_as_json(board.position, *_answer(board, seconds, standard)))
            else:
                show(in_one_line(board.position, *_answer(board, seconds, standard)))
    if not count:
        raise Unreadable(because("notation.no-cards"))
    if refused:
        fail(f"{refused} of {counted(count, 'board')} could not be read.")


def _answer(board: Board, seconds: float, standard: bool) -> tuple[Solution, list[str] | None]:
    """The solution, and its line in the standard notation if that was asked for."""
    start = settle(board.position)
    _get_ready(start.game)
    solution = solver.solve(start, seconds=seconds)
    return solution, write_standard(start, solution.line, board.cell_order) if standard else None


@cache
def _get_ready(game: Game) -> None:
    # Numba loads a great many lasting objects. Sifting them for garbage, then and again at exit,
    # would take a third of the whole command's time.
    gc.disable()
    try:
        with announced(solver.is_compiled(game)):
            solver.warm_up(game)
        gc.freeze()
    finally:
        gc.enable()


def _show_refusal(refusal: Refused, as_json: bool) -> None:
    reason = refusal.reason
    note(say(reason))
    if as_json:
        show_json({"error": say(reason), "code": reason.code, "details": reason.details})
    else:
        show(f"error: {say(reason)}")


def _as_json(start: Position, solution: Solution, steps: list[str] | None) -> dict[str, object]:
    result: dict[str, object] = {
        "verdict": solution.verdict,
        "lost": is_lost(start, solution),
        "line": [*map(str, solution.line)],
        "home": solution.home,
    }
    if start.game.is_played_in_deals:
        result |= {"most_home": solution.most_home, "odds": solution.odds}
    if steps is not None:
        result["standard"] = steps
    return result
