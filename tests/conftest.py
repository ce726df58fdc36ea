"""Which tests run, and saying which did not."""

import os
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

# Seeded, so that a failure repeats; no deadline, since speed is for the benchmarks.
settings.register_profile("lucie", derandomize=True, deadline=None, database=None)
settings.load_profile("lucie")

TESTS = Path(__file__).parent
ON_SITE = os.environ.get("LUCIE_TEST_HOST") == "site"
# What needs a browser or the site's build is long, but for one file that plays the main game.
LONG_FOLDERS, SHORT_FILE = ("browser", "site"), "browser/test_lucie.py"

_left_out = Counter()  # by folder


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="A test that is skipped fails.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        path = item.path.relative_to(TESTS)
        if path.parts[0] in LONG_FOLDERS and path.as_posix() != SHORT_FILE:
            item.add_marker(pytest.mark.long)
    if ON_SITE:
        meaningless = [item for item in items if item.get_closest_marker("server_only")]
        items[:] = [item for item in items if item not in meaningless]
        config.hook.pytest_deselected(items=meaningless)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _strictly((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _strictly((yield), collector.config)


def _strictly(report, config):
    if report.skipped and config.getoption("--no-skips"):
        why = vars(report).pop("wasxfail", None) or report.longrepr
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {why}"
    return report


def pytest_deselected(items):
    _left_out.update(item.path.relative_to(TESTS).parts[0] for item in items)


# Under xdist the workers collect, all alike, and its own summary has no word of what they left out.
def pytest_sessionfinish(session):
    getattr(session.config, "workeroutput", {})["left_out"] = dict(_left_out)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    for folder, count in getattr(node, "workeroutput", {}).get("left_out", {}).items():
        _left_out[folder] = count


def pytest_terminal_summary(terminalreporter):
    if _left_out:
        where = ", ".join(f"{count} in {folder}" for folder, count in _left_out.most_common())
        terminalreporter.write_line(f"Tests left out: {_left_out.total()} ({where}).")
