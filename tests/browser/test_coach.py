"""The coach at the table, by real clicks, touches and keys."""

from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from lucie.coach.daily import daily_number
from lucie.rules import GAMES, Record
from tests.browser.seat import PHONE, SIDEWAYS
from tests.coach import plain

ORDER = {"game": "lucie-classic", "board": "9S KH JS / TS QH QS / KS", "redeals": 0}
COMPILING_MS = 240_000  # the first question may have to wait for the solver


def appears(locator):
    expect(locator).to_be_visible(timeout=COMPILING_MS)
    return locator


def hint(seat):
    return appears(seat.press("Hint").figure("hint"))


def follow_hints(seat):
    while not seat.view["ended"]:
        seat.play([hint(seat).get_attribute("data-move")])


def lose_and_review(seat):
    seat.open("typed", **ORDER).play(["JS-QS"]).press("Review")
    appears(seat.dialog.get_by_text("A move lost it"))


def test_a_hint_marks_the_move_and_says_why(sit):
    seat = sit().open("typed", **ORDER)
    expect(hint(seat)).to_have_text(
        "Put the Q♠ on the K♠ first: once the J♠ covers it, it is stuck over the Q♥."
    )
    expect(seat.figure("hint")).to_have_attribute("data-move", "QS-KS")
    expect(seat.page.locator(".card.advised")).to_have_attribute("data-card", "QS")
    expect(seat.page.locator("#spoken")).to_contain_text("Put the Queen of spades")
    seat.tap("QS")
    expect(seat.figure("hint")).to_have_count(0)


def test_a_tap_on_a_hinted_card_never_makes_another_move(sit):
    seat = sit()
    seat.open("typed", game="freecell", board="JS KS QH / JH KC / JD KH QD / QS QC / JC KD")
    assert {"QH-KC", "QH-cell"} <= set(seat.view["moves"])

    def advise_the_cell(route):
        advice = route.fetch().json()
        advice["hints"][0]["move"] = "QH-cell"
        route.fulfill(json=advice)

    hint(seat)  # the solver is ready from here on
    seat.visit().page.route("**/advice", advise_the_cell)
    expect(hint(seat)).to_have_attribute("data-move", "QH-cell")
    seat.play(["QH-cell"])


def test_hints_win_a_winnable_deal_which_then_counts_as_assisted(sit):
    seat = sit(size=PHONE, has_touch=True).press("New game")
    expect(seat.dialog).to_contain_text("another shuffle")
    seat.button("Easy").tap()
    expect(seat.page.locator("#header")).to_contain_text("Winnable deal", timeout=COMPILING_MS)
    follow_hints(seat)
    assert (seat.view["status"], seat.view["list"]) == ("won", "assisted")


def marked(seat, mark):
    cards = seat.page.locator(f".card.{mark}")
    expect(cards.first).to_be_visible()
    return sorted(card.get_attribute("data-card") for card in cards.all())


def test_the_odds_line_is_off_until_asked_for_and_leads_back(sit):
    seat = sit().open("typed", **ORDER | {"board": ORDER["board"] + " / JC QC / KC"})
    odds = seat.figure("odds")
    expect(odds).to_have_count(0)
    seat.menu("Odds line")
    expect(odds).to_have_text("This deal can be cleared.", timeout=COMPILING_MS)
    seat.play(["JS-QS"])
    expect(odds).to_contain_text("No longer winnable")
    seat.press("Go back")
    expect(odds).to_have_text("This deal can be cleared.")
    assert seat.view["cursor"] == 0
    seat.open("fresh")
    expect(odds).to_have_count(0)
    assert seat.view["list"] == "ranked"


def test_show_me_pauses_steps_and_plays_to_the_end(sit):
    seat = sit().open("typed", game="shamrocks", board="KS / QH KH / QS")
    seat.page.clock.install()
    seat.page.clock.pause_at(datetime(2100, 1, 1))
    seat.page.get_by_role("button", name="Hint").click()
    appears(seat.button("Show me")).click()
    appears(seat.button("Pause")).click()
    seat.page.clock.run_for(10_000)
    seat.page.clock.resume()
    assert seat.view["cursor"] == 0
    assert seat.press("Step").view["last_move"] == "KH-QS"
    if not seat.view["ended"]:
        seat.press("Play")
    expect(seat.figure("score")).to_have_text("52")


def test_planning_aids_mark_cards_and_are_no_assistance(sit):
    seat = sit().open("typed", game="lucie", board="JS KS / JH QH / TH QS KH")
    seat.page.mouse.move(*seat.point("JH"))
    assert marked(seat, "neighbour") == ["QH", "TH"]
    seat.menu("Planning aids")
    assert marked(seat, "knotted") == ["KH", "KS"]
    assert marked(seat, "wanted") == ["JS", "TH"]
    assert marked(seat, "free") == ["QH"]
    assert not seat.view["assisted"]


def test_neighbours_go_out_when_the_card_pointed_at_leaves(sit):
    seat = sit("/play/lucie/18")
    seat.page.mouse.move(*seat.point("6C"))
    assert marked(seat, "neighbour") == ["5C", "7C"]
    seat.act("move", move="6C-7C")
    expect(seat.page.locator(".card.neighbour")).to_have_count(0)


