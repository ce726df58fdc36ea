"""The review, its exercises and the coach's answers on the table, by real touches and keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, FINGER, PHONE, SIDEWAYS

PINNED = {
    "game": "lucie",
    "redeals": 1,
    "board": "QS AS 9S / 2C 8C 9D / KS 8S QC / 6S TS 7S / 7C 8H 9C / TD 6D JD / 4H 8D / TC 5H 6H"
    " / AH KC 3H / 9H QH 7D / JH 5D 5C / KD 2D JC / AD QD 3D / 3C 4D 4C / 5S TH 4S / JS 7H 2H"
    " / 3S 6C 2S / KH",
}
ORDER = {"game": "lucie-classic", "board": "9S KH JS / TS QH QS / KS", "redeals": 0}
# Deal 5 with four mistakes, of which the last is the Merci; and deal 3 with none.
CARELESS = """TS-JS 5S-6S 4S-5S 7C-8C 6C-7C 9S-TS 6D-7D JD-QD redeal 5D-6D 9C-TC QD-KD 9H-TH QH-KH
    8D-9D JC-QC 6S-7S 5H-6H JH-QH 8H-9H JS-QS redeal 3H-4H TH-JH 8S-9S 4D-5D JD-QD QH-KH merci:JS"""
PERFECT = "TS-JS 9S-TS 9H-TH redeal 8H-9H redeal merci:TC QD-KD JD-QD TD-JD 9D-TD JS-QS"


def review(tab, moves):
    tab.reach(moves).finish().press("Review")
    expect(tab.page.locator(".review .graph").first).to_be_visible(timeout=COMPILING_MS)
    expect(tab.page.locator(".review progress")).to_be_hidden(timeout=COMPILING_MS)
    return tab.settle()


def told(tab, phase):
    """The panel's words, once it has come to this."""
    expect(tab.figure("stage")).to_have_attribute("data-phase", phase, timeout=COMPILING_MS)
    return tab.settle().figure("stage")


def card_width(tab):
    return tab.page.locator("#table").evaluate("(it) => it.style.getPropertyValue('--w')")


def test_a_mistake_is_told_with_its_cost_its_knot_and_both_lines(open_tab):
    tab = review(open_tab(**FINGER).open("typed", **PINNED), "JC-QC")
    mistake = tab.dialog.locator("[data-move=JC-QC]")
    expect(mistake).to_contain_text("Tying a knot: 26 cards lost")
    expect(mistake).to_contain_text("pinned the Q♣ over the 8♠ before it could reach the K♣")
    expect(told(tab.press("Show me why"), "cost")).to_contain_text("from 44 to 18")
    assert tab.marked("mistaken") == ["JC"]
    widths = {card_width(tab)}

    told(tab.press("Why"), "why")
    knot = tab.marked("tied")
    assert "JC" in knot
    expect(tab.page.locator("#spoken")).to_contain_text("The Jack of clubs pinned the Queen")
    links, tied = int(told(tab.press("The knot"), "knot").locator("h2").inner_text()[-2:]), set()
    for link in range(links):
        # The bright cards are those that the sentence names.
        named = tab.figure("stage-text").locator(".chip").all_inner_texts()
        expect(tab.page.locator(".card:not(.dimmed)")).to_have_count(len(set(named)))
        expect(tab.page.locator(".waits:not(.earlier)")).to_have_count(1)
        tied.update(tab.marked("tied"))
        widths.add(card_width(tab))
        tab.keys("ArrowRight") if link else tab.press("Next")
    assert sorted(tied) == knot

    expect(told(tab.press("Instead"), "better")).to_contain_text("until the Q♣ is on the K♣")
    widths.add(card_width(tab))
    assert len(widths) == 1
    assert float(widths.pop()[:-2]) >= 36
    told(tab.press("Watch"), "line").get_by_role("slider").press("End")
    best = int(tab.figure("score").inner_text())
    expect(told(tab, "line-end")).to_contain_text(f"With {best} at home")
    told(tab.press("Other line"), "line").get_by_role("slider").press("End")
    assert best > 18
    expect(tab.figure("score")).to_have_text("18")
    tab.press("Close")
    expect(tab.page.locator(".dimmed, .tied, .waits, .arrow, .staged")).to_have_count(0)
    expect(tab.figure("score")).to_have_text("1")


