"""The coach at the table, by real clicks, touches and keys."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, PHONE, SIDEWAYS

ORDER = {"game": "lucie-classic", "board": "9S KH JS / TS QH QS / KS", "redeals": 0}
RUN = {"game": "freecell", "board": "KH QH JH 7H TH 9C 8H / KS QS JS / KC QC JC TC / 9H"}


def appears(locator):
    expect(locator).to_be_visible(timeout=COMPILING_MS)
    return locator


def hint(tab):
    return appears(tab.press("Hint").figure("hint"))


def follow_hints(tab):
    while not tab.view["ended"]:
        tab.play([hint(tab).get_attribute("data-move")])


def solve_as_text(tab):
    """An earlier test's draft is still in the browser."""
    tab.page.evaluate("async () => (await load('real-cards/notes.js')).forgetNotes()")
    appears(tab.coach("Solve my table").button("Text"))
    return tab.press("Text")


def test_a_hint_marks_the_move_and_says_why(open_tab):
    tab = open_tab().open("typed", **ORDER)
    expect(hint(tab)).to_have_text(
        "Put the Q♠ on the K♠ first: building the J♠ on the Q♠ now would tie a knot,"
        " and bury the Q♥ for this deal. After your move the Q♥ goes home."
    )
    expect(tab.figure("hint")).to_have_attribute("data-move", "QS-KS")
    expect(tab.page.locator(".card.advised")).to_have_attribute("data-card", "QS")
    expect(tab.page.locator("#spoken")).to_contain_text("Put the Queen of spades")
    tab.tap("QS")
    expect(tab.figure("hint")).to_have_count(0)


def test_a_run_is_named_whole_by_the_hint_the_announcement_and_the_review(open_tab):
    tab = open_tab().open("typed", **RUN)
    expect(hint(tab)).to_contain_text("the 10♥ (with the 9♣ and the 8♥)")
    assert tab.marked("advised") == ["8H", "9C", "TH"]
    tab.coach("Lead me")
    expect(tab.page.locator(".stepper .order .chip")).to_contain_text(["10♥", "9♣", "8♥"])
    tab.keys("Escape").reach("TH-JS")
    expect(tab.page.locator("#spoken")).to_contain_text("(with the 9 of clubs and the 8 of hearts)")
    appears(tab.figure("result"))
    appears(tab.press("Review").button("Step through"))
    expect(tab.press("Step through").figure("stage")).to_contain_text("10♥ (with the 9♣ and")


@pytest.mark.server_only  # it edits an answer on its way
def test_a_tap_on_a_hinted_card_never_makes_another_move(open_tab):
    tab = open_tab()
    tab.open("typed", game="freecell", board="JS KS QH / JH KC / JD KH QD / QS QC / JC KD")
    assert {"QH-KC", "QH-cell"} <= set(tab.view["moves"])

    def advise_the_cell(route):
        advice = route.fetch().json()
        advice["hints"][0]["move"] = "QH-cell"
        route.fulfill(json=advice)

    hint(tab)  # the solver is ready from here on
    tab.visit().page.route("**/advice", advise_the_cell)
    expect(hint(tab)).to_have_attribute("data-move", "QH-cell")
    tab.play(["QH-cell"])


def test_hints_win_a_winnable_deal_which_then_counts_as_assisted(open_tab):
    tab = open_tab(size=PHONE, has_touch=True).press("New game")
    expect(tab.dialog).to_contain_text("another shuffle")
    tab.button("Easy").tap()
    expect(tab.dialog).to_have_count(0, timeout=COMPILING_MS)
    assert tab.view["list"] == "winnable"
    follow_hints(tab.settle().press("Hint"))  # the first hint asks
    assert (tab.view["status"], tab.view["list"]) == ("won", "assisted")


def test_the_odds_line_is_off_until_asked_for_and_leads_back(open_tab):
    tab = open_tab().open("typed", **ORDER | {"board": ORDER["board"] + " / JC QC / KC"})
    odds = tab.figure("odds")
    expect(odds).to_have_count(0)
    tab.coach("Show the odds")
    expect(odds).to_have_text("This deal can be cleared.", timeout=COMPILING_MS)
    tab.play(["JS-QS"])
    expect(odds).to_contain_text("cannot be won from here")
    tab.press("Go back")
    expect(odds).to_have_text("This deal can be cleared.")
    assert tab.view["cursor"] == 0
    tab.open("fresh")
    expect(odds).to_have_count(0)
    assert tab.view["list"] == "ranked"


@pytest.mark.own_context
def test_show_me_pauses_steps_and_plays_to_the_end(open_tab):
    tab = open_tab().open("typed", game="shamrocks", board="KS / QH KH / QS")
    tab.page.clock.install()
    tab.page.clock.pause_at(datetime(2100, 1, 1))
    tab.page.get_by_role("button", name="Hint").click()
    appears(tab.button("Show me")).click()
    appears(tab.button("Pause")).click()
    tab.page.clock.run_for(10_000)
    tab.page.clock.resume()
    assert tab.view["cursor"] == 0
    assert tab.press("Step").view["last_move"] == "KH-QS"
    if not tab.view["ended"]:
        tab.press("Play")
    expect(tab.figure("score")).to_have_text("52")


