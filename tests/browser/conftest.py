import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from run import BROWSERS
from tests.browser.hosts import ON_SITE, WatchedSite
from tests.browser.tab import DESKTOP, PATIENCE_MS, Tab, new_context
from tests.serving import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Spared work: an emulated graphics card, and the browser's own pages in each new window.
LEAN = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
]

expect.set_options(timeout=PATIENCE_MS)


def chromium():
    """Without a Chromium on the path, Playwright's own is used, or its absence is an error."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    return {"executable_path": os.environ.get("LUCIE_CHROMIUM") or found, "args": QUIET + LEAN}


def launch(playwright):
    return playwright.chromium.launch(**chromium())


# Not for the whole session: while Playwright runs, its thread can start no other event loop.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with WatchedSite() if ON_SITE else Server(tmp_path_factory.mktemp("page") / "games.db") as it:
        yield it


@pytest.fixture
def server(shared_server):
    """One for all tests, since starting is slow; its player is forgotten before each."""
    shared_server.forget()
    return shared_server


@pytest.fixture(scope="package")
def contexts():
    """By their options. One that is used again has the page's code and the site's Python ready."""
    return {}


@pytest.fixture
def open_tab(browser, server, contexts, request):
    """Opens a page: `open_tab("/play/lucie/18", size=PHONE, has_touch=True)`."""
    tabs, shared = [], server
    kept = {} if request.node.get_closest_marker("own_context") else contexts

    def open_page(path="/", *, server=shared, size=DESKTOP, animated=False, **options):
        key = repr((server.url, sorted(options.items())))
        if key not in kept:
            kept[key] = new_context(browser, service_workers="block", **options)
        tabs.append(Tab(kept[key], server, size, animated, options.get("has_touch", False)))
        tabs[-1].unpainted()
        if ON_SITE:
            server.prepare(tabs[-1].page)
        return tabs[-1].visit(path)

    yield open_page
    for tab in tabs:
        tab.page.close()
        tab.page.context.set_offline(False)
    for context in () if kept is contexts else kept.values():
        context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
