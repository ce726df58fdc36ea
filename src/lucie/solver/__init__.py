"""The solvers. They are given positions, never deal numbers, so they cannot see a shuffle.

Importing this is cheap: Numba is loaded at the first question. Every function is thread-safe.
`auto_home` speaks of a Trefoil player whose cards go home by themselves, who can hold none back.
"""

from collections.abc import Callable
from typing import Any

from lucie.rules import Game, Move, Position, first_layout
from lucie.solver import fans
from lucie.solver.solution import CacheFault, Reach, Solution, Verdict


def has_odds(game: Game) -> bool:
    """Whether the exact solver applies. It alone gives `most_home` and the odds."""
    return fans.applies_to(game)


def solve(
    position: Position,
    *,
    seconds: float | None = 10.0,
    nodes: int | None = None,
    auto_home: bool = False,
    stop: Callable[[], bool] | None = None,
    **search_options: Any,
) -> Solution:
    """The verdict and the advised line.

    The limits are for the search: the exact solver always goes to the end.
    """
    if has_odds(position.game):
        from lucie.solver.fans import solving

        return solving.solve(position, auto_home=auto_home)
    from lucie.solver import search

    return search.solve(position, seconds=seconds, nodes=nodes, stop=stop, **search_options)


def most_home(position: Position) -> int:
    """The most cards that any line brings home before the next shuffle."""
    from lucie.solver.fans import solving

    return solving.most_home(position)


def best_odds(position: Position, *, auto_home: bool = False) -> float:
    """The odds that `solve` states, without the work of finding its line."""
    from lucie.solver.fans import solving

    return solving.best_odds(position, auto_home=auto_home)


def move_odds(position: Position, *, auto_home: bool = False) -> dict[Move, float]:
    """The odds under best play after each legal move, the redeal and the Merci included."""
    from lucie.solver.fans import solving

    return solving.move_odds(position, auto_home=auto_home)


def redeal_odds(position: Position, *, auto_home: bool = False) -> float:
    """The odds of redealing now: 0 if no redeal is left, and 1 if the game is won."""
    from lucie.solver.fans import solving

    return solving.redeal_odds(position, auto_home=auto_home)


def reach(position: Position, stop: Callable[[], bool] | None = None) -> Reach:
    """Of a deal that cannot be cleared, by a search of limited size."""
    from lucie.solver.search import reaching

    return reaching.reach(position, stop)


def playouts(position: Position, count: int, seed: int) -> int:
    """In a game with no shuffle: how many of `count` tries a player with no plan wins."""
    from lucie.solver import search

    return search.playouts(position, count, seed)


def warm_up(game: Game) -> None:
    """Compile or load what `solve` needs for this game."""
    if has_odds(game):
        solve(first_layout(game, 1))
    else:
        from lucie.solver import search

        search.warm_up(game)


def is_compiled(game: Game) -> bool:
    """Whether `warm_up` will be quick."""
    if has_odds(game):
        from lucie.solver.fans.best_play import play_best
        from lucie.solver.jit import is_cached

        return is_cached(play_best)
    from lucie.solver import search

    return search.is_compiled(game)


def cache_fault() -> CacheFault | None:
    """Why the solvers that this process has loaded must be compiled again in the next, if so."""
    from lucie.solver import jit

    return jit.cache_fault()
