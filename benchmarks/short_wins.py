"""How short the search's wins are, and how soon: python benchmarks/short_wins.py [GAME ...]

A length counts the moves besides going home; a run that moves as one is one move. To compare
FreeCell with the beam search of macroxue/freecell, give the path of a built copy of its solver.
"""

import argparse
import re
import statistics
import time
from pathlib import Path

import peers

from lucie import solver
from lucie.rules import GAMES, Kind, first_layout, game_named

SECONDS = 2  # as for a hint
TARGETS = {"freecell": " (targets: 29 moves, 300 ms)"}


def win(position, shorten):
    """Its length and its processor time, or None."""
    began = time.process_time()
    found = solver.solve(position, seconds=SECONDS, shorten=shorten)
    spent = time.process_time() - began
    moves = sum(move.kind is not Kind.HOME for move in found.line)
    return (moves, spent) if found.verdict == "winnable" else None


def peer_win(program, deal):
    said, spent = peers.timed([program.resolve(), "-A", str(deal)], 60, input="")
    return int(re.findall(r"Moves: *(\d+)", said)[-1]), spent


def summary(wins):
    lengths, times = zip(*wins, strict=True)
    return (
        f"{statistics.mean(lengths):.1f} moves, at most {max(lengths)};"
        f" {1000 * statistics.mean(times):.0f} ms, at most {1000 * max(times):.0f}"
    )


def measure(game, deals, options):
    solver.warm_up(game)
    raw = {deal: found for deal in deals if (found := win(first_layout(game, deal), False))}
    short = {deal: found for deal in raw if (found := win(first_layout(game, deal), True))}
    print(f"{game.id}, {len(short)} wins: {summary(short.values())}{TARGETS.get(game.id, '')}")
    print(f"  as first found: {summary(raw[deal] for deal in short)}", flush=True)
    if options.macroxue and game.id == "freecell":
        some = list(short)[: options.peers]
        print(f"  the first {len(some)}: {summary(short[deal] for deal in some)}")
        print(f"  macroxue/freecell: {summary(peer_win(options.macroxue, deal) for deal in some)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    searched = [game.id for game in GAMES.values() if not solver.has_odds(game)]
    parser.add_argument("games", nargs="*", default=searched)
    parser.add_argument("--deals", default="7000001-7000500", metavar="A-B")
    parser.add_argument("--peers", type=int, default=100)
    parser.add_argument("--macroxue", type=Path, metavar="PATH")
    options = parser.parse_args()
    first, last = map(int, options.deals.split("-"))
    for name in options.games:
        measure(game_named(name), range(first, last + 1), options)


if __name__ == "__main__":
    main()
