"""A tap acts on the card that the player sees, or on nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import FINGER, middle

either_way = pytest.mark.parametrize("animated", [False, True])
any_pointer = pytest.mark.parametrize("device", [{}, FINGER], ids=["mouse", "finger"])

SPACES = "TS KS QH JS / JH KC / JD KH QD / QS QC / JC KD"

# Stops the page's time, so that a press lands at a chosen moment of a flight on any machine.
STOP_AT = """async ([card, share]) => {
    const element = document.querySelector(`[data-card="${card}"]`);
    while (!element.parentElement.matches('.home')) await new Promise(requestAnimationFrame);
    const moment = element.getAnimations()[0].effect.getTiming().duration + share;
    for (const each of document.getAnimations()) {
        each.pause();
        each.currentTime = Math.max(0, Math.min(moment, each.effect.getTiming().duration - 1));
    }
}"""
GO_ON = "document.getAnimations().forEach((each) => each.play())"


def reach_for(tab, point, gesture, to):
    tab.stroke(point, to) if gesture == "drag" else tab.tap_at(*point)


@pytest.mark.parametrize("gesture", ["tap", "drag"])
@pytest.mark.parametrize("before_landing_ms", [230, 150, 0])
def test_a_card_flying_home_leaves_no_tap_for_the_one_under_it(
    open_tab, gesture, before_landing_ms
):
    tab = open_tab("/play/lucie/2", animated=True)
    point, king = middle(tab.card("3H")), tab.point("KH")
    tab.tap_at(*tab.point("9H"))
    tab.page.evaluate(STOP_AT, ["3H", -before_landing_ms])
    reach_for(tab, point, gesture, king)
    tab.page.evaluate(GO_ON)
    assert tab.settle().moves == ["9H-TH"]
    assert tab.tap("QH").moves == ["9H-TH", "QH-KH"]


@either_way
@pytest.mark.parametrize("gesture", ["tap", "drag"])
def test_nor_does_one_that_goes_home_while_the_tap_waits(open_tab, animated, gesture):
    tab = open_tab("/play/lucie/2", animated=animated)
    release = tab.hold_answers("**/actions")
    tab.tap_at(*tab.point("9H"))
    reach_for(tab.wait(0.3), tab.point("3H"), gesture, tab.point("KH"))
    assert release().moves == ["9H-TH"]
    expect(tab.notice).to_be_hidden()


@either_way
def test_nor_an_ace_just_uncovered_in_freecell(open_tab, animated):
    board = "3S 2S AS 4S / KS QS JS TS 9S / 5S 8S 7S 6S"
    tab = open_tab(animated=animated).open("typed", game="freecell", board=board)
    release = tab.hold_answers("**/actions")
    tab.stroke(tab.point("4S"), tab.point("cell-0"))
    tab.wait(0.3).tap_at(*tab.point("AS"))
    assert release().moves == ["4S-cell"]


def test_a_card_in_hand_that_goes_home_by_itself_is_not_dropped(open_tab):
    tab = open_tab("/play/lucie/2")
    release = tab.hold_answers("**/actions")
    tab.tap_at(*tab.point("9H"))
    mouse = tab.page.mouse
    mouse.move(*tab.point("3H"))
    mouse.down()
    mouse.move(*tab.point("KH"), steps=3)
    release()
    assert middle(tab.card("3H")) == pytest.approx(middle(tab.place("home-2")), abs=2)
    mouse.up()
    assert tab.settle().moves == ["9H-TH"]


@either_way
@any_pointer
@pytest.mark.parametrize("gap", [0.03, 0.35])
def test_a_double_click_makes_one_move(open_tab, animated, device, gap):
    tab = open_tab("/play/lucie/18", animated=animated, **device)
    assert tab.twice(middle(tab.card("QC")), gap).moves == ["QC-KC"]
    assert tab.tap("JC").moves == ["QC-KC", "JC-QC"]


@either_way
@any_pointer
def test_quick_taps_on_different_cards_all_count(open_tab, animated, device):
    tab = open_tab("/play/lucie/18", animated=animated, **device)
    release = tab.hold_answers("**/actions")
    for point in [middle(tab.card(card)) for card in ("6C", "QC", "QH", "6D")]:
        tab.tap_at(*point)
    expect(tab.place("pile-0").locator('[data-card="6C"]')).to_be_attached()
    assert release().moves == ["6C-7C", "QC-KC", "QH-KH", "6D-7D"]


def test_a_buried_card_says_what_covers_it(open_tab):
    tab = open_tab("/play/lucie/18")
    expect(tab.tap("JC").notice).to_have_text("The J♣ is covered by the Q♣.")
    expect(tab.drag("4D", "KC").notice).to_have_text("The 4♦ is covered by the J♣.")
    assert tab.moves == []


@any_pointer
def test_where_a_tap_selects_a_double_click_sends(open_tab, device):
    tab = open_tab(animated=True, **device).open(
        "typed", game="trefoil", board="TS KS QH / KH JS / QS JH"
    )
    tab.twice(tab.point("JH"))
    tab.twice(tab.point("JS"))
    assert tab.moves == ["JH-home", "JS-QS"]
    tab.open("typed", game="shamrocks", board="QS KS / QH / KD QD / KH").twice(tab.point("KS"))
    expect(tab.card("KS")).to_contain_class("selected")
    assert len(tab.moves) == 2


def test_a_right_click_in_freecell_sends_a_card_on_or_else_to_a_cell(open_tab):
    tab = open_tab("/play/freecell/617")
    for card in ("JC", "QH"):  # one place, and two
        tab.page.mouse.click(*tab.point(card), button="right", click_count=2)
        tab.settle().press("Undo")
    assert tab.moves == ["JC-QH", "QH-cell"]


@any_pointer
def test_a_card_that_is_brought_back_stays(open_tab, device):
    tab = open_tab("/play/lucie/18", **device)
    x, y = middle(tab.card("QC"))
    assert tab.stroke((x, y), (x - 80, y + 90), (x + 2, y + 1)).settle().moves == []
    assert middle(tab.card("QC")) == pytest.approx((x, y))


def test_a_slow_press_selects_and_says_so(open_tab):
    tab = open_tab("/play/lucie/18", **FINGER)
    tab.stroke(tab.point("QC"), seconds=0.65)
    expect(tab.notice).to_have_text("The Q♣ is selected. Tap the place for it.")
    assert tab.stroke(tab.point("KC"), seconds=0.65).settle().moves == ["QC-KC"]


@any_pointer
def test_a_card_stays_in_the_cell_or_column_where_it_is_put(open_tab, device):
    tab = open_tab(**device).open("typed", game="freecell", board=SPACES)
    tab.drag("JS", "cell-3").drag("KD", "pile-7")
    x, y = tab.point("pile-6")
    tab.drag("QH", (x, y + 230))
    assert tab.moves == ["JS-cell4", "KD-space8", "QH-space7"]
    position = tab.visit().view["position"]
    assert (position["cells"][3], position["piles"][5:]) == ("JS", [[], ["QH"], ["KD"]])


def test_a_change_of_mind_only_selects(open_tab):
    tab = open_tab("/play/freecell/617").tap("QH").tap("JD")
    expect(tab.page.locator(".card.selected")).to_have_attribute("data-card", "JD")
    assert tab.tap("cell-2").moves == ["JD-cell3"]


def test_a_finger_with_no_pressure_is_no_screen_reader(open_tab):
    """An iPhone's finger reports none. A screen reader presses the very middle of the button."""
    press = """([x, y, size]) => {
        const target = size ? document.elementFromPoint(x, y) : document.activeElement;
        const init = { clientX: x, clientY: y, width: size, height: size, pressure: 0, pointerId: 1,
            pointerType: 'touch', bubbles: true };
        for (const type of ['pointerdown', 'pointerup'])
            target.dispatchEvent(new PointerEvent(type, init));
    }"""
    tab = open_tab("/play/lucie/18")
    fan = tab.place("pile-2").bounding_box()
    tab.page.evaluate(press, [fan["x"] + 2, fan["y"] + 2, 20])
    assert tab.settle().moves == []
    tab.place("pile-2").focus()
    tab.wait(0.5).page.evaluate(press, [*middle(tab.place("pile-2")), 0])
    assert tab.settle().moves == ["QC-KC"]


def test_sound_comes_back_after_the_screen_was_locked(open_tab):
    tab = open_tab("/play/lucie/18")
    tab.page.evaluate("""() => { window.AudioContext = class extends AudioContext {
        constructor() { super(); window.made = this; }
    }; }""")
    tab.choose(sound="on").tap("6C").page.evaluate("made.suspend()")
    assert tab.page.evaluate("made.state") == "suspended"
    tab.tap("QC").page.wait_for_function("() => made.state === 'running'")


def test_a_quick_press_on_a_neighbour_is_for_the_neighbour(open_tab):
    tab = open_tab("/play/freecell/617", **FINGER)
    (x, y), (other, _) = middle(tab.card("QH")), middle(tab.card("JH"))
    between = (x + other) / 2
    tab.stroke((between + 12, y)).stroke((between - 12, y), tab.point("cell-0"))
    assert tab.settle().moves == ["JH-cell"]
    tab.visit("/play/lucie/18").moves.clear()
    edge = tab.card("QC").bounding_box()
    for shift in (-6, 16):  # a miss on the J♣, put right at once
        tab.stroke((edge["x"] + shift, edge["y"] + edge["height"] / 2))
    assert tab.settle().moves == ["QC-KC"]
