"""The time of one answer from the fan solver: python benchmarks/fan_answers.py

The positions are those of real games under best play, and whole decks with the Merci in hand,
which are the hardest.
"""

import argparse
import time
from collections import defaultdict

import numpy as np

from lucie import solver
from lucie.rules import GAMES, REDEAL, Record


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000)
    options = parser.parse_args()
    solver.warm_up(GAMES["lucie"])
    times = defaultdict(list)

    def timed(label, ask, position):
        began = time.perf_counter()
        answer = ask(position)
        times[label].append((time.perf_counter() - began) * 1e3)
        return answer

    for number in range(1, options.deals + 1):
        for name in ("lucie", "trefoil"):
            record = Record.of_deal(GAMES[name], number)
            while True:
                label = f"{name}, {'before a redeal' if record.position.redeals else 'last deal'}"
                for move in timed(label, solver.solve, record.position).line:
                    record = record.play(move)
                if record.position.won or not record.position.redeals:
                    break
                record = record.play(REDEAL)
        whole = Record.of_deal(GAMES["lucie"], number).position._replace(redeals=0)
        timed("whole deck with the Merci", solver.solve, whole)
        timed("the same, odds of every move", solver.move_odds, whole)
    print(f"{'ms':30}{'positions':>10}{'median':>8}{'99.9%':>8}{'most':>8}")
    for label, spent in times.items():
        figures = "".join(f"{ms:8.2f}" for ms in np.percentile(spent, [50, 99.9, 100]))
        print(f"{label:30}{len(spent):10}{figures}")
    print("Target: an answer in under 50 ms at the 99.9th percentile.")


if __name__ == "__main__":
    main()
