"""Whole games of the fans, their win rates and the calibration: python benchmarks/win_rates.py"""

import argparse

from lucie.rules import GAMES
from lucie.surveys import survey

TARGETS = {"lucie": 0.470, "lucie-classic": 0.207, "trefoil": 0.224}
ENOUGH = 20_000  # redeals in a tenth, for chance to stay within a point


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name, target in TARGETS.items():
        best, careful, random = (
            survey(GAMES[name], games=options.games, seed=options.seed, player=player)
            for player in ("best", "careful", "random")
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
