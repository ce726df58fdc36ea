"""Refit one set of the search's weights to a game, by CMA-ES: python tools/tune.py GAME [SET]

Without SET it lists the sets that the game uses. It changes no file, but prints weights for
solver/search/portfolio/schedules.py. docs/studying/search.md#tuning has the method.
"""

import argparse
import random
import textwrap
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from lucie.messages import say
from lucie.notation import read_game
from lucie.rules import Game, Kind, Position, Refused, first_layout, settle
from lucie.solver import has_odds
from lucie.solver.buffers import Buffer
from lucie.solver.search.core.bitboard import key_of
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.core.outcomes import EXHAUSTED, WON
from lucie.solver.search.engine.budget import Budget
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.portfolio import schedules
from lucie.solver.search.solving import Solver

with warnings.catch_warnings(action="ignore"):  # about plotting, if Matplotlib is missing
    import cma

# The benchmarks' deals, from 5,000,001 and 7,000,001, and the published ones lie outside both.
FITTING_DEALS, CHECKING_DEALS = range(100_001, 240_001), range(240_001, 400_001)
UNDECIDED = 2  # what such a deal costs, in budgets
_PROBE, _PROBED_DEALS = 200, 30
_KINDS = ("obvious_moves", "backward", "assigned_hosts", "beam_width")


class Objective:
    """What deals cost when the game's searches run with other weights in place of one set."""

    def __init__(self, game: Game, replaced: Weights, nodes: int) -> None:
        self.game, self.replaced, self.nodes = game, replaced, nodes
        self._solver = Solver(game)
        self._configs, self._beam = self._solver.configs, self._solver.beam
        places = (at for at, each in enumerate(self._configs) if each.weights == replaced)
        first = next(places, None)
        self.is_beam, self._earlier = first is None, self._configs[:first]
        self._matters: dict[int, bool] = {}

    @property
    def unit(self) -> str:
        return "moves a win" if self.is_beam else "nodes a deal"

    def cost(self, weights: Weights, deals: Sequence[int]) -> float:
        """The nodes to decide a deal; for the beam, the moves of a win besides going home.

        The nodes' square roots are averaged. A plain mean would follow the luck of a few deals.
        """
        if self.is_beam:
            self._solver.configs = self._configs
            self._solver.beam = self._beam._replace(weights=weights)
            return fmean(map(self._length, deals))
        self._solver.configs = tuple(
            each._replace(weights=weights) if each.weights == self.replaced else each
            for each in self._configs
        )
        return fmean(sqrt(self._effort(deal)) for deal in deals) ** 2

    def sample(self, pool: Sequence[int], count: int) -> list[int]:
        """The first deals on which these weights bear. The others cost the same with any."""
        found = []
        for deal in pool:
            if deal not in self._matters:
                self._solver.configs = self._earlier
                self._matters[deal] = self._bears_on(deal)
            if self._matters[deal]:
                found.append(deal)
            if len(found) == count:
                return found
        raise SystemExit(
            f"Only {len(found)} deals reach this set. Raise --nodes, or lower --deals."
        )

    def _bears_on(self, deal: int) -> bool:
        if not self._earlier:
            return True
        outcome, spent = self._decide(deal)
        if self.is_beam:
            return outcome == WON
        return outcome not in (WON, EXHAUSTED) and spent < self.nodes

    def _decide(self, deal: int) -> tuple[int, int]:
        budget = Budget(None, self.nodes)
        return self._solver.decide(_key(self.game, deal), budget), budget.spent

    def _effort(self, deal: int) -> int:
        outcome, spent = self._decide(deal)
        return spent if outcome in (WON, EXHAUSTED) else UNDECIDED * self.nodes

    def _length(self, deal: int) -> int:
        self._decide(deal)
        line = self._solver.line(_start(self.game, deal), Budget(None, None))
        return sum(move.kind is not Kind.HOME for move in line)


def _start(game: Game, deal: int) -> Position:
    return settle(first_layout(game, deal))


@cache
def _key(game: Game, deal: int) -> Buffer:
    return key_of(_start(game, deal))


class Settings(NamedTuple):
    generations: int = 60
    deals: int = 300  # in each generation
    step: int = 80  # the spread of the first generation's weights
    seed: int = 1
    hold: Sequence[str] = ()  # features whose weights stay as they are


