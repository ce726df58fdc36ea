"""How quickly the coach answers, through a real server: python benchmarks/coach.py

--cold    also times moves while the solver compiles from nothing
--grades  instead prints how winnable deals spread over the grades, which no clock affects
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from lucie import solver
from lucie.coach.winnable import grades
from lucie.coach.winnable.self_play import nodes_to_win
from lucie.rules import GAMES

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.serving import Server, ok

GRADES = ("easy", "medium", "hard")
TARGETS = {
    "hint, fans": "99% within 100 ms",
    "hint, others": "all within 2,500 ms",
    "review, fans": "all within 1,000 ms",
    "review, others": "fills in with progress",
    "winnable deal": "most within 1,000 ms",
}
times = defaultdict(list)


def timed(label, work, *arguments, **options):
    began = time.perf_counter()
    answer = work(*arguments, **options)
    times[label].append((time.perf_counter() - began) * 1e3)
    return answer


def ask(player, **question):
    path, revision = f"/tables/{player.table['id']}/advice", player.table["revision"]
    return player.send("POST", path, json={"revision": revision, **question})


def review(player):
    path, found = f"/tables/{player.table['id']}/review", {"conclusion": None, "findings": ""}
    while not found["conclusion"]:
        found = ok(player.send("POST", path, json={"findings": found["findings"]}))


def wait_until_ready(player, game):
    player.open("chosen", game=game, number="999")
    while ask(player).status_code == 503:
        pass


def play(player, game, number, rng):
    """Take hints, straying now and then, so that they are not all read off one line."""
    kind = "fans" if GAMES[game].shuffles else "others"
    player.open("chosen", game=game, number=str(number))
    while not player.table["ended"]:
        advice = ok(timed(f"hint, {kind}", ask, player))
        move = advice["hints"][0]["move"]
        if move is None or (advice["lost"] and kind == "others"):
            player.act("finish")
        else:
            player.play(rng.choice(player.table["moves"]) if rng.random() < 0.04 else move)
    timed(f"review, {kind}", review, player)


def moves_beside(label, server, work):
    """Time one player's moves for as long as the coach works for another."""
    mover = server.player()
    mover.open("chosen", game="freecell", number="998")
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done():
            timed(label, mover.play, mover.table["moves"][0])
            mover.act("undo")
            time.sleep(0.02)
        working.result()


def speeds(folder, deals):
    rng = random.Random(1)
    with Server(folder / "warm.db") as server:
        player = server.player()
        for game in GAMES:
            wait_until_ready(player, game)
            for number in range(1, 1 + deals * (3 if GAMES[game].shuffles else 1)):
                play(player, game, number, rng)
            # Enough first hints to meet deals on which the search runs out of time.
            for number in range(100, 100 + (0 if GAMES[game].shuffles else 20 * deals)):
                player.open("chosen", game=game, number=str(number))
                ok(timed("hint, others", ask, player))

        def find_deals():
            for game in GAMES:
                player.open("chosen", game=game, number="997")
                for grade in GRADES * deals:
                    # Naming the game to replace spares the one in which moves are being timed.
                    how = {"source": player.table["id"], "game": game, "grade": grade}
                    timed("winnable deal", player.open, "winnable", **how)

        moves_beside("move, beside searches", server, find_deals)


def while_compiling(folder):
    cold = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    with Server(folder / "cold.db", env=cold) as server:
        player = server.player()
        moves_beside("move, beside the compile", server, lambda: wait_until_ready(player, "lucie"))


def spread(deals):
    print(f"Deals 1 to {deals}: how many have each grade, and the thirds of both measures.")
    for game in GAMES.values():
        graded = {number: grades.grade_of(game, number) for number in range(1, deals + 1)}
        counts, won = Counter(graded.values()), [number for number in graded if graded[number]]
        shares = [grades.share_won(game, number) for number in won]
        figures = [f"{grade} {counts[grade]:4}" for grade in GRADES]
        figures.append(f"no playout wins {shares.count(0) / len(won):4.0%}")
        figures.append(f"share {np.percentile(shares, [33, 67]).round(2)}")
        if not solver.has_odds(game):
            figures.append(
                f"nodes {np.percentile([nodes_to_win(game, n) for n in won], [33, 67]).round()}"
            )
        print(f"{game.id:20}{'  '.join(figures)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, help="of each game (3; with --grades, 300)")
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--grades", action="store_true")
    options = parser.parse_args()
    if options.grades:
        return spread(options.deals or 300)
    with tempfile.TemporaryDirectory() as folder:
        speeds(Path(folder), options.deals or 3)
        if options.cold:
            while_compiling(Path(folder))
    print(f"{'ms':26}{'count':>6}{'median':>8}{'90%':>8}{'99%':>8}{'most':>8}  target")
    for label, spent in sorted(times.items()):
        figures = "".join(f"{ms:8.1f}" for ms in np.percentile(spent, [50, 90, 99, 100]))
        print(f"{label:26}{len(spent):6}{figures}  {TARGETS.get(label, 'as quick as ever')}")
    return None


if __name__ == "__main__":
    main()
