"""Players that are functions."""

import os
import random
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

import lucie
from lucie.surveys import running, strategies
from lucie.surveys.pools import processes

# Scripts, since a process that forks should be a small one, and `spawn` needs a real file.
SCRIPT = """
import multiprocessing, os, random, signal, sys, time
import lucie
from lucie.surveys import running

def by_chance(table):
    assert multiprocessing.parent_process() or "alone" in os.environ
    return random.choice(table.legal_moves)

def faulty(table):
    return {}[table.home]

def crashing(table):
    os._exit(3)

def stuck(table):
    os.write(1, f"{os.getpid()}\\n".encode())
    time.sleep(600)

def rows(player, **options):
    return list(lucie.survey_rows("lucie", deals=range(1, 21), player=player, **options))

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    running.cores = lambda: 2
    exec(sys.argv[2])
"""


@contextmanager
def script(folder, method, code):
    (path := folder / "study.py").write_text(SCRIPT)
    command, pipe = [sys.executable, path, method, code], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def following_lines():
    """A player that keeps to the solver's line, where asking at each move might find another."""
    line = []

    def player(table):
        if not line:
            line.extend(lucie.solve(table).line)
            line.extend(["redeal"] if table.redeals and not is_won(table) else [])
        return line.pop(0) if line else None

    def is_won(table):
        return lucie.play(table, *line).status == "won"

    return player


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lucie", {"deals": range(1, 13)}),
        ("trefoil", {"games": 5, "first_deal": True}),
        # In other seeded games `solve` may choose another of two equal stops, and so another fate.
        ("lucie", {"games": 8, "seed": 1}),
        ("freecell", {"games": 2}),
    ],
)
def test_a_player_that_follows_the_solver_meets_the_same_games_as_best_play(name, options):
    own = lucie.survey_rows(name, player=following_lines(), **options)
    best = [row._replace(nodes=None) for row in lucie.survey_rows(name, **options)]
    assert list(own) == best


def test_the_result_stands_beside_best_play():
    best = lucie.survey("lucie", deals=range(1, 13))
    own = lucie.survey("lucie", deals=range(1, 13), player=following_lines())
    for figure in ("interval", "wins_by_deal", "mean_score", "games_by_home", "lost_deals"):
        assert getattr(own, figure) == getattr(best, figure)
    idle = lucie.survey("freecell", deals=[1, 2], player=lambda table: None)
    assert (idle.won, idle.lost_deals, idle.blocked, idle.best.won) == (0, (1, 2), None, 2)


def test_the_player_cannot_see_the_deal_number_or_a_shuffle():
    tables = []

    def player(table):
        tables.append(table)
        return "redeal" if table.redeals else None

    lucie.survey("lucie", deals=[987654], player=player)
    assert str(tables[2]) == str(lucie.play(lucie.deal("lucie", 987654), "redeal redeal"))
    assert "987654" not in tables[2].record
    with pytest.raises(lucie.IllegalMove):
        lucie.play(tables[0], "redeal")


def test_chance_follows_the_seed_and_the_callers_own_is_left_alone(monkeypatch):
    def rows(seed):
        options = {"deals": range(1, 11), "player": lambda table: random.choice(table.legal_moves)}
        return list(lucie.survey_rows("trefoil", seed=seed, **options))

    before, first = random.getstate(), rows(1)
    assert random.getstate() == before
    monkeypatch.setattr(running, "LARGEST_CHUNK", 1)
    assert rows(1) == first != rows(2)


@pytest.mark.parametrize(
    ("player", "kind", "words"),
    [
        (lambda _: "6H-7H", lucie.IllegalMove, "chose 6H-7H, which is illegal. The 6♥ goes only"),
        (lambda _: ["redeal"], lucie.Unreadable, "returned ['redeal']"),
        (lambda _: "redeal (KH)", lucie.Unreadable, "returned 'redeal (KH)'"),
        (lambda _: {}["key"], lucie.Refused, "raised KeyError: 'key'"),
        (lambda _: sys.exit(), lucie.Refused, "raised SystemExit"),
    ],
)
def test_a_fault_names_its_deal(player, kind, words):
    with pytest.raises(kind, match=r"^Deal 1, move 1: The player") as refusal:
        list(lucie.survey_rows("lucie", deals=[1, 2], player=player))
    assert words in str(refusal.value)


def test_an_endless_game_names_its_board_and_can_be_replayed(monkeypatch):
    monkeypatch.setattr(strategies, "MOST_MOVES", 40)
    tables = []

    def circling(table):
        tables.append(table)
        return table.legal_moves[-1]

    with pytest.raises(lucie.Refused, match="has not ended after 40 moves") as refusal:
        lucie.survey("shamrocks", games=5, player=circling)
    end = lucie.replay(refusal.value.reason.details["record"])
    assert end == lucie.play(tables[-1], tables[-1].legal_moves[-1])
    assert f"({tables[-40]}), move 41" in str(refusal.value)


@pytest.mark.parametrize("method", ["spawn", "fork"] if sys.platform == "linux" else ["spawn"])
def test_other_processes_play_alike_and_tell_their_faults(method, tmp_path):
    code = """
shared = rows(by_chance)
os.environ["alone"] = "yes"
print(shared == rows(by_chance, jobs=1))
for player in (faulty, crashing):
    try:
        rows(player)
    except lucie.Refused as refusal:
        print(refusal, "in faulty" in str(refusal.__cause__))
print(multiprocessing.active_children())
"""
    with script(tmp_path, method, code) as process:
        out, err = process.communicate(timeout=60)
    assert err == ""
    alike, fault, crash, children = out.splitlines()
    assert (alike, children) == ("True", "[]")
    assert fault.startswith("Deal 1, move 1: The player raised KeyError") and fault.endswith("True")
    assert "ended abruptly" in crash


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    def pool(workers, **_):
        raise LookupError(workers)

    monkeypatch.setattr(running, "cores", lambda: 128)
    monkeypatch.setattr(processes, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(LookupError, match=r"^61$"):
        lucie.survey("lucie", deals=range(1, 201), player=repr)


def test_a_function_that_no_other_process_can_load_plays_here(tmp_path):
    code = "def typed_in(table): pass\nprint(len(rows(typed_in)))"
    with script(tmp_path, "spawn", code) as process:
        out, err = process.communicate(timeout=60)
    assert out == "20\n"
    assert "runs on one core" in err and "typed_in" in err


@pytest.mark.skipif(sys.platform != "linux", reason="forks, and sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_player_that_never_returns_ends_with_the_survey(ending, tmp_path):
    with script(tmp_path, "fork", "rows(stuck)") as process:
        workers = [psutil.Process(int(process.stdout.readline())) for _ in range(2)]
        os.kill(process.pid, signal.Signals[ending])
        try:
            # The workers hold its pipes too, so this waits for them all.
            process.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise
    assert process.returncode == -signal.Signals[ending]
