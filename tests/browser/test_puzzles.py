"""Puzzles, their links, and the player's own mistakes."""

from playwright.sync_api import expect

from lucie.messages import catalog
from tests.browser.learning import WORDS, fans, in_phase, on_table
from tests.browser.tab import FINGER
from tests.browser.test_review import ORDER, review
from tests.coach.puzzles.test_links import KNOT


def test_a_link_is_solved_by_keyboard_and_shared_and_a_damaged_one_says_so(open_tab):
    tab = open_tab(f"/#puzzle/{KNOT}")
    game = tab.view["position"]["piles"]
    on_table(tab)
    expect(tab.figure("stage-text")).to_contain_text("Clear the table.")
    in_phase(tab.keys("h"), "nudge")
    expect(tab.figure("stage-text")).not_to_contain_text("undefined")
    assert tab.violations() == []
    shared = tab.press("Share").dialog.get_by_role("textbox").input_value()
    assert shared == tab.server.address(f"/#puzzle/{KNOT}")
    tab.keys("Escape").page.evaluate("async () => (await load('widgets/dialog.js')).focusTable()")
    for card in ("tc", "qs", "qc"):
        before = fans(tab)
        tab.keys(*card, "Enter")
        while fans(tab) == before:
            tab.wait(0.02)
    expect(in_phase(tab, "solved").figure("stage-text")).to_have_text(WORDS["puzzle.solved.nudged"])
    french = catalog("fr")
    tab.choose(language="fr").page.evaluate(f"location.hash = '#puzzle/{KNOT[:-9]}'")
    expect(tab.dialog.get_by_role("alert")).to_have_text(french["puzzle.damaged-link"])
    expect(tab.figure("stage")).to_have_count(0)
    assert (fans(tab), "#" in tab.page.url) == ([tuple(fan) for fan in game if fan], False)


def test_a_mistake_comes_back_until_it_is_solved_at_the_first_try(open_tab):
    tab = open_tab(**FINGER)
    review(tab.open("typed", **ORDER), "JS-QS").visit()
    tab.dialog.wait_for()
    tab.keys("Escape")
    for slips in (True, False):
        tab.menu("Learn") if slips else tab.press("Choose")
        tab.press("Your mistakes (1)")
        expect(in_phase(tab, "find").figure("stage-text")).to_contain_text("you played the J♠ on")
        if slips:
            in_phase(in_phase(tab.tap("JS"), "lost").press("Try again"), "find")
        news = WORDS["puzzle.comes-back" if slips else "puzzle.all-mended"]
        expect(tab.tap("QS").figure("puzzle-news")).to_have_text(news)
    expect(tab.press("Next puzzle").figure("puzzles")).to_be_visible()
    expect(tab.button("Your mistakes")).to_have_count(0)
