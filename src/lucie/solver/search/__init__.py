"""The solver for games without shuffled redeals: Cruel, Shamrocks, Good Measure, FreeCell."""

from lucie.solver.search.playing_out import playouts
from lucie.solver.search.solving import decide_deals, is_compiled, solve, warm_up

__all__ = ["decide_deals", "is_compiled", "playouts", "solve", "warm_up"]
