"""Was it me or the deal? A finished game, gone through position by position."""

from collections.abc import Sequence

from lucie import solver
from lucie.coach.review.bisection import Bisection
from lucie.coach.review.report import Review
from lucie.coach.review.with_odds import review_with_odds
from lucie.coach.review.without_odds import review_without_odds
from lucie.coach.thinking import Stop
from lucie.rules import Move, Position
from lucie.solver.solution import Verdict


def review(
    positions: Sequence[Position],
    *,
    numbers: Sequence[int] | None = None,
    auto_home: bool = False,
    average: float | None = None,
    plan: Sequence[Move] = (),
    proved: Sequence[Verdict] = (),
    findings: str = "",
    stop: Stop = None,
) -> Review:
    """Review a game from its positions, one move apart.

    `numbers` are the moves' own, where cards sent home for the player count too.
    `average` is the game's win rate under best play, against which the first deal's luck is
    measured. Where searches are long, each call adds a little to the `findings` of the last.
    `plan` and `proved` are what the coach found out while the game was played.
    """
    numbers = numbers or range(1, len(positions))
    if solver.has_odds(positions[0].game):
        return review_with_odds(positions, numbers, auto_home, average)
    if len(findings) != len(positions):
        findings = Bisection.begin(positions, proved).marks
    return review_without_odds(positions, numbers, auto_home, plan, findings, stop)
