"""How many deals of Cruel, Shamrocks and Good Measure are decided: python benchmarks/deciding.py

--nodes N  limits each search by nodes in place of the clock, so that the figures repeat exactly
--peer N   also gives the first N Good Measure deals to Freecell Solver (Debian's
           freecell-solver-bin), with the same time for each
"""

import argparse
import shutil
import subprocess
import time
from collections import Counter
from statistics import mean, median

from lucie import solver
from lucie.rules import ACE, GAMES, SUITS, first_layout

TARGETS = {"cruel": 0.95, "shamrocks": 0.95, "good-measure": 0.90}


def measure(game, deals, limits):
    solver.warm_up(game)
    began = time.process_time()
    solutions = [solver.solve(first_layout(game, number), **limits) for number in deals]
    verdicts = Counter(solution.verdict for solution in solutions)
    wins = [solution for solution in solutions if solution.line]
    print(
        f"{game.id}: {1 - verdicts['unknown'] / len(deals):.1%} decided"
        f" (target {TARGETS[game.id]:.0%}): {verdicts['winnable']} won,"
        f" {verdicts['blocked']} blocked, {verdicts['unknown']} unknown"
        f" in {time.process_time() - began:.1f} s of CPU"
    )
    if wins:
        print(
            f"  a win takes a median {median(win.nodes for win in wins):,.0f} nodes"
            f" and a mean {mean(len(win.line) for win in wins):.0f} moves"
        )
    return solutions


def peer_verdict(position, seconds):
    """Good Measure is played as Baker's Dozen is, with fewer piles."""
    homes = zip(SUITS, position.foundations, strict=True)
    lines = ["Foundations: " + " ".join(f"{s}-{'A' if n == ACE else 0}" for s, n in homes)]
    lines += [" ".join(pile) for pile in position.piles]
    command = ["fc-solve", "--game", "good_measure", "-"]
    try:
        done = subprocess.run(
            command, input="\n".join(lines) + "\n", capture_output=True, text=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return "unknown"
    if "This game is solveable" in done.stdout:
        return "winnable"
    if "I could not solve this game" in done.stdout:
        return "blocked"
    raise SystemExit(f"fc-solve failed: {done.stdout}{done.stderr}")


def compare(game, deals, solutions, seconds):
    if not shutil.which("fc-solve"):
        print("  fc-solve is not installed")
        return
    pairs = [
        (solution.verdict, peer_verdict(first_layout(game, number), seconds))
        for number, solution in zip(deals, solutions, strict=False)
    ]
    ours, theirs = (sum(pair[side] != "unknown" for pair in pairs) for side in (0, 1))
    clashes = sum(set(pair) == {"winnable", "blocked"} for pair in pairs)
    print(
        f"  of the first {len(pairs)}, Lucie decides {ours} and Freecell Solver {theirs};"
        f" they disagree on {clashes}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", default="1-300", metavar="A-B")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--peer", type=int, default=20)
    options = parser.parse_args()
    first, last = map(int, options.deals.split("-"))
    deals = range(first, last + 1)
    limits = {"seconds": None if options.nodes else options.seconds, "nodes": options.nodes}
    for name in TARGETS:
        solutions = measure(GAMES[name], deals, limits)
        if name == "good-measure" and options.peer:
            compare(GAMES[name], deals[: options.peer], solutions, options.seconds)


if __name__ == "__main__":
    main()
