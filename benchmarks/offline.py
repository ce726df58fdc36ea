"""The site in Chromium: first and later visits, moves, hints, puzzles, the search, 10,000 games.

python benchmarks/offline.py [first] [later] [play] [hints] [puzzles] [search]
"""

import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from lucie.keeping.ports.store import Change
from lucie.rules import GAMES
from lucie.site.keeper import Keeper
from lucie.solver import has_odds
from tests.browser.conftest import launch
from tests.browser.hosts import Site
from tests.browser.tab import Tab, reference_moves
from tests.site.device import Device, kept_offline
from tests.site.keeping import PlainDatabase, finish, player_on
from tests.site.pythons import InBrowser, natively

RUNS, MANY_GAMES = 5, 10_000

# By the page's own clock, which starts with the navigation. Each is the frame after it happens.
WATCH = """window.moments = {};
    const seen = { bar: '#starting progress', cards: '[data-card]' };
    const look = () => {
        for (const [name, selector] of Object.entries(seen)) {
            if (document.querySelector(selector)) moments[name] ??= performance.now();
        }
        if (!moments.cards) requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (sent) {
        if (sent.message?.includes('"move"')) {
            this.addEventListener('message', ({ data }) => {
                if (data.call === sent.call) moments.saved ??= performance.now();
            });
        }
        post.call(this, sent);
    };"""

PLAY = """async (game) => {
    const [session, { request }] = await Promise.all(
        ['session', 'api'].map((name) => load(`${name}.js`)));
    const times = { move: [], 'move, drawn too': [], hint: [] };
    const timed = async (name, work) => {
        const began = performance.now();
        const outcome = await work();
        times[name].push(performance.now() - began);
        await new Promise((resolve) => setTimeout(resolve, 30));
        return outcome;
    };
    for (let number = 1; times.move.length < 200; number++) {
        await session.open({ how: 'chosen', game, number: `${number}` });
        while (!session.view.ended) {
            const { id, revision } = session.view;
            const ask = () => request('POST', `/tables/${id}/advice`, { revision });
            const [{ move }] = (await timed('hint', ask)).hints;
            if (!move) break;
            const act = { revision, action: 'move', move };
            if (number % 2) await timed('move, drawn too', () => session.act(act));
            else await timed('move', () => request('POST', `/tables/${id}/actions`, act));
            await session.refresh();
            await new Promise((resolve) => setTimeout(resolve, 100)); // while it is drawn
        }
    }
    return times;
}"""

OPEN_SCREEN = """async ([name, selector]) => {
    document.querySelector('#header .menu').click();
    const began = performance.now();
    for (const words of ['Your progress', name]) {
        const find = () => [...document.querySelectorAll('dialog[open] button')]
            .find((button) => button.innerText.startsWith(words));
        while (!find()) await new Promise(requestAnimationFrame);
        if (find().ariaPressed !== 'true') find().click();
    }
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    const ms = performance.now() - began;
    document.querySelector('dialog[open]').close();
    return ms;
}"""

# A game's first hint finds a win and shortens it. The later ones follow that win.
FIRST_HINTS = """async (game) => {
    const [session, { request }] = await Promise.all(
        ['session', 'api'].map((name) => load(`${name}.js`)));
    const times = [];
    for (let number = 7000001; number <= 7000030; number++) {
        await session.open({ how: 'chosen', game, number: `${number}` });
        const { id, revision } = session.view, began = performance.now();
        await request('POST', `/tables/${id}/advice`, { revision });
        times.push(performance.now() - began);
    }
    return times;
}"""

# From the press of Skip until the frame that shows another puzzle.
NEXT_PUZZLES = """async (level) => {
    const [{ request }, { table }] = await Promise.all(
        ['api', 'game/driver'].map((name) => load(`${name}.js`)));
    await request('POST', '/puzzles', { how: 'next', game: 'lucie', level });
    const times = [];
    while (times.length < 40) {
        await new Promise((resolve) => setTimeout(resolve, 700));
        const [before, began] = [table.scene.id, performance.now()];
        document.querySelector('[data-testid=stage] .row button:last-child').click();
        while (table.scene.id === before) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - began);
    }
    return times;
}"""

SEARCH = """
import time
from lucie.rules import first_layout, game_named
from lucie.solver.search.core.bitboard import key_of
from lucie.solver.search.engine.budget import Budget
from lucie.solver.search.solving import Solver

game = game_named(%r)
keys = [key_of(first_layout(game, number)) for number in range(1, %d)]
for _ in range(2):  # the browser optimises the code during the first round
    began, nodes = time.perf_counter(), 0
    for key in keys:
        Solver(game).decide(key, budget := Budget(None, 1_000_000))
        nodes += budget.spent
found = nodes / (time.perf_counter() - began)
"""


def watched(device: Device) -> Tab:
    tab = device.tab()
    tab.page.add_init_script(WATCH)
    tab.page.goto(device.site.url, wait_until="commit")
    return tab


def spread(name: str, values: list[float], target: float, unit: str = "s") -> None:
    middle, most = statistics.median(values), max(values)
    print(f"{name}: median {middle:.2f} {unit}, at most {most:.2f} (target {target})")


