"""What only a real process shows: pipes, consoles, and what gets imported."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lucie.cli import COMMANDS
from tests.cli.running import lucie

LUCIE = [sys.executable, "-m", "lucie"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_version_and_help():
    changes = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    latest = changes.split("\n## ")[1].split()[0]
    assert lucie("--version").out == f"lucie {latest}\n"
    for command in COMMANDS:
        assert command in lucie("--help").out
        assert lucie(command, "--help").out.startswith(f"Usage: lucie {command}")


def test_options_with_no_command_go_to_serve():
    assert "Usage: lucie serve" in lucie("--port", "many").err


@pytest.mark.parametrize(
    ("moves", "status", "shown"), [("", 0, b"10H"), ("6H-7H", 2, b"The 6H goes only on the 7H")]
)
def test_a_console_without_suit_symbols(moves, status, shown):
    ended = subprocess.run(
        [*LUCIE, "replay", "-"],
        input=f"game: lucie\ndeal: 1\n{moves}".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert ended.returncode == status
    assert shown in ended.stdout + ended.stderr


def test_a_batch_streams_and_a_closed_pipe_ends_it_quietly():
    command = [*LUCIE, "solve", "lucie", "--batch", "-", "--json"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(command, bufsize=0, env=buffered, **PIPES) as process:
        process.stdin.write(b"KS QS\n")
        assert json.loads(process.stdout.readline())["verdict"] == "winnable"
        process.stdout.close()
        process.stdin.write(b"KS QS\n")
        process.stdin.close()
        complaints = process.stderr.read()
    assert process.returncode == 1
    assert b"Error" not in complaints


def test_light_commands_load_neither_solver_nor_server():
    script = (
        "import sys, lucie.cli\n"
        "try: lucie.cli.main(['--help'])\n"
        "finally: print(sys.modules.keys() & {'numba', 'numpy', 'fastapi', 'sqlalchemy'})"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.stdout.splitlines()[-1] == "set()"
