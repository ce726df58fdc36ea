"""Whole games of the fans, their win rates and the calibration: python benchmarks/win_rates.py

With --measure GAME ..., it measures best and careful play, and writes them to win_rates.json.
"""

import argparse
import json
from pathlib import Path

from lucie import surveys
from lucie.rules import GAMES
from lucie.surveys import survey

FILE = Path(surveys.__file__).with_name("win_rates.json")
TARGETS = {"lucie": 0.470, "lucie-classic": 0.207, "trefoil": 0.224}
ENOUGH = 20_000  # redeals in a tenth, for chance to stay within a point


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--measure", nargs="+", choices=GAMES, metavar="GAME")
    parser.add_argument("--deals", type=int, default=10_000, help="of a game with no shuffle")
    parser.add_argument("--careful-deals", type=int, default=5000, help="the same, if any")
    options = parser.parse_args()
    for name in options.measure or ():
        write_rates(name, measured(GAMES[name], options))
    if not options.measure:
        report_fans(options)


def measured(game, options):
    if game.shuffles:
        best = play(game, "best", options)
        games, won = options.games, play(game, "careful", options).won
    else:
        best = survey(game, deals=range(1, options.deals + 1), jobs=options.jobs)
        games = options.careful_deals
        common = {"seed": options.seed, "player": "careful", "jobs": options.jobs}
        won = survey(game, deals=range(1, games + 1), **common).won if games else 0
    careful = {"careful_rate": won / games, "careful_games": games} if games else {}
    return {"rate": best.rate, "games": best.games, "unknown": best.unknown, **careful}


def write_rates(name, figures):
    print(name, figures, flush=True)
    rates = json.loads(FILE.read_bytes())
    rates[name] = rates.get(name, {}) | figures
    rows = ",\n".join(f"  {json.dumps(id)}: {json.dumps(rates[id])}" for id in GAMES if id in rates)
    FILE.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8", newline="\n")


def play(game, player, options):
    return survey(game, games=options.games, seed=options.seed, player=player, jobs=options.jobs)


def report_fans(options):
    for name, target in TARGETS.items():
        best, careful, random = (
            play(GAMES[name], player, options) for player in ("best", "careful", "random")
        )
        low, high = best.interval
        print(f"{name}: {best.games:,} games in {best.seconds:.1f} s (target: a million in 300)")
        print(f"  best wins {best.rate:.2%}, {low:.2%} to {high:.2%} (target: {target:.1%})")
        print(f"  careful wins {careful.rate:.2%}, random {random.rate:.2%}")
        print(f"  wins by deal {best.wins_by_deal}, mean score {best.mean_score:.2f}")
        for tenth in best.calibration:
            print(
                f"  {tenth.redeals:11,} redeals: stated {tenth.stated:6.2%}, won {tenth.won:6.2%}"
            )
        gaps = [abs(each.stated - each.won) for each in best.calibration if each.redeals >= ENOUGH]
        if gaps:
            print(
                f"  widest gap in a tenth of {ENOUGH:,}: {100 * max(gaps):.2f} points (target: 1)"
            )


if __name__ == "__main__":
    main()
