"""What a survey found."""

import math
from collections import Counter
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from lucie.rules import DECK
from lucie.surveys.plan import Plan

# Whole numbers only, so that the sum is the same in whatever order the chunks come. The keys:
# "games", "won", "unknown", "score", ("home", cards), ("won", deal), and for each tenth of the
# odds ("stated", tenth), ("millionths", tenth) and ("came true", tenth).
Tally = Counter[str | tuple[str, int]]
TENTHS = 10

_Z = NormalDist().inv_cdf(0.975)


class Tenth(NamedTuple):
    """The redeals before which the best player stated odds in one tenth of the scale."""

    redeals: int
    stated: float  # their mean
    won: float  # the share of those games that were then won


@dataclass(frozen=True, slots=True)
class Survey:
    """A figure that a survey cannot give is None, or empty."""

    games: int
    won: int
    unknown: int  # the search reached its limit
    blocked: int | None  # proved lost, where best play meets no shuffle
    seconds: float  # of playing, without start-up
    wins_by_deal: tuple[int, ...]
    mean_score: float | None
    games_by_home: tuple[int, ...]  # how many games ended with 0, 1, ... 52 cards at home
    calibration: tuple[Tenth, ...]

    @property
    def rate(self) -> float:
        return self.won / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate."""
        if not self.games:
            return 0.0, 1.0
        middle = self.won + _Z**2 / 2
        reach = _Z * math.sqrt(self.won * (1 - self.rate) + _Z**2 / 4)
        low, high = ((middle + side * reach) / (self.games + _Z**2) for side in (-1, 1))
        return low if self.won else 0.0, high if self.won < self.games else 1.0

    @property
    def mean_home(self) -> float | None:
        if not self.games_by_home:
            return None
        return sum(home * games for home, games in enumerate(self.games_by_home)) / self.games


def survey_of(plan: Plan, tally: Tally, seconds: float) -> Survey:
    games, won, unknown = tally["games"], tally["won"], tally["unknown"]
    played_out = bool(plan.game.shuffles and games)
    whole_games = played_out and not plan.first_deal
    return Survey(
        games,
        won,
        unknown,
        blocked=games - won - unknown if plan.proves_losses else None,
        seconds=seconds,
        wins_by_deal=tuple(tally["won", deal] for deal in range(plan.redeals + 1) if whole_games),
        mean_score=tally["score"] / games if whole_games else None,
        games_by_home=tuple(tally["home", home] for home in range(len(DECK) + 1) if played_out),
        calibration=tuple(
            Tenth(
                count, tally["millionths", tenth] / count / 1e6, tally["came true", tenth] / count
            )
            for tenth in range(TENTHS)
            if (count := tally["stated", tenth])
        ),
    )