def fit(
    objective: Objective, start: Weights, settings: Settings, tell: Callable[[str], None] = print
) -> Weights:
    """Each generation meets fresh deals, so no luck with a few hard ones is carried on."""
    rng, pool = random.Random(settings.seed), list(FITTING_DEALS)
    probed = objective.sample(pool, min(settings.deals, _PROBED_DEALS))
    names = [name for name in _telling(objective, start, probed) if name not in settings.hold]
    if len(names) < 2:
        raise SystemExit("Fewer than two weights are left that change this search.")
    tell(f"Fitting {', '.join(names)}.")

    def weights_of(values: Sequence[float]) -> Weights:
        return start._replace(**dict(zip(names, map(round, values), strict=True)))

    normal = np.random.default_rng(settings.seed).standard_normal
    options = {"randn": lambda *shape: normal(shape), "seed": np.nan, "verbose": -9}
    first = [getattr(start, name) for name in names]
    strategy = cma.CMAEvolutionStrategy(first, settings.step, options)
    means = []
    for generation in range(1, settings.generations + 1):
        rng.shuffle(pool)
        deals, candidates = objective.sample(pool, settings.deals), strategy.ask()
        costs = [objective.cost(weights_of(each), deals) for each in candidates]
        strategy.tell(candidates, costs)
        means.append(strategy.mean.copy())
        tell(f"Generation {generation}: {np.median(costs):,.1f} {objective.unit}")
    # The deals' noise keeps the mean wandering about the best weights.
    return weights_of(np.mean(means[len(means) * 3 // 4 :], axis=0).tolist())


def _telling(objective: Objective, start: Weights, deals: Sequence[int]) -> list[str]:
    """The features that this search reads. The weights of the others would only drift."""
    before = objective.cost(start, deals)
    return [
        name
        for name, weight in start._asdict().items()
        if objective.cost(start._replace(**{name: weight + _PROBE}), deals) != before
    ]


def sets_of(game: Game) -> dict[Weights, SearchConfig]:
    """Those that come from schedules.py, each with its first search, in the order of their use."""
    solver, schedule = Solver(game), schedules.schedule_for(game)
    paired = (*schedule.cycle, *schedule.obvious_moves, *schedule.assigned_hosts)
    listed = {*(weights for weights, _ in paired), *schedule.backward, *_names()}
    found: dict[Weights, SearchConfig] = {}
    for config in (*solver.configs, solver.beam):
        if config.weights in listed:
            found.setdefault(config.weights, config)
    return found


def _names() -> dict[Weights, str]:
    return {value: name for name, value in vars(schedules).items() if isinstance(value, Weights)}


def label(weights: Weights) -> str:
    """As schedules.py has them: a name, or the nearest named set and what differs from it."""

    def changes(named: Weights) -> list[str]:
        pairs = zip(Weights._fields, weights, named, strict=True)
        return [f"{name}={ours}" for name, ours, theirs in pairs if ours != theirs]

    nearest = min(_names(), key=lambda named: len(changes(named)))
    differences = ", ".join(changes(nearest))
    return _names()[nearest] + (f"._replace({differences})" if differences else "")


def source_of(weights: Weights) -> str:
    fields = " ".join(f"{name}={value}," for name, value in weights._asdict().items() if value)
    return f"Weights(\n{textwrap.indent(textwrap.fill(fields, 96), '    ')}\n)"


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser, usual = argparse.ArgumentParser(description=__doc__), Settings()
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("set", metavar="SET", nargs="?", type=_positive, help="its listed number")
    for name, default, meaning in (
        ("nodes", 100_000, "the budget of a deal"),
        ("deals", usual.deals, "in each generation; ten times as many check the result"),
        ("generations", usual.generations, "each of about a dozen sets of weights"),
        ("step", usual.step, "how far the first generation strays from the present weights"),
        ("seed", usual.seed, "the same seed gives the same weights"),
    ):
        parser.add_argument(
            f"--{name}", type=_positive, default=default, metavar="N", help=f"{meaning} ({default})"
        )
    parser.add_argument(
        "--hold", nargs="+", default=(), choices=Weights._fields, metavar="FEATURE",
        help="leave these weights as they are",
    )  # fmt: skip
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        game = read_game(options.game)
    except Refused as refusal:
        parser.error(say(refusal.reason))
    if has_odds(game):
        parser.error(f"the exact solver plays {game.id}, and it has no weights")
    sets = sets_of(game)
    if options.set is None:
        for number, (weights, config) in enumerate(sets.items(), 1):
            uses = [name for name in _KINDS if getattr(config, name)] or ["cycle"]
            print(f"{number:2}  {uses[0]:15} {label(weights)}")
        return
    if options.set > len(sets):
        parser.error(f"{game.id} uses {len(sets)} sets of weights")
    start = list(sets)[options.set - 1]
    objective = Objective(game, start, options.nodes)
    fitted = fit(objective, start, Settings(*(getattr(options, name) for name in Settings._fields)))
    unseen = objective.sample(CHECKING_DEALS, 10 * options.deals)
    before, after = (objective.cost(weights, unseen) for weights in (start, fitted))
    print(f"On {len(unseen):,} other deals: {before:,.1f} {objective.unit}, and now {after:,.1f}.")
    if after >= before:
        raise SystemExit("That is no better, so keep the present weights.")
    print(f"In schedules.py, replace {label(start)} with:\n{source_of(fitted)}")
    print("Then run: python tools/check_daily.py")


if __name__ == "__main__":
    main()
