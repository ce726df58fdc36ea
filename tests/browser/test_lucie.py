import re

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE, reference_moves
from tests.serving import Server
from tests.support import played

NAME = "<b>Zoé</b> & co"


def save(seat, name):
    seat.dialog.get_by_role("textbox").fill(name)
    seat.press("Save")
    expect(seat.dialog).to_contain_text(f"Saved as {name}")


def test_a_77_point_win_is_saved_and_outlives_the_server(sit, tmp_path):
    with Server(tmp_path / "games.db") as server:
        seat = sit("/play/lucie/18", server=server)
        expect(seat.figure("best")).to_have_text("–")
        seat.play(reference_moves("lucie", 18))
        expect(seat.dialog.locator(".sum dd")).to_have_text(["52", "+ 20", "+ 5", "77"])
        save(seat, NAME)
        seat.visit("/play/trefoil/1").play(["2C-home", "2H-home"]).press("Undo")

        server.restart()
        expect(seat.visit("/").figure("score")).to_have_text("5")
        expect(seat.press("Redo").figure("score")).to_have_text("6")
        expect(seat.visit("/play/lucie/18").figure("best")).to_have_text("77")
        seat.menu("Hall of Fame")
        expect(seat.dialog.locator("tbody tr")).to_have_count(1)
        expect(seat.dialog.locator("tbody td")).to_contain_text(["1", NAME, "77", "22"])


def test_a_win_with_the_merci_by_touch_alone(sit):
    *moves, merci = reference_moves("lucie", 12)
    last_redeal = len(moves) - 1 - moves[::-1].index("redeal")
    seat = sit("/play/lucie/12", size=PHONE, has_touch=True, is_mobile=True)
    expect(seat.play(moves[:last_redeal]).button("Merci")).to_be_hidden()
    seat.play(moves[last_redeal:])
    assert not seat.dialog.count(), "the game goes on while the Merci is left"

    expect(seat.press("Merci").card("5D")).to_contain_class("buried")
    expect(seat.press("Merci").card("5D")).not_to_contain_class("buried")
    expect(seat.figure("merci")).to_have_text("1")
    seat.play([merci])
    expect(seat.dialog).to_contain_text("You won!")
    expect(seat.figure("score")).to_have_text("52")
    seat.dialog.get_by_role("textbox").tap()
    seat.page.keyboard.insert_text("Ada")
    seat.press("Save").press("Hall of Fame")
    expect(seat.dialog.get_by_role("row", name="Ada")).to_be_visible()


def test_a_loss_can_be_undone_until_it_is_saved(sit):
    moves = reference_moves("lucie", 1)
    seat = sit("/play/lucie/1").play(moves)
    expect(seat.dialog).to_contain_text("No moves are left")
    expect(seat.figure("best")).to_have_text("–")
    seat.press("Undo").play(moves[-1:])
    save(seat, "Ada")
    expect(seat.figure("best")).to_have_text("42")
    final = seat.view["id"]
    assert seat.press("Undo, as practice").view["id"] != final


def test_a_ranked_game_hides_its_number_until_its_result_is_closed(sit):
    seat = sit()
    expect(seat.figure("intro").locator("p")).to_have_count(3)
    seat.press("Redeal")
    if seat.dialog.count():
        seat.press("Redeal")
    seat.menu("Finish").press("Keep playing").menu("Finish")
    assert (seat.view["list"], seat.view["number"]) == ("ranked", None)
    seat.press("Show deal number")
    expect(seat.dialog).to_contain_text(re.compile(r"Deal \d{10,}"))
    expect(seat.figure("best")).to_have_text(str(seat.view["score"]))
    assert seat.press("New game").view["number"] is None
    expect(seat.visit().figure("intro")).to_be_hidden()


def test_the_cards_that_can_move_are_marked_and_the_others_say_why(sit):
    seat = sit("/play/lucie/18")
    marked = seat.page.locator(".card.movable").evaluate_all("all => all.map(c => c.dataset.card)")
    assert sorted(marked) == ["6C", "6D", "8H", "9S", "QC", "QH"]
    expect(seat.tap("9H").notice).to_have_text("The 9♥ goes only on the 10♥, which is covered.")
    expect(seat.drag("6C", "TS").notice).to_have_text("The 6♣ goes only on the 7♣.")
    assert seat.view["cursor"] == 0
    assert seat.drag("6C", "7C").view["last_move"] == "6C-7C"


def test_redeal_asks_first_and_stands_out_when_nothing_is_open(sit):
    seat = sit("/play/lucie/4")
    expect(seat.press("Redeal").press("Cancel").figure("redeals")).to_have_text("2")
    expect(seat.button("Redeal")).not_to_contain_class("stands-out")
    while (move := seat.view["moves"][0]) != "redeal":
        seat.play([move])
    expect(seat.button("Redeal")).to_contain_class("stands-out")
    seat.page.evaluate(
        "button => { button.click(); button.click(); }", seat.button("Redeal").element_handle()
    )
    expect(seat.settle().figure("redeals")).to_have_text("1")
    expect(seat.button("Undo")).to_be_disabled()


@pytest.mark.parametrize("animated", [False, True])
def test_taps_queue_by_fan_while_the_server_is_slow(sit, animated):
    seat = sit("/play/lucie/18", animated=animated)
    held = []
    seat.page.route("**/actions", lambda route: held.append(route), times=1)
    fan, other = seat.point("JS"), seat.point("QC")
    for point in (fan, fan, other, other):
        seat.tap_at(*point)
    expect(seat.place("pile-0").locator('[data-card="6C"]')).to_be_attached()
    assert len(held) == 1
    held[0].continue_()
    expected = played("lucie", 18, "6C-7C JS-QS QC-KC JC-QC").position
    assert seat.view["position"]["piles"] == [list(pile) for pile in expected.piles]


def test_a_number_can_be_typed_and_the_running_game_is_kept(sit):
    seat = sit("/play/lucie/18").play(["6C-7C"])
    seat.press("New game").dialog.get_by_label("Deal number").fill("six")
    expect(seat.press("Play deal number").dialog).to_contain_text("“six” is not a deal number")
    seat.dialog.get_by_label("Deal number").fill("80841919002507010799")
    assert seat.press("Play deal number").view["number"] == "80841919002507010799"
    assert seat.menu("Back to the kept game").view["last_move"] == "6C-7C"
    restarted = seat.press("New game").press("Restart").view
    assert (restarted["number"], restarted["cursor"]) == ("18", 0)


def test_a_bad_address_says_why_and_deals(sit):
    expect(sit("/play/lucie/0").notice).to_contain_text("“0” is not a deal number")
