import os
import subprocess
import sys

import pytest

from lucie import solver
from lucie.cli.commands import solve
from lucie.surveys import chunks
from tests.cli.running import lucie

COMMANDS = ["solve lucie --batch - --json", "survey lucie --games 2 --json"]


@pytest.fixture(params=COMMANDS)
def notices(request, monkeypatch):
    """What a command says of a compile, given the cache's fault before it and after it."""

    def run(before, after, *, compiled=False):
        faults = [after] if compiled else [before, after]
        monkeypatch.setattr(solver, "cache_fault", iter(faults).__next__)
        for module in (solver, chunks):
            monkeypatch.setattr(module, "is_compiled", lambda game: compiled)
        solve._get_ready.cache_clear()
        result = lucie(*request.param.split(), stdin="KS\nKH")
        assert result.status == 0 and result.json_lines
        return [line for line in result.err.splitlines() if "solver" in line]

    return run


def test_only_a_compile_is_announced_and_only_once(notices):
    assert notices(None, None, compiled=True) == []
    (notice,) = notices(None, None)
    assert notice == "Compiling the solver. This takes some seconds, the first time only."


@pytest.mark.parametrize(("fault", "cause"), [("folder", "NUMBA_CACHE_DIR"), ("numba", "of Numba")])
def test_a_cache_that_cannot_work_is_told_in_place_of_the_first_time_only(notices, fault, cause):
    (notice,) = notices(fault, fault)
    assert cause in notice and "every run" in notice and "first time" not in notice


@pytest.mark.parametrize("terminal", ["1", "0"])
def test_only_a_terminal_is_shown_a_clock_during_the_compile(monkeypatch, terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(solver, "is_compiled", lambda game: False)
    solve._get_ready.cache_clear()
    result = lucie("solve", "lucie", "-", "--json", stdin="KS")
    assert result.json and ("0:00:0" in result.err) == (terminal == "1")


def test_a_write_that_fails_is_told_afterwards(notices):
    assert "NUMBA_CACHE_DIR" in notices(None, "folder")[1]


@pytest.mark.parametrize("command", ["solve lucie --deal 1", "survey cruel --games 1"])
def test_a_real_process_with_no_writable_folder_says_so_before_compiling(command, tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    arguments = [sys.executable, "-m", "lucie", *command.split()]
    with subprocess.Popen(
        arguments, env=os.environ | nowhere, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            notice = process.stderr.readline()
        finally:
            process.kill()
    assert "NUMBA_CACHE_DIR" in notice and "first time" not in notice
