"""`lucie solve` as a whole process, once compiled: python benchmarks/solve_command.py [--runs N]"""

import argparse
import statistics
import subprocess
import sys
import time
from contextlib import suppress

import psutil

GAMES = ("lucie", "lucie-classic", "trefoil", "freecell")
TARGET_SECONDS, TARGET_MEGABYTES = 1, 300


def measure(game, number):
    """Wall seconds, and the largest resident size that was seen, in megabytes."""
    command = [sys.executable, "-m", "lucie", "solve", game, "--deal", str(number)]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed.")
    return time.perf_counter() - start, peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="deals of each game")
    runs = parser.parse_args().runs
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
