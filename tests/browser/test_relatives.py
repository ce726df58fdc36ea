import pytest
from playwright.sync_api import expect

from lucie.rules import GAMES, Record, straight_run
from lucie.solver import solve
from tests.browser.tab import PHONE, reference_moves
from tests.support import played, rounds


def until_the_run_home(game, deal, moves):
    record = played(game, deal, " ".join(moves))
    return next(moves[:at] for at, now in enumerate(record.positions) if straight_run(now))


def switch(tab, label):
    tab.menu("Settings").dialog.get_by_label(label).click()
    return tab.press("Close")


def test_trefoil_is_won_by_selecting_and_one_last_tap(open_tab):
    tab = open_tab("/play/trefoil/51", size=PHONE, has_touch=True)
    expect(tab.tap("2C").place("home-0")).to_contain_class("target")
    assert tab.tap("2C").view["cursor"] == 0
    expect(tab.button("All home")).to_be_hidden()
    moves = until_the_run_home("trefoil", 51, reference_moves("trefoil", 51))
    tab.play(moves[:8]).reach(" ".join(moves[8:])).press("All home")
    expect(tab.dialog).to_contain_text("You won!")
    expect(tab.figure("score")).to_have_text("72")


def test_trefoil_has_settings_of_its_own(open_tab):
    tab = open_tab().open("typed", game="trefoil", board="QS KS / JH QH / KH")
    before = switch(switch(tab, "One tap"), "Send cards home").visit().view["score"]
    expect(tab.tap("QH").figure("score")).to_have_text(str(before + 3))
    expect(tab.press("Undo").figure("score")).to_have_text(str(before))


@pytest.mark.parametrize("game", ["cruel", "shamrocks", "good-measure", "freecell"])
def test_each_relative_is_won_by_taps(open_tab, server, game):
    line = solve(Record.of_deal(GAMES[game], 2).position, seconds=600).line
    moves, by_taps = until_the_run_home(game, 2, list(map(str, line))), rounds(8)
    player = server.player()
    player.send(
        "PATCH", "/settings", json={"games": {game: {"one_tap": False, "auto_home": False}}}
    )
    player.open("chosen", game=game, number="2")
    player.play(" ".join(moves[:-by_taps]))
    tab = open_tab().play(moves[-by_taps:]).press("All home")
    expect(tab.dialog).to_contain_text("You won!")


def test_a_card_with_several_places_is_selected_and_a_run_is_dragged(open_tab):
    tab = open_tab().open(
        "typed", game="freecell", board="TS KS QH JS / JH KC / JD KH QD / QS QC / JC KD"
    )
    assert tab.tap("QH").view["last_move"] == "QH-KC"
    assert tab.drag("KC", "pile-7").view["last_move"] == "KC-space8"
    tab.open("typed", game="shamrocks", board="QS KS / QH / KD QD / KH")
    expect(tab.tap("KS").page.locator(".card.target")).to_have_count(2)
    assert tab.tap("QH").view["last_move"] == "KS-QH"


def test_the_results_count_includes_automatic_moves(open_tab):
    tab = open_tab().open("typed", game="freecell", board="QS KS").play(["KS-cell"])
    expect(tab.figure("result")).to_contain_text("3 moves")


def test_each_game_keeps_its_own_game_in_progress(open_tab):
    tab = open_tab("/play/lucie/18").play(["6C-7C"]).press("La Belle Lucie")
    expect(tab.dialog.get_by_text("Best play wins")).to_have_count(len(GAMES))
    assert tab.press("Cruel").view["game"] == "cruel"
    assert tab.press("Cruel").press("La Belle Lucie").view["last_move"] == "6C-7C"


def test_help_pages_link_to_relatives(open_tab):
    tab = open_tab().menu("How to play").press("Trefoil")
    expect(tab.dialog.get_by_role("heading", level=2)).to_have_text("How to play Trefoil")
    assert tab.press("Play Trefoil").view["game"] == "trefoil"
