"""`lucie serve`, `lucie backup` and `lucie hall`."""

import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing
from queue import Queue

import pytest
import segno

from lucie.server import addresses
from lucie.store.upgrading import open_database
from tests.cli.running import lucie
from tests.server.games import SECRET, WIN, names, ranked, tally
from tests.serving import PATIENCE, Server, ok, refusal


@pytest.fixture
def served(monkeypatch, tmp_path):
    """Lets `lucie serve` run up to the point where it would serve, on loopback."""
    opened, listen = Queue(), addresses.listen
    monkeypatch.setenv("LUCIE_DATABASE", f"sqlite:///{tmp_path / 'games.db'}")
    monkeypatch.setattr("lucie.server.running.run", lambda *_: None)
    monkeypatch.setattr("lucie.cli.commands.serve._open_browser", opened.put)
    monkeypatch.setattr(addresses, "listen", lambda _, port: listen("127.0.0.1", port))
    monkeypatch.setattr("gc.disable", lambda: None)
    return opened


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def test_lucie_takes_another_port_and_opens_the_browser_there(served, taken_port, monkeypatch):
    monkeypatch.setattr(addresses, "USUAL_PORT", taken_port)
    run = lucie()
    address = served.get(timeout=PATIENCE)
    assert (run.status, run.out) == (0, f"Lucie is at {address}\n")
    assert address.startswith("http://127.0.0.1:")
    assert f":{taken_port}/" not in address


def test_what_cannot_be_served_is_refused(served, taken_port, tmp_path):
    (tmp_path / "bad.db").write_text("Dear diary,\n" * 99)
    for arguments, cause in [
        (["--port", str(taken_port)], "is taken"),
        (["--host", "0.0.0.0"], "--public"),
        (["--host", "lucie.example"], "--public"),
        (["--phone", "--public"], "choose one"),
        (["--port", "0", "--database", f"sqlite:///{tmp_path / 'bad.db'}"], "bad.db is corrupt"),
    ]:
        run = lucie("serve", *arguments)
        assert (run.status, run.out, cause in run.err) == (2, "", True)
    assert served.empty()


def test_phone_shows_the_home_network_s_link_as_a_qr_code(served, monkeypatch, capsys):
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("en1", "169.254.0.9"),
        ("en0", "10.1.2.3"),
    ]
    monkeypatch.setattr(addresses, "interfaces", lambda: found)
    runs = [lucie("--phone", "--port", "0", "--no-browser").out for _ in range(2)]
    first, second = (out.splitlines()[1].split()[-1] for out in runs)
    assert first.startswith("http://10.1.2.3:")
    assert len(first.partition("/join/")[2]) >= 22
    assert first.partition("/join/")[2] not in second
    segno.make(first, micro=False).terminal(compact=True, border=2)
    assert capsys.readouterr().out in runs[0]


