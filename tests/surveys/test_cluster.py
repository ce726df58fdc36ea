import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

from lucie import api
from lucie.rules import GAMES, Refused
from lucie.surveys import plan_of, run, running, survey
from lucie.surveys.pools import cluster
from tests.cli.running import lucie

pytestmark = pytest.mark.long

LUCIE = GAMES["lucie"]


@contextmanager
def loopback_cluster(workers):
    """A scheduler, with workers that are threads of this process."""
    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        memory_limit=0,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as local:
        yield local


@contextmanager
def worker_process(address):
    options = "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --memory-limit 0"
    options += " --dashboard-address 127.0.0.1:0"
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *options.split()]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as worker:
        try:
            yield worker
        finally:
            worker.kill()


def timeless(found):
    return replace(found, seconds=0)


def test_a_cluster_gives_the_local_result(tmp_path):
    here, there = tmp_path / "here.csv", tmp_path / "there.csv"
    with loopback_cluster(2) as local:
        for arguments in ("trefoil --games 9000 --seed 4", "freecell --deals 11975-11990"):
            command = ["survey", *arguments.split(), "--json", "--overwrite"]
            remote = lucie(*command, "--scheduler", local.scheduler_address, "--csv", there)
            assert remote.status == 0, remote.err
            at_home = lucie(*command, "--csv", here)
            assert remote.json | {"seconds": 0} == at_home.json | {"seconds": 0}
            assert there.read_bytes() == here.read_bytes()


def test_a_cluster_plays_a_function_and_names_its_fault():
    options = {"deals": [9, 1, 5, 6, 7], "player": lambda table: table.legal_moves[0]}
    with loopback_cluster(2) as local:
        remote = list(api.survey_rows("lucie", **options, scheduler=local.scheduler_address))
        with pytest.raises(Refused, match=r"^Deal 9, move 1: .* ZeroDivisionError"):
            api.survey(
                "lucie", deals=[9], player=lambda _: 1 / 0, scheduler=local.scheduler_address
            )
    assert remote == list(api.survey_rows("lucie", **options))


def test_a_killed_worker_loses_no_game(monkeypatch):
    expected = survey(LUCIE, games=60_000, seed=8)
    monkeypatch.setattr(running, "LARGEST_CHUNK", 1000)
    with loopback_cluster(0) as local, worker_process(local.scheduler_address) as doomed:
        with Client(local, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=120)
        for found, _ in run(plan_of(LUCIE, 60_000, None, 8), scheduler=local.scheduler_address):
            # It is the only worker, so it holds every chunk that is out.
            if found.games > 10_000 and doomed.poll() is None:
                assert found.games < 50_000
                doomed.kill()
                doomed.wait()
                local.scale(1)
        assert doomed.returncode
    assert timeless(found) == timeless(expected)


def test_a_lost_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE", 3)
    with loopback_cluster(1) as local:
        stages = run(plan_of(LUCIE, 10**12, None), scheduler=local.scheduler_address)
        next(stages)
    with pytest.raises(Refused) as refusal:
        for _ in stages:
            pass
    assert refusal.value.reason.code == "survey.cluster-failed"


def test_a_worker_of_another_release_is_refused(monkeypatch):
    def workers_come(*_):
        cluster.VERSION = "0.9.0"  # they share this process

    monkeypatch.setattr(cluster, "VERSION", "1.0.0")
    monkeypatch.setattr(cluster, "_await_workers", workers_come)
    with loopback_cluster(1) as local:
        result = lucie("survey", "lucie", "--games", 9, "--scheduler", local.scheduler_address)
    assert (result.status, result.out) == (2, "")
    assert "A worker has Lucie 0.9.0, and this is 1.0.0" in result.err


def test_no_scheduler_no_workers_and_no_dask_are_refused(monkeypatch):
    def refusal(address):
        result = lucie("survey", "lucie", "--games", 9, "--scheduler", address)
        assert (result.status, result.out) == (2, "")
        return result.err

    monkeypatch.setattr(cluster, "WORKER_PATIENCE", 0.2)
    with loopback_cluster(0) as local:
        assert "has no workers" in refusal(local.scheduler_address)
    monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No Dask scheduler answers" in refusal(f"127.0.0.1:{deaf.getsockname()[1]}")
    assert "No Dask scheduler answers" in refusal("nonsense://")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "belle-lucie[cluster]" in refusal("nonsense://")
