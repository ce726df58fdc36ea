"""Rebuild the odds tables from a seed: `python -m lucie.solver.fans.rebuild`."""

import argparse
import math
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import count, permutations
from os import cpu_count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lucie.solver.fans import odds
from lucie.solver.fans.odds import Column, Stage
from lucie.solver.fans.stopping import StopValues
from lucie.solver.fans.whole_games import value_deals
from lucie.solver.fans.workspace import ALL, CARD_AT, home_set, new_workspace
from lucie.solver.shuffling import Cards, stream_of

SEED = 1870
ERROR = 0.002
ENUMERATED = 8  # with up to this many cards out, every order is played
FIRST_SAMPLE = 4000  # deals, played to learn how many an entry needs
LEAST_BATCH = 500


def entry(
    stage: Stage, heights: tuple[int, ...], stop_values: StopValues, seed: int, error: float
) -> tuple[float, float]:
    """The mean odds of a deal at this stage, and its standard error."""
    home, workspaces = home_set(heights), new_workspace()
    out = np.array([place for place in CARD_AT if (ALL & ~home) >> place & 1], np.uint8)

    def values_of(deals: int, batch: int, orders: Cards) -> NDArray[np.float64]:
        values = np.empty(deals)
        stream = stream_of(seed, stage.name, sorted(heights), batch)
        value_deals(workspaces, stop_values, *stage, home, stream, orders, values)
        return values

    if len(out) <= ENUMERATED:
        orders = np.ascontiguousarray(out[_orders(len(out))])
        return float(values_of(len(orders), 0, orders).mean()), 0.0
    values, wanted, no_orders = np.empty(0), FIRST_SAMPLE, np.empty((0, 0), np.uint8)
    for batch in count():
        values = np.append(
            values, values_of(max(wanted - len(values), LEAST_BATCH), batch, no_orders)
        )
        # The added loss and win keep an outcome that is too rare to have shown from seeming sure.
        variance = np.append(values, (0, 1)).var()
        wanted = math.ceil(variance / error**2)
        if wanted <= len(values):
            break
    return float(values.mean()), math.sqrt(variance / len(values))


@cache
def _orders(cards: int) -> Cards:
    return np.array(list(permutations(range(cards))), np.uint8)


def tabulate(seed: int, error: float, jobs: int) -> dict[str, Column]:
    """Every stage's column, the last deal's first, since the others rest on it."""
    columns: dict[str, Column] = {}
    rows = odds.HEIGHTS
    with ThreadPoolExecutor(jobs) as pool:
        for stage in odds.STAGES:
            print(stage.name, file=sys.stderr)
            after = columns[stage.next.name] if stage.redeals else [0.0] * len(rows)
            measure = partial(
                entry, stage, stop_values=odds.stop_values_from(after), seed=seed, error=error
            )
            means, errors = np.array(list(pool.map(measure, rows))).T
            columns |= {stage.name: means.tolist(), f"{stage.name}:error": errors.round(5).tolist()}
    return columns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--error", type=float, default=ERROR, help="standard error of an entry")
    parser.add_argument("--jobs", type=int, default=cpu_count())
    parser.add_argument("--output", type=Path, default=odds.FILE)
    options = parser.parse_args()
    if not options.error > 0 or options.jobs < 1:
        parser.error("--error and --jobs must be above 0")
    command = f"python -m lucie.solver.fans.rebuild --seed {options.seed} --error {options.error}"
    odds.write(options.output, command, tabulate(options.seed, options.error, options.jobs))


if __name__ == "__main__":
    main()
