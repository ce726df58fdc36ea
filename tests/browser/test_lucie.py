import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, reference_moves
from tests.serving import Server

NAME = "<b>Zoé</b> & co"


def save(tab, name):
    tab.dialog.get_by_role("textbox").fill(name)
    tab.press("Save")
    expect(tab.dialog).to_contain_text(f"Saved as {name}")


@pytest.mark.server_only
def test_a_77_point_win_is_saved_and_outlives_the_server(open_tab, tmp_path):
    with Server(tmp_path / "games.db") as server:
        tab = open_tab("/play/lucie/18", server=server)
        tab.play(reference_moves("lucie", 18))
        expect(tab.dialog.locator(".score")).to_contain_text("77 points")
        bonuses = "52 cards +20 for 2 unused redeals +5 for the unused Merci"
        expect(tab.dialog.locator(".bonus")).to_have_text(bonuses)
        save(tab, NAME)
        tab.visit("/play/trefoil/1").play(["2C-home", "2H-home"]).press("Undo")

        server.restart()
        expect(tab.visit("/").figure("score")).to_have_text("5")
        expect(tab.press("Redo").figure("score")).to_have_text("6")
        expect(tab.visit("/play/lucie/18").figure("score")).to_have_text("77")
        tab.menu("Hall of Fame")
        expect(tab.dialog.locator("tbody tr")).to_have_count(1)
        expect(tab.dialog.locator("tbody td")).to_contain_text(["1", f"{NAME}22 moves", "77"])


@pytest.mark.long
def test_a_win_with_the_merci_by_touch_alone(open_tab):
    *moves, merci = reference_moves("lucie", 12)
    last_redeal = len(moves) - 1 - moves[::-1].index("redeal")
    tab = open_tab("/play/lucie/12", size=PHONE, has_touch=True, is_mobile=True, animated=True)
    expect(tab.play(moves[:last_redeal]).button("Merci")).to_be_hidden()
    tab.play(moves[last_redeal:])
    assert not tab.dialog.count(), "the game goes on while the Merci is left"

    expect(tab.press("Merci").card("5D")).to_contain_class("buried")
    expect(tab.press("Merci").card("5D")).not_to_contain_class("buried")
    assert tab.view["position"]["merci"]
    tab.play([merci])
    expect(tab.dialog).to_contain_text("You won!")
    expect(tab.figure("score")).to_have_text("52")
    tab.dialog.get_by_role("textbox").tap()
    tab.page.keyboard.insert_text("Ada")
    tab.press("Save").press("Hall of Fame")
    expect(tab.dialog.get_by_role("row", name="Ada")).to_be_visible()


def test_a_ranked_game_hides_its_number_until_its_result_is_closed(open_tab):
    tab = open_tab()
    tab.press("Redeal")
    if tab.dialog.count():
        tab.press("Redeal")
    tab.menu("Finish").press("Keep playing").menu("Finish")
    assert (tab.view["list"], tab.view["number"]) == ("ranked", None)
    expect(tab.press("See the result").press("Share").dialog).to_contain_text(
        re.compile(r"number \d{10,}")
    )
    tab.press("Close")
    expect(tab.figure("best")).to_have_text(str(tab.view["score"]))
    assert tab.press("New game").view["number"] is None


def test_the_cards_that_can_move_are_marked_and_the_others_say_why(open_tab):
    tab = open_tab("/play/lucie/18")
    marked = tab.page.locator(".card.movable").evaluate_all("all => all.map(c => c.dataset.card)")
    assert sorted(marked) == ["6C", "6D", "8H", "9S", "QC", "QH"]
    expect(tab.tap("9H").notice).to_have_text("The 9♥ goes only on the 10♥, which is covered.")
    expect(tab.drag("6C", "TS").notice).to_have_text("The 6♣ goes only on the 7♣.")
    assert tab.view["cursor"] == 0
    assert tab.drag("6C", "7C").view["last_move"] == "6C-7C"


def test_redeal_asks_first_and_stands_out_when_nothing_is_open(open_tab):
    tab = open_tab("/play/lucie/4")
    expect(tab.press("Redeal").press("Cancel").figure("redeals")).to_have_text("2")
    expect(tab.button("Redeal")).not_to_contain_class("stands-out")
    while (move := tab.view["moves"][0]) != "redeal":
        tab.play([move])
    expect(tab.button("Redeal")).to_contain_class("stands-out")
    tab.page.evaluate(
        "button => { button.click(); button.click(); }", tab.button("Redeal").element_handle()
    )
    expect(tab.settle().figure("redeals")).to_have_text("1")
    expect(tab.button("Undo")).to_be_disabled()


def test_a_number_can_be_typed_and_the_running_game_is_kept(open_tab):
    tab = open_tab("/play/lucie/18").play(["6C-7C"])
    tab.press("New game").dialog.get_by_label("Deal number").fill("six")
    expect(tab.press("Play deal number").dialog).to_contain_text("“six” is not a deal number")
    tab.dialog.get_by_label("Deal number").fill("80841919002507010799")
    assert tab.press("Play deal number").view["number"] == "80841919002507010799"
    assert tab.menu("Back to your last game").view["last_move"] == "6C-7C"
    restarted = tab.press("New game").press("Restart").view
    assert (restarted["number"], restarted["cursor"]) == ("18", 0)


def test_a_bad_address_says_why_and_deals(open_tab):
    expect(open_tab("/play/lucie/0").notice).to_contain_text("“0” is not a deal number")
