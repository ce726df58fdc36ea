"""An open dialog shows what is true now, or nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, reference_moves

SCREENS = {"Statistics": "stats-played", "Hall of Fame": "Ada", "History": "Won with 77"}
ROUTES = {"Statistics": "**/statistics/*", "Hall of Fame": "**/hall/*", "History": "**/history?*"}


def with_a_win(open_tab, server, screen):
    """The screen, and what it shows of a won game of La Belle Lucie."""
    player = server.player()
    player.open("chosen", game="lucie", number="18")
    player.play(" ".join(reference_moves("lucie", 18)))
    player.act("save", name="Ada")
    tab = open_tab().menu(screen)
    win = tab.figure(SCREENS[screen]).or_(tab.dialog.get_by_text(SCREENS[screen]))
    expect(win).to_be_visible()
    return tab, win


def games(tab):
    return tab.dialog.get_by_label("Game", exact=True)


def choose_game(tab, game):
    games(tab).select_option(game)


@pytest.mark.server_only
@pytest.mark.parametrize("screen", SCREENS)
def test_no_figures_stand_under_another_games_name_while_the_server_is_down(
    open_tab, server, screen
):
    tab, win = with_a_win(open_tab, server, screen)
    tab.page.context.set_offline(True)
    choose_game(tab, "cruel")
    expect(tab.dialog).to_contain_text("not answering")
    assert win.count() == 0
    choose_game(tab, "lucie")
    tab.page.context.set_offline(False)
    expect(win).to_be_visible()
    expect(tab.dialog).not_to_contain_text("not answering")


@pytest.mark.server_only
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("late", ["answer", "refusal"])
def test_nor_while_an_answer_is_late(open_tab, server, screen, late):
    tab, win = with_a_win(open_tab, server, screen)
    held = []
    tab.page.route(ROUTES[screen], lambda route: held.append(route), times=1)
    before = games(tab).bounding_box()["y"]
    choose_game(tab, "cruel")
    assert win.count() == 0
    assert games(tab).bounding_box()["y"] == pytest.approx(before, abs=1)
    choose_game(tab, "lucie")
    expect(win).to_be_visible()
    held[0].continue_() if late == "answer" else held[0].fulfill(status=500)
    assert (tab.wait(0.3).dialog.locator(".error").count(), win.count()) == (0, 1)


def test_open_settings_follow_another_tab(open_tab):
    first, second = open_tab().menu("Settings"), open_tab().menu("Settings")
    first.dialog.get_by_label("Deck").focus()
    second.dialog.get_by_label("Theme").select_option("dark")
    second.dialog.get_by_role("checkbox").first.uncheck()
    expect(first.dialog.get_by_label("Theme")).to_have_value("dark")
    expect(first.dialog.get_by_role("checkbox").first).not_to_be_checked()
    expect(first.dialog.get_by_label("Deck")).to_be_focused()
    second.dialog.get_by_label("Language").select_option("fr")
    expect(first.dialog.get_by_role("heading", level=2)).to_have_text("Réglages")


@pytest.mark.server_only
@pytest.mark.parametrize("event", ["visibilitychange", "focus"])
@pytest.mark.server_only
def test_and_another_device_once_the_player_is_back(open_tab, server, event):
    tab = open_tab().menu("Settings")
    server.player().send("PATCH", "/settings", json={"page": {"deck": "four"}})
    tab.page.evaluate("(name) => document.dispatchEvent(new Event(name, { bubbles: true }))", event)
    expect(tab.dialog.get_by_label("Deck")).to_have_value("four")


def test_so_does_every_dialog_that_shows_a_setting(open_tab):
    tab, other = open_tab("/play/lucie/18").press("Coach"), open_tab("/play/lucie/18")
    other.choose(aids=True)
    expect(tab.button("Mark the cards")).to_have_attribute("aria-pressed", "true")
    expect(tab.page.locator("#table .wanted").first).to_be_attached(timeout=COMPILING_MS)
    tab.press("Close").menu("House rules").dialog.get_by_label("Redeals").select_option("1")
    other.choose(**{"rules-lucie": "lucie+redeals=3"})
    expect(tab.button("Back to the usual rules")).to_be_visible()
    expect(tab.dialog.get_by_label("Redeals")).to_have_value("1")
    tab.press("Close").menu("Other games")
    other.choose(**{"rules-trefoil": "trefoil+redeals=3"})
    expect(tab.button("Trefoil")).to_contain_text("3 redeals")
    tab.press("Close").reach(" ".join((moves := reference_moves("lucie", 18))[:-1]))
    tab.wait(1).reach(moves[-1])
    expect(tab.figure("result").locator(".facts")).to_contain_text("0:")
    other.choose(clock="off")
    expect(tab.figure("result").locator(".facts")).not_to_contain_text("0:")
    expect(tab.press("Close").menu("Statistics").figure("stats-played")).to_be_visible()
    other.choose(clock="on")
    expect(tab.figure("stats-time")).to_be_visible()


@pytest.mark.server_only
def test_settings_that_arrive_out_of_order_end_as_the_latest(open_tab, server):
    tab, held = open_tab(), []
    tab.page.route("**/settings", lambda route: held.append((route, route.fetch())), times=1)
    come_back = "document.dispatchEvent(new Event('visibilitychange'))"
    tab.page.evaluate(come_back)
    while not held:
        tab.wait(0.02)
    server.player().send("PATCH", "/settings", json={"page": {"theme": "dark"}})
    tab.page.evaluate(come_back)
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    held[0][0].fulfill(response=held[0][1])
    assert tab.wait(0.3).page.locator("html").get_attribute("data-theme") == "dark"
