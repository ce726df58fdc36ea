"""The solver for the games beyond the exact one. docs/studying/search.md gives the method.

Only `proofs` and `pruning` may lead to the verdict `blocked`; `win_finders` may only find a win.
"""

from lucie.solver.search.playout import playouts
from lucie.solver.search.solving import is_compiled, solve, warm_up

__all__ = ["is_compiled", "playouts", "solve", "warm_up"]
