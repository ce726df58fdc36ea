"""When a verdict, which speaks only of this deal, holds for the whole game."""

from lucie.rules import Position
from lucie.solver.solution import Solution


def is_lost(position: Position, solution: Solution) -> bool:
    """While a shuffle is left, nothing is proved of the game."""
    return solution.verdict == "blocked" and not position.redeals
