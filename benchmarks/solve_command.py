"""`lucie solve` as a whole process, once compiled: python benchmarks/solve_command.py [--runs N]

--first [SRC ...]  instead times the first answer, which compiles; also of other checkouts' `src`
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

GAMES = ("lucie", "lucie-classic", "trefoil", "freecell")
TARGET_SECONDS, TARGET_MEGABYTES = 1, 300


def measure(game, number, **environment):
    """Wall seconds, and the largest resident size that was seen, in megabytes."""
    command = [sys.executable, "-m", "lucie", "solve", game, "--deal", str(number)]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed.")
    return time.perf_counter() - start, peak / 1e6


def first_answers(others):
    for game in ("lucie", "freecell"):
        for source in ({}, *({"PYTHONPATH": other} for other in others)):
            with tempfile.TemporaryDirectory() as empty:
                seconds, megabytes = measure(game, 1, NUMBA_CACHE_DIR=empty, **source)
            print(f"{game:14} {seconds:.1f} s, {megabytes:.0f} MB", *source.values(), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="deals of each game")
    parser.add_argument("--first", nargs="*", metavar="SRC")
    options = parser.parse_args()
    if options.first is not None:
        first_answers(options.first)
        return
    runs = options.runs
    print(f"Target: under {TARGET_SECONDS} s and {TARGET_MEGABYTES} MB")
    for game in GAMES:
        measure(game, 1)  # compiles, if need be
        seconds, megabytes = zip(*(measure(game, n) for n in range(1, runs + 1)), strict=True)
        print(
            f"{game:14} median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s,"
            f" at most {max(megabytes):.0f} MB"
        )


if __name__ == "__main__":
    main()
