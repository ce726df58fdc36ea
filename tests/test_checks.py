"""The checks say what they did, and only what has passed them is published."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
SUITE = {
    "rules/test_a.py": "def test_passes(): pass\ndef test_skips(): pytest.skip('no server')",
    "rules/test_b.py": "pytest.importorskip('no_such_module')",
    "rules/test_c.py": "@pytest.mark.xfail(reason='known')\ndef test_fails(): assert False",
    "browser/test_d.py": "def test_plays(): pass\n@pytest.mark.server_only\ndef test_one(): pass",
}


def outcome(folder, *arguments, host=""):
    """The status and the output of a small suite that has this one's settings."""
    for name, source in SUITE.items():
        (folder / "tests" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "tests" / name).write_text(f"import pytest\n{source}\n")
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, folder / name)
    own = {"PYTEST_ADDOPTS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "LUCIE_TEST_HOST": host}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "xdist.plugin", *arguments]
    ended = subprocess.run(
        command, cwd=folder, env=os.environ | own, capture_output=True, text=True, timeout=300
    )
    return ended.returncode, ended.stdout


@pytest.mark.long
def test_a_skipped_test_fails_where_none_may_be_skipped(tmp_path):
    status, output = outcome(tmp_path, "--no-skips", "--continue-on-collection-errors")
    assert (status, "2 failed, 3 passed, 1 error" in output) == (1, True), output
    assert "no server" in output


@pytest.mark.long
def test_a_run_says_what_it_left_out(tmp_path):
    status, output = outcome(tmp_path, "-n", "2", "-m", "not long")
    assert (status, "Tests left out: 2 (2 in browser)." in output) == (0, True), output
    status, output = outcome(tmp_path, "--no-skips", "tests/browser", host="site")
    assert (status, "Tests left out: 1 (1 in browser).\n1 passed" in output) == (0, True), output


def test_pages_publishes_only_after_every_check():
    jobs = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_bytes())["jobs"]
    steps = jobs[jobs["deploy"]["needs"]]["steps"]
    order = [step.get("run") or step["uses"].partition("@")[0] for step in steps]
    assert order.index("bash .ci/run") < order.index("actions/upload-pages-artifact")
    for part in (*jobs.values(), *steps):
        assert not {"if", "continue-on-error"} & set(part)
