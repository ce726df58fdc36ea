"""The table as a component: a bare position and callbacks drive it, with no game behind it."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import middle

# A table of its own, over the page's. Its driver knows one legal move, and notes what it hears.
DRIVE = """async () => {
    const { Table } = await load('table/table.js');
    const { carry } = await load('cards.js');
    const element = document.body.appendChild(document.createElement('div'));
    element.id = 'lesson';
    Object.assign(element.style, { position: 'fixed', inset: 0, zIndex: 500 });
    const game = { shape: 'fans', piles: 3, cells: 0, aces_home: 0, shuffles: 0, spaces: 'none',
        builds_on: 'same' };
    const position = { piles: [['KS', 'JS'], ['QS'], ['QH', 'KH']], cells: [],
        foundations: [13, 13, 11, 10], redeals: 0, merci: false };
    window.heard = [];
    const onMove = (move, isLegal) => {
        heard.push([move, isLegal]);
        if (isLegal) lesson.show({ game, position: carry(position, move), onMove });
    };
    window.lesson = new Table(element);
    lesson.show({ game, position, moves: ['JS-QS'], onMove }, 'jump');
}"""


def card(tab, name):
    return tab.page.locator(f'#lesson [data-card="{name}"]')


def point(tab, name):
    return middle(card(tab, name).locator(".index"))


@pytest.mark.parametrize("by", ["tap", "drag", "keys"])
def test_a_bare_position_is_played_and_the_game_in_play_hears_nothing(open_tab, by):
    tab = open_tab("/play/lucie/18")
    before, requests = tab.view, []
    tab.page.on("request", lambda sent: sent.method == "POST" and requests.append(sent.url))
    tab.page.evaluate(DRIVE)
    expect(tab.page.locator("#lesson .movable")).to_have_attribute("data-card", "JS")
    tab.stroke(point(tab, "KH"), point(tab, "QS")).settle()
    if by == "keys":
        tab.page.locator("#lesson .pile").last.focus()
        tab.keys("j", "s", "Enter")
    else:
        tab.stroke(point(tab, "JS"), *[point(tab, "QS")] * (by == "drag")).settle()
    second = tab.page.locator('#lesson [data-place="pile-1"]')
    expect(second).to_have_accessible_name("Fan 2: Jack of spades, over Queen of spades")

    tab.wait(0.5).stroke(point(tab, "JS"), point(tab, "KS")).settle()  # this scene has no moves
    assert tab.page.evaluate("heard") == [["KH-QS", False], ["JS-QS", True]]
    assert (tab.view, requests) == (before, [])
    tab.page.evaluate("document.querySelector('#lesson').remove()")
    assert tab.tap("QC").moves == ["QC-KC"]


def test_an_advised_redeal_lights_its_button(open_tab):
    tab = open_tab("/play/lucie/18")
    expect(tab.button("Redeal")).to_have_css("box-shadow", "none")
    point_out = "async () => (await load('game/driver.js')).table.pointOut({ advised: 'redeal' })"
    tab.page.evaluate(point_out)
    expect(tab.button("Redeal")).not_to_have_css("box-shadow", "none")
