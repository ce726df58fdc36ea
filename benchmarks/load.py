"""Many players at once on a public server: python benchmarks/load.py [--postgres URL]

Each player moves once a second in one of the seven games, and one in twenty also asks for a hint
after each move. A move's time runs from when it was due, so a server that falls behind shows it.

With --heavy, one more player has thirty practice copies of a 10,000-move game, and asks for costly
work on six connections without a pause. That player's requests are not among the timed moves.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

from lucie.rules import GAMES
from tests.keeping.sitting import long_record
from tests.serving import Server, scratch_postgres

WARM_UP = 5  # seconds that are played but not measured
LONGEST_GAME = 150  # moves; a worker remembers running games, so its memory grows until then
COPIES, HEAVY_CONNECTIONS, HEAVY_MOVES = 30, 6, 10_000


class Connection:
    """The least HTTP that will do: a full client would take the CPU that is being measured."""

    def __init__(self, port, address):
        self.head = f"Host: 127.0.0.1:{port}\r\nContent-Type: application/json\r\n"
        self.head += f"X-Forwarded-For: {address}\r\n"  # as a reverse proxy says who is asking
        self.port, self.streams = port, None

    async def post(self, path, **fields):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = json.dumps(fields)
        start = f"POST /api/v1{path} HTTP/1.1\r\n{self.head}Content-Length: {len(body)}"
        writer.write(f"{start}\r\n\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if cookie := head.partition("set-cookie: ")[2].partition(";")[0]:
            self.head += f"Cookie: {cookie}\r\n"
        length = int(head.partition("content-length: ")[2].partition("\r")[0])
        answer = await reader.readexactly(length)
        # Reading a long review here would delay the moves that are being timed.
        return int(head[9:12]), json.loads(answer) if length < 2**19 else None


class Crowd:
    def __init__(self, port, options):
        self.port, self.options = port, options
        self.move_times, self.hint_times = [], []
        self.errors, self.turned_away = Counter(), Counter()
        self.start = self.end = None
        self.answered = 0  # between the start and the end

    async def join(self, number):
        game = self.options.games[number % len(self.options.games)]
        address = f"10.0.{number // 250}.{number % 250}"
        connection = Connection(self.port, address)
        status, table = await connection.post("/tables", how="fresh", game=game)
        assert status == 200, table
        hints = None
        if number % 20 == 0:
            hints = Connection(self.port, address)
            hints.head = connection.head
            await self.wait_for_coach(hints, table)
        return connection, hints, table

    async def wait_for_coach(self, hints, table):
        while (await ask_hint(hints, table))[0] == 503:
            await asyncio.sleep(1)

    async def play(self, number, connection, hints, table):
        rng, asking = random.Random(number), None
        due = self.start - WARM_UP + rng.random()
        while due < self.end:
            await asyncio.sleep(due - time.perf_counter())
            if table["ended"] or table["cursor"] >= LONGEST_GAME:
                status, answer = await connection.post("/tables", how="fresh", game=table["game"])
            else:
                moves = [move for move in table["moves"] if "-" in move] or table["moves"]
                act = {"revision": table["revision"], "action": "move", "move": rng.choice(moves)}
                path = f"/tables/{table['id']}/actions"
                status, answer = await connection.post(path, elapsed_ms=1000, **act)
            self.answered += self.start <= time.perf_counter() < self.end
            if due >= self.start:
                self.move_times.append(time.perf_counter() - due)
            if status == 200:
                table = answer
            else:
                self.errors[answer["error"]["code"]] += 1
                table = answer.get("table", table)
            if hints and not table["ended"] and (asking is None or asking.done()):
                asking = asyncio.create_task(self.hint(hints, table))
            due += 1
        if asking:
            await asking

    async def hint(self, hints, table):
        asked = time.perf_counter()
        status, answer = await ask_hint(hints, table)
        if status == 200:
            self.hint_times.append(time.perf_counter() - asked)
        else:
            code = answer["error"]["code"]
            expected = code == "table.stale" or code.startswith("coach.")
            (self.turned_away if expected else self.errors)[code] += 1


class Heavy:
    """Each way of being costly is a method, which `--heavy` names."""

    WAYS = ("resume", "copy", "paste", "undo", "review")

    def __init__(self, port):
        self.connections = [Connection(port, "10.9.9.9") for _ in range(HEAVY_CONNECTIONS)]
        self.record = f"{long_record(HEAVY_MOVES)}\n# finished early"
        self.source, self.copies, self.answers = None, [], Counter()

    async def prepare(self):
        first = self.connections[0]
        self.source = (await self.paste(first, None))[1]["id"]
        for _ in range(COPIES):
            status, copy = await self.copy(first, None)
            assert status == 200, copy
            self.copies.append(copy)
        for other in self.connections:
            other.head = first.head

    async def press(self, way, number, until):
        connection, ask = self.connections[number], getattr(self, way)
        for copy in cycle(self.copies[number::HEAVY_CONNECTIONS]):
            if time.perf_counter() > until:
                return
            status, answer = await ask(connection, copy)
            self.answers["done" if status == 200 else answer["error"]["code"]] += 1

    def resume(self, connection, copy):
        return connection.post("/tables", how="resume", source=copy["id"])

    def copy(self, connection, _):
        return connection.post("/tables", how="retry", source=self.source)

    def paste(self, connection, _):
        return connection.post("/tables", how="imported", record=self.record)

    async def undo(self, connection, _):
        copy = self.copies[self.connections.index(connection) % 3]  # few enough to be remembered
        path = f"/tables/{copy['id']}/actions"
        status, answer = await connection.post(path, action="undo", revision=copy["revision"])
        copy.update(answer if status == 200 else answer.get("table", {}))
        return status, answer

    def review(self, connection, _):
        return connection.post(f"/tables/{self.source}/review")


async def ask_hint(connection, table):
    return await connection.post(f"/tables/{table['id']}/advice", revision=table["revision"])


async def measure(server, options):
    crowd, heavy = Crowd(server.port, options), Heavy(server.port)
    if options.heavy:
        await heavy.prepare()
    joined = [await crowd.join(number) for number in range(options.players)]
    gc.disable()  # its pauses here would be blamed on the server
    crowd.start = time.perf_counter() + WARM_UP
    crowd.end = crowd.start + options.seconds
    playing = asyncio.gather(*(crowd.play(n, *player) for n, player in enumerate(joined)))
    pressing = range(HEAVY_CONNECTIONS if options.heavy else 0)
    playing = asyncio.gather(playing, *(heavy.press(options.heavy, n, crowd.end) for n in pressing))
    usage = []
    for tenth in range(11):
        await asyncio.sleep(crowd.start + options.seconds * tenth / 10 - time.perf_counter())
        usage.append(await asyncio.to_thread(used_by, server, options.workers))
    await playing
    return crowd, heavy, usage


def used_by(server, workers):
    """Megabytes in the serving processes and in the coach's, and the former's CPU seconds."""
    parent = psutil.Process(server.process.pid)
    serving = [parent, *(parent.children() if workers > 1 else [])]
    megabytes = Counter()
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            megabytes[process in serving] += process.memory_info().rss / 2**20
    return megabytes[True], megabytes[False], sum(sum(p.cpu_times()[:2]) for p in serving)


def percentile(times, share):
    return 1000 * sorted(times)[int(share * (len(times) - 1))] if times else float("nan")


def run(name, database, options):
    with Server(database, "--public", "--workers", str(options.workers)) as server:
        crowd, heavy, usage = asyncio.run(measure(server, options))
        log = server.log.splitlines()[1:]
    moves, hints = crowd.move_times, crowd.hint_times
    serving, coach, cpu = zip(*usage, strict=True)
    print(f"{name}: {options.players} players, {options.workers} worker(s), {options.seconds} s")
    print(f"  moves     {crowd.answered / options.seconds:.0f} a second", end=", ")
    print(f"median {percentile(moves, 0.5):.1f} ms, longest {percentile(moves, 1):.0f} ms")
    print(f"  99th      {percentile(moves, 0.99):.1f} ms (target: under 50)")
    print(f"  errors    {crowd.errors.total()} (target: 0) {dict(crowd.errors) or ''}")
    print(f"  hints     {len(hints)} given, median {percentile(hints, 0.5):.0f} ms", end="; ")
    print(f"dropped or turned away: {dict(crowd.turned_away) or 0}")
    if options.heavy:
        print(f"  heavy     {options.heavy}: {dict(heavy.answers)}")
    print(f"  CPU       {1000 * (cpu[-1] - cpu[0]) / crowd.answered:.2f} ms a move in the server")
    print(f"  memory    {' '.join(f'{size:.0f}' for size in serving)} MB", end=" ")
    print(f"(target: flat after the first games, which last {LONGEST_GAME} s)")
    print(f"  coach's   {' '.join(f'{size:.0f}' for size in coach)} MB")
    for line in log[:20]:
        print(f"  log       {line}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=40, help="600 to judge the memory")
    parser.add_argument("--players", type=int, default=250)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--heavy", nargs="?", const="resume", choices=Heavy.WAYS)
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database in")
    options = parser.parse_args()
    if options.postgres:
        with scratch_postgres(options.postgres) as url:
            run("PostgreSQL", url, options)
    else:
        with tempfile.TemporaryDirectory() as folder:
            run("SQLite", Path(folder) / "load.db", options)


if __name__ == "__main__":
    main()
