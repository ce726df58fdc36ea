"""Lessons and puzzles on the stage, by taps."""

import re

from playwright.sync_api import expect

from lucie import solver
from lucie.coach.mistakes.worth import is_mistake
from lucie.coach.puzzles.links import Link
from lucie.messages import catalog
from lucie.rules import legal_moves, play
from tests.browser.tab import COMPILING_MS, FINGER

WORDS = catalog()


def in_phase(tab, phase):
    expect(tab.figure("stage")).to_have_attribute("data-phase", phase)
    return tab.settle()


def fans(tab):
    script = "async () => (await load('game/driver.js')).table.position.piles"
    return [tuple(fan) for fan in tab.settle().page.evaluate(script) if fan]


def lies_as(tab, position):
    wanted = [list(fan) for fan in position.piles if fan]
    piles = "(await load('game/driver.js')).table.scene.position.piles"
    tab.until(f"{piles}.filter((fan) => fan.length).join('/') === {wanted}.join('/')")
    return tab.settle()


def tap_move(tab, move):
    if move == "redeal":
        tab.press("Redeal")
    elif move.startswith("merci:"):
        tab.press("Merci").tap(move[-2:])
        if tab.dialog.count():
            tab.press_on(tab.dialog.locator("button:focus"))
    elif tab.tap(move[:2]).page.locator(".card.selected").count():
        tab.tap(tab.target_of(move))


def on_table(tab, *, but=""):
    """The puzzle that the address names, once it is another."""
    tab.page.wait_for_url(lambda url: "#puzzle/" in url and url != but, timeout=COMPILING_MS)
    link = Link.read(tab.page.url.partition("#puzzle/")[2])
    in_phase(lies_as(tab, link.position), "find")
    return link


def after_pressing(tab, name):
    before = tab.page.url
    return on_table(tab.press(name), but=before)


def tapped(tab, position, move, phase):
    tap_move(tab, str(move))
    after = play(position, move)
    in_phase(lies_as(tab, after), phase)
    return after


def solve_with_a_slip(tab, position, interrupt=lambda position: None):
    """The first losing move that the way offers is made too, and taken back."""
    best, slips = solver.solve(position), []
    for move in best.line:
        losing = (
            it for it in legal_moves(position) if is_mistake(position, play(position, it), True)
        )
        if not slips and (slips := [*losing][:1]):
            tapped(tab, position, slips[0], "lost")
            expect(tab.figure("stage-text")).to_have_text(re.compile(r"^(?!.*undefined).{30,}\.$"))
            in_phase(lies_as(tab.press("Try again"), position), "find")
        is_last = play(position, move).home == best.home
        position = tapped(tab, position, move, "solved" if is_last else "kept")
        if move == best.line[0]:
            interrupt(position)
    expect(tab.figure("stage-text")).to_have_text(WORDS["puzzle.solved.missed"])


def solve_five_puzzles(tab, open_tab):
    """From the hub and back to it, with a wrong move in each, a reload and a second tab."""

    def stored(position):
        tab.page.evaluate("async () => (await load('learn/puzzles/progress.js')).allTold()")
        return position

    def reload(position):
        stored(position)
        tab.page.reload()
        in_phase(lies_as(in_phase(tab, "find"), position), "find")

    def look_from_another_tab(position):
        stored(position)
        other = open_tab(**FINGER).menu("Learn").press("Continue")
        after_pressing(lies_as(in_phase(other, "find"), position), "Skip")
        tab.page.bring_to_front()

    for theme, interrupt in (
        ("pins", stored),
        ("lower-card", reload),
        ("knots", look_from_another_tab),
        ("merci", stored),
    ):
        if theme != "pins":
            tab.press("Choose")
        tab.dialog.get_by_label("Theme").select_option(theme)
        link = after_pressing(tab, "New puzzle")
        assert (link.level, link.theme) == (1, theme)
        solve_with_a_slip(tab, link.position, interrupt)
    link = after_pressing(tab, "Next puzzle")
    assert link.theme == "merci"
    solve_with_a_slip(tab, link.position)
    expect(tab.figure("puzzle-news")).to_contain_text("3 more at the first try to reach level 2")
    assert tab.violations() == []
    expect(tab.press("Choose").figure("puzzles")).to_contain_text("5 solved, 0 at the first try.")
