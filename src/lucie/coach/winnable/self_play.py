"""Deals that the coach itself wins, found by letting it play them.

This module knows the deal number, as the table does. It lays out each shuffle only when the
coach has called for the redeal, and hands the coach nothing but positions.
"""

from collections.abc import Callable, Iterable

from lucie import solver
from lucie.coach.hints.steps import follow, step
from lucie.coach.thinking import SURE_NODES
from lucie.rules import (
    REDEAL,
    Game,
    Kind,
    Move,
    Position,
    first_layout,
    play,
    safe_sweep,
    settle,
    shuffled_layout,
)

NEAR_TIE = 0.01

# Where a way of playing may stop before the next shuffle, given the setting for going home.
_Stops = Callable[[Position, bool], Iterable[Position]]


def coach_wins(game: Game, number: int, *, sturdy: bool = False) -> bool:
    """Whether Hint and Show me win this deal, whether or not cards go home automatically.

    A `sturdy` win is one that a slightly different solver would also find: it survives any one
    choice that is nearly as good in each deal, or takes a small part of the search's budget.
    """
    if not solver.has_odds(game):
        return nodes_to_win(game, number, SURE_NODES // 4 if sturdy else SURE_NODES) is not None
    ways: list[_Stops] = [_shown, _hinted, *([_near_ties] if sturdy else [])]
    start = settle(first_layout(game, number))
    settings = [False] if game.forced_home else [False, True]
    return all(_wins(start, number, auto_home, way) for way in ways for auto_home in settings)


def line_wins(game: Game, number: int) -> bool:
    """A quick first sieve for the fan games: whether the advised lines, as they stand, win."""
    return _wins(settle(first_layout(game, number)), number, False, _shown)


def nodes_to_win(game: Game, number: int, nodes: int = SURE_NODES) -> int | None:
    """The nodes that the search needs to clear a first deal; None if these are too few."""
    dealt = settle(first_layout(game, number))
    spent = 0
    for start in dict.fromkeys([dealt, _swept(dealt)]):
        solution = solver.solve(start, seconds=None, nodes=nodes, shorten=False)
        if solution.verdict != "winnable":
            return None
        spent = max(spent, solution.nodes)
    return spent


def redealt(position: Position, number: int) -> Position:
    return play(position, REDEAL, shuffled_layout(position, number))


def _wins(position: Position, number: int, auto_home: bool, stops: _Stops) -> bool:
    if auto_home:
        position = _swept(position)
    ends = {end.foundations: end for end in stops(position, auto_home)}
    return all(
        end.won or (end.redeals > 0 and _wins(redealt(end, number), number, auto_home, stops))
        for end in ends.values()
    )


def _shown(position: Position, auto_home: bool) -> list[Position]:
    """Show me plays one line to its end."""
    line = solver.solve(position, auto_home=auto_home).line
    steps = follow(position, line, auto_home=auto_home)
    return [steps[-1].after if steps else position]


def _hinted(position: Position, auto_home: bool) -> list[Position]:
    """Hint asks afresh after every move."""
    while line := solver.solve(position, auto_home=auto_home).line:
        position = step(position, line[0], auto_home=auto_home).after
    return [position]


def _near_ties(position: Position, auto_home: bool) -> Iterable[Position]:
    solution = solver.solve(position, auto_home=auto_home)
    yield from _shown(position, auto_home)
    if solution.verdict == "winnable" or not position.redeals:
        return  # proved, so no estimate decides it
    steps = follow(position, solution.line, auto_home=auto_home)
    for here in (position, *(each.after for each in steps)):
        for move, odds in solver.move_odds(here, auto_home=auto_home).items():
            reordering = odds == solution.odds and move in solution.line
            if reordering or odds < (solution.odds or 0) - NEAR_TIE:
                continue
            if move == REDEAL:
                yield here
            else:
                yield from _shown(step(here, move, auto_home=auto_home).after, auto_home)


def _swept(position: Position) -> Position:
    for card in safe_sweep(position):
        position = play(position, Move(Kind.HOME, card))
    return position
