"""What an assessment's figures come to. Importing this loads no solver."""

from lucie.coach.questions import Assessment
from lucie.rules import DECK, Position, Reason, because

_FEWEST_TRAPS = 5  # or one slip in a game with one trap would be an accuracy of 0


def accuracy(mistakes: int, traps: int) -> float | None:
    """Each mistake takes its share of the game's traps. A game with no trap shows nothing."""
    return 1 - mistakes / max(traps, _FEWEST_TRAPS) if traps else None


def summary(assessment: Assessment, end: Position) -> Reason:
    """What happened, beside what was possible."""
    count, most = len(assessment["mistakes"]), assessment["deals"][-1]["most_home"] or 0
    details = {"count": count, "home": end.home, "most": most}
    if end.won:
        return because("summary.won-despite" if count else "summary.won", **details)
    if end.redeals:
        return because("summary.stopped", **details | {"count": end.redeals})
    if end.home == most:
        return because("summary.last-deal-perfect" if count else "summary.perfect", **details)
    return because("summary.missed-win" if most == len(DECK) else "summary.missed-cards", **details)
