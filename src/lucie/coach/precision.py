"""How finely the coach speaks of the odds."""

NOTICEABLE = 0.01  # the odds are estimates, good to about this


def as_shown(odds: float, *, is_estimate: bool = False) -> float:
    """Odds that do not round to a certainty which they are not.

    A shuffle's odds are an estimate, so even if they are nothing they prove no loss.
    """
    is_certain = odds == 1 or (odds == 0 and not is_estimate)
    return odds if is_certain else min(max(odds, NOTICEABLE), 1 - NOTICEABLE)
