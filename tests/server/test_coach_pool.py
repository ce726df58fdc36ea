import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from lucie.coach import jobs
from lucie.coach.worker import Lane
from lucie.rules import GAMES
from lucie.server import coach, coach_desk
from lucie.server.coach_desk import Desk
from lucie.server.coach_pool import CoachUnavailable
from lucie.server.failures import Denied
from tests.coach import chores
from tests.serving import PATIENCE, eventually, refusal
from tests.support import board


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.close()


def answer(desk, job, lane=Lane.QUICK):
    return desk.pool.submit(lane, job).answer.result(PATIENCE)


def test_a_full_lane_turns_work_away_and_holds_up_no_other(desk):
    pool = desk.pool
    tickets = [pool.submit(Lane.LONG, chores.until_stopped) for _ in range(Lane.LONG.value.places)]
    with pytest.raises(Denied) as denied:
        asyncio.run(desk.ask(Lane.LONG, chores.process_id))
    assert (denied.value.status, denied.value.reason.code) == (503, "coach.busy")
    assert answer(desk, chores.process_id) != os.getpid()
    for ticket in tickets:
        pool.drop(ticket)
    assert {ticket.answer.result(PATIENCE) for ticket in tickets} <= {"stopped", None}
    assert answer(desk, chores.process_id, Lane.LONG)


def test_a_search_that_nobody_wants_is_stopped(desk):
    async def moved_on():
        raise LookupError

    for _ in range(Lane.LONG.value.threads):
        with pytest.raises(LookupError):
            asyncio.run(desk.ask(Lane.LONG, chores.until_stopped, moved_on))
    assert answer(desk, chores.process_id, Lane.LONG)


@pytest.mark.parametrize(("job", "same_process"), [(chores.fail, True), (chores.die, False)])
def test_the_coach_recovers_from_a_fault(desk, job, same_process):
    before = answer(desk, chores.process_id)
    with pytest.raises(CoachUnavailable):
        answer(desk, job)
    assert (answer(desk, chores.process_id) == before) == same_process


def test_while_the_solver_warms_the_coach_is_getting_ready_and_aids_work(desk, monkeypatch):
    monkeypatch.setattr(coach_desk, "_WARMING_SECONDS", 0.01)
    game = GAMES["cruel"]
    desk.pool.warm_up(game, chores.until_stopped)
    with pytest.raises(Denied) as denied:
        asyncio.run(desk.ready_for(game))
    assert denied.value.reason.code == "coach.getting-ready"
    job = partial(jobs.aids, board("cruel", "QH KH JS KS / QS"))
    assert answer(desk, job, Lane.PLAIN)[1].code == "coach.circles"


def test_closing_ends_a_busy_process(desk):
    ticket = desk.pool.submit(Lane.LONG, chores.until_stopped)
    desk.close()
    assert isinstance(ticket.answer.exception(PATIENCE), CoachUnavailable)


def test_the_process_does_not_outlive_a_killed_server():
    server = """
import os
from lucie.coach.worker import Lane
from lucie.server.coach_pool import CoachPool
from tests.coach import chores
pool = CoachPool()
pool.submit(Lane.LONG, chores.until_stopped)
pool.submit(Lane.QUICK, chores.process_id).answer.result()
os._exit(7)
"""
    # The coach shares the server's standard error, which ends only when both have.
    ended = subprocess.run(
        [sys.executable, "-c", server],
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        timeout=PATIENCE,
    )
    assert ended.returncode == 7, ended.stderr


def test_a_move_is_answered_during_a_search_and_drops_it(host, sqlite_url, monkeypatch):
    monkeypatch.setattr(jobs, "warm_up", chores.process_id)
    monkeypatch.setattr(coach, "advise", chores.until_stopped)
    visitor = host(sqlite_url)
    player, pool = visitor(), visitor.app.state.site.coach.pool
    table = player.open("fresh", game="freecell")

    def searching():
        return any(ticket.order.lane is Lane.LONG for ticket in list(pool._open.values()))

    with ThreadPoolExecutor() as threads:
        question = {"revision": table["revision"]}
        asked = threads.submit(player.send, "POST", f"/tables/{table['id']}/advice", json=question)
        eventually(searching)
        player.play(table["moves"][0])
        assert refusal(asked.result()) == (409, "table.stale")
    eventually(lambda: not searching())
    assert not player.get(f"/tables/{table['id']}")["assisted"]