def test_an_exercise_answers_each_move_at_once_and_leads_to_a_practice_copy(open_tab):
    tab = review(open_tab(**FINGER, animated=True).open("typed", **PINNED), "JC-QC")
    played = tab.view
    expect(told(tab.press("Try it yourself"), "find")).to_contain_text("the J♣ on the Q♣")
    expect(told(tab.tap("JC"), "lost")).to_contain_text("pinned the Q♣")
    assert "JC" in tab.marked("tied")
    expect(tab.page.locator(".card.movable")).to_have_count(0)
    told(tab.press("Try again"), "find")
    expect(tab.drag("9S", "4C").notice).to_contain_text("9♠")
    expect(told(tab.tap("8D"), "kept")).to_contain_text("would still be a mistake")
    told(tab.press("Undo"), "find")
    assert not told(tab.press("Hint"), "nudge").page.locator(".advised").count()
    expect(told(tab.press("Answer"), "line")).to_contain_text("until the Q♣ is on the K♣")
    told(tab.press("My turn"), "find")
    tab.tap("8D").tap("3H").tap("QC")
    expect(told(tab, "solved")).to_contain_text("can still reach 44")
    assert tab.view == played
    tab.press("Free play").until("!document.querySelector('.staged')")
    expect(tab.notice).to_contain_text("practice copy")
    assert (tab.view["list"], tab.view["cursor"], tab.view["last_move"]) == ("practice", 3, "QC-KC")


def test_a_reload_comes_back_to_each_page_of_a_review_and_back_leaves_it(open_tab):
    tab = review(open_tab(**FINGER).open("typed", **PINNED), "JC-QC")

    def reloaded():
        tab.page.reload()
        return tab

    expect(reloaded().dialog.locator("[data-move=JC-QC]")).to_be_visible()
    told(tab.press("Step through"), "replay")
    heading = told(tab.press("Next"), "replay").locator("h2").inner_text()
    expect(told(reloaded(), "replay").locator("h2")).to_have_text(heading)
    told(tab.press("Summary").press("Show me why"), "cost")
    told(reloaded(), "cost")
    told(tab.press("Try it"), "find")
    told(tab.tap("8D"), "kept")
    expect(told(reloaded(), "kept")).to_contain_text("would still be a mistake")
    expect(tab.dialog).to_have_count(0)
    tab.page.go_back()
    expect(tab.figure("stage")).to_have_count(0)
    assert tab.view["last_move"] == "JC-QC"


def test_a_lost_game_is_counted_against_what_it_allowed_and_gone_through_by_keys(open_tab):
    tab = review(open_tab("/play/lucie/5"), CARELESS)
    counts = tab.figure("deals").locator("p")
    expect(counts).to_contain_text(
        ["3 of a possible 3", "9 of a possible 11", "12 of a possible 26"]
    )
    expect(tab.figure("accuracy")).to_contain_text("4 of 5 traps")
    expect(tab.dialog.locator(".mistakes > li")).to_have_count(4)
    expect(tab.dialog.locator("li:has(details[open])")).to_have_attribute("data-move", "merci:JS")

    tab.button("Step through").press("Enter")
    expect(told(tab, "replay")).to_contain_text("Move 1: the 10♠ on the J♠")
    expect(tab.keys("End").figure("stage")).to_contain_text("The end")
    expect(tab.keys("ArrowLeft").figure("stage")).to_contain_text("the Merci for the J♠")
    tab.button("Why").press("Enter")
    expect(told(tab, "cost")).to_contain_text("Mistake 4 of 4")
    tab.keys("ArrowLeft", "ArrowLeft", "ArrowLeft").button("Try it").press("Enter")
    expect(told(tab, "find")).to_contain_text("Mistake 1 of 4")
    expect(told(tab.keys("s"), "lost")).to_contain_text("Redealing too early")
    told(tab.keys("u"), "find")
    told(tab.keys("q", "s", "Enter"), "solved")
    expect(tab.page.locator("#spoken")).to_contain_text("Queen of spades on the King of spades")
    expect(told(tab.wait(0.5).keys("Enter"), "find")).to_contain_text("Mistake 2 of 4")
    expect(tab.keys("Escape").figure("stage")).to_have_count(0)
    assert tab.view["closed"]


def test_a_perfect_loss_is_praised_and_its_luck_adds_up(open_tab):
    tab = review(open_tab("/play/lucie/3"), PERFECT)
    expect(tab.dialog.locator(".faultless")).to_contain_text("Perfectly played")
    expect(tab.figure("accuracy")).to_contain_text("100%")
    expect(tab.dialog.locator(".mistakes")).to_have_count(0)
    tab.dialog.get_by_text("Luck and choice").click()
    figures = tab.dialog.locator(".ledger dd").all_inner_texts()
    *terms, end = (int(each.replace("−", "-").strip("%")) for each in figures)
    assert (terms[0], sum(terms), end) == (47, 0, 0)


