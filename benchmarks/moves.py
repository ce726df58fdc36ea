"""On one's own computer, the start and a move's answer: python benchmarks/moves.py"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.serving import Server

STARTS, TIMED_MOVES = 5, 300


def seconds_to_a_table(file):
    began = time.perf_counter()
    with Server(file) as server:
        player = server.player()
        player.client.get("/")
        player.open("resume")
        return time.perf_counter() - began


def timed_move(player, move):
    began = time.perf_counter()
    player.act("move", move=move, elapsed_ms=1000)
    return 1000 * (time.perf_counter() - began)


def fan_games(player):
    rng, times = random.Random(1), []
    while len(times) < TIMED_MOVES:
        player.open("fresh", game="lucie")
        while not player.table["ended"]:
            times.append(timed_move(player, rng.choice(player.table["moves"])))
    return times


def shuffling(player, count):
    """Only some games can go on for ever: here a card goes to a cell and back."""
    there_and_back = ("7D-cell", "7D-8C")
    return [timed_move(player, there_and_back[n % 2]) for n in range(count)]


def report(what, times):
    high = statistics.quantiles(times, n=20)[-1]
    print(f"{what:32} median {statistics.median(times):.1f} ms,", end=" ")
    print(f"95th percentile {high:.1f} ms (target: under 10)")


def main():
    with tempfile.TemporaryDirectory() as name:
        files = [Path(name) / f"{n}.db" for n in range(STARTS)]
        for what in ("first start", "later start"):
            median = statistics.median(map(seconds_to_a_table, files))
            print(f"{what:32} {median:.2f} s to the page and a dealt table (target: under 2)")
        with Server(files[0]) as server:
            player = server.player()
            report("a move in La Belle Lucie", fan_games(player))
            player.open("chosen", game="freecell", number="1")
            player.play("TC-cell")
            shuffling(player, 1000)
            report("a move 1,000 moves into FreeCell", shuffling(player, TIMED_MOVES))
            server.restart()
            began = time.perf_counter()
            player.open("resume")
            took = 1000 * (time.perf_counter() - began)
            print(f"{'resuming that after a restart':32} {took:.0f} ms")


if __name__ == "__main__":
    main()
