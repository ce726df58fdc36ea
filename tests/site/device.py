"""A browser with a profile on the disk, which can be closed or killed, and started again."""

import re
from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from tests.browser.conftest import chromium
from tests.browser.tab import PHONE, Tab, context_options


class Device:
    def __init__(self, playwright, site, profile, **options):
        self.playwright, self.site, self.profile, self.options = playwright, site, profile, options
        self.context, self._tabs = None, []
        self.expected = None  # a pattern for what is no fault in this test

    def tab(self):
        """A new, empty one. The browser is started if need be."""
        self.context = self.context or self.playwright.chromium.launch_persistent_context(
            self.profile, **chromium(), **context_options(**self.options)
        )
        self._tabs.append(Tab(self.context, self.site, PHONE).unpainted())
        return self._tabs[-1]

    def visit(self, path="/"):
        return self.tab().visit(path)

    @property
    def faults(self):
        faults = (fault for tab in self._tabs for fault in tab.faults)
        return [it for it in faults if not (self.expected and re.search(self.expected, it))]

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
        self.context = None

    def kill(self):
        """Every process of the browser that this test started, with no warning."""
        ours = psutil.Process().children(recursive=True)
        named = [each for each in ours if f"--user-data-dir={self.profile}" in _command(each)]
        assert named
        for process in {each for root in named for each in (root, *root.children(recursive=True))}:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(named, timeout=10)
        self.close()


def _command(process):
    with suppress(psutil.Error):
        return process.cmdline()
    return []


def kept_offline(tab, **waiting):
    expect(tab.page.locator("html")).to_have_attribute("data-offline", "ready", **waiting)
    return tab


def worker_of(tab, name):
    """The keeper or the coach, once it runs."""
    while not (found := [each for each in tab.page.workers if f"{name}-worker" in each.url]):
        tab.wait(0.05)
    return found[-1]
