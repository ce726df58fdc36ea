"""`lucie puzzles`."""

from random import Random
from typing import Annotated

import typer

from lucie import solver
from lucie.cli.arguments import AsJson, GameName
from lucie.cli.compile_notice import announced
from lucie.cli.console import fail, show, show_json
from lucie.coach.puzzles.games import refuse_if_none
from lucie.coach.puzzles.goals import task_of
from lucie.coach.puzzles.links import Link
from lucie.coach.questions import THEMES, TOP_LEVEL
from lucie.messages import say
from lucie.notation import read_game, write_board

_MOST = 10_000  # the smallest kind has many times as many, so that a new one is soon found


def puzzles(
    game: GameName,
    count: Annotated[int, typer.Option(metavar="N", help="How many.")] = 1,
    level: Annotated[
        int | None,
        typer.Option(metavar="L", help=f"From 1 to {TOP_LEVEL}.", show_default="each in turn"),
    ] = None,
    theme: Annotated[
        str | None, typer.Option(metavar="|".join(THEMES), help="Only this.", show_default="any")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Repeats the puzzles.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print puzzles: last deals whose goal is the proved most, and which obvious play misses."""
    rules, chosen = read_game(game), next((each for each in THEMES if each == theme), None)
    if not 1 <= count <= _MOST:
        fail(f"--count must be from 1 to {_MOST:,}.")
    if level is not None and not 1 <= level <= TOP_LEVEL:
        fail(f"--level must be from 1 to {TOP_LEVEL}.")
    if theme != chosen:
        fail(f"--theme must be one of {', '.join(THEMES)}.")
    refuse_if_none(rules, chosen)
    from lucie.coach.puzzles import generating  # only now, since it loads Numba

    with announced(solver.is_compiled(rules) and generating.is_compiled()):
        generating.warm_up(rules)
    # As text, or a seed and its negative would be the same.
    chance = Random(None if seed is None else str(seed))
    seen = set[frozenset[object]]()
    while len(seen) < count:
        puzzle = generating.generate(rules, level or len(seen) % TOP_LEVEL + 1, chosen, chance)
        position = puzzle.position
        if frozenset(position.piles) in seen:
            continue
        seen.add(frozenset(position.piles))
        board, task = write_board(position), say(task_of(position, puzzle.goal))
        if as_json:
            link = Link(position, level=puzzle.level, theme=puzzle.theme)
            state = {"game": rules.id, "board": board, "redeals": 0, "merci": position.merci}
            labels = {"goal": puzzle.goal, "level": puzzle.level, "theme": puzzle.theme}
            show_json(state | labels | {"link": f"#puzzle/{link}"})
        else:
            show(f"{len(seen)}. Level {puzzle.level}, {puzzle.theme}. {task}\n   {board}")
