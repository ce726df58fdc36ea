"""Whether the coach still wins every listed daily deal: python tools/check_daily.py [GAME ...]

Run it after any change to a solver. A listed deal can never be replaced, so if one is lost, the
change must give way. The exit status is then 1.
"""

import argparse
from collections.abc import Sequence

from lucie.coach.thinking import SURE_NODES
from lucie.coach.winnable.daily import daily_numbers
from lucie.coach.winnable.self_play import coach_wins, nodes_to_win
from lucie.rules import GAMES, Game
from lucie.solver import has_odds


def check(game: Game) -> bool:
    days, margin = daily_numbers(game), ""
    if has_odds(game):
        lost = [day for day, deal in days.items() if not coach_wins(game, deal)]
    else:
        nodes = {day: nodes_to_win(game, deal) for day, deal in days.items()}
        lost = [day for day in days if nodes[day] is None]
        most = max(filter(None, nodes.values()), default=0)
        margin = f", the hardest in {most:,} of {SURE_NODES:,} nodes"
    print(f"{game.id}: {len(days) - len(lost):,} of {len(days):,} won{margin}", flush=True)
    for day in lost:
        print(f"  not won: {day}, deal {days[day]}")
    return not lost


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="all of them by default")
    names = parser.parse_args(arguments).games or list(GAMES)
    if unknown := [name for name in names if name not in GAMES]:
        parser.error(f"{unknown[0]} has no daily deals; these have: {', '.join(GAMES)}")
    passed = [check(GAMES[name]) for name in names]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