def test_planning_aids_mark_cards_and_are_no_assistance(open_tab):
    tab = open_tab().open("typed", game="lucie", board="JS KS / JH QH / TH QS KH")
    tab.page.mouse.move(*tab.point("JH"))
    assert tab.marked("neighbour") == ["QH", "TH"]
    tab.coach("Mark the cards")
    assert tab.marked("knotted") == ["KH", "KS"]
    assert tab.marked("wanted") == ["JS", "TH"]
    assert tab.marked("free") == ["QH"]
    assert not tab.view["assisted"]


def test_neighbours_go_out_when_the_card_pointed_at_leaves(open_tab):
    tab = open_tab("/play/lucie/18")
    tab.page.mouse.move(*tab.point("6C"))
    assert tab.marked("neighbour") == ["5C", "7C"]
    tab.act("move", move="6C-7C")
    expect(tab.page.locator(".card.neighbour")).to_have_count(0)


def test_going_round_in_circles_is_noticed(open_tab):
    tab = open_tab().open("typed", game="cruel", board="QH KH JS KS / QS")
    expect(tab.figure("dead-end")).to_contain_text("only go round in circles")
    assert not tab.view["assisted"]
    tab.press("Finish")
    appears(tab.figure("ending"))


def test_a_pasted_table_shows_its_fault_in_place_and_is_coached_through_a_redeal(open_tab):
    tab = solve_as_text(open_tab())
    field = tab.dialog.get_by_role("textbox")
    field.fill("10♠ Q♠ K♠\nJ♠ KX")
    tab.press("Solve")
    expect(tab.dialog.get_by_role("status")).to_contain_text("Line 2")
    assert field.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)") == "KX"
    field.fill("10♠ Q♠ J♠ K♠")
    tab.press("Solve")
    expect(tab.figure("odds")).to_contain_text("to win the game", timeout=COMPILING_MS)
    expect(hint(tab)).to_have_attribute("data-move", "redeal")
    appears(tab.press("Redeal").button("Text"))
    tab.press("Text")
    field.fill("KS QS JS\nJS")
    tab.press("Redeal")
    expect(tab.dialog.locator("mark")).to_have_text("JS")
    field.fill("KS QS JS\nTS")
    assert tab.press("Redeal").view["status"] == "won"


def test_a_pasted_picture_is_said_to_be_one_and_can_be_read_otherwise(open_tab):
    tab = solve_as_text(open_tab("/play/cruel/1"))
    tab.dialog.get_by_role("textbox").fill("QS JH QH\nKH    KS")
    assert tab.press("Solve").view["position"]["piles"][0] == ["QS", "KH"]
    expect(tab.page.locator("#notice")).to_contain_text("Read as a picture of the screen.")
    tab.coach("Solve my table").dialog.get_by_label("Piles run").select_option("across")
    assert tab.press("Solve").view["position"]["piles"][0] == ["QS", "JH", "QH"]


def test_while_the_coach_gets_ready_the_game_plays(open_tab):
    tab = open_tab("/play/lucie/18")
    not_yet = {"error": {"code": "coach.getting-ready", "details": {}}}
    tab.page.route("**/advice", lambda route: route.fulfill(status=503, json=not_yet))
    tab.coach("Show the odds")
    expect(tab.figure("odds")).to_contain_text("getting ready")
    tab.play(["QC-KC"])
    assert not tab.view["assisted"]
    tab.page.unroute("**/advice")
    expect(tab.figure("odds")).to_contain_text("This deal can be", timeout=COMPILING_MS)


@pytest.mark.parametrize(
    ("theme", "size"), [("dark", SIDEWAYS), ("light", PHONE), ("contrast", PHONE)]
)
def test_the_coachs_screens_have_no_violations(open_tab, theme, size):
    tab = open_tab("/play/lucie/18", size=size).choose(theme=theme)
    tab.coach("Show the odds").coach("Mark the cards")
    hint(tab)
    found = tab.violations()
    solve_as_text(tab).dialog.get_by_role("textbox").fill("KX")
    found += tab.press("Solve").violations()
    assert found + tab.press("Close").press("Coach").violations() == []


def test_obeying_the_hint_to_redeal_brings_no_question(open_tab):
    tab = open_tab("/play/lucie/4")
    while (move := hint(tab).get_attribute("data-move")) != "redeal":
        tab.act("move", move=move)
    assert any("-" in move for move in tab.view["moves"])
    expect(tab.press("Redeal").figure("redeals")).to_have_text("1")


def test_the_key_to_the_marks_can_be_called_up_and_is_true_of_the_game(open_tab):
    tab = open_tab("/play/cruel/1").coach("Mark the cards")
    key = tab.page.locator(".panel.key")
    expect(key).to_contain_text("stuck until a redeal")
    tab.reach(tab.view["moves"][0]).visit()
    expect(tab.coach("Key to the marks").page.locator(".panel.key")).to_be_visible()
    tab.open("typed", game="lucie", board="QS KS", redeals=0).coach("Key to the marks")
    expect(key).to_contain_text("but for the Merci")
    tab.open("typed", **ORDER).coach("Key to the marks")
    expect(key).to_contain_text("for good")
