"""How many deals the search decides, and how soon: python benchmarks/deciding.py [GAME ...]

Each solver gets the same processor time for a deal, and the peers get the first `--peers` deals.
Freecell Solver is Debian's freecell-solver-bin. For Solvitaire, give the path of a built copy.
"""

import argparse
import shutil
import time
from collections import Counter
from functools import partial
from pathlib import Path

import peers

from lucie import solver
from lucie.rules import GAMES, first_layout, game_named

TARGETS = {"cruel": 0.995, "shamrocks": 0.98, "good-measure": 0.995}
TARGET = 0.99  # of the others


def lucie(position, seconds):
    """A win is replayed through the rules, but not shortened."""
    began = time.process_time()
    found = solver.solve(
        position, seconds=None, shorten=False, stop=lambda: time.process_time() > began + seconds
    )
    return found.verdict, time.process_time() - began


def summary(answers):
    verdicts = Counter(verdict for verdict, _ in answers)
    return (
        f"{1 - verdicts['unknown'] / len(answers):.1%} of {len(answers):,} decided"
        f" in {sum(spent for _, spent in answers):.1f} s: {verdicts['winnable']} won,"
        f" {verdicts['blocked']} blocked, {verdicts['unknown']} unknown"
    )


def measure(game, deals, rivals, options):
    solver.warm_up(game)
    positions = [first_layout(game, number) for number in deals]
    ours = [lucie(position, options.seconds) for position in positions]
    print(f"{game.id}: {summary(ours)} (target {TARGETS.get(game.id, TARGET):.1%})", flush=True)
    for name, rival in rivals.items():
        theirs = [rival(position, options.seconds) for position in positions[: options.peers]]
        if not (theirs and all(theirs)):
            continue
        pairs = zip(deals, ours, theirs, strict=False)
        clashes = [deal for deal, (a, _), (b, _) in pairs if {a, b} == {"winnable", "blocked"}]
        print(f"  {name}: {summary(theirs)}; it contradicts Lucie on {clashes or 'none'}")
        print(f"  Lucie on the same: {summary(ours[: len(theirs)])}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    searched = [game.id for game in GAMES.values() if not solver.has_odds(game)]
    parser.add_argument("games", nargs="*", default=searched)
    parser.add_argument("--deals", default="7000001-7001000", metavar="A-B")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--peers", type=int, default=100)
    parser.add_argument("--solvitaire", type=Path, metavar="PATH")
    options = parser.parse_args()
    first, last = map(int, options.deals.split("-"))
    rivals = {"Freecell Solver": peers.freecell_solver} if shutil.which("fc-solve") else {}
    if options.solvitaire:
        rivals["Solvitaire"] = partial(peers.solvitaire, options.solvitaire)
    for name in options.games:
        measure(game_named(name), range(first, last + 1), rivals, options)


if __name__ == "__main__":
    main()
