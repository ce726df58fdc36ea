import pytest
from playwright.sync_api import expect

from lucie.rules import GAMES, Record, straight_run
from lucie.solver import solve
from tests.browser.seat import PHONE, reference_moves
from tests.support import played


def until_the_run_home(game, deal, moves):
    record = played(game, deal, " ".join(moves))
    return next(moves[:at] for at, now in enumerate(record.positions) if straight_run(now))


def switch(seat, label):
    seat.menu("Settings").dialog.get_by_label(label).click()
    return seat.press("Close")


def test_trefoil_is_won_by_selecting_and_one_last_tap(sit):
    seat = sit("/play/trefoil/51", size=PHONE, has_touch=True)
    expect(seat.tap("2C").place("home-0")).to_contain_class("target")
    assert seat.tap("2C").view["cursor"] == 0
    expect(seat.button("All home")).to_be_hidden()
    seat.play(until_the_run_home("trefoil", 51, reference_moves("trefoil", 51))).press("All home")
    expect(seat.dialog).to_contain_text("You won!")
    expect(seat.figure("score")).to_have_text("72")


def test_trefoil_has_settings_of_its_own(sit):
    seat = switch(switch(sit("/play/trefoil/1"), "One tap"), "Send cards home")
    expect(seat.visit("/").tap("2C").figure("score")).to_have_text("6")
    expect(seat.press("Undo").figure("score")).to_have_text("4")


@pytest.mark.parametrize("game", ["cruel", "shamrocks", "good-measure", "freecell"])
def test_each_relative_is_won_by_taps(sit, game):
    seat = sit(f"/play/{game}/2")
    switch(switch(seat, "One tap"), "Send cards home").press("New game").press("Restart")
    line = solve(Record.of_deal(GAMES[game], 2).position, seconds=600).line
    seat.play(until_the_run_home(game, 2, [str(move) for move in line])).press("All home")
    expect(seat.dialog).to_contain_text("You won!")


def test_a_card_with_several_places_is_selected_and_a_run_is_dragged(sit):
    seat = sit().open(
        "typed", game="freecell", board="TS KS QH JS / JH KC / JD KH QD / QS QC / JC KD"
    )
    assert seat.tap("QH").view["last_move"] == "QH-KC"
    assert seat.drag("KC", "pile-7").view["last_move"] == "KC-space"
    seat.open("typed", game="shamrocks", board="QS KS / QH / KD QD / KH")
    expect(seat.tap("KS").page.locator(".card.target")).to_have_count(2)
    assert seat.tap("QH").view["last_move"] == "KS-QH"


def test_the_result_says_when_its_count_includes_automatic_moves(sit):
    seat = sit().open("typed", game="freecell", board="QS KS").play(["KS-cell"])
    expect(seat.figure("result")).to_contain_text("3 moves, automatic ones included")


def test_each_game_keeps_its_own_game_in_progress(sit):
    seat = sit("/play/lucie/18").play(["6C-7C"]).press("La Belle Lucie")
    expect(seat.dialog.get_by_text("Best play wins")).to_have_count(len(GAMES))
    assert seat.press("Cruel").view["game"] == "cruel"
    assert seat.press("Cruel").press("La Belle Lucie").view["last_move"] == "6C-7C"


def test_help_pages_link_to_relatives(sit):
    seat = sit().menu("How to play").press("Trefoil")
    expect(seat.dialog.get_by_role("heading", level=2)).to_have_text("How to play Trefoil")
    assert seat.press("Play Trefoil").view["game"] == "trefoil"