def test_going_round_in_circles_is_noticed(sit):
    seat = sit().open("typed", game="cruel", board="QH KH JS KS / QS")
    expect(seat.figure("dead-end")).to_contain_text("only go round in circles")
    assert not seat.view["assisted"]
    seat.press("Finish")
    appears(seat.figure("result"))


def test_a_review_names_the_losing_move_and_hides_the_better_one_until_asked(sit):
    seat = sit()
    lose_and_review(seat)
    expect(seat.dialog).to_contain_text("Move 1: the J♠ on the Q♠. The odds fell from 100% to 0%.")
    better = seat.dialog.locator("[data-move=QS-KS]")
    expect(better).to_be_hidden()
    seat.dialog.get_by_text("The better move").click()
    expect(better).to_be_visible()


def test_a_review_is_stepped_through_and_tried_again_by_keyboard(sit):
    seat = sit()
    lose_and_review(seat)
    keys = seat.page.keyboard
    seat.button("Step through").press("Enter")
    expect(seat.figure("replay")).to_contain_text("Move 1")
    keys.press("ArrowRight")
    expect(seat.figure("replay")).to_contain_text("The end")
    keys.press("ArrowLeft")
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    expect(seat.figure("replay")).to_have_count(0)
    assert (seat.view["list"], seat.view["cursor"]) == ("practice", 0)
    expect(seat.page.locator(".advised, [data-testid=hint]")).to_have_count(0)
    follow_hints(seat)
    assert seat.view["status"] == "won"


def test_the_daily_deal_is_the_local_days_and_feeds_the_calendar(sit):
    seat = sit(timezone_id="Pacific/Auckland")
    seat.page.clock.set_fixed_time("2026-12-09T20:00:00Z")
    seat.press("New game").press("Daily deal")
    assert (seat.view["list"], seat.view["date"]) == ("daily", "2026-12-10")
    game = GAMES["lucie"]
    for move in plain.follow_hints(
        Record.of_deal(game, daily_number(game, date(2026, 12, 10))), False
    ).moves:
        seat.act("move", move=str(move))
    expect(seat.figure("daily-line")).to_contain_text("Daily La Belle Lucie 2026-12-10 · won")
    seat.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    seat.press("Copy result")
    assert "2026-12-10 · won, score" in seat.page.evaluate("navigator.clipboard.readText()")
    seat.press("Close").press("New game").press("Calendar")
    expect(seat.dialog).to_contain_text("Streak: 1 day.")
    expect(seat.button("December 11")).to_be_disabled()
    seat.button("December 10, 2026: won").press("ArrowLeft")
    assert seat.press("Play December 9").view["date"] == "2026-12-09"


def test_a_pasted_table_shows_its_fault_in_place_and_is_coached_through_a_redeal(sit):
    seat = sit().menu("Solve my table")
    field = seat.dialog.get_by_role("textbox")
    field.fill("10♠ Q♠ K♠\nJ♠ KX")
    seat.press("Solve")
    expect(seat.dialog.get_by_role("status")).to_contain_text("Line 2")
    assert field.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)") == "KX"
    field.fill("10♠ Q♠ J♠ K♠")
    seat.press("Solve")
    expect(seat.figure("odds")).to_contain_text("to win the game", timeout=COMPILING_MS)
    expect(hint(seat)).to_have_attribute("data-move", "redeal")
    seat.press("Redeal")
    field.fill("KS QS JS\nJS")
    seat.press("Redeal")
    expect(seat.dialog.locator("mark")).to_have_text("JS")
    field.fill("KS QS JS\nTS")
    assert seat.press("Redeal").view["status"] == "won"


def test_while_the_coach_gets_ready_the_game_plays(sit):
    seat = sit("/play/lucie/18")
    not_yet = {"error": {"code": "coach.getting-ready", "details": {}}}
    seat.page.route("**/advice", lambda route: route.fulfill(status=503, json=not_yet))
    seat.menu("Odds line")
    expect(seat.figure("odds")).to_contain_text("getting ready")
    seat.play(["QC-KC"])
    assert not seat.view["assisted"]
    seat.page.unroute("**/advice")
    expect(seat.figure("odds")).to_contain_text("This deal can be", timeout=COMPILING_MS)


@pytest.mark.parametrize(
    ("theme", "size"), [("light", PHONE), ("dark", SIDEWAYS), ("contrast", PHONE)]
)
def test_the_coachs_screens_have_no_violations(sit, theme, size):
    seat = sit("/play/lucie/18", size=size).choose(theme=theme)
    seat.menu("Odds line").menu("Planning aids")
    hint(seat)
    found = seat.violations()
    appears(seat.press("New game").press("Calendar").page.locator(".calendar"))
    found += seat.violations()
    seat.press("Close").menu("Solve my table").dialog.get_by_role("textbox").fill("KX")
    found += seat.press("Solve").violations()
    lose_and_review(seat.press("Close"))
    found += seat.violations()
    assert found + seat.press("Step through").violations() == []
