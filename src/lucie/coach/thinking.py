"""How long the coach searches, and in how much memory."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from lucie import solver
from lucie.rules import Position
from lucie.solver.solution import Solution

Stop = Callable[[], bool] | None  # turns true once nobody waits for the answer

SECONDS = 2.0
PATIENT_SECONDS = 12.0  # for Look longer
JUDGING_SECONDS = 18.0  # for all the searches of one question; the server waits for 25
# However slow the machine, a search goes this far, and every winnable deal is won within it.
SURE_NODES = 400_000
_MEGABYTES = 300


def within(seconds: float, stop: Stop) -> Stop:
    """A stop that also turns true after this long."""
    deadline = monotonic() + seconds
    return lambda: monotonic() > deadline or bool(stop and stop())


def search(position: Position, seconds: float, stop: Stop, *, shorten: bool = True) -> Solution:
    solve = partial(solver.solve, position, stop=stop, shorten=shorten, megabytes=_MEGABYTES)
    solution = solve(seconds=seconds)
    if solution.verdict == "unknown" and solution.nodes < SURE_NODES and not (stop and stop()):
        return solve(seconds=None, nodes=SURE_NODES)
    return solution
