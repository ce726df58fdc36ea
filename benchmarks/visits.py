"""The parts of `offline.py` that can set one built site beside another.

They use only what a player sees, and what every release has stored and sent to its keeper.
"""

import json
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import Playwright, expect

from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.store import Change, Stored
from lucie.rules import GAMES, Kind, Record, legal_moves
from lucie.site.keeper import Keeper
from tests.browser.hosts import Site
from tests.browser.tab import Tab
from tests.site.device import Device, kept_offline
from tests.site.keeping import PlainDatabase, finish, player_on

Files = dict[str, bytes]
Figures = dict[str, float]

MANY_GAMES = 10_000

# By the page's own clock, which starts with the navigation. Each is the frame after it happens.
WATCH = """window.moments = {};
    const count = (selector) => document.querySelectorAll(selector).length;
    const look = () => {
        if (count('[data-card]')) moments.cards ??= performance.now();
        if (count('#table [data-card]') === 52) moments.game ??= performance.now();
        else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (sent, ...more) {
        const isMove = sent.message?.includes('"move"');
        this.addEventListener('message', function hear({ data }) {
            if (data.call !== sent.call) return;
            this.removeEventListener('message', hear);
            if (isMove) moments.saved ??= performance.now();
            if (data.answer?.body?.includes('"kept_both"')) moments.imported = performance.now();
        });
        post.call(this, sent, ...more);
    };
    addEventListener('change', () => { moments.chosen = performance.now(); }, true);"""

# A release may keep a screen within another.
OPEN_SCREEN = """async ([name, within, selector]) => {
    const until = async (find) => {
        while (!find()) await new Promise(requestAnimationFrame);
        return find();
    };
    const named = (...names) => [...document.querySelectorAll('dialog[open] button')]
        .find((button) => names.some((name) => button.innerText.trim().startsWith(name)));
    document.querySelector('#header .menu').click();
    if (!named(name)) (await until(() => named(within))).click();
    const began = performance.now();
    const button = await until(() => named(name));
    if (button.ariaPressed !== 'true') button.click();
    await until(() => document.querySelector(selector));
    return performance.now() - began;
}"""


