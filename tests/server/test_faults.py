"""Real servers on loopback: killed, raced, and with databases that fail."""

import os
import random
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import httpx2
import psutil
import pytest
from sqlalchemy import event

from lucie.store import database as database_module
from tests.server.games import WIN, again, names, step, tally
from tests.serving import Server, eventually, postgres_connection, refusal
from tests.support import played, rounds

pytestmark = pytest.mark.long


class Marathon:
    """Wins one deal over and over, as the page would: it resends whatever was not answered."""

    def __init__(self, player):
        self.player, self.moves, self.games = player, WIN["moves"].split(), 0
        player.open("chosen", game="lucie", number="2")

    def next_request(self):
        table = self.player.table
        if table["saved_name"]:
            self.player.open("restart", source=table["id"], token=table["id"])
            self.games += 1
            return
        if table["closed"]:
            response = self.player.attempt("save", name="Ann")
        else:
            response = self.player.attempt("move", move=self.moves[table["cursor"]])
        answer = response.json()
        # A request that was committed but never answered is one revision on, and no more.
        self.player.table = answer["table"] if response.status_code == 409 else answer
        assert self.player.table["revision"] == table["revision"] + 1

    def check(self):
        acknowledged, stored = self.player.table, again(self.player)
        assert stored["revision"] - acknowledged["revision"] in (0, 1)
        assert stored["cursor"] >= acknowledged["cursor"]
        position = played("lucie", 2, " ".join(self.moves[: stored["cursor"]])).position
        assert stored["position"]["piles"] == list(map(list, position.piles))
        assert tally(self.player, "practice")["played"] == self.games + stored["closed"]
        assert len(names(self.player, "practice")) == self.games + bool(stored["saved_name"])


def test_kills_lose_no_acknowledged_move_and_count_each_game_once(sqlite_file):
    rng = random.Random(1)
    with Server(sqlite_file) as server:
        marathon = Marathon(server.player())
        for _ in range(rounds(8)):
            for _ in range(rng.randrange(8)):
                marathon.next_request()
            killer = threading.Timer(rng.uniform(0, 0.02), server.kill)
            killer.start()
            with pytest.raises(httpx2.TransportError):
                while True:
                    marathon.next_request()
            killer.join()
            server.start()
            marathon.check()
        assert marathon.games >= 1
    with closing(sqlite3.connect(sqlite_file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def together(*requests):
    barrier = threading.Barrier(len(requests))
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: (barrier.wait(), request())[1], requests))


def test_of_racing_tabs_and_workers_one_wins_and_the_rest_catch_up(database_url):
    with Server(database_url, "--public") as one, Server(database_url, "--public") as other:
        tabs = [one.player(), one.player(), other.player()]
        table = tabs[0].open("chosen", game="lucie", number="2")
        for tab in tabs[1:]:
            tab.client.cookies.update(tabs[0].client.cookies)

        def race(action, **fields):
            bodies = [{name: values[n] for name, values in fields.items()} for n in range(3)]
            attempts = zip(tabs, bodies, strict=True)
            answers = together(
                *(partial(tab.attempt, action, table, **body) for tab, body in attempts)
            )
            assert sorted(answer.status_code for answer in answers) == [200, 409, 409]
            views = [answer.json().get("table") or answer.json() for answer in answers]
            assert views == [again(tabs[0], table)] * 3
            return views[0]

        for _ in range(10):
            table = race("move", move=table["moves"][:3])
            table = race("undo")
        for move in WIN["moves"].split():
            table = race("move", move=[move] * 3)
        table = race("save", name=["Ann", "Bob", "Cy"])
        assert names(tabs[2], "practice") == [table["saved_name"]]
        assert tally(tabs[2], "practice")["played"] == 1

        dealt = together(*(lambda tab=tab: tab.open("resume", game="cruel")["id"] for tab in tabs))
        assert len(set(dealt)) == 1


def test_players_who_move_at_once_each_get_their_own_move(host, database_url):
    visitor = host(database_url, public=True)
    crowd = [visitor() for _ in range(8)]
    for number, player in enumerate(crowd, 1):
        player.open("chosen", game="freecell", number=str(number))
    for cursor in range(3):
        views = together(*(partial(step, player) for player in crowd))
        assert views == [again(player) for player in crowd]
        assert {view["revision"] for view in views} == {cursor + 1}


