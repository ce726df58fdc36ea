"""What the SQL store does beyond the contract: races, batches, failures and SQLite's log."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event, text, update

from lucie.keeping import requests
from lucie.keeping.ports.store import Change, Overtaken, Profile, Unavailable
from lucie.keeping.uses import acting, loading, settings
from lucie.store import checkpoints, hall, players, schema, writing
from lucie.store.sql_store import SqlStore
from lucie.store.upgrading import open_database
from tests.keeping.sitting import WIN, Sitting, refusal


@pytest.fixture
def ann(database):
    player = Sitting(SqlStore(database, players.OWNER))
    player.ranked(WIN, 1)
    return player


def test_of_racing_changes_one_wins(database):
    def change(size):
        try:
            SqlStore(database, players.OWNER).commit(Change(Profile(), Profile(1, size)))
        except Overtaken:
            return None
        return size

    with ThreadPoolExecutor(4) as pool:
        [winner] = filter(None, pool.map(change, range(1, 9)))
    assert SqlStore(database, players.OWNER).profile().size == winner


def test_a_change_that_fails_midway_leaves_nothing(ann):
    before, [stored] = ann.store.profile(), ann.store.load(ann.store.ids())
    with pytest.raises(Unavailable):
        ann.store.commit(Change(before, Profile(99), added=[stored]))  # its id is taken
    assert ann.store.profile() == before


def test_damaged_settings_give_the_defaults(database, ann):
    defaults = settings.read(ann.player)
    ann.choose(name="Ann")
    for damaged in ('{"games": 3', "[]", '{"name": "", "page": {}, "games": 3}'):
        database.change(update(schema.documents), {"text": damaged})
        assert settings.read(ann.player) == defaults


@pytest.mark.parametrize("stale", [False, True])
def test_moves_committed_together_each_have_their_own_outcome(database, ann, stale):
    bob = Sitting(SqlStore(database, players.add(database)[0]))
    bob.ranked(WIN, 0)
    wishes = [(bob, "9H-TH"), (ann, "8C-9C"), (bob, "9H-TH")][: 2 + stale]
    changes = []
    for who, move in wishes:
        act = requests.Act(who.table["revision"], "move", move)
        changes.append((who.store.player, acting.prepare(who.player, who.table["id"], act).change))
    assert writing.commit(database, changes) == [True, True, False][: len(changes)]
    assert [who.again()["last_move"] for who in (bob, ann)] == ["9H-TH", "8C-9C"]


def test_no_worker_remembers_what_was_deleted_or_struck(database, ann):
    ann.act("finish")
    assert ann.act("save", name="Ann")["place"] == 1
    hall.strike(database, ann.store.history(None, None, 1)[0].serial)
    assert ann.again()["place"] is None
    version = ann.store.profile().version
    players.erase(database, players.OWNER)
    elsewhere = Sitting(ann.store)
    while ann.store.profile().version < version:
        elsewhere.open("fresh")
    assert refusal(loading.read_table, ann.player, ann.table["id"]) == "table.missing"


def can_write(file):
    with closing(sqlite3.connect(file, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        return True


def test_sqlite_checkpoints_only_while_nobody_can_commit(sqlite_file, tmp_path, monkeypatch):
    """So the WAL-reset bug, which needs both at once, is out of reach of any number of workers."""
    monkeypatch.setattr(checkpoints, "LOG_LIMIT", 200_000)
    (tmp_path / "link.db").symlink_to(sqlite_file)
    workers = [open_database(f"sqlite:///{file}") for file in (sqlite_file, tmp_path / "link.db")]
    open_to_others = []

    def watch(statement):
        if "wal_checkpoint" in statement:
            open_to_others.append(can_write(sqlite_file))

    for worker in workers:
        event.listen(worker._engine, "checkout", lambda raw, *_: raw.set_trace_callback(watch))
    for worker in workers:
        assert worker.rows(text("PRAGMA wal_autocheckpoint")) == [(0,)]
        player = Sitting(SqlStore(worker, players.OWNER))
        player.ranked(WIN, 1)
        open_to_others.clear()
        for _ in range(100):
            player.act("undo")
            player.act("redo")
            assert Path(f"{sqlite_file}-wal").stat().st_size < 300_000
        assert (len(open_to_others) > 3, any(open_to_others)) == (True, False)
    assert workers[0].rows(text("PRAGMA integrity_check")) == [("ok",)]
    for worker in workers:
        worker.close()
