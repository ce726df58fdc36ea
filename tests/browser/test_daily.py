"""The daily deal: waiting in the header, shared, and marked in the calendar."""

from datetime import date

import pytest
from playwright.sync_api import expect

from lucie.coach.winnable.daily import daily_number
from lucie.rules import GAMES, Record
from tests.browser.tab import COMPILING_MS, FINGER
from tests.coach import plain


@pytest.mark.own_context
def test_todays_deal_waits_one_tap_away_and_its_result_is_shared_without_spoilers(open_tab, server):
    player = server.player()
    player.open("daily", game="lucie", date="2026-12-09")
    player.play("redeal")
    player.open("fresh", game="lucie")
    tab = open_tab(timezone_id="Pacific/Auckland", **FINGER)
    tab.page.clock.set_fixed_time("2026-12-09T20:00:00Z")
    tab.page.add_init_script("navigator.share = async ({ text }) => { window.shared = text }")
    assert tab.visit().press("Today’s deal").view["date"] == "2026-12-10"
    expect(tab.button("Today’s deal")).to_have_count(0)
    number = daily_number(GAMES["lucie"], date(2026, 12, 10))
    for move in plain.follow_hints(Record.of_deal(GAMES["lucie"], number), False).moves:
        tab.act("move", move=str(move))
    expect(tab.figure("deals")).to_be_visible(timeout=COMPILING_MS)
    expect(tab.figure("result")).to_contain_text("2 days in a row")
    title, result, *deals, link = tab.press("Share").page.evaluate("window.shared").splitlines()
    assert title == "Daily La Belle Lucie, 10 December 2026"
    assert result == f"Won with {tab.view['score']} · 2 days in a row"
    assert (len(deals), deals[-1]) == (3 - tab.view["position"]["redeals"], "🟩" * 8 + " 52/52")
    assert link == tab.server.address("/play/lucie/2026-12-10")

    expect(tab.press("New game").button("Today’s deal")).to_have_count(0)
    expect(tab.menu("Daily deal").figure("streaks").locator("dd")).to_have_text(["2", "2", "1"])
    expect(tab.button("December 11")).to_be_disabled()
    expect(tab.button("December 9, 2026: played").locator("svg")).to_have_count(0)
    expect(tab.button("December 10, 2026: won").locator("svg")).to_be_visible()
    assert tab.violations() == []
    tab.button("December 10").press("ArrowUp")
    assert tab.press("Play December 3").view["date"] == "2026-12-03"


def test_a_shared_link_opens_that_days_deal_as_a_first_try(open_tab):
    tab = open_tab("/play/cruel/2026-12-10", permissions=["clipboard-read", "clipboard-write"])
    assert (tab.view["game"], tab.view["list"]) == ("cruel", "daily")
    tab.reach(tab.view["moves"][0]).finish().press("Share")
    expect(tab.press("Copy result").dialog).to_contain_text("Copied.")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert f"{tab.view['score']} of 52 cards home" in copied
    ended = tab.view["id"]
    tab.page.reload()
    expect(tab.figure("result")).to_be_visible()
    assert tab.view["id"] == ended
    expect(tab.visit("/play/cruel/2030-12-31").notice).to_contain_text("still to come")
