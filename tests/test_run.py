"""`run.py`, with the programs that it would start replaced by a log."""

import re
import shutil
import site
import sys
import tomllib
from pathlib import Path

import pytest

import run

ROOT = Path(__file__).parent.parent


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The commands that were run, in a clone whose .venv exists and is empty."""
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "python").touch()
    log = []

    def succeeds(*command, quiet=False):
        log.append(" ".join(map(str, command[1:])))
        return not any((tmp_path / f"{word}-fails").exists() for word in command[2:3])

    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(run, "succeeds", succeeds)
    return log


def test_it_installs_only_when_something_is_missing(started, tmp_path):
    for dev in (False, False, True, True, False):
        run.install(dev=dev)
    (tmp_path / "constraints.txt").write_text("numba==1")
    run.install(dev=False)
    assert [line.split()[-1] for line in started if "pip install" in line] == [".", ".[dev]", "."]


def test_a_failed_installation_is_tried_again(started, tmp_path):
    (tmp_path / "pip-fails").touch()
    for _ in range(2):
        with pytest.raises(SystemExit, match="installation failed"):
            run.install(dev=False)


def test_a_clone_under_a_name_with_accents_is_found_in_any_code_page(
    started, tmp_path, monkeypatch
):
    (packages := tmp_path / ".venv/Lib/site-packages").mkdir(parents=True)
    (tmp_path / "src").mkdir()
    (file := packages / "_belle_lucie.pth").write_text("C:\\Émile\\lucie\\src", "utf-8")
    run.install(dev=False)
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(packages)
    assert file.read_bytes().isascii()
    assert str(tmp_path / "src") in sys.path


def test_no_browser_is_a_failure_and_never_a_skip(started, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LUCIE_CHROMIUM", "no-such-browser")
    with pytest.raises(SystemExit, match="no-such-browser, which is not a program"):
        run.find_browser()
    monkeypatch.delenv("LUCIE_CHROMIUM")
    run.find_browser()
    assert started == ["-m playwright install chromium"]
    (tmp_path / "playwright-fails").touch()
    with pytest.raises(SystemExit, match="need Chromium"):
        run.find_browser()


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    wanted = {re.match(r"[\w-]+", line)[0].lower() for listed in lists for line in listed}
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert wanted - set(pinned) == {project["name"]}
