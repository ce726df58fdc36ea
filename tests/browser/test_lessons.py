"""The first visit, the lessons, and the tips that lead to them."""

import re

import pytest
from playwright.sync_api import expect

from lucie.messages import catalog
from tests.browser.learning import WORDS, fans, in_phase, lies_as, solve_five_puzzles, tap_move
from tests.browser.tab import COMPILING_MS, FINGER
from tests.lessons.test_course import LESSONS, first_traps, tries


def at_task(tab, lesson, number, words=WORDS):
    title = f"{words[f'lesson.{lesson}.title']} · {number}/{len(LESSONS[lesson])}"
    expect(tab.figure("stage-heading")).to_have_text(title)
    return in_phase(tab, "find")


def solve_by_taps(tab, lesson, number):
    """With a wrong move first, if there is one. The rules say how the cards must lie."""
    name = f"{lesson}.{number}"
    after = {(it.played, it.move): it.after for it in tries(name)}
    start = fans(at_task(tab, lesson, number))
    for move in first_traps(name)[:1]:
        tap_move(tab, move)
        lies_as(in_phase(tab, "lost"), after[frozenset(), move])
        expect(tab.figure("stage-text")).to_have_text(re.compile(r"^(?!.*undefined).{40,}\.$"))
        assert fans(in_phase(tab.press("Try again"), "find")) == start
    line = LESSONS[lesson][number - 1]["line"].split()
    for at, move in enumerate(line):
        tap_move(tab, move)
        lies_as(tab, after[frozenset(line[:at]), move])
    in_phase(tab, "solved")


def done_marks(tab):
    expect(tab.page.locator(".lesson")).to_have_count(len(LESSONS))
    return tab.dialog.get_by_role("button", name=re.compile("done$")).count()


def test_a_first_visitor_taps_through_every_lesson_and_five_puzzles_to_an_easy_deal(open_tab):
    tab, asked = open_tab(**FINGER), []
    tab.page.on("request", lambda request: asked.append(request.url))
    dealt = tab.view
    assert tab.violations() == []
    tab.press("First lesson")
    for lesson, tasks in LESSONS.items():
        for number in range(1, len(tasks) + 1):
            solve_by_taps(tab, lesson, number)
            if (lesson, number) != ("trefoil", 2):
                tab.press("Next")
    assert [url for url in asked if re.search("judgement|best-line", url)] == []
    assert done_marks(tab.press("All lessons")) == len(LESSONS)
    solve_five_puzzles(tab, open_tab)
    assert (tab.view["revision"], tab.view["best"]) == (dealt["revision"], None)
    assert tab.violations() == []
    tab.press("Play an Easy deal")
    expect(tab.figure("stage")).to_have_count(0, timeout=COMPILING_MS)
    assert (tab.view["game"], tab.view["how"]) == ("lucie", "winnable")
    assert "#" not in tab.page.url


def test_the_offer_covers_no_card_and_is_made_once(open_tab):
    tab = open_tab("/play/lucie/18", **FINGER)
    lowest = "all => Math.max(...all.map((card) => card.getBoundingClientRect().bottom))"
    bottom = tab.page.locator("#table .card").evaluate_all(lowest)
    assert bottom <= tab.figure("offer").bounding_box()["y"]
    tab.play(["QC-KC"])
    expect(tab.figure("intro")).to_contain_text("not “should”")
    tab.play(["QH-KH", "6C-7C"])
    expect(tab.figure("intro")).to_be_visible()
    tab.play(["6D-7D"])
    expect(tab.page.locator(".panel.intro")).to_have_count(0)
    expect(tab.visit().page.locator(".panel.intro")).to_have_count(0)
    expect(tab.open("resume", game="trefoil").figure("intro")).to_contain_text("Tap a card")
    expect(tab.figure("offer")).to_have_count(0)


