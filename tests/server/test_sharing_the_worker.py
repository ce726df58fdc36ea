"""One player never stalls the rest. The times themselves are in benchmarks/load.py."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from lucie.keeping.model import packed_records
from lucie.server.access import pacing
from lucie.server.options import Limits
from tests.keeping.sitting import long_record
from tests.server.games import again, step
from tests.serving import PATIENCE, eventually, ok, refusal


def test_others_write_during_a_replay_and_its_player_gets_one_thread(host, sqlite_url, monkeypatch):
    heavy = host(sqlite_url, public=True)()
    tables = [heavy.open("imported", record=long_record(moves)) for moves in (10, 11, 12)]
    visitor = host(sqlite_url, public=True)  # a worker that remembers none of them
    other, tab = visitor(), visitor()
    tab.client.cookies.update(heavy.client.cookies)
    tab.get("/player")
    replaying, go_on, read = [], threading.Event(), packed_records.unpack

    def held(*arguments):
        replaying.append(arguments)
        assert go_on.wait(PATIENCE)
        return read(*arguments)

    monkeypatch.setattr(packed_records, "unpack", held)
    with ThreadPoolExecutor(3) as pool:
        resumed = pool.map(lambda table: tab.open("resume", source=table["id"]), tables)
        try:
            eventually(lambda: replaying)
            other.open("fresh")
            assert (step(other)["revision"], len(replaying)) == (1, 1)
        finally:
            go_on.set()
        assert len(list(resumed)) == 3


def test_copies_of_a_long_game_use_up_an_allowance_of_work(host, sqlite_url):
    player = host(sqlite_url, public=True, limits=Limits(replayed_moves=2500))()
    source = player.open("imported", record=long_record(1000) + " # finished early")
    copy = {"how": "retry", "source": source["id"]}
    *allowed, refused = (player.send("POST", "/tables", json=copy) for _ in range(3))
    assert (refusal(refused), int(refused.headers["retry-after"]) > 0) == (
        (429, "limit.work"),
        True,
    )
    player.table = ok(allowed[-1])
    assert step(player)["cursor"] == 1001


def test_the_storage_limit_is_stated_and_is_each_player_s_own(host, database_url):
    visitor = host(database_url, public=True, limits=Limits(storage=1500))
    full, other = visitor(), visitor()
    for _ in range(2):
        full.open("fresh")
        table = step(full)
    assert refusal(full.send("POST", "/tables", json={"how": "fresh"})) == (413, "limit.storage")
    stated = full.get("/player")
    assert (again(full), 1200 < stated["storage_used"] < stated["storage_limit"]) == (table, True)
    assert len(full.get("/export")["games"]) == 2
    assert other.open("fresh")


@pytest.mark.parametrize(("company", "busy", "times"), [(0, 0, 0), (1, 0.2, 2), (1, 0.9, 60)])
def test_long_work_rests_in_company_and_longer_on_a_busy_worker(monkeypatch, company, busy, times):
    clock = SimpleNamespace(worked=0, rested=0)
    clock.sleep = lambda seconds: setattr(clock, "rested", clock.rested + seconds)
    clock.thread_time, clock.monotonic = lambda: clock.worked, lambda: clock.worked + clock.rested
    clock.process_time = lambda: busy * clock.monotonic()
    monkeypatch.setattr(pacing, "time", clock)
    traffic = pacing.Traffic()
    meter = pacing.SharedMeter(traffic, "heavy", {})
    meter.begin()
    for moves in range(50_000):
        traffic.note("other" if company and moves % 2 else "heavy")
        clock.worked += 0.00002
        meter.pause()
        assert moves > 400 or not clock.rested
    assert clock.rested == pytest.approx(times * clock.worked, rel=0.15)


def test_a_request_with_thousands_of_keys_is_refused_at_its_first_fault(local):
    keys = dict.fromkeys(map(str, range(5000)), 1)
    for body in (keys, {"games": keys}, {"games": {"cruel": keys}}):
        assert refusal(local.send("PATCH", "/settings", json=body)) == (422, "request.field")
