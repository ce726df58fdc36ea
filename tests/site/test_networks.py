"""Whatever a host or a network does to a file, the page names the cause and goes on by itself."""

from itertools import pairwise
from time import monotonic

import pytest
from playwright.sync_api import expect

from lucie import messages
from lucie.site import build
from tests.browser.tab import PATIENCE_MS
from tests.file_host import own_files
from tests.serving import eventually
from tests.site.device import kept_offline


def cut(content):
    return 200, content[: len(content) // 2]


def empty(_):
    return 200, b""


def error(_):
    return 503, b"Busy"


def portal(content):
    return 200, b"<p>Please log in to this network.".ljust(len(content))


def sound(content):
    return 200, content


def in_turn(*faults):
    left = iter(faults)
    return lambda content: next(left, sound)(content)


def path_of(site, name):
    return name if name in site.files else next(it for it in site.files if it.endswith(f"/{name}"))


def sentence(code, language="en"):
    return messages.catalog(language)[f"site.{code}"]


def arrive(device):
    """The tab's `loads` counts its pages."""
    tab = device.tab()
    tab.loads = []
    tab.page.on("request", lambda it: it.is_navigation_request() and tab.loads.append(it.url))
    tab.page.goto(device.site.address("/play/lucie/18"), wait_until="commit")
    return tab


def plays(tab):
    expect(tab.page.locator("#table [data-card]")).to_have_count(52)
    expect(tab.page.locator("#trouble, #starting")).to_have_count(0)
    assert tab.reach("6C-7C").view["cursor"] == 1
    whole = "[...document.styleSheets].map((sheet) => sheet.cssRules.length)"
    assert all(tab.page.evaluate(whole))
    return tab


@pytest.fixture(autouse=True)
def caching_host(site, device):
    site.cache_control = "max-age=600"
    device.expected = "integrity|MIME|bad HTTP response"  # the browser's words for what it refuses


def test_every_file_may_fail_in_three_ways_at_one_first_visit(device, site):
    # The page never asks for these three addresses: the test itself does.
    spared = ("index.html", "static/session.js", "static/settings.js", "game/driver.js")
    site.faults = {it: in_turn(cut, error, empty) for it in site.files if not it.endswith(spared)}
    tab = plays(arrive(device))
    expect(tab.press("Hint").figure("hint")).to_be_visible()
    kept_offline(tab, timeout=3 * PATIENCE_MS)  # the pauses between tries alone take a minute
    assert len(tab.loads) == 1
    for screen in ("Your progress", "Share this game", "Your data"):
        expect(tab.menu(screen).dialog.get_by_role("heading").first).to_have_text(screen)
        tab.press("Close")

    site.stop()
    device.close()
    tab = device.visit()
    expect(tab.press("Hint").figure("hint")).to_be_visible()
    expect(tab.choose(language="fr").button("Conseil")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "fault", "cause", "language"),
    [
        ("pyodide.asm.wasm", cut, "cut-short", "en"),
        ("library.bin", error, "not-sent", "en"),
        ("python.bin", cut, "cut-short", "fr"),
        ("pyodide.asm.js", portal, "cut-short", "en"),
        ("keeper-worker.js", empty, "cut-short", "en"),
        ("joined/start.js", error, "not-sent", "en"),
        ("page.js", None, "no-download", "fr"),
        ("en-table.json", error, "not-sent", "en"),
        ("joined.css", cut, "cut-short", "en"),
        ("index.html", cut, "cut-short", "fr"),
    ],
)
def test_one_file_that_fails_is_told_of_until_it_is_mended(
    device, site, name, fault, cause, language
):
    device.options |= {"locale": language, "service_workers": "block"}
    if fault:
        site.faults[path_of(site, name)] = fault
    else:
        site.cut_short = {path_of(site, name)}
    tab, workers = arrive(device), []
    tab.page.on("worker", lambda worker: workers.append(worker))
    told = tab.page.locator("#trouble, #notice", has_text=sentence(cause, language))
    expect(told.first).to_be_visible()
    expect(tab.page.locator("#unsupported p:visible")).to_have_count(0)
    site.faults, site.cut_short = {}, set()
    expect(plays(tab).notice).to_be_hidden()
    assert (len(tab.loads), len([it for it in workers if "keeper" in it.url])) == (1, 1)


def test_each_try_waits_longer(device, site):
    times = []
    site.faults[path_of(site, "python.bin")] = lambda it: times.append(monotonic()) or cut(it)
    arrive(device)
    eventually(lambda: len(times) >= 5)
    waits = [later - earlier for earlier, later in pairwise(times[1:5])]
    assert all(wait > least for wait, least in zip(waits, (0.5, 1, 2), strict=True))


def test_the_page_holds_its_very_first_scripts_too(device, site):
    site.faults = {path_of(site, name): cut for name in ("loader.js", "gate.js")}
    plays(arrive(device))


def test_a_screen_and_the_coach_come_when_their_files_do(device, site):
    device.options["service_workers"] = "block"
    site.faults = {path_of(site, "history.js"): cut, path_of(site, "kernels.wasm"): error}
    tab = plays(arrive(device))
    expect(tab.menu("Your progress").notice).to_have_text(sentence("cut-short"))
    expect(tab.press("Hint").page.locator("#strip")).to_contain_text(sentence("not-sent"))
    site.faults = {}
    expect(tab.figure("hint")).to_be_visible()
    expect(tab.menu("History").dialog).to_contain_text("History")
    site.stop()
    expect(tab.press("Close").menu("Statistics").dialog).to_contain_text("No game has been")
    assert len(tab.loads) == 1


@pytest.mark.parametrize("name", ["page.js", "keeper-worker.js", "pyodide.js", "en-table.json"])
def test_a_file_may_fail_after_it_was_checked(device, site, name):
    """This host lets nothing be cached, so the browser asks again for what it is to use."""
    site.cache_control, device.expected = "no-store", "integrity|SyntaxError"
    site.faults[path_of(site, name)] = in_turn(sound, cut)
    plays(arrive(device))
    assert len([path for path in site.asked if path.endswith(f"/{name}")]) > 2


def test_a_cached_page_gives_way_when_its_release_is_gone(device, site):
    old = site.files
    site.files = build.site_files(own_files() | {"static/later.txt": b""})
    site.faults["index.html"] = in_turn(lambda _: sound(old["index.html"]))
    plays(arrive(device))


def test_a_host_that_adds_lines_and_repacks_pictures_stops_nothing(device, site):
    for path, content in site.files.items():
        if path.endswith(".html"):
            site.files[path] = content.replace(b"</body>", b"<!-- by the host -->\n</body>")
        elif path.endswith((".css", "page.js")):
            site.files[path] = content + b"/* by the host */\n"
        elif path.endswith(".png"):
            site.files[path] = content[:-1]
    kept_offline(plays(arrive(device)))
    site.stop()
    device.close()
    assert device.visit().view["cursor"] == 1
