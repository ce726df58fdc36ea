import pytest
from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, reference_moves
from tests.serving import Server


def lose_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.server_only
def test_the_page_waits_for_a_server_that_is_gone(open_tab, tmp_path):
    with Server(tmp_path / "games.db") as server:
        tab = open_tab("/play/lucie/18", server=server)
        server.kill()
        tab.tap_at(*tab.point("6C"))
        expect(tab.notice).to_contain_text("The server is not answering")
        server.start()
        expect(tab.notice).to_be_hidden()
        assert tab.view["last_move"] == "6C-7C"
        tab.play(["JS-QS"])


@pytest.mark.server_only
def test_a_move_whose_answer_is_lost_is_made_once(open_tab):
    tab = open_tab("/play/lucie/18")
    tab.page.route("**/actions", lose_answer, times=1)
    assert tab.tap("6C").view["cursor"] == 1
    expect(tab.notice).to_be_hidden()


def test_a_second_tab_changes_nothing_and_catches_up(open_tab):
    first, second = open_tab("/play/lucie/18"), open_tab("/play/lucie/18")
    first.play(["6C-7C"])
    assert second.tap("QC").view["position"] == first.view["position"]
    expect(second.place("pile-2").locator('[data-card="QC"]')).to_be_attached()
    second.play(["QC-KC"])


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.server_only
def test_so_is_an_undo(open_tab, closed):
    moves = reference_moves("lucie", 18) if closed else ["6C-7C", "QC-KC"]
    tab = open_tab("/play/lucie/18").reach(" ".join(moves))
    expect(tab.figure("result")).to_have_count(int(closed))
    if closed:
        tab.press("Close")
    tab.page.route("**/actions", lose_answer, times=1)
    assert tab.press("Undo").view["cursor"] == len(moves) - 1
    assert not tab.notice.is_visible()


@pytest.mark.server_only
def test_no_word_of_a_silent_server_stays_once_it_is_back(open_tab):
    tab = open_tab("/play/lucie/18")
    tab.page.context.set_offline(True)
    expect(tab.coach("Show the odds").figure("odds")).to_contain_text("not answering")
    tab.page.context.set_offline(False)
    expect(tab.figure("odds")).to_have_text("This deal can be cleared.", timeout=COMPILING_MS)
    # The screen's code is fetched on demand, and must be here before the network goes.
    expect(tab.menu("Hall of Fame").dialog.locator(".lead, .scores")).to_be_visible()
    tab.page.context.set_offline(True)
    tab.dialog.get_by_label("Which games").select_option("daily")
    expect(tab.dialog).to_contain_text("not answering")
    tab.page.context.set_offline(False)
    expect(tab.page.get_by_text("not answering")).to_have_count(0)
