"""What an assessment's figures come to. Importing this loads no solver."""

from lucie.coach.questions import Assessment
from lucie.rules import DECK, Position, Reason, because


def accuracy(mistakes: int, traps: int) -> float | None:
    """The share of a game's traps that were avoided. A game with no trap shows nothing."""
    return 1 - mistakes / traps if traps else None


def summary(assessment: Assessment, end: Position) -> Reason:
    """What happened, beside what was possible."""
    count, most = len(assessment["mistakes"]), assessment["deals"][-1]["most_home"] or 0
    details = {"count": count, "home": end.home, "most": most}
    if end.won:
        return because("summary.won-despite" if count else "summary.won", **details)
    if end.home == most and not end.redeals:
        return because("summary.last-deal-perfect" if count else "summary.perfect", **details)
    if most == len(DECK):
        return because("summary.missed-win", **details)
    return because("summary.stopped" if end.redeals else "summary.missed-cards", **details)
