"""The end of a game, what the results add up to, and a slip that costs nothing."""

import re

from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, FINGER, reference_moves

GETTING_READY = {"error": {"code": "coach.getting-ready", "details": {}}}


def play_through(player):
    while not player.table["ended"]:
        player.play(player.table["moves"][0])
    return player.table


def test_a_stuck_player_may_undo_and_only_the_final_result_says_what_was_possible(open_tab):
    *moves, last = reference_moves("lucie", 1)
    tab = open_tab("/play/lucie/1", **FINGER).reach(" ".join(moves)).play([last])
    stuck = tab.view["id"]
    expect(tab.dialog.get_by_role("button")).to_have_text(["Undo", "See the result", ""])
    assert (tab.view["assessment"], tab.press("Undo").view["id"]) == (None, stuck)

    tab.page.route("**/assessment", lambda route: route.fulfill(status=503, json=GETTING_READY))
    tab.play([last])
    expect(tab.figure("ending")).to_be_visible()
    expect(tab.press("See the result").dialog).to_contain_text("You brought 42 of the 52 cards")
    expect(tab.dialog.locator(".primary")).to_have_text(["New game"])
    expect(tab.dialog.get_by_role("textbox")).to_have_count(0)
    tab.press("Hall of Fame").page.keyboard.type("Ada")
    before = tab.button("New game").bounding_box()
    tab.page.unroute("**/assessment")
    counts = [f"{home} of a possible {most}" for home, most in ((11, 44), (26, 26), (42, 42))]
    expect(tab.figure("deals").locator("li")).to_contain_text(counts, timeout=COMPILING_MS)
    expect(tab.dialog).to_contain_text("You played the last deal perfectly")
    assert tab.button("New game").bounding_box() == before
    expect(tab.keys("Enter").dialog).to_contain_text("Saved as Ada: place 1")
    assert tab.press("Close").press("Undo").view["id"] != stuck


def test_a_loss_with_no_mistake_is_a_success(open_tab):
    tab = open_tab().open("typed", game="lucie-classic", board="JS KS QS / QH KH", redeals=0)
    expect(tab.dialog.get_by_role("heading")).to_have_text("Bravo!", timeout=COMPILING_MS)
    expect(tab.figure("deals").locator("li")).to_have_count(1)


def test_only_play_with_no_mistake_gets_a_tick_for_stopping_where_best_play_does(open_tab):
    def first_deal(number, moves):
        tab.open("chosen", game="lucie", number=number).reach(moves).finish()
        expect(tab.figure("deals")).to_be_visible(timeout=COMPILING_MS)
        row = tab.figure("deals").locator("li").first
        return row.locator("> span").last.inner_text().strip(), row.get_by_role("img").count()

    tab = open_tab()
    knotted = "9H-TH 7D-8D 5C-6C QH-KH 8H-9H 4D-5D JC-QC 7H-8H"
    assert first_deal("153", knotted) == ("3 of a possible 4", 0)
    tab.press("Close")
    sound = "9H-TH 7S-8S JS-QS 5D-6D JD-QD 7H-8H 9C-TC 8D-9D"
    assert first_deal("139", sound) == ("9, the time to redeal", 1)


def test_the_celebration_ends_before_the_card_comes(open_tab):
    tab = open_tab(animated=True).open("typed", game="freecell", board="QS KS").reach("KS-cell")
    wheel = "document.getAnimations().filter(({ id }) => id === 'wheel')"
    tab.until(f"{wheel}.length").page.evaluate(f"{wheel}.forEach((each) => each.pause())")
    assert not tab.wait(2).dialog.count()
    tab.page.evaluate(f"{wheel}.forEach((each) => each.finish())")
    expect(tab.dialog).to_contain_text("You brought every card home.")


def test_one_best_stays_and_the_statistics_show_progress_with_no_review(open_tab, server):
    player, scores = server.player(), []
    for day in range(1, 7):
        player.open("daily", game="lucie", date=f"2026-12-0{day}")
        scores.append(play_through(player)["score"])
    player.open("fresh", game="lucie")
    tab = open_tab()
    header, best = tab.page.locator("#header"), str(max(scores))
    expect(tab.figure("best")).to_have_text(best)
    tab.open("chosen", game="lucie", number="18").reach(" ".join(reference_moves("lucie", 18)))
    expect(header).to_contain_text("Practice")
    expect(tab.figure("deals")).to_be_visible(timeout=COMPILING_MS)
    expect(tab.press("Replay").page.locator("#header")).to_contain_text("Replay")
    expect(tab.figure("best")).to_have_text(best)

    expect(tab.menu("Statistics").figure("stats-best")).to_have_text(best)
    expect(tab.figure("stats-played")).to_have_text("6")
    trend = re.compile(r"\d+% in your last 3 games (Up from|Down from|Steady, after) \d+%")
    expect(tab.figure("stats-accuracy")).to_have_text(trend)
    expect(tab.figure("stats-mistakes").locator(".bar").first).to_contain_text("Tying a knot")


def test_a_helped_game_is_not_called_best_and_its_accuracy_is_said_to_be_apart(open_tab):
    tab = open_tab("/play/lucie/18").press("Hint")
    expect(tab.figure("hint")).to_be_visible(timeout=COMPILING_MS)
    tab.reach("6C-7C").finish().press("Close").menu("Statistics")
    expect(tab.dialog.locator(".figures dt")).to_have_text(["Played", "Won", "Highest"])
    expect(tab.dialog).to_contain_text("Helped games are left out")


def test_a_replaced_game_comes_back_until_a_move_is_made_and_is_then_assessed(open_tab):
    tab = open_tab(**FINGER).reach("redeal")
    played = tab.view
    for way in ("New game", "Restart"):
        assert tab.press("New game").press(way).view["id"] != played["id"]
        back = tab.visit().press("Back to your last game").view
        assert [back[key] for key in ("id", "position", "list", "ended")] == [
            played[key] for key in ("id", "position", "list", "ended")
        ]
    tab.press("New game").press("New game").press("Menu")
    expect(tab.dialog.locator(".items button")).to_have_count(8)
    with tab.press("Close").page.expect_request("**/catch-up"):
        tab.reach("redeal")
    expect(tab.button("Back to your last game")).to_have_count(0)
    expect(tab.press("Menu").button("Back to")).to_have_count(0)


def test_the_clock_waits_while_a_dialog_is_open_and_the_felt_is_kept(open_tab):
    def time_in_half_a_second():
        read = "async () => (await load('clock.js')).elapsed()"
        before = tab.page.evaluate(read)
        return tab.wait(0.5).page.evaluate(read) - before

    def felt():
        return tab.page.evaluate("getComputedStyle(document.body).getPropertyValue('--felt')")

    tab = open_tab("/play/lucie/18").reach("6C-7C").menu("Settings")
    assert time_in_half_a_second() == 0
    green = felt()
    with tab.page.expect_response("**/settings"):
        tab.dialog.get_by_label("Wine red").check()
    tab.press("Close")
    assert time_in_half_a_second() > 400
    wine = felt()
    tab.visit()
    assert felt() == wine != green
