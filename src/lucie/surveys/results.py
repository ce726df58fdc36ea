"""What a survey found."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

from lucie.notation import write_board
from lucie.rules import DECK, Position
from lucie.surveys.plan import Plan

# Whole numbers only, so that the sum is the same in whatever order the chunks come. The keys:
# "games", "won", "unknown", "score", ("home", cards), ("won", deal), and for each tenth of the
# odds ("stated", tenth), ("millionths", tenth) and ("came true", tenth).
Tally = Counter[str | tuple[str, int]]
TENTHS = 10
NAMED = 10  # how many of the lost deals a survey names, and of the unknown

_Z = NormalDist().inv_cdf(0.975)


class Row(NamedTuple):
    """One game of a survey. The fields are the columns of `lucie survey --csv`."""

    deal: int | None  # None for a random layout
    board: str  # the first layout, before any card goes home by itself
    result: str  # won, lost or unknown
    home: int
    score: int
    nodes: int | None  # None for a player who does not search


class Chunk(NamedTuple):
    """What some games in a row came to."""

    tally: Tally
    lost: list[int]  # the first few such deals, if they have numbers
    unknown: list[int]
    rows: list[Row]  # if the plan asks for them


def count_game(plan: Plan, chunk: Chunk, row: Row, redeals_left: int) -> None:
    """Add a game that was played to its end."""
    chunk.tally.update({"games": 1, "score": row.score, ("home", row.home): 1})
    if row.result != "lost":
        chunk.tally[row.result] += 1
    named = chunk.lost if row.result == "lost" else chunk.unknown
    if row.result == "won":
        chunk.tally["won", plan.redeals - redeals_left] += 1
    elif row.deal is not None and len(named) < NAMED:
        named.append(row.deal)
    if plan.rows:
        chunk.rows.append(row)


def count_played(plan: Plan, chunk: Chunk, number: int, start: Position, end: Position) -> None:
    """As `count_game`, for a player who does not search."""
    deal, result = number if plan.numbered else None, "won" if end.won else "lost"
    row = Row(deal, write_board(start), result, end.home, end.score, None)
    count_game(plan, chunk, row, end.redeals)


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
    lost_deals: tuple[int, ...] = ()  # the first few, if they have numbers
    unknown_deals: tuple[int, ...] = ()
    best: "Survey | None" = None  # best play on the same games, beside a player of the user's own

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


class Totals:
    """The sum of chunks, which is the same in whatever order they come."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._tally = plan, Tally()
        self._lost: list[tuple[int, int]] = []  # each deal after its chunk's place
        self._unknown: list[tuple[int, int]] = []

    @property
    def games(self) -> int:
        return self._tally["games"]

    def add(self, place: int, chunk: Chunk) -> None:
        """Count a chunk that begins at this place in the plan."""
        self._tally.update(chunk.tally)
        for named, deals in ((self._lost, chunk.lost), (self._unknown, chunk.unknown)):
            named += ((place, deal) for deal in deals)
            named.sort(key=lambda entry: entry[0])
            del named[NAMED:]

    def survey(self, seconds: float) -> Survey:
        return replace(
            survey_of(self._plan, self._tally, seconds),
            lost_deals=tuple(deal for _, deal in self._lost),
            unknown_deals=tuple(deal for _, deal in self._unknown),
        )


def survey_of(plan: Plan, tally: Tally, seconds: float) -> Survey:
    games, won, unknown = tally["games"], tally["won"], tally["unknown"]
    played_out = bool(games and (plan.game.is_played_in_deals or plan.plays_in_python))
    whole_games = played_out and not plan.first_deal
    deals = plan.redeals + 1 if whole_games and plan.game.is_played_in_deals else 0
    return Survey(
        games,
        won,
        unknown,
        blocked=games - won - unknown if plan.proves_losses else None,
        seconds=seconds,
        wins_by_deal=tuple(tally["won", deal] for deal in range(deals)),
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
