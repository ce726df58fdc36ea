"""The site in Chromium: visits, memory, imports, moves, hints, reviews, puzzles and the search.

python benchmarks/offline.py [PART ...] [--beside FOLDER]

The parts are first, later, memory, imports, play, hints, reviews, puzzles and search. FOLDER is a
site that another checkout has built. The first four parts measure it too, run by run.
"""

import statistics
import sys
import tempfile
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks import visits
from lucie.rules import GAMES
from lucie.solver import has_odds
from tests.browser.conftest import launch
from tests.browser.hosts import Site
from tests.file_host import site_files
from tests.site.device import Device, kept_offline
from tests.site.pythons import InBrowser, natively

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

# Each game is played blindly, with builds before redeals. The time runs until its review is drawn.
REVIEWS = """async (game) => {
    const [session, { showReview }] = await Promise.all(
        ['session', 'coach/review/review'].map((name) => load(`${name}.js`)));
    const times = [];
    for (let number = 1; number <= 30; number++) {
        await session.open({ how: 'chosen', game, number: `${number}` });
        while (!session.view.ended) {
            const { moves, cursor } = session.view;
            const builds = moves.filter((move) => /^..-..$/.test(move));
            const some = builds.length ? builds : moves;
            await session.act({ action: 'move', move: some[(number * cursor) % some.length] });
        }
        await new Promise((resolve) => setTimeout(resolve, 500));
        const began = performance.now();
        await showReview(session.view.id);
        while (!document.querySelector('dialog.review progress[hidden]'))
            await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - began);
        if (!document.querySelector('dialog.review svg')) throw new Error('There is no review');
        for (const dialog of document.querySelectorAll('dialog[open]')) dialog.close();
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


def reviews(playwright: Playwright) -> None:
    with Site() as site, tempfile.TemporaryDirectory() as profile:
        device = Device(playwright, site, profile)
        page = kept_offline(device.visit()).wait(4).page
        for game in ("lucie", "trefoil"):
            seconds = [ms / 1e3 for ms in page.evaluate(REVIEWS, game)]
            print(f"review of {game}, s (target 1): {visits.spread(seconds)}")
        device.close()


def puzzles(playwright: Playwright) -> None:
    with Site() as site, tempfile.TemporaryDirectory() as profile:
        device = Device(playwright, site, profile)
        tab = kept_offline(device.visit()).wait(4).menu("Learn").press("New puzzle")
        tab.until("document.querySelector('[data-phase=find]')")
        for level in (1, 3, 5):
            seconds = [ms / 1e3 for ms in tab.page.evaluate(NEXT_PUZZLES, level)]
            print(f"next puzzle of level {level}, s (target 0.3): {visits.spread(seconds)}")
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


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    parser.add_argument("--runs", type=int, default=5, help="of a visit; the median is given")
    options = parser.parse_args()
    builds = [site_files(), *map(visits.files_in, filter(None, [options.beside]))]
    parts = {
        part.__name__: partial(part, builds=builds, runs=options.runs)
        for part in (visits.first, visits.later, visits.memory, visits.imports)
    } | {part.__name__: part for part in (play, hints, reviews, puzzles, search)}
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    with sync_playwright() as playwright:
        for name in options.parts or parts:
            parts[name](playwright)


if __name__ == "__main__":
    main()
