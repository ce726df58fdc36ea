import json
import signal
import subprocess
import sys
import threading

import pytest

from lucie.surveys import running
from tests.cli.running import lucie


def survey(arguments, *more):
    return lucie("survey", *arguments.split(), *more)


def test_json_holds_the_promised_keys():
    result = survey("lucie --games 2000 --seed 5 --jobs 2 --json")
    found = result.json
    assert (result.status, found["games"], found["unknown"], found["complete"]) == (
        0,
        2000,
        0,
        True,
    )
    assert found["interval"][0] < found["rate"] == found["won"] / 2000 < found["interval"][1]
    assert sum(found["wins_by_deal"]) == found["won"]
    assert 40 < found["mean_score"] < 52
    assert found["seconds"] > 0
    assert "2000/2000" in result.err


def test_first_deals_add_the_mean_at_home():
    found = survey("lucie --deals ms1-4 --first-deal --json").json
    assert (found["mean_home"], found["won"], found["blocked"]) == ((44 + 30 + 44 + 5) / 4, 0, 4)


def test_the_report_in_words():
    found = survey("trefoil --games 900 --player careful --json").json
    lines = survey("trefoil --games 900 --player careful").out.splitlines()
    assert lines[0] == "Trefoil, careful player, seed 0"
    assert lines[1].startswith(f"Won {found['won']} of 900: {found['rate']:.2%} (95% interval ")
    assert lines[2].endswith(f"{found['wins_by_deal'][2]} in deal 3")
    assert lines[3] == f"Mean score: {found['mean_score']:.2f}"
    assert "Won 0 of 1: 0.00%" in (out := survey("freecell --deals 11982").out)
    assert "Blocked: 1\nUnknown: 0" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("lucie", "exactly one"),
        ("lucie --games 5 --deals 1-5", "exactly one"),
        ("klondike --games 5", "klondike"),
        ("lucie --games -5", "not -5"),
        ("lucie --deals 9-3", "“9-3”"),
        ("lucie --deals 9-", "“9-”"),
        ("lucie --deals 0-3", "“0”"),
        ("lucie --deals one-two", "“one”"),
        ("lucie --games 5 --jobs 0", "jobs"),
        ("cruel --games 5 --seconds nan", "nan"),
        ("cruel --games 5 --player random", "Cruel"),
        ("lucie --games 5 --plot outcome.doc", "outcome.doc"),
        ("lucie --games 5 --plot no/such/folder.png", "folder.png"),
    ],
)
def test_refusals(arguments, words):
    result = survey(arguments)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize(
    ("arguments", "labels"),
    [
        ("lucie --games 300", ["deal 3", "cards at home", "Odds and outcomes"]),
        ("freecell --deals 1-3", ["blocked", "unknown", "Won 3 of 3"]),
    ],
)
def test_plot(arguments, labels, tmp_path):
    assert survey(arguments, "--plot", tmp_path / "outcome.svg").status == 0
    drawing = (tmp_path / "outcome.svg").read_text(encoding="utf-8")
    assert all(label in drawing for label in labels)


def test_a_plot_without_its_extra_is_refused_before_playing(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = survey(f"lucie --games {10**15} --plot", tmp_path / "outcome.png")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "belle-lucie[plot]" in result.err


def test_an_interrupt_reports_what_there_is_and_leaves_no_thread(monkeypatch):
    wait, rounds, threads = running.wait, iter(range(9, -1, -1)), threading.active_count()

    def interrupted(*arguments, **options):
        if not next(rounds):
            raise KeyboardInterrupt
        return wait(*arguments, **options | {"timeout": None})

    monkeypatch.setattr(running, "wait", interrupted)
    result = survey(f"lucie --games {10**15} --json")
    assert (result.status, result.json["complete"]) == (130, False)
    assert f"Stopped after {result.json['games']:,} of" in result.err
    assert result.json["games"] >= 9
    assert not [t for t in threading.enumerate()[threads:] if t.name.startswith("ThreadPool")]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_on_a_terminal():
    survey("lucie --games 1")
    script = (
        "import os, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "os.environ.update(TTY_COMPATIBLE='1', TTY_INTERACTIVE='1', TERM='xterm');"
        "from lucie.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "survey", "lucie", "--games", str(10**12), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        shown = b""
        while shown.count(b"Playing") < 3 and (more := process.stderr.read1()):
            shown += more
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, b"Traceback" in err) == (130, False)
    assert 0 < json.loads(out)["games"] < 10**12
