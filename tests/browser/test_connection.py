from playwright.sync_api import expect

from tests.serving import Server


def test_the_page_waits_for_a_server_that_is_gone(sit, tmp_path):
    with Server(tmp_path / "games.db") as server:
        seat = sit("/play/lucie/18", server=server)
        server.kill()
        seat.tap_at(*seat.point("6C"))
        expect(seat.notice).to_contain_text("The server is not answering")
        server.start()
        expect(seat.notice).to_be_hidden()
        assert seat.view["last_move"] == "6C-7C"
        seat.play(["JS-QS"])


def test_a_move_whose_answer_is_lost_is_made_once(sit):
    seat = sit("/play/lucie/18")

    def lose_answer(route):
        route.fetch()
        route.abort()

    seat.page.route("**/actions", lose_answer, times=1)
    assert seat.tap("6C").view["cursor"] == 1
    expect(seat.notice).to_be_hidden()


def test_a_second_tab_changes_nothing_and_catches_up(sit):
    first, second = sit("/play/lucie/18"), sit("/play/lucie/18")
    first.play(["6C-7C"])
    assert second.tap("QC").view["position"] == first.view["position"]
    expect(second.place("pile-2").locator('[data-card="QC"]')).to_be_attached()
    second.play(["QC-KC"])
