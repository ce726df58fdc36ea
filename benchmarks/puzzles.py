"""How hard each level of puzzles is, and how long one takes to make: python benchmarks/puzzles.py

The players play afresh on `rules`, so the chance by which a puzzle was chosen does not favour them.
"""

import sys
import time
from pathlib import Path
from random import Random
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).parent.parent))

from lucie import solver
from lucie.coach.puzzles.generating import LEVELS, generate, warm_up
from lucie.rules import GAMES, legal_moves, play
from tests.coach.puzzles.test_generating import careful_choices

PUZZLES, PLAYS = 200, 10
GAME = GAMES["lucie-classic"]
PLAYERS = {"random": legal_moves, "careful": lambda position: careful_choices(position)[0]}


def misses(puzzle, choices, chance):
    position = puzzle.position
    while moves := choices(position):
        position = play(position, chance.choice(moves))
    return position.home < puzzle.goal


def main():
    warm_up(GAME)
    for level in LEVELS:
        chance, found, seconds = Random(level), [], []
        for _ in range(PUZZLES):
            began = time.process_time()
            found.append(generate(GAME, level, None, chance))
            seconds.append(time.process_time() - began)
        builds = median(len(solver.solve(each.position).line) for each in found)
        shares = (
            f"{name} misses {mean(misses(it, choices, chance) for it in found * PLAYS):.0%}"
            for name, choices in PLAYERS.items()
        )
        made = f"made in {1e3 * median(seconds):.1f} ms, at most {1e3 * max(seconds):.0f}"
        print(f"level {level}: {builds:.0f} builds;", *(f"{share};" for share in shares), made)


if __name__ == "__main__":
    main()