def test_a_game_without_odds_is_reviewed_without_them(open_tab):
    tab = review(open_tab().open("typed", game="shamrocks", board="KS / QH KH / QS"), "QS-home")
    expect(tab.dialog).to_contain_text("A move lost it")
    assert "odds" not in tab.dialog.inner_text().lower()
    told(tab.press("Try it yourself"), "find")
    told(tab.drag("QS", "home-3"), "lost")
    told(tab.press("Try again").drag("KH", "QS"), "solved")
    tab.press("Summary").press("Step through")
    expect(told(tab, "replay").page.locator(".card.mistaken")).to_have_attribute("data-card", "QS")


def test_moves_are_numbered_as_on_the_result_card(open_tab):
    tab = open_tab().open("typed", game="freecell", board="JS QS KS / TH JH QH KH 9H")
    review(tab, "KH-cell")  # the 9♥ has gone home by itself
    expect(told(tab.press("Step through"), "replay")).to_contain_text("Move 2: the K♥")


def test_any_card_can_be_asked_about_which_is_help_and_plays_nothing(open_tab):
    tab = open_tab(**FINGER).open("typed", **PINNED)
    told(tab.coach("What about this move"), "pick")
    assert not tab.view["assisted"]
    expect(told(tab.tap("JC"), "loses")).to_contain_text("from 44 to 18")
    assert (tab.view["assisted"], tab.view["cursor"]) == (True, 0)
    expect(told(tab.press("Why"), "why")).to_contain_text("pinned the Q♣")
    told(tab.press("Back"), "loses")
    expect(told(tab.tap("3H"), "stuck")).to_contain_text("the 4♥, which is covered")
    told(tab.keys("8", "d", "Enter"), "keeps")
    assert tab.press("Play it").view["last_move"] == "8D-9D"
    expect(tab.figure("stage")).to_have_count(0)


def test_a_nudge_keeps_the_move_back_and_a_hint_shows_its_trap(open_tab):
    tab = open_tab(**FINGER).open("typed", **ORDER).coach("Nudge me")
    expect(tab.figure("nudge")).to_contain_text("tempting", timeout=COMPILING_MS)
    expect(tab.page.locator(".advised, [data-move]")).to_have_count(0)
    assert (tab.marked("named"), tab.view["assisted"]) == (["JS"], True)
    expect(tab.press("Answer").figure("hint")).to_have_attribute("data-move", "QS-KS")
    assert (tab.marked("advised"), tab.marked("mistaken")) == (["QS"], ["JS"])
    expect(told(tab.press("See why"), "trap")).to_contain_text("the J♠ on the Q♠")
    assert "JS" in tab.marked("tied")
    expect(tab.press("Done").figure("hint")).to_have_attribute("data-move", "QS-KS")
    assert tab.view["cursor"] == 0


@pytest.mark.server_only  # it cuts the network
def test_an_exercise_waits_out_a_cut_network_and_another_tabs_move(open_tab):
    tab = review(open_tab().open("typed", **ORDER), "JS-QS")
    told(tab.press("Try it yourself"), "find")
    open_tab().open("fresh")
    tab.page.evaluate("async () => (await load('session.js')).refresh()")
    tab.page.context.set_offline(True)
    tab.tap_at(*tab.point("QS"))
    expect(tab.figure("stage-text")).to_contain_text("not answering")
    tab.page.context.set_offline(False)
    told(tab, "solved")


@pytest.mark.parametrize(
    ("theme", "size", "language"),
    [("light", PHONE, "fr"), ("dark", SIDEWAYS, "en"), ("contrast", PHONE, "en")],
)
def test_the_review_and_its_panels_fit_and_have_no_violations(open_tab, theme, size, language):
    tab = review(open_tab(size=size).open("typed", **PINNED), "JC-QC")
    tab.dialog.locator(".luck summary").click()
    found = tab.choose(theme=theme).violations()
    told(tab.press("Show my mistake"), "cost")
    tab.choose(language=language)
    for phase in ("why", "better"):
        panel = told(tab.keys("ArrowRight"), phase)
        overflows = (
            "(it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth"
        )
        assert not any(panel.locator(part).evaluate(overflows) for part in (".words", ".row"))
        found += tab.violations() if phase == "why" else []
    expect(panel).to_contain_text("Ce qui valait mieux" if language == "fr" else "What was better")
    panel.locator(".row button").nth(1).click()
    told(tab, "line").get_by_role("slider").press("End")
    assert found + tab.violations() == []
