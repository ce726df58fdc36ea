"""The Hall of Fame and history in a large database: python benchmarks/many_games.py

The database is filled with copies of a few hundred played games, every one saved under a name in
the same Hall of Fame. A tenth of them belong to one player, and the rest to 10,000 others.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import insert, text

sys.path.insert(0, str(Path(__file__).parent.parent))

from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.store import Stored
from lucie.store import players, schema
from lucie.store.database import now
from lucie.store.rows import attempt_row, result_row
from lucie.store.upgrading import open_database
from tests.serving import Server, ok, scratch_postgres
from tests.support import random_record

OTHERS, BATCH = 10_000, 10_000


def fill(url, games):
    """Gives the cookie of the player who has a tenth of the games."""
    rng, began = random.Random(1), now() - games * 10**6
    facts = {"id": "", "how": "fresh", "moved": True, "resumable": False}
    facts |= dict.fromkeys(("started_at", "touched_at", "ended_at", "closed_at"), 1)
    played = [
        Stored.of(Attempt(record=random_record("lucie", seed), **facts)) for seed in range(300)
    ]
    rows = [(attempt_row(0, each), result_row(0, each.summary, 0)) for each in played]
    with closing(open_database(url)) as database:
        regular, key = players.add(database)
        with database.transaction() as transaction:
            execute = transaction.connection.execute
            if database.file:
                execute(text("PRAGMA cache_size = -500000"))
            execute(insert(schema.players), [{"created_at": now()}] * OTHERS)
            for first in range(0, games, BATCH):
                new_attempts, new_results = [], []
                for serial in range(first + 1, min(first + BATCH, games) + 1):
                    player = regular if serial % 10 == 0 else regular + rng.randint(1, OTHERS)
                    own = {"serial": serial, "player": player}
                    moment, id = began + serial * 10**6, f"{rng.getrandbits(96):024x}"
                    row, result = rng.choice(rows)
                    new_attempts.append(row | own | {"id": id, "closed_at": moment})
                    named = {"name": f"Player {player}", "listed": True, "ended_at": moment}
                    new_results.append(result | own | named)
                execute(insert(schema.attempts), new_attempts)
                execute(insert(schema.results), new_results)
            if not database.file:
                execute(text(f"SELECT setval('tables_serial_seq', {games})"))
                execute(text("ANALYZE"))  # as autovacuum would have, over so many games
    return key


def timed(what, ask, target="", count=40):
    times = []
    for _ in range(count):
        began = time.perf_counter()
        ask()
        times.append(1000 * (time.perf_counter() - began))
    print(f"  {what:28} median {statistics.median(times):6.1f} ms,", end=" ")
    print(f"longest {max(times):6.1f} ms {target}")


def run(name, url, games):
    key = fill(url, games)
    print(f"{name}: {games:,} finished games, {games // 10:,} of them one player's")
    with Server(url, "--public") as server:
        player = server.player()
        player.client.cookies["lucie"] = key
        assert player.get("/player")["games"] == games // 10
        assert len(player.get("/hall/lucie")["entries"]) == 100
        middle = f"{now() - games * 10**6 // 2}-0"

        def whole_game():
            player.open("fresh")
            player.play("redeal")
            player.act("finish")
            player.act("save", name="Ann")

        timed("Hall of Fame", lambda: player.get("/hall/lucie"), "(target: under 20)")
        timed("history, first page", lambda: player.get("/history"))
        timed("history, a middle page", lambda: player.get("/history", before=middle))
        timed("history of one game", lambda: player.get("/history", game="lucie", before=middle))
        timed("statistics", lambda: player.get("/statistics/lucie"), count=5)
        timed("deal, move, finish and save", whole_game)
        timed("export", lambda: ok(player.send("GET", "/export")), count=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database in")
    options = parser.parse_args()
    if options.postgres:
        with scratch_postgres(options.postgres) as url:
            run("PostgreSQL", url, options.games)
    else:
        with tempfile.TemporaryDirectory() as folder:
            run("SQLite", f"sqlite:///{Path(folder) / 'many.db'}", options.games)


if __name__ == "__main__":
    main()
