"""Fans with spaces, tiers of columns and wings: their geometry, and play on each."""

from playwright.sync_api import expect

from lucie.rules import Record, game_named
from tests.browser.tab import DESKTOP, FINGER, PHONE, SIDEWAYS
from tests.browser.test_layout import HIDDEN_INDICES, with_long_pile

# Geometry alone, so that every game can be tried with each number of cells, for either hand.
MISPLACED = """async () => {
    const { layOut } = await load('table/geometry/layout.js');
    const { DECK } = await load('cards.js');
    const { namedGames } = await load('session.js');
    const rooms = [[316, 430], [356, 503], [356, 440], [567, 294], [780, 1000], [1400, 720]];
    const faults = [];
    const check = (game, room) => {
        const piles = Array.from({ length: game.piles }, (_, first) =>
            DECK.filter((_, at) => at % (game.piles - 1) === first));
        const position = { piles, cells: Array(game.cells).fill(null), foundations: [0, 0, 0, 0] };
        const { cardWidth: wide, seats } = layOut(game, position, room);
        const spots = seats.flatMap((seat) =>
            (seat.spots.length ? seat.spots : [seat.rest]).map((spot) => ({ ...spot, seat })));
        const outside = ({ x, y }) =>
            Math.min(x, room.width - x) < wide / 2 || Math.min(y, room.height - y) < wide * 0.7;
        const covers = (one) => spots.some(({ x, y, seat }) =>
            seat !== one.seat && Math.abs(x - one.x) < wide && Math.abs(y - one.y) < wide * 1.38);
        if (wide < 24 || spots.some(outside) || spots.some(covers))
            faults.push([game.id, game.cells, room.width, room.height, wide].join());
    };
    for (const game of namedGames().filter(({ allowed_rules }) => allowed_rules.spaces))
        for (const cells of (game.allowed_rules.cells ?? [0]).map(Number))
            for (const [width, height] of rooms) {
                const room = { width, height, fullHeight: height + 30, slots: game.piles };
                check({ ...game, cells, spaces: 'kings' }, { ...room, leftHanded: cells % 2 > 0 });
            }
    return faults;
}"""

SHOW = """async ([id, position]) => {
    const game = await (await load('session.js')).gameOf(id);
    (await load('game/driver.js')).preview(game, { position, home: [] }, 'deal');
}"""

WITH_A_RUN = "9S JH KH / TS QH JS / TH KS QS"
LONG_PILES = [
    ("streets-and-alleys", 19, 0),
    ("beleaguered-castle+cells=8", 18, 7),
    ("bakers-dozen+cells=8", 16, 12),
    ("fan+cells=8", 15, 4),
]


def test_no_place_covers_another_and_no_index_is_covered(open_tab):
    tab = open_tab(size=PHONE)
    assert tab.page.evaluate(MISPLACED) == []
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
    assert tab.dialog.locator("strong").all_inner_texts()[:2] == ["La Belle Lucie", "Trefoil"]
    castles = tab.dialog.locator("h3:text('Castles') + .games strong")
    expect(castles).to_have_text(["Beleaguered Castle", "Streets and Alleys"])
    assert tab.press("Streets and Alleys").view["game"] == "streets-and-alleys"