def first(playwright: Playwright) -> None:
    runs = []
    with Site(packs=True, bits_a_second=20e6) as site:
        for _ in range(RUNS + 1):
            with tempfile.TemporaryDirectory() as profile:
                device, site.bytes_sent = Device(playwright, site, profile), 0
                tab = watched(device)
                tab.until("moments.cards")
                before, moments = site.bytes_sent, tab.page.evaluate("moments")
                kept_offline(tab).wait(3)
                runs.append(
                    (
                        moments["bar"] / 1e3,
                        moments["cards"] / 1e3,
                        before / 1e6,
                        site.bytes_sent / 1e6,
                    )
                )
                device.close()
    bar, cards, before, whole = map(
        list, zip(*runs[1:], strict=True)
    )  # the host packs in the first
    spread("first visit, progress bar", bar, 1)
    spread("first visit, playable", cards, 5)
    spread("sent until playable", before, 6, "MB")
    spread("sent in all", whole, 9, "MB")


def stored_games(count: int) -> dict[str, str]:
    """Copies of three finished games, and a FreeCell game in which a card can go to and fro."""
    database, keeper = PlainDatabase(), Keeper()
    player, ids = player_on(database), []
    for deal in (1, 2, 18):
        ids.append(player.open("chosen", game="lucie", number=str(deal))["id"])
        player.play(" ".join(reference_moves("lucie", deal)))
        player.act("save", name="Ann")

    def add_copies() -> None:
        store = keeper.player.store
        games, profile = store.load(ids), store.profile()
        copies = [
            games[n % 3]._replace(
                summary=replace(
                    games[n % 3].summary, id=f"copy{n}", resumable=False, listed=n < 500
                )
            )
            for n in range(count - len(ids))
        ]
        store.commit(Change(profile, profile._replace(version=profile.version + 1), copies))

    finish(keeper.carry_out(add_copies), database)
    player.open("chosen", game="lucie", number="1094")
    return database.entries


def later(playwright: Playwright) -> None:
    for count in (3, MANY_GAMES):
        with Site() as site, tempfile.TemporaryDirectory() as profile:
            device, runs = Device(playwright, site, profile), []
            site.store(device.tab().page, stored_games(count))
            tab = kept_offline(device.visit()).wait(3)
            point = tab.point("TS")
            site.stop()
            for _ in range(RUNS):
                device.close()
                tab = watched(device)
                tab.until("moments.cards")
                tab.tap_at(*point)
                tab.until("moments.saved")
                moments = tab.page.evaluate("moments")
                screens = [
                    tab.wait(wait).page.evaluate(OPEN_SCREEN, screen)
                    for wait, screen in (
                        (3, ["Statistics", "[data-testid=stats-played]"]),
                        (0.5, ["History", "dialog li"]),
                    )
                ]
                runs.append([ms / 1e3 for ms in (moments["cards"], moments["saved"], *screens)])
                tab.page.keyboard.press("u")
                tab.wait(0.5)
            device.close()
        names = {"last position": 0.5, "first move saved": 1.5, "Statistics": 0.5, "History": 0.5}
        for (name, target), values in zip(names.items(), zip(*runs, strict=True), strict=True):
            spread(f"later visit with {count} games, {name}", list(values), target)


def play(playwright: Playwright) -> None:
    with Site() as site, tempfile.TemporaryDirectory() as profile:
        device = Device(playwright, site, profile)
        times = kept_offline(device.visit()).wait(4).page.evaluate(PLAY, "lucie")
        device.close()
    for name, percentile, target in (
        ("move", 95, 30),
        ("move, drawn too", 95, "none"),
        ("hint", 99, 100),
    ):
        ms = statistics.quantiles(times[name], n=100, method="inclusive")
        figures = f"median {ms[49]:.1f} ms, {percentile}th percentile {ms[percentile - 1]:.1f}"
        print(f"{name} ({len(times[name])}): {figures} (target {target})")


def hints(playwright: Playwright) -> None:
    with Site() as site, tempfile.TemporaryDirectory() as profile:
        device = Device(playwright, site, profile)
        page = kept_offline(device.visit()).wait(4).page
        searched = [game.id for game in GAMES.values() if not has_odds(game)]
        ms = [each for game in searched for each in page.evaluate(FIRST_HINTS, game)]
        device.close()
    cuts = statistics.quantiles(ms, n=100, method="inclusive")
    print(
        f"first hint from the search ({len(ms)}): median {cuts[49]:.0f} ms,"
        f" 95th percentile {cuts[94]:.0f}, at most {max(ms):.0f} (target 2,500)"
    )


def puzzles(playwright: Playwright) -> None:
    with Site() as site, tempfile.TemporaryDirectory() as profile:
        device = Device(playwright, site, profile)
        tab = kept_offline(device.visit()).wait(4).menu("Learn").press("New puzzle")
        tab.until("document.querySelector('[data-phase=find]')")
        for level in (1, 3, 5):
            seconds = [ms / 1e3 for ms in tab.page.evaluate(NEXT_PUZZLES, level)]
            spread(f"next puzzle of level {level}", seconds, 0.3)
        device.close()


def search(playwright: Playwright) -> None:
    with Site() as site, launch(playwright) as browser:
        in_browser = InBrowser(browser.new_page(), site)
        for game, deals in (
            ("freecell+cells=2", 60),  # with four, a win is so near that Python takes the time
            ("cruel", 60),
            ("shamrocks", 30),
            ("good-measure", 60),
        ):
            native, there = (run(SEARCH % (game, deals + 1)) for run in (natively, in_browser))
            print(
                f"{game}: {there / 1e6:.2f} million nodes a second, {native / 1e6:.2f} natively:"
                f" {there / native:.2f} (target 0.5)"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (first, later, play, hints, puzzles, search)}
    with sync_playwright() as playwright:
        for name in sys.argv[1:] or parts:
            parts[name](playwright)
