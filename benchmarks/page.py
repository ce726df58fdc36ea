"""How quickly the page appears and answers a tap, what it weighs, and its frame rate.

python benchmarks/page.py
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from lucie.rules import DECK
from tests.browser.conftest import launch
from tests.browser.tab import PHONE, Tab, new_context, reference_moves
from tests.serving import Server

WATCH_TAPS = """() => {
    window.started = [];
    addEventListener('pointerup', ({ x, y }) => {
        const card = document.elementFromPoint(x, y);
        requestAnimationFrame(() => started.push(card.getAnimations().length > 0));
    }, true);
}"""

WATCH_FRAMES = """() => {
    window.frameTimes = [];
    const note = (time) => {
        const flights = document.getAnimations().filter((flight) => flight.id !== 'wheel');
        frameTimes.push(flights.some((flight) => !flight.pending) ? time : null);
        requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
}"""


def start_up(browser: Browser, folder: Path) -> None:
    times = []
    for run in range(5):
        server = Server(folder / f"first-{run}.db")
        page = browser.new_page()
        began = time.perf_counter()
        with server:
            page.goto(server.url)
            page.wait_for_selector("[data-card]")
            times.append(time.perf_counter() - began)
            page.close()
    print(f"command to table, new database: median {statistics.median(times):.2f} s (target 2)")


def weight(browser: Browser, server: Server) -> None:
    tab = Tab(new_context(browser), server)
    release = tab.without_extras()
    print("page, to the first move: {} kB sent, {} kB unpacked (target 250)".format(*tab.weight))
    print(
        "with the extras that follow at once: {} kB sent, {} kB unpacked".format(*release().weight)
    )
    tab.page.context.close()


def taps(browser: Browser, server: Server) -> None:
    tab = Tab(new_context(browser), server, animated=True).visit("/play/lucie/18")
    tab.page.evaluate(WATCH_TAPS)
    held = []
    tab.page.route("**/actions", lambda route: held.append(route))
    for move in reference_moves("lucie", 18)[:15]:
        tab.tap_at(*tab.point(move[:2]))
        while not held:
            tab.page.wait_for_timeout(50)
        held.pop().continue_()
        tab.settle()
    started = tab.page.evaluate("started")
    print(f"taps moving in the next frame, server held back: {sum(started)} of {len(started)}")
    tab.page.context.close()


def frames(browser: Browser, server: Server) -> None:
    tab = Tab(new_context(browser, device_scale_factor=2), server, PHONE, animated=True).visit()
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tab.page.evaluate(WATCH_FRAMES)

    def measure(name: str, play: Callable[[], object]) -> None:
        tab.page.evaluate("frameTimes.length = 0")
        play()
        times = tab.settle().page.evaluate("frameTimes")
        gaps = [after - before for before, after in pairwise(times) if before and after]
        rate, late = 1000 / statistics.mean(gaps), sum(gap > 25 for gap in gaps)
        print(
            f"{name}, CPU slowed 4x: {rate:.1f} fps, {late} of {len(gaps)} frames late (target 60)"
        )

    for _ in range(3):
        measure("dealing", lambda: tab.open("fresh", game="trefoil"))
    # The Queen of spades holds back every Ace: one move sends all 52 cards home.
    suits = [[card for card in reversed(DECK) if card[1] == suit] for suit in "CDHS"]
    rest = [
        card for cards in zip(*suits, strict=True) for card in cards if card not in ("KS", "QS")
    ]
    fans = [rest[first:-4:16] for first in range(16)] + [[*rest[-4:], "QS"], ["KS"]]
    for _ in range(3):
        tab.open("typed", game="lucie", board=" / ".join(map(" ".join, fans)))
        measure("sweep of 52 cards", lambda: tab.tap("QS"))
        tab.page.wait_for_selector("dialog")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        start_up(browser, Path(folder))
        with Server(Path(folder) / "games.db") as server:
            weight(browser, server)
            taps(browser, server)
            frames(browser, server)


if __name__ == "__main__":
    main()
