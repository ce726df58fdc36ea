"""A hasty or clumsy tap does what was meant, and spends nothing for good."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import FINGER, middle

any_pointer = pytest.mark.parametrize("device", [{}, FINGER], ids=["mouse", "finger"])

TREFOIL = {"game": "trefoil", "board": "TS KS JS / 9S QS / JH KH QH"}

# Notes each card that is green in some frame although a tap on it would be dropped.
WATCH_BORDERS = """() => {
    window.lies = new Set();
    const isGreen = (card) => getComputedStyle(card, '::after').content !== 'none';
    const isCovered = (card) => [...card.parentElement.querySelectorAll('.card')]
        .some((other) => +other.style.zIndex > +card.style.zIndex);
    const look = () => {
        for (const card of document.querySelectorAll('#table .card')) {
            if (isGreen(card) && (card.closest('.resting') || isCovered(card)))
                lies.add(card.dataset.card);
        }
        requestAnimationFrame(look);
    };
    look();
}"""
GREEN = """() => [...document.querySelectorAll('#table .card')]
    .filter((card) => getComputedStyle(card, '::after').content !== 'none').length"""


def sliding(point, px=10):
    x, y = point
    return [point, (x, y + px / 2), (x, y + px)]


@any_pointer
def test_a_tap_that_slides_on_a_lit_place_puts_the_selected_card_there(open_tab, device):
    tab = open_tab("/play/freecell/617", animated=True, **device).tap("KS").tap("TS")
    expect(tab.card("JD")).to_contain_class("target")
    assert tab.hastily(sliding(tab.point("JD"))).moves == ["KS-cell", "TS-JD"]
    tab.open("typed", **TREFOIL).tap("JS")
    assert tab.hastily(sliding(tab.point("QS"))).moves[2:] == ["JS-QS"]


@any_pointer
def test_a_tap_that_slides_on_the_selected_card_lets_go_of_it(open_tab, device):
    tab = open_tab(animated=True, **device).open("typed", **TREFOIL).tap("JS")
    tab.hastily(sliding(tab.point("JS")))
    expect(tab.page.locator(".selected, .target")).to_have_count(0)


@any_pointer
def test_a_drag_that_comes_back_leaves_the_selection(open_tab, device):
    tab = open_tab("/play/freecell/617", animated=True, **device).tap("KS").tap("TS")
    x, y = tab.point("JD")
    tab.stroke((x, y), (x, y + 45), (x, y + 20)).settle()
    expect(tab.card("TS")).to_contain_class("selected")
    assert tab.wait(0.5).tap("JD").moves == ["KS-cell", "TS-JD"]


@any_pointer
def test_a_double_tap_that_slides_makes_one_move(open_tab, device):
    tab = open_tab("/play/lucie/18", animated=True, **device)
    x, y = middle(tab.card("QC"))
    assert tab.hastily(sliding((x, y)), [(x, y + 10)], gap=0.35).moves == ["QC-KC"]
    tab.open("typed", **TREFOIL)
    point = tab.point("JS")
    assert tab.hastily([point], sliding(point)).moves[1:] == ["JS-QS"]


def test_a_slow_press_that_slides_only_selects(open_tab):
    tab = open_tab("/play/lucie/18", animated=True, **FINGER)
    x, y = tab.point("QC")
    for kind, at in (("touchStart", y), ("touchMove", y + 15.5)):
        tab.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": at}])
    tab.wait(0.7).devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    assert tab.settle().moves == []
    expect(tab.card("QC")).to_contain_class("selected")


def test_a_quick_tap_on_the_empty_column_beside_a_card_puts_it_there(open_tab):
    board = "JS QH / JH KS / QS KH / JD KD / TC KC QC QD JC"
    tab = open_tab(animated=True, **FINGER).open("typed", game="freecell", board=board)
    tab.page.evaluate("""async () => (await load('settings.js'))
        .changeSettings({ games: { freecell: { one_tap: false } } })""")
    (x, y), (empty, _) = middle(tab.card("JC")), middle(tab.place("pile-5"))
    edge = (x + empty) / 2
    assert tab.hastily([(edge - 10, y)], [(edge + 10, y)]).moves == ["JC-space"]


@pytest.mark.parametrize(("deal", "card"), [(2, "9H"), (18, "QC")])
def test_no_card_is_green_while_a_tap_on_it_would_be_dropped(open_tab, deal, card):
    tab = open_tab(f"/play/lucie/{deal}", animated=True, **FINGER)
    tab.page.evaluate(WATCH_BORDERS)
    assert tab.tap(card).press("Undo").press("Redo").page.evaluate(GREEN) > 0
    assert tab.page.evaluate("[...lies]") == []


@pytest.mark.server_only
def test_nor_while_the_server_is_silent(open_tab):
    tab = open_tab("/play/lucie/18")
    tab.page.context.set_offline(True)
    tab.tap_at(*tab.point("QC"))
    expect(tab.notice).to_contain_text("not answering")
    assert tab.page.evaluate(GREEN) == 0
    tab.page.context.set_offline(False)
    assert tab.settle().page.evaluate(GREEN) > 0


@pytest.mark.parametrize("fan", ["JS KS QS", "QS KS"])
def test_a_finger_spends_the_merci_only_on_a_target_of_its_size(open_tab, fan):
    board = f"{fan} / JH KH QH / JD KD QD / JC KC QC"
    tab = open_tab(animated=True, **FINGER).open("typed", game="lucie", board=board, redeals=0)
    assert tab.press("Merci").twice(tab.point(fan[:2])).moves == []
    for card in tab.dialog.locator(".spread button").all():
        assert min(card.bounding_box()[side] for side in ("width", "height")) >= 44
    tab.wait(0.5).dialog.locator(".spread button").first.tap()
    assert tab.settle().moves == [f"merci:{fan[:2]}"]


def test_a_mouse_needs_no_second_step_on_a_large_table(open_tab):
    tab = open_tab().open("typed", game="lucie", board="JS KS QS / QH KH", redeals=0)
    assert tab.press("Merci").tap("JS").moves == ["merci:JS"]


def test_a_button_takes_the_tap_that_follows_a_flick(open_tab):
    tab = open_tab("/play/lucie/18", animated=True, **FINGER)
    undo, (x, y), (to_x, to_y) = middle(tab.button("Undo")), tab.point("QC"), tab.point("KC")
    path = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(5)]
    tab.flick(*path).tap_at(*undo)
    tab.until("document.querySelector('[data-tool=redo]').ariaDisabled === 'false'")
    assert (tab.moves, tab.view["cursor"]) == (["QC-KC"], 0)
