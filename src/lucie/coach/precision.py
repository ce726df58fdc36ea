"""How finely the coach speaks of the odds."""

NOTICEABLE = 0.01  # the odds are estimates, good to about this


def as_shown(odds: float) -> float:
    """Odds that do not round to a certainty which they are not."""
    return odds if odds in (0, 1) else min(max(odds, NOTICEABLE), 1 - NOTICEABLE)
