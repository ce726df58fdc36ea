"""Simulated players' mistakes, and how well accuracy ranks them: python benchmarks/mistakes.py

--read N  instead prints the reviews of N games of the careful player
"""

import argparse
import random
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean

from lucie import api, solver
from lucie.cli.commands.review import in_words
from lucie.rules import GAMES, REDEAL, Kind, Record, legal_moves, move_named, play

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.surveys.test_taught import Twin, builds, is_free, moves_of

FIRST_DEAL = 8_000_001
DRAWS, GAMES_A_DRAW = 10_000, 10


def by_chance(rng, careful):
    """The survey's `careful` and `random`, move by move."""

    def build(position):
        options = builds(position) if careful else moves_of(position, Kind.BUILD)
        free = [move for move in options if careful and is_free(position, move.onto)]
        return (moves_of(position, Kind.HOME) or [options and rng.choice(free or options)])[0]

    def played_out(position):
        while move := build(position):
            position = play(position, move)
        return position.home

    def choose(record):
        position = record.position
        pulls = (move for move in moves_of(position, Kind.MERCI) if position.is_wanted(move.card))
        return (
            build(position)
            or (position.redeals and REDEAL)
            or max(pulls, key=lambda move: played_out(play(position, move)), default=None)
        )

    return choose


def best(record):
    position = record.position
    return next(iter(solver.solve(position).line), position.redeals and REDEAL)


def players():
    rng, twin = random.Random(0), Twin()
    return {
        "random": by_chance(rng, careful=False),
        "careful": by_chance(rng, careful=True),
        "taught": lambda record: (move := twin(record)) and move_named(move),
        "best": best,
    }


def games_of(game, player, count):
    for number in range(FIRST_DEAL, FIRST_DEAL + count):
        record = Record.of_deal(game, number)
        while legal_moves(record.position) and (move := player(record)):
            record = record.play(move)
        yield record, api.review(api.Table(record))


def ranked_rightly(worse, better):
    """How often the better player has the higher mean, when each has ten other deals."""
    rng = random.Random(0)
    sums = (
        [sum(rng.choices(each, k=GAMES_A_DRAW)) for each in (worse, better)] for _ in range(DRAWS)
    )
    return mean(low < high for low, high in sums)


def measure(game, count):
    figures = {}
    for name, player in players().items():
        games = list(games_of(game, player, count))
        figures[name] = {
            "accuracy": [found.accuracy for _, found in games if found.traps],
            "score": [record.position.score for record, _ in games],
            "won": [record.position.won for record, _ in games],
        }
        means = (f"{key} {mean(values):.2f}" for key, values in figures[name].items())
        print(f"{game.id}, {name}: {', '.join(means)}", flush=True)
        if name == "careful":
            made = (each for _, found in games for each in found.mistakes)
            kinds = Counter(each.kind for each in made if each.cost >= 0.03)
            told = 1 - (kinds["other"] + kinds["pin"]) / kinds.total()
            print(
                f"  of {kinds.total()} mistakes of three points, {told:.1%} are explained in full"
            )
            print(f"  {dict(kinds.most_common())}")
    for worse, better in pairwise(figures):
        shares = (
            f"{key} {ranked_rightly(figures[worse][key], values):.0%}"
            for key, values in figures[better].items()
        )
        print(f"  {better} is above {worse} after ten games, by {', '.join(shares)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["lucie", "trefoil"], metavar="GAME")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--read", type=int)
    options = parser.parse_args()
    for game in (GAMES[name] for name in options.names):
        if options.read:
            for record, found in games_of(game, players()["careful"], options.read):
                print(in_words(record, found), end="\n\n")
        else:
            measure(game, options.games)


if __name__ == "__main__":
    main()
