import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lucie.keeping.ports.store import Unavailable
from lucie.notation.serialize import position_view
from lucie.server.coach import client
from lucie.server.coach.pool import CoachPool
from lucie.server.coach.process import Lane
from lucie.server.wire.answers import encoded_in_pieces
from tests.serving import PATIENCE, eventually, refusal
from tests.support import board

CHORES = "tests.coach.chores"
WAIT, WHO = ({"name": name, "game": "freecell"} for name in ("wait", "who"))


@pytest.fixture
def coach():
    coach = client.CoachClient()
    coach.pool = CoachPool(CHORES)
    yield coach
    coach.close()


async def still_wanted():
    pass


def answer(coach, question, lane=Lane.QUICK):
    return coach.pool.submit(lane, question).answer.result(PATIENCE)


def test_a_full_lane_turns_work_away_and_holds_up_no_other(coach):
    pool = coach.pool
    pool.warm_up("freecell").result(PATIENCE)
    tickets = [pool.submit(Lane.LONG, WAIT) for _ in range(Lane.LONG.value.places)]
    with pytest.raises(Unavailable, match=r"coach\.busy"):
        asyncio.run(coach.ask(WHO, still_wanted))
    assert answer(coach, WHO) != os.getpid()
    for ticket in tickets:
        pool.drop(ticket)
    assert {ticket.answer.result(PATIENCE) for ticket in tickets} <= {"stopped", None}
    assert answer(coach, WHO, Lane.LONG)


def test_a_search_that_nobody_wants_is_stopped(coach):
    async def moved_on():
        raise LookupError

    coach.pool.warm_up("freecell").result(PATIENCE)
    for _ in range(Lane.LONG.value.threads):
        with pytest.raises(LookupError):
            asyncio.run(coach.ask(WAIT, moved_on))
    assert answer(coach, WHO, Lane.LONG)


def test_a_library_that_looks_at_standard_input_does_not_wait_for_orders(coach):
    """NumPy's DLL does, on Windows."""
    assert answer(coach, {"name": "read"}) == ""
    assert answer(coach, WHO)


@pytest.mark.parametrize(("name", "same_process"), [("fail", True), ("die", False)])
def test_the_coach_recovers_from_a_fault(coach, name, same_process):
    before = answer(coach, WHO)
    with pytest.raises(Unavailable, match=r"coach\.failed"):
        answer(coach, {"name": name})
    assert (answer(coach, WHO) == before) == same_process


def test_while_the_solver_warms_the_coach_is_getting_ready_and_aids_work(coach, monkeypatch):
    monkeypatch.setattr(client, "_WARMING_SECONDS", 0.01)
    with pytest.raises(Unavailable, match=r"coach\.getting-ready"):
        asyncio.run(coach.ask(WHO | {"game": "cruel"}, still_wanted))
    position = position_view(board("cruel", "QH KH JS KS / QS"))
    aids = coach.ask({"name": "aids", "game": "cruel", "position": position}, still_wanted)
    assert asyncio.run(aids)["notice"]["code"] == "coach.circles"


def test_closing_ends_a_busy_process(coach):
    ticket = coach.pool.submit(Lane.LONG, WAIT)
    coach.close()
    assert isinstance(ticket.answer.exception(PATIENCE), Unavailable)


def test_the_process_does_not_outlive_a_killed_server():
    server = f"""
import os
from lucie.server.coach.pool import CoachPool, Lane
pool = CoachPool({CHORES!r})
pool.submit(Lane.LONG, {WAIT})
pool.submit(Lane.QUICK, {WHO}).answer.result()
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


def test_a_move_is_answered_during_a_search_and_drops_it(host, sqlite_url):
    visitor = host(sqlite_url, public=True)
    pool = visitor.app.state.services.coach.pool = CoachPool(CHORES)
    pool.warm_up("freecell").result(PATIENCE)
    player = visitor()
    table = player.open("fresh", game="freecell")

    def searching():
        return any(ticket.lane is Lane.LONG for ticket in list(pool._open.values()))

    with ThreadPoolExecutor() as threads:
        question = {"revision": table["revision"]}
        asked = threads.submit(player.send, "POST", f"/tables/{table['id']}/advice", json=question)
        eventually(searching)
        player.play(table["moves"][0])
        assert refusal(asked.result()) == (409, "table.stale")
    eventually(lambda: not searching())
    assert not player.get(f"/tables/{table['id']}")["assisted"]


@pytest.mark.parametrize("length", [0, 1, 50, 51, 120])
def test_json_written_in_pieces_is_the_same_json(length):
    value = {"é\n": {"many": [{"at": at} for at in range(length)], "none": None}, "empty": {}}
    assert json.loads(encoded_in_pieces(value)) == value
