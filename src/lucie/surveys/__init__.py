"""Many games at once, with statistics. Importing this loads neither Numba nor NumPy."""

import json
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypedDict

from lucie.rules import Game
from lucie.surveys.plan import Plan, Strategy, plan_of
from lucie.surveys.results import Row, Survey, Tenth
from lucie.surveys.running import run

__all__ = [
    "Plan",
    "Row",
    "Strategy",
    "Survey",
    "Tenth",
    "WinRate",
    "plan_of",
    "rows_of",
    "run",
    "survey",
    "win_rates",
]


class WinRate(TypedDict):
    rate: float  # won ÷ games
    games: int
    unknown: int
    careful_rate: float  # the same for a careful player, who does not look ahead
    careful_games: int


def survey(
    game: Game,
    *,
    games: int | None = None,
    seed: int = 0,
    deals: Iterable[int | str] | None = None,
    player: str | Strategy = "best",
    first_deal: bool = False,
    seconds: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Survey:
    """Play a number of seeded random `games`, or these `deals`, and count the wins."""
    plan = plan_of(game, games, deals, seed, player, first_deal, seconds)
    found = _whole(plan, jobs, scheduler)
    if callable(player):
        return replace(found, best=_whole(replace(plan, player="best"), jobs, scheduler))
    return found


def _whole(plan: Plan, jobs: int | None, scheduler: str | None) -> Survey:
    return deque(run(plan, jobs, scheduler), maxlen=1).pop().found


def rows_of(
    plan: Plan, jobs: int | None = None, scheduler: str | None = None
) -> Generator[Row, None, None]:
    """Each game in order. Play keeps only a little ahead of the reader, and ends on closing."""
    updates = run(replace(plan, rows=True), jobs, scheduler)

    def rows() -> Generator[Row, None, None]:
        with closing(updates):
            for update in updates:
                yield from update.rows

    return rows()


@cache
def win_rates() -> dict[str, WinRate]:
    """How often best and careful play won each game. docs/studying/survey.md has the method."""
    rates: dict[str, WinRate] = json.loads(Path(__file__).with_name("win_rates.json").read_bytes())
    return rates
