"""The table comes first, and can be played while the rest of the page is on its way."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab, new_context, reference_moves

pytestmark = pytest.mark.server_only


@pytest.fixture
def tab(browser, server):
    """Of a browser that has never been here."""
    with new_context(browser) as context:
        tab = Tab(context, server).unpainted()
        yield tab
    assert tab.faults == []


def test_the_first_move_needs_under_250_kb_and_an_early_press_is_answered(tab):
    release = tab.without_extras("/play/lucie/18")
    assert 100 < tab.weight[1] < 250
    tab.play(["6C-7C"])
    expect(tab.tap("9H").notice).to_contain_text("9♥")
    assert not tab.press("New game").press("Menu").dialog.count()
    expect(release().page.locator("dialog h2")).to_have_text(["Menu"])


def test_a_game_that_ends_before_the_extras_come_gets_its_result(tab):
    release = tab.without_extras("/play/lucie/18")
    tab.reach(" ".join(reference_moves("lucie", 18)))
    expect(release().figure("result")).to_contain_text("77")


def test_the_page_says_so_if_the_extras_do_not_come(tab, server):
    tab.page.route("**/extras.js", lambda route: route.abort())
    tab.page.goto(server.address("/play/lucie/18"))
    expect(tab.page.get_by_role("alert")).to_contain_text("Please reload")
    tab.play(["6C-7C"])
