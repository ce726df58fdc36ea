"""Was it me or the deal? A finished game, gone through position by position."""

from collections.abc import Sequence

from lucie import solver
from lucie.coach.played import Played
from lucie.coach.review.bisection import Bisection
from lucie.coach.review.report import Review
from lucie.coach.review.with_odds import review_with_odds
from lucie.coach.review.without_odds import review_without_odds
from lucie.coach.thinking import Stop
from lucie.rules import Move
from lucie.solver.solution import Verdict


def review(
    played: Played,
    *,
    numbers: Sequence[int] | None = None,
    average: float | None = None,
    plan: Sequence[Move] = (),
    proved: Sequence[Verdict] = (),
    findings: str = "",
    stop: Stop = None,
) -> Review:
    """`numbers` are the moves' own, where cards sent home for the player count too.
    `average` is the game's win rate under best play, against which the first deal's luck is
    measured. Where searches are long, each call adds a little to the `findings` of the last.
    `plan` and `proved` are what the coach found out while the game was played.
    """
    positions = played.positions
    numbers = numbers or range(1, len(positions))
    if solver.has_odds(positions[0].game):
        return review_with_odds(played, numbers, average)
    if len(findings) != len(positions):
        findings = Bisection.begin(positions, proved).marks
    return review_without_odds(played, numbers, plan, findings, stop)


def review_wholly(
    played: Played, *, numbers: Sequence[int] | None = None, average: float | None = None
) -> Review:
    """For a caller who can wait."""
    found = review(played, numbers=numbers, average=average)
    while found.conclusion is None:
        found = review(played, numbers=numbers, findings=found.findings)
    return found