def test_two_workers_serve_one_port_and_leave_nothing_behind(database_url):
    with Server(database_url, "--public", "--workers", "2") as server:
        player = server.player()
        player.client.headers["Connection"] = "close"  # so that either worker may answer
        player.open("chosen", game="lucie", number="2")
        assert player.play(WIN["moves"])["best"] == 67
        children = psutil.Process(server.process.pid).children(recursive=True)
        assert len(children) >= 2
        if server.database.startswith("sqlite"):
            server.kill()
        else:
            assert server.stop() == 0
        eventually(lambda: not any(map(is_alive, children)))
        assert "Traceback" not in server.log


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def survives(player, fault, code):
    """During the fault nothing is acknowledged; after it, the same request succeeds."""
    player.open("chosen", game="lucie", number="2")
    *moves, last = WIN["moves"].split()
    player.play(" ".join(moves))
    before = player.act("undo")
    with fault():
        assert refusal(player.attempt("redo")) == (503, code)
        assert refusal(player.send("POST", "/tables", json={"how": "fresh"})) == (503, code)
    assert again(player) == before
    player.act("redo")
    with fault():
        assert refusal(player.attempt("move", move=last)) == (503, code)
    assert (player.play(last)["status"], tally(player, "practice")["played"]) == ("won", 1)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database_module, "PATIENCE", 0.05)


def test_a_locked_sqlite_database(impatient, local, sqlite_file):
    @contextmanager
    def locked():
        with closing(sqlite3.connect(sqlite_file)) as intruder:
            intruder.execute("BEGIN EXCLUSIVE")
            yield
            assert local.open("resume")["cursor"] > 0  # the page still opens

    survives(local, locked, "store.locked")


def test_a_locked_postgresql_database(host, postgres_url, monkeypatch):
    monkeypatch.setattr(database_module, "PATIENCE", 1)

    @contextmanager
    def locked():
        with postgres_connection(postgres_url) as intruder, intruder.transaction():
            intruder.execute("LOCK TABLE tables IN EXCLUSIVE MODE")
            yield

    survives(host(postgres_url)(), locked, "store.locked")


def test_a_read_only_sqlite_database(host, sqlite_url, sqlite_file):
    visitor = host(sqlite_url)

    def set_write_version(version):
        with sqlite_file.open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    @contextmanager
    def read_only():
        # File permissions would not stop root. SQLite itself will not write a later format.
        visitor.app.state.services.database.close()
        set_write_version(3)
        yield
        set_write_version(2)

    survives(visitor(), read_only, "store.read-only")


def test_a_database_made_writable_again_leaves_no_read_only_file_beside_it(local, sqlite_file):
    index = Path(f"{sqlite_file}-shm")
    index.write_bytes(bytes(32768))
    index.chmod(0o444)
    local.open("fresh")
    assert index.stat().st_mode == sqlite_file.stat().st_mode


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs limits on a process")
def test_a_disk_that_takes_no_more(sqlite_file):
    with Server(sqlite_file) as server:
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)

        @contextmanager
        def full():
            process.rlimit(psutil.RLIMIT_FSIZE, (2048, limits[1]))
            yield
            process.rlimit(psutil.RLIMIT_FSIZE, limits)

        survives(server.player(), full, "store.disk")
        assert "The database failed" in server.log


def test_a_full_database(host, sqlite_url):
    visitor = host(sqlite_url)
    player, database = visitor(), visitor.app.state.services.database

    def no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(database._engine, "checkout", no_more_pages)
    for acknowledged in range(1000):
        paste = {"how": "imported", "record": f"game: cruel\ndeal: {acknowledged + 1}"}
        response = player.send("POST", "/tables", json=paste)
        if response.status_code != 200:
            break
    assert refusal(response) == (503, "store.full")
    event.remove(database._engine, "checkout", no_more_pages)
    database.close()
    assert len(player.get("/export")["games"]) == acknowledged
    player.open("fresh")
    assert step(player)["cursor"] > 0


@pytest.fixture
def own_cluster(postgres_server):
    """A PostgreSQL that no other test uses: its URL, and functions to start and to crash it."""
    with postgres_connection(postgres_server) as connection:
        [programs] = connection.execute(
            "SELECT setting FROM pg_config WHERE name = 'BINDIR'"
        ).fetchone()
    if not shutil.which("pg_ctl", path=programs):
        pytest.skip("PostgreSQL's programs are not on this machine")
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def pg_ctl(*arguments, check=True):
            command = [Path(programs) / "pg_ctl", "-D", "data", "-s", "-w", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=check, stdout=subprocess.DEVNULL)

        start = partial(pg_ctl, "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        crash = partial(pg_ctl, "stop", "-m", "immediate")
        pg_ctl("init", "-o", "-U lucie -A trust --locale=C --no-sync")
        try:
            start()
            yield f"postgresql://lucie@127.0.0.1:{port}/postgres", start, crash
        finally:
            crash(check=False)


def test_postgresql_restarting(own_cluster):
    url, start, crash = own_cluster
    with Server(url, "--public") as server:
        player = server.player()

        @contextmanager
        def down():
            crash()
            yield
            assert refusal(player.send("GET", "/health")) == (503, "store.unreachable")
            start()

        survives(player, down, "store.unreachable")
        assert player.act("save", name="Zoë")["saved_name"] == "Zoë"  # this cluster is not in UTF-8
        # A restart between two requests is not even noticed.
        for request in (
            lambda: player.open("fresh"),
            lambda: step(player),
            lambda: player.get("/health"),
        ):
            crash()
            start()
            request()
        assert "Traceback" not in server.log