def test_the_home_address_is_found_without_a_socket(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert "127.0.0.1" in [address for _, address in addresses.interfaces()]


@pytest.mark.long
def test_a_real_phone_server_is_closed_without_its_link(sqlite_file):
    with Server(sqlite_file, "--phone") as server:
        phone = server.player()
        assert refusal(phone.send("GET", "/history")) == (403, "request.no-link")
        phone.client.get(server.link)
        assert phone.open("resume")["game"] == "lucie"
        assert server.link.rpartition("/")[2] not in server.log
        server.options += ("--forget-phones",)
        server.restart()
        assert refusal(phone.send("GET", "/history")) == (403, "request.no-link")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.long
def test_a_clean_shutdown_and_a_log_with_no_secrets(sqlite_file, stop):
    with Server(sqlite_file, "--public") as server:
        player = server.player()
        page = player.client.get(f"/play/lucie/{SECRET}", headers={"X-Forwarded-Proto": "https"})
        assert "; Secure" in page.headers["set-cookie"]
        player.client.cookies.clear()
        player.open("fresh")
        ok(player.send("POST", "/player/code"))
        assert player.get("/health") == {"status": "ok"}
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
        assert server.log == f"Games are kept in {sqlite_file}. Press Ctrl-C to stop.\n"
    assert list(sqlite_file.parent.iterdir()) == [sqlite_file]


def test_serving_loads_nothing_that_would_slow_the_start(tmp_path):
    script = """
import json, sys
from fastapi.testclient import TestClient
from lucie.cli import main
from lucie.server import running

def run(options, *_):
    with TestClient(running._worker_app(options), "http://localhost") as client:
        client.get("/api/v1/games").raise_for_status()
        client.post("/api/v1/tables", json={"how": "resume"}).raise_for_status()
    print(json.dumps(list(sys.modules)))

running.run = run
main()
"""
    options = ["--no-browser", "--port", "0", "--database", f"sqlite:///{tmp_path / 'new.db'}"]
    output = subprocess.check_output([sys.executable, "-c", script, *options])
    assert not {"numba", "numpy", "alembic"} & set(json.loads(output.splitlines()[-1]))


def test_a_backup_taken_during_play_holds_every_move_acknowledged_before(
    sqlite_url, tmp_path, host
):
    with Server(sqlite_url) as server:
        player, done = server.player(), threading.Event()
        player.open("chosen", game="lucie", number="2")
        player.play("9H-TH")

        def keep_playing():
            while not done.is_set():
                player.act("redo" if player.table["can_redo"] else "undo")

        playing = threading.Thread(target=keep_playing)
        playing.start()
        try:
            acknowledged = player.table
            run = lucie("backup", str(tmp_path), "--database", sqlite_url)
        finally:
            done.set()
            playing.join()
    copy = f"sqlite:///{run.out.strip()}"
    with closing(open_database(copy, create=False)):
        restored = host(copy)().open("resume")
    assert restored["id"] == acknowledged["id"]
    assert restored["revision"] >= acknowledged["revision"]


def test_a_backup_never_replaces_a_file_or_makes_up_a_database(sqlite_file, sqlite_url, tmp_path):
    new = str(tmp_path / "new.db")
    for target, url, cause in [
        (str(sqlite_file), sqlite_url, "already exists"),
        (str(tmp_path / "no" / "new.db"), sqlite_url, "no folder"),
        (new, f"sqlite:///{tmp_path / 'typo.db'}", "no Lucie database"),
        (new, "postgresql:///lucie", "pg_dump"),
    ]:
        run = lucie("backup", target, "--database", url)
        assert (run.status, cause in run.err) == (2, True)
    assert list(tmp_path.iterdir()) == [sqlite_file]


def test_the_host_removes_an_entry_for_good(player, database_url, deal):
    for name in ("Rude", "Ann"):
        ranked(player, deal, WIN)
        player.act("save", name=name)
    _, rude, _ = lucie("hall", "list", "lucie", "--database", database_url).out.splitlines()
    assert rude.split()[1:] == ["ranked", "1", "67", "22", "Rude"]
    table = player.get("/hall/lucie")["entries"][0]["table"]
    remove = ("hall", "remove", rude.split()[0], "--database", database_url)
    assert (lucie(*remove).status, lucie(*remove).status) == (0, 2)
    player.open("resume", source=table)
    assert refusal(player.attempt("save", name="Rude")) == (422, "table.saved")
    assert (names(player), player.table["place"], tally(player)["won"]) == (["Ann"], None, 2)


def test_hall_reads_a_games_name_as_the_other_commands_do(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    open_database(url).close()
    assert lucie("hall", "list", "Good Measure", "--database", url).status == 0


def test_hall_prints_no_result_without_a_database(tmp_path):
    refused = lucie("hall", "list", "lucie", "--database", f"sqlite:///{tmp_path / 'none.db'}")
    assert (refused.status, refused.out) == (2, "")
    assert "none.db" in refused.err
