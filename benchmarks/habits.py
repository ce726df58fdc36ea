"""What each habit of the taught player adds: python benchmarks/habits.py

Every row plays the same games. The habits were chosen on other games, so no seed favours them.
"""

import argparse
from statistics import NormalDist

from lucie.rules import DECK, GAMES
from lucie.solver.fans import whole_games
from lucie.solver.fans.players import taught
from lucie.surveys import plan_of
from lucie.surveys.chunks import play_fans

HABITS = {
    "highest first": taught.HIGH_FIRST,
    "not over a lower card": taught.NOT_OVER_LOWER,
    "fewest knotted": taught.FEWEST_KNOTTED,
    "Merci for any card": taught.MERCI_ANY_CARD,
    "Merci early": taught.MERCI_EARLY,
    "stop short": taught.STOP_SHORT,
}
Z = NormalDist().inv_cdf(0.975)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in ("lucie", "lucie-classic", "trefoil"):
        before = wins(name, options, "careful")
        print(f"{name}: percent won, and points added, with 95% intervals")
        print(f"  {'careful':22} {mean_of(before)}")
        for label, habits in HABITS.items():
            won = wins(name, options, "taught", habits)
            print(f"  {label:22} {mean_of(won)}   {mean_of(won - before, '+')}", flush=True)
            before = won


def wins(name, options, player, habits=taught.EVERY_HABIT):
    """1 for each game won, and 0 for each lost."""
    plan = plan_of(GAMES[name], options.games, None, options.seed, player)
    home = play_fans(plan, plan.numbers, habits=habits)[:, whole_games.HOME]
    return (home == len(DECK)).astype(int)


def mean_of(values, sign=""):
    return f"{100 * values.mean():{sign}5.2f} ±{100 * Z * values.std() / len(values) ** 0.5:.2f}"


if __name__ == "__main__":
    main()
