"""Fans with spaces, tiers of columns and wings, and play on each."""

from playwright.sync_api import expect

from lucie.rules import Record, game_named
from tests.browser.tab import DESKTOP, FINGER, PHONE, SIDEWAYS
from tests.browser.test_layout import HIDDEN_INDICES, with_long_pile

SHOW = """async ([id, position]) => {
    const game = await (await load('session.js')).gameOf(id);
    (await load('game/driver.js')).table.show({ game, position }, 'deal');
}"""

WITH_A_RUN = "9S JH KH / TS QH JS / TH KS QS"
LONG_PILES = [
    ("streets-and-alleys", 19, 0),
    ("beleaguered-castle+cells=8", 18, 7),
    ("bakers-dozen+cells=8", 16, 12),
    ("fan+cells=8", 15, 4),
]


def test_no_index_of_a_long_pile_is_covered_with_eight_cells(open_tab):
    tab = open_tab(size=PHONE)
    for width, height in (PHONE, SIDEWAYS, DESKTOP):
        tab.page.set_viewport_size({"width": width, "height": height})
        for game, length, where in LONG_PILES:
            start = Record.of_deal(game_named(game), 1).start
            tab.page.evaluate(SHOW, [game, with_long_pile(start, length, where)])
            assert tab.page.evaluate(HIDDEN_INDICES) == [], (game, width)


def test_each_shape_is_played_by_finger(open_tab):
    tab = open_tab(**FINGER).open("typed", game="fan", board="JS QH KS / QS KH")
    expect(tab.card("KS")).to_contain_class("movable")
    expect(tab.place("pile-17")).to_have_accessible_name("Fan 18: empty, for a King")
    assert tab.drag("KS", "pile-17").view["last_move"] == "KS-space18"

    tab.open("typed", game="lucie+spaces=kings", board="JS QH KS / QS KH", redeals=0)
    expect(tab.page.locator(".pile.empty:visible:not([inert])")).to_have_count(16)

    tab.open("typed", game="fan+build=any+cells=1+spaces=any", board=WITH_A_RUN)
    assert tab.drag("QH", "pile-9").view["position"]["piles"][9] == ["QH", "JS"]

    tab.open("chosen", game="bakers-dozen", number="3")
    upper, lower = (tab.place(f"pile-{index}").bounding_box() for index in (0, 12))
    assert lower["y"] > upper["y"] + upper["height"]
    assert tab.drag("4C", "5C").view["last_move"] == "4C-5C"


def test_wings_are_played_by_mouse_and_keys(open_tab):
    tab = open_tab().open("typed", game="streets-and-alleys+cells=1", board=WITH_A_RUN)
    expect(tab.card("QH")).to_contain_class("mirrored")
    assert tab.drag("QH", "pile-5").view["position"]["piles"][5] == ["QH", "JS"]
    expect(tab.card("QH")).not_to_contain_class("mirrored")

    tab.place("pile-0").focus()
    expect(tab.keys("ArrowRight").place("home-0")).to_be_focused()
    expect(tab.keys("ArrowRight").place("pile-4")).to_have_accessible_name("Row 5: empty")
    expect(tab.keys("ArrowDown").place("pile-5")).to_be_focused()
    assert tab.keys("q", "s", "Enter", "ArrowDown", "Enter").view["position"]["piles"][3] == ["QS"]
    tab.page.mouse.click(*tab.point("KH"), button="right")
    assert tab.view["last_move"] == "KH-cell"


def test_the_picker_puts_lucie_and_trefoil_first_and_groups_the_rest(open_tab):
    tab = open_tab().press("La Belle Lucie")
    castles = tab.dialog.locator("h3:text('Castles') + .games strong")
    expect(castles).to_have_text(["Beleaguered Castle", "Streets and Alleys"])
    assert tab.dialog.locator("strong").all_inner_texts()[:2] == ["La Belle Lucie", "Trefoil"]
    assert tab.press("Streets and Alleys").view["game"] == "streets-and-alleys"