def test_a_lesson_by_keyboard_survives_a_reload_and_gives_the_game_back(open_tab):
    tab = open_tab("/play/lucie/18").reach("QC-KC")
    game, other = fans(tab), open_tab()
    tab.page.bring_to_front()
    expect(tab.menu("Learn").button("Bring the cards home")).to_be_focused()
    at_task(tab.keys("Tab", "Tab", "Tab", "Enter"), "lower-card", 1)
    in_phase(tab.keys("t", "s", "Enter"), "lost")
    expect(tab.page.locator("#spoken")).to_contain_text("cannot go home before the 9 of spades")
    expect(tab.page.locator(".card.tied")).to_have_attribute("data-card", "TS")
    assert tab.violations() == []
    in_phase(in_phase(tab.keys("Enter"), "find").keys("h"), "hint")
    expect(tab.page.locator(".card.advised")).to_have_attribute("data-card", "9H")
    in_phase(in_phase(tab.keys("9", "h", "Enter"), "kept").keys("j", "s", "Enter"), "solved")
    at_task(tab.wait(0.5).keys("Enter"), "lower-card", 2).page.reload()
    assert at_task(tab, "lower-card", 2).violations() == []
    for card in ("9h", "jc", "jd"):
        before = fans(tab)
        tab.keys(*card, "Enter")
        while fans(tab) == before:
            tab.wait(0.02)
    assert fans(in_phase(tab, "solved").keys("Escape")) == game
    assert done_marks(tab.visit().menu("Learn")) == done_marks(other.menu("Learn")) == 1
    at_task(other.keys("Escape").press("Coach").press("Take a lesson"), "home", 1)


def test_a_french_tip_leads_to_its_lesson_whose_words_follow_the_language(open_tab):
    french = catalog("fr")
    tab = open_tab(locale="fr-FR", **FINGER).menu("Comment jouer")
    tips = tab.dialog.locator(".tip")
    expect(tips.first.get_by_role("heading")).to_have_text(french["lesson.pins.title"])
    expect(tips.filter(has=tab.page.locator(".diagram .face"))).to_have_count(tips.count())
    tips.first.get_by_role("button").tap()
    in_phase(at_task(tab, "pins", 1, french).tap("JD"), "lost")
    expect(tab.figure("stage-text")).to_contain_text("Cela cloue la D♦")
    expect(tab.choose(language="en").figure("stage-text")).to_contain_text("That pins the Q♦")


@pytest.mark.parametrize("link", ["#learn/constructor", "#learn/%E0%A4%A/9"])
def test_a_damaged_link_says_so_and_shows_the_lessons(open_tab, link):
    tab = open_tab(f"/{link}")
    expect(tab.dialog.get_by_role("alert")).to_have_text(WORDS["learn.no-lesson"])
    assert done_marks(tab) == 0


def test_a_reload_keeps_the_moves_of_a_lesson_and_back_gives_the_game_back(open_tab):
    tab = open_tab("/#play/lucie/18", **FINGER).reach("QC-KC")
    game = tab.view
    at_task(tab.menu("Learn").press("A build pins a card"), "pins", 1)
    expect(tab.tap("KD").notice).to_contain_text("King")
    notice = tab.notice.bounding_box()
    assert notice["y"] + notice["height"] <= tab.figure("stage-text").bounding_box()["y"] + 1
    for card, phase in ("QD", "kept"), ("JD", "solved"):
        left = fans(in_phase(tab.tap(card), phase))
        tab.page.reload()
        assert fans(in_phase(tab, phase)) == left
    expect(tab.page.locator(":focus")).to_have_css("outline-style", "none")
    expect(tab.keys("Shift").page.locator(":focus")).to_have_css("outline-style", "solid")
    tab.page.go_back()
    expect(tab.figure("stage")).to_have_count(0)
    assert (tab.view["id"], tab.view["cursor"]) == (game["id"], game["cursor"])

    # One that is closed leaves nothing for Back to stop at.
    at_task(tab.menu("Learn").press("A build pins a card"), "pins", 1).press("Close")
    tab.until("navigation.currentEntry.index === 0")
