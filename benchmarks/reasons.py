"""How often the coach has something specific to say: python benchmarks/reasons.py

It follows the hints through each game's first deals, and counts those that name a purpose. Then,
in the games without odds, it judges the move with which the careful player gave up a win.
"""

import argparse
import time
from collections import Counter
from itertools import count, islice
from random import Random

import numpy as np

from lucie import solver
from lucie.coach.hints.advice import advise
from lucie.coach.mistakes.judging import Judge
from lucie.rules import GAMES, REDEAL, Action, Record, first_layout, safe_sweep
from lucie.surveys.careful import play_out

# These name no card that the move is working for, no trap, and no end of the game.
AIMLESS = {f"coach.why.{kind}" for kind in ("not-needed", "spare", "leads-on", "leads-on-found")}
NODES = 300_000  # in place of a clock, so that every machine finds the same mistakes


def hints_of(game, number):
    """Each hint to move a card, with its time in ms."""
    record, plan = Record.of_deal(game, number), ()
    if home := safe_sweep(record.position):
        record = record.extend([Action(None, home)])
    while True:
        began = time.process_time()
        advice = advise(record.position, auto_home=True, plan=plan, seconds=0.2)
        hint, plan = advice.hints[0], advice.plan
        if not hint.move or (advice.lost and not game.shuffles):
            return
        if hint.move != REDEAL:
            yield hint, (time.process_time() - began) * 1e3
        record = record.play(hint.move, auto_home=True)


def verdict(position):
    return solver.solve(position, seconds=None, nodes=NODES, shorten=False).verdict


def losing_moves(game):
    """The careful player's, each with its position, where the search can single it out."""
    for number in count(1):
        start = first_layout(game, number)
        played = list(play_out(start, Random(number)))
        positions = [start, *(after for _, after in played)]
        low, high = 0, len(played)
        if (verdict(positions[high]), verdict(start)) != ("blocked", "winnable"):
            continue
        while high - low > 1:
            middle = (low + high) // 2
            if (found := verdict(positions[middle])) == "unknown":
                break
            low, high = (middle, high) if found == "winnable" else (low, middle)
        else:
            yield positions[low], played[low][0]


def report_hints(game, deals):
    numbers = range(1, 1 + deals * (10 if game.shuffles else 1))
    hints, times = zip(*(each for it in numbers for each in hints_of(game, it)), strict=True)
    purposes = np.mean([hint.why.code not in AIMLESS for hint in hints])
    traps, slow = np.mean([bool(hint.trap) for hint in hints]), np.percentile(times, 99)
    print(f"{game.id:20}{len(hints):6}{purposes:9.1%}{traps:7.0%}{slow:9.1f}", flush=True)


def report_mistakes(game, most):
    tally, longest = Counter(), 0
    for position, move in islice(losing_moves(game), most):
        began = time.process_time()
        found = Judge(position, auto_home=True).of(move).mistake
        longest = max(longest, time.process_time() - began)
        codes = [reason.code for reason in found.why]
        tally["cause"] += codes[0].startswith("cause.")
        tally["proof"] += codes[-1].startswith(("proof.", "mistake.knot."))
        tally["either"] += codes != ["mistake.other"]
    shares = "".join(f"{tally[name] / most:8.0%}" for name in ("cause", "proof", "either"))
    print(f"{game.id:20}{shares}{longest:11.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10, help="ten times as many with shuffles")
    parser.add_argument("--mistakes", type=int, default=100, help="in each game")
    options = parser.parse_args()
    print(f"{'':20}{'hints':>6}{'purpose':>9}{'trap':>7}{'99%, ms':>9}")
    for game in GAMES.values():
        solver.warm_up(game)
        report_hints(game, options.deals)
    print(f"\n{'mistakes':20}{'cause':>8}{'proof':>8}{'either':>8}{'longest, s':>11}")
    for game in GAMES.values():
        if not solver.has_odds(game):
            report_mistakes(game, options.mistakes)


if __name__ == "__main__":
    main()
