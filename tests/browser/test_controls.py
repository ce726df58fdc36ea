"""Controls act on what is on the table, and say what they will do."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, reference_moves


def replaying_an_older_game(open_tab, server):
    """A won practice game on the table, over a ranked one that is running."""
    player = server.player()
    player.open("chosen", game="lucie", number="18")
    player.play(" ".join(reference_moves("lucie", 18)))
    player.open("fresh", game="lucie")
    running = player.play("redeal")
    tab = open_tab().menu("History").past_game("Won with 77", "Review")
    expect(tab.button("Step through")).to_be_visible(timeout=COMPILING_MS)
    return tab.press("Step through"), lambda: player.get(f"/tables/{running['id']}")


@pytest.mark.parametrize("way", ["Restart", "New game"])
def test_a_game_under_a_replay_is_not_touched(open_tab, server, way):
    tab, hidden = replaying_an_older_game(open_tab, server)
    expect(tab.page.locator("#header")).to_contain_text("Review")
    expect(tab.press("Menu").button("Finish")).to_have_count(0)
    expect(tab.press("Share this game").dialog.get_by_label("Record")).to_contain_text("deal: 18")
    expect(tab.press("Close").keys("n").dialog).not_to_contain_text("count as lost")
    assert tab.press(way).view["number"] == ("18" if way == "Restart" else None)
    assert (hidden()["ended"], hidden()["list"]) == (False, "ranked")
    expect(tab.figure("stage")).to_have_count(0)


def test_choosing_the_running_game_ends_a_replay(open_tab, server):
    tab, _ = replaying_an_older_game(open_tab, server)
    expect(tab.menu("History").press("Resume").figure("stage")).to_have_count(0)
    expect(tab.figure("best")).to_be_visible()


def test_closing_new_game_gives_up_the_search_for_a_deal(open_tab):
    tab = open_tab("/play/lucie/18").reach("6C-7C")
    running = tab.view["id"]
    tab.hold_answers("**/tables")
    tab.press("New game").button("Hard").click()
    expect(tab.dialog).to_contain_text("looking for a deal")
    with tab.page.expect_event("requestfailed"):
        tab.button("Close").click()
    assert tab.settle().play(["QC-KC"]).view["id"] == running


def test_switching_automatic_sending_on_sends_the_cards_that_are_ready(open_tab):
    tab = open_tab("/play/trefoil/1")
    tab.menu("Settings").dialog.get_by_label("Send cards home").check()
    expect(tab.figure("score")).to_have_text("6")


def test_a_dimmed_button_only_says_why(open_tab):
    tab = open_tab("/play/lucie/18").menu("Finish")
    expect(tab.figure("ending")).to_be_visible()
    finished = tab.press("Close").view
    for name in ("Redeal", "Undo", "Redo"):
        tab.button(name).click(force=True)
        expect(tab.settle().notice).to_be_visible()
        assert (tab.dialog.count(), tab.view) == (0, finished)


def test_the_first_help_in_a_ranked_game_asks(open_tab):
    tab = open_tab().press("Hint")
    expect(tab.dialog).to_contain_text("will then be marked Helped")
    for item in ("Show the odds", "Show me"):
        expect(tab.press("Cancel").coach(item).dialog).to_contain_text("Helped")
    assert tab.press("Cancel").view["list"] == "ranked"
    tab.press("Hint").dialog.get_by_label("Do not ask again").check()
    with tab.page.expect_response("**/settings"):
        tab.press("Hint")
    expect(tab.figure("hint")).to_be_visible(timeout=COMPILING_MS)
    assert tab.view["list"] == "assisted"
    expect(tab.visit().open("fresh").press("Hint").figure("hint")).to_be_visible()


def test_the_kept_game_is_mentioned_once(open_tab):
    tab = open_tab("/play/lucie/18").reach("6C-7C").visit("/play/lucie/2")
    expect(tab.notice).to_contain_text("unfinished game is safe")
    tab.page.reload()
    expect(tab.card("9H")).to_be_visible()
    assert not tab.settle().notice.is_visible()
    assert not tab.visit().notice.is_visible()


def test_the_result_lists_only_bonuses_that_were_won_and_offers_the_deal_again(open_tab):
    tab = open_tab("/play/lucie/18").reach("6C-7C").finish()
    expect(tab.dialog.locator(".score")).to_have_text("5 points Practice")
    again = tab.press("Replay").view
    assert (again["number"], again["cursor"], again["ended"]) == ("18", 0, False)
