import csv
import itertools
import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from lucie import api
from lucie.cli import survey_rows
from lucie.surveys import Survey, plot, running
from tests.cli.running import lucie


def survey(arguments, *more):
    return lucie("survey", *arguments.split(), *more)


def table(text):
    return list(csv.DictReader(text.splitlines()))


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
    assert "Blocked: 1 (deal 11982)\nUnknown: 0\n" in out


@pytest.mark.parametrize(
    ("arguments", "label", "result"),
    [
        ("lucie --deals 1-40", "Lost", "lost"),
        ("good-measure --deals 1-60 --seconds 1e-9", "Unknown", "unknown"),
    ],
)
def test_the_first_few_deals_that_were_not_won_are_named(arguments, label, result):
    rows = table(survey(arguments, "--csv", "-").out)
    deals = [row["deal"] for row in rows if row["result"] == result]
    assert survey(arguments, "--json").json[f"{result}_deals"] == deals[:10]
    more = " and others" * (len(deals) > 10)
    assert f"{label}: {len(deals)} (deals {', '.join(deals[:10])}{more})\n" in survey(arguments).out


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("--games 300 --player random", {"games": 300, "player": "random"}),
        ("--deals 5-9", {"deals": range(5, 10)}),
    ],
)
def test_the_file_holds_the_rows_that_python_gets(arguments, options, tmp_path):
    path = tmp_path / "games.csv"
    found = survey(f"trefoil {arguments} --json --csv", path).json
    assert path.read_text().startswith("deal,board,result,home,score,nodes\n")
    assert table(path.read_text()) == [
        {name: "" if value is None else str(value) for name, value in row._asdict().items()}
        for row in api.survey_rows("trefoil", **options)
    ]
    assert found | {"seconds": 0} == survey(f"trefoil {arguments} --json").json | {"seconds": 0}


def test_rows_on_standard_output_send_the_report_to_standard_error():
    result = survey("lucie --games 3 --csv -")
    assert len(table(result.out)) == 3
    assert "95% interval" in result.err


def test_a_refused_survey_leaves_the_file_alone(tmp_path):
    (path := tmp_path / "games.csv").write_text("kept")
    assert survey("lucie --games 3 --jobs 0 --overwrite --csv", path).status == 2
    assert path.read_text() == "kept"


@pytest.mark.parametrize(("option", "name"), [("--csv", "games.db"), ("--plot", "holiday.svg")])
def test_a_file_is_replaced_only_when_told(option, name, tmp_path):
    (path := tmp_path / name).write_text("precious")
    result = survey("lucie --games 3", option, path)
    assert (result.status, result.out, path.read_text()) == (2, "", "precious")
    assert name in result.err and "--overwrite" in result.err
    assert survey("lucie --games 3 --overwrite", option, path).status == 0
    assert "precious" not in path.read_text(encoding="utf-8")


def test_an_empty_file_and_a_device_need_no_permission(tmp_path):
    (path := tmp_path / "made-by-mktemp").touch()
    assert survey("lucie --games 3 --csv", path).status == 0
    assert len(table(path.read_text())) == 3
    assert survey("lucie --games 3 --csv", os.devnull).status == 0


def test_a_plot_replaces_neither_the_rows_nor_a_file_that_came_meanwhile(monkeypatch, tmp_path):
    path, wait = tmp_path / "outcome.svg", running.wait
    result = survey("lucie --games 3 --overwrite --csv", path, "--plot", path)
    assert (result.status, path.exists()) == (2, False)

    def meanwhile(*arguments, **options):
        path.write_text("precious")
        return wait(*arguments, **options)

    monkeypatch.setattr(running, "wait", meanwhile)
    result = survey("lucie --games 3 --plot", path)
    assert (result.status, "Won" in result.out, path.read_text()) == (2, True, "precious")


def test_ctrl_c_while_rows_are_written_counts_them(monkeypatch):
    line, count = survey_rows._line, itertools.count(1)

    def interrupted(row):
        if next(count) == 50:
            signal.raise_signal(signal.SIGINT)
        return line(row)

    monkeypatch.setattr(survey_rows, "_line", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = survey(f"lucie --deals 1-{10**15} --csv -")
    finally:
        signal.signal(signal.SIGINT, before)
    deals = [int(row["deal"]) for row in table(result.out)]
    assert (result.status, deals) == (130, list(range(1, max(50, len(deals)) + 1)))
    assert f"Stopped after {len(deals):,} of" in result.err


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
        (f"lucie --games {10**15} --csv no/such/folder.csv", "folder.csv"),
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


def test_a_plot_does_not_count_undecided_games_as_lost(tmp_path):
    found = Survey(1000, 123, 321, None, 1.0, (), None, (), ())
    plot.draw(found, "", tmp_path / "outcome.svg")
    drawing = (tmp_path / "outcome.svg").read_text(encoding="utf-8")
    assert all(f"<!-- {label} -->" in drawing for label in ("lost", "556", "unknown", "321"))
