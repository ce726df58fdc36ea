"""FreeCell beside Freecell Solver, in CPU time: python benchmarks/freecell.py [A-B ...]

Needs Debian's freecell-solver-bin for the comparison. Lucie's time is that of a one-job survey,
dealing included; loading Python and the compiled solver is shown apart.
"""

import argparse
import os
import shutil
import subprocess
import time

from lucie import solver
from lucie.rules import GAMES, first_layout
from lucie.surveys import survey

PEER = "freecell-solver-range-parallel-solve"
GAME = GAMES["freecell"]


def peer_seconds(deals):
    before = os.times()
    command = [PEER, str(deals[0]), str(deals[-1]), str(len(deals)), "-l", "lg"]
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - sum(before[2:4])


def compare(deals):
    began = time.process_time()
    result = survey(GAME, deals=deals, jobs=1)
    ours = time.process_time() - began
    print(
        f"deals {deals[0]:,} to {deals[-1]:,}: {result.won:,} won, {result.blocked} blocked,"
        f" {result.unknown} unknown in {ours:.2f} s"
    )
    if shutil.which(PEER):
        theirs = peer_seconds(deals)
        print(f"  Freecell Solver: {theirs:.2f} s; ratio {ours / theirs:.2f} (target 0.3)")
    else:
        print(f"  {PEER} is not installed")


def deal_range(text):
    first, last = map(int, text.split("-"))
    return range(first, last + 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ranges", nargs="*", type=deal_range, metavar="A-B")
    ranges = parser.parse_args().ranges or [range(1, 32_001), range(5_000_001, 5_032_001)]
    solver.warm_up(GAME)
    print(f"start-up: {time.process_time():.2f} s")
    for deals in ranges:
        compare(deals)
    print(f"deal 11,982: {solver.solve(first_layout(GAME, 11_982)).verdict} (target: blocked)")


if __name__ == "__main__":
    main()