def files_in(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def first(playwright: Playwright, builds: list[Files], runs: int) -> None:
    def visit(site: Site) -> Figures:
        with _new_device(playwright, site) as device:
            site.bytes_sent = 0
            tab = _watched(device).until("moments.game")
            before, moments = site.bytes_sent, tab.page.evaluate("moments")
            kept_offline(tab).wait(1)
        return {
            "cards that take a tap, s (target 1)": moments["cards"] / 1e3,
            "playable, s (target 0.8 of the other)": moments["game"] / 1e3,
            "sent until then, MB (target 6)": before / 1e6,
            "sent in all, MB (target 9)": site.bytes_sent / 1e6,
        }

    with _hosts(builds, packs=True, bits_a_second=20e6) as sites:
        for site in sites:
            site.pack_all()
        _compare("First visit at 20 Mbit/s", visit, sites, runs)


def later(playwright: Playwright, builds: list[Files], runs: int) -> None:
    def visit(prepared: tuple[Device, tuple[float, float]]) -> Figures:
        device, point = prepared
        tab = _watched(device).until("moments.game")
        tab.tap_at(*point)
        moments = tab.until("moments.saved").page.evaluate("moments")
        played = _open(tab.wait(2), "Statistics", "Your progress", "[data-testid=stats-played]")
        tab.page.keyboard.press("Escape")
        history = _open(tab, "History", "Your progress", "dialog .past li")
        tab.page.keyboard.press("Escape")
        tab.page.keyboard.press("u")
        tab.wait(0.5)
        device.close()
        return {
            "the last position, s (target 0.7 of the other)": moments["game"] / 1e3,
            "the first move saved, s (target 0.7 of the other)": moments["saved"] / 1e3,
            "Statistics, s (target 0.5)": played / 1e3,
            "History, s (target 0.5)": history / 1e3,
        }

    for count in (3, MANY_GAMES):
        player = player_on(database := PlainDatabase(_database_with(count).entries))
        player.open("chosen", game="lucie", number="1094")
        with _hosts(builds) as sites, ExitStack() as stack:
            prepared = []
            for site in sites:
                device = stack.enter_context(_new_device(playwright, site))
                site.store(device.tab().page, database.entries)
                tab = kept_offline(_watched(device)).wait(3)
                tab.page.reload()  # as it will be laid out from now on
                prepared.append((device, tab.until("moments.game").wait(2).point("TS")))
                site.stop()
                device.close()
            _compare(f"Later visit with {count:,} games", visit, prepared, runs)


def memory(playwright: Playwright, builds: list[Files], runs: int) -> None:
    """Of the page's process, which holds both workers. Only Linux tells the peak."""

    def with_hints(device: Device, name: str) -> Figures:
        tab = _watched(device, "/play/lucie/18").until("moments.game")
        for game in ("lucie/18", "freecell/1", "cruel/2"):
            tab.page.evaluate("(game) => { location.hash = `play/${game}`; }", game)
            tab.wait(1).button("Hint").click()
            expect(tab.figure("hint")).to_be_visible()
        kept_offline(tab).wait(3)
        renderers = (it for it in psutil.Process().children(True) if _is_renderer(it))
        process = max(renderers, key=lambda it: it.memory_info().rss)
        status = Path(f"/proc/{process.pid}/status").read_text().split()
        device.close()
        return {
            f"{name}, {what}, MB (target 300)": int(status[status.index(key) + 1]) * 1024 / 1e6
            for what, key in (("resident", "VmRSS:"), ("at the peak", "VmHWM:"))
        }

    def visits(site: Site) -> Figures:
        with _new_device(playwright, site) as device:
            figures = (with_hints(device, f"{nth} visit") for nth in ("first", "second", "third"))
            return {name: value for each in figures for name, value in each.items()}

    with _hosts(builds) as sites:
        _compare("Memory after hints in three games", visits, sites, runs)


def imports(playwright: Playwright, builds: list[Files], runs: int) -> None:
    def bring(content: bytes, site: Site) -> Figures:
        with _new_device(playwright, site) as device:
            tab = kept_offline(_watched(device)).until("moments.game")
            _open(tab.wait(2), "Your data", "Settings", "[type=file]")
            file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
            tab.page.locator("[type=file]").set_input_files(file)
            moments = tab.until("moments.imported").page.evaluate("moments")
        seconds = (moments["imported"] - moments["chosen"]) / 1e3
        return {"s (targets: 0.5 of the other, and in step with the count)": seconds}

    for count, times in ((1000, runs), (MANY_GAMES, 1)):
        export = player_on(_database_with(count)).get("/export")
        # Only what every release takes.
        keys = ("format", "version", "exported_at", "settings", "games", "unreadable")
        content = json.dumps({key: export[key] for key in keys}).encode()
        with _hosts(builds) as sites:
            _compare(f"An import of {count:,} games", partial(bring, content), sites, times)


def _open(tab: Tab, name: str, within: str, selector: str) -> float:
    return tab.wait(0.5).page.evaluate(OPEN_SCREEN, [name, within, selector])


def _compare(title: str, measure: Callable, subjects: list, runs: int) -> None:
    """They take turns, so that whatever else the machine does disturbs each alike."""
    found: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in subjects])
    for _ in range(runs):
        for index, subject in enumerate(subjects):
            for name, value in measure(subject).items():
                found[name][index].append(value)
    print(f"{title}: median (least to most) of {runs}")
    for name, (own, *others) in found.items():
        middle = statistics.median(own)
        beside = (f"; {middle / statistics.median(it):.2f} of {spread(it)}" for it in others)
        print(f"  {name}: {spread(own)}{''.join(beside)}", flush=True)


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


@contextmanager
def _hosts(builds: list[Files], **options: object) -> Iterator[list[Site]]:
    with ExitStack() as stack:
        yield [stack.enter_context(Site(files, **options)) for files in builds]


@contextmanager
def _new_device(playwright: Playwright, site: Site) -> Iterator[Device]:
    with tempfile.TemporaryDirectory() as profile:
        device = Device(playwright, site, profile)
        try:
            yield device
        finally:
            device.close()


def _watched(device: Device, path: str = "/") -> Tab:
    tab = device.tab()
    tab.page.add_init_script(WATCH)
    tab.page.goto(device.site.address(path), wait_until="commit")
    return tab


def _is_renderer(process: psutil.Process) -> bool:
    return process.is_running() and "--type=renderer" in " ".join(process.cmdline())


@cache
def _database_with(count: int) -> PlainDatabase:
    """So many different games of La Belle Lucie, each played to its end by chance."""
    database, keeper, chance = PlainDatabase(), Keeper(), Random(count)

    def played(at: int) -> Stored:
        record = Record.of_deal(GAMES["lucie"], chance.randrange(10**19, 10**20))
        while moves := legal_moves(record.position):
            builds = [move for move in moves if move.kind is Kind.BUILD]
            record = record.play(chance.choice(builds or moves))
        moments = dict.fromkeys(("started_at", "touched_at", "ended_at", "closed_at"), 10**15 + at)
        facts = {"moved": True, "resumable": False, "name": "Ann", "listed": at < 500}
        return Stored.of(Attempt(id=f"game{at}", how="fresh", record=record, **moments, **facts))

    games = list(map(played, range(count)))

    def add() -> None:
        profile = keeper.player.store.profile()
        keeper.player.store.commit(Change(profile, profile._replace(version=1), games))

    finish(keeper.carry_out(add), database)
    return database
