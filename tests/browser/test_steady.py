"""Nothing moves under the finger, and a second press never does a second, different thing."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import (
    COMPILING_MS,
    DESKTOP,
    FINGER,
    PHONE,
    SIDEWAYS,
    middle,
    reference_moves,
)

either_way = pytest.mark.parametrize("animated", [False, True])

PLACES = """() => Object.fromEntries(
    [...document.querySelectorAll('.seat.pile:not(.empty, [hidden])')].map((fan) => {
        const { x, y, width, height } = fan.getBoundingClientRect();
        return [fan.dataset.place, [x + width / 2, y + height / 2]];
    }))"""
NO_PRESS_ON_THE_TABLE = """() => document.querySelector('#table')
    .addEventListener('pointerdown', () => console.error('A press fell through'))"""
ORDER = {"game": "lucie-classic", "board": "9S KH JS / TS QH QS / KS / JC QC / KC", "redeals": 0}


def tools(tab):
    return {
        name: tab.button(name).bounding_box() for name in ("New game", "Hint", "Undo", "Redeal")
    }


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_the_toolbar_stays_when_a_button_comes_or_goes(open_tab, size):
    tab = open_tab(size=size).open("typed", game="trefoil", board="JS QS / KS / QH KH / JH")
    before = tools(tab)
    assert tools(tab.open("typed", game="trefoil", board="KS QS")) == before
    expect(tab.button("All home")).to_be_visible()
    before = tools(tab.open("chosen", game="lucie", number="4"))
    assert tools(tab.reach("redeal redeal")) == before
    expect(tab.button("Merci")).to_be_visible()


def test_undo_twice_is_two_undos(open_tab):
    tab = open_tab("/play/lucie/18", **FINGER).reach("6C-7C QC-KC")
    assert tab.twice(middle(tab.button("Undo"))).view["cursor"] == 0


@either_way
@pytest.mark.parametrize("device", [{}, FINGER], ids=["mouse", "finger"])
def test_a_double_click_falls_through_no_dialog(open_tab, animated, device):
    tab = open_tab("/play/lucie/18", animated=animated, **device).reach("6C-7C")
    first = tab.view["id"]
    expect(tab.twice(middle(tab.button("New game"))).dialog).to_be_visible()
    box = tab.button("Restart").bounding_box()
    tab.page.evaluate(NO_PRESS_ON_THE_TABLE)
    restarted = tab.twice((box["x"] + 30, box["y"] + 20), gap=0.25).view
    assert (restarted["id"] != first, restarted["cursor"], tab.moves) == (True, 0, [])


@either_way
@pytest.mark.parametrize("by", ["mouse", "key"])
def test_two_presses_spend_one_redeal(open_tab, animated, by):
    tab = open_tab("/play/lucie/1094", animated=animated)
    tab.reach("TS-JS 4D-5D 4S-5S 3C-4C QD-KD 2C-3C 3D-4D 3S-4S 9C-TC")
    point = middle(tab.button("Redeal"))
    # The page's time stands still from the shuffle on, however slow the machine.
    tab.page.evaluate("""async () => (await load('session.js')).viewChanged.listen(
        (view) => view.position.redeals
            && document.getAnimations().forEach((each) => each.pause()))""")
    for _ in range(2):
        tab.tap_at(*point) if by == "mouse" else tab.page.keyboard.press("s")
        expect(tab.figure("redeals")).to_have_text("1")
    tab.page.evaluate("document.getAnimations().forEach((each) => each.play())")
    assert tab.settle().moves == ["redeal"]
    assert tab.press("Redeal").moves == ["redeal", "redeal"]


@either_way
def test_a_late_tap_does_not_throw_the_result_away(open_tab, animated):
    *moves, last = reference_moves("lucie", 1)
    tab = open_tab("/play/lucie/1", animated=animated, **FINGER).reach(" ".join(moves))
    played = tab.view["id"]
    tab.page.evaluate("""() => new MutationObserver(() => document.querySelector('dialog.ending')
        ?.getAnimations().forEach((each) => each.animationName ? each.finish() : each.pause()))
        .observe(document.body, { childList: true })""")
    tab.act("move", move=last)
    expect(tab.dialog).to_contain_text("No moves are left")
    tab.tap_at(*middle(tab.button("See the result")))
    tab.page.evaluate("document.getAnimations().forEach((each) => each.play())")
    assert not tab.view["closed"]
    assert tab.wait(0.5).twice(middle(tab.button("See the result"))).view["closed"]
    assert tab.view["id"] == played


def test_a_pressed_button_of_the_coach_does_not_turn_into_another(open_tab):
    tab = open_tab(**FINGER).open("typed", **ORDER).coach("Show the odds").reach("JS-QS")
    expect(tab.button("Go back")).to_be_visible(timeout=COMPILING_MS)
    point = middle(tab.settle().button("Go back"))
    expect(tab.press("Go back").button("Show me")).to_be_visible()
    tab.settle().wait(0.5).tap_at(*point)
    assert (tab.view["cursor"], tab.button("Pause").count()) == (0, 0)


def test_look_longer_shows_its_search_and_never_becomes_finish(open_tab):
    tab = open_tab("/play/shamrocks/1")

    def answer(code, verdict):
        why = {"code": code, "details": {}}
        hints = [{"move": None, "why": why}]
        return {"hints": hints, "outlook": why, "verdict": verdict, "lost": verdict == "blocked"}

    asked = []
    tab.page.route("**/advice", lambda route: asked.append(route))
    for button, waiting, reply in (
        ("Hint", "thinking", answer("coach.out-of-time", "unknown")),
        ("Look longer", "looking longer", answer("coach.cannot-win", "blocked")),
    ):
        point = middle(tab.settle().button(button))
        expect(tab.press(button).figure("waiting")).to_contain_text(waiting)
        asked.pop().fulfill(json=reply)
        expect(tab.figure("hint")).to_be_visible()
    expect(tab.button("Finish")).to_be_visible()
    tab.settle().wait(0.5).tap_at(*point)
    assert not tab.view["ended"]


def test_fans_keep_their_places_through_a_crowded_row_and_a_reload(open_tab):
    tab = open_tab("/play/lucie/4", **FINGER).press("Close")
    tab.reach("TD-JD JH-QH redeal 7C-8C 9D-TD QH-KH redeal 9C-TC 8C-9C")
    before = tab.page.evaluate(PLACES)
    after = tab.tap("9D").page.evaluate(PLACES)
    assert len(after) == 12
    for fan, (x, y) in after.items():
        assert (x, y) == (
            pytest.approx(before[fan][0], abs=15),
            pytest.approx(before[fan][1], abs=1),
        )
    assert tab.visit().page.evaluate(PLACES) == after


def test_a_reload_lays_out_a_deal_whose_last_fans_are_gone_as_it_was(open_tab):
    board = "7S KS QS / 9S JS TS / 8S KH QH / JH TH / 9H"
    tab = open_tab(**FINGER).open("typed", game="trefoil", board=board, redeals=1).press("Close")
    before = tab.reach("9H-home TH-home JH-home").page.evaluate(PLACES)
    assert tab.visit().page.evaluate(PLACES) == before


def test_obeying_a_hint_moves_no_other_fan(open_tab):
    tab = open_tab("/play/lucie/18", **FINGER).press("Close").press("Hint")
    expect(tab.figure("hint")).to_be_visible(timeout=COMPILING_MS)
    before = tab.settle().page.evaluate(PLACES)
    after = tab.play([tab.figure("hint").get_attribute("data-move")]).page.evaluate(PLACES)
    assert {fan: y for fan, (_, y) in after.items()} == pytest.approx(
        {fan: before[fan][1] for fan in after}, abs=1
    )


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_struck_twice_answers_no_dialog(open_tab, key):
    tab = open_tab().open("daily", game="lucie", date="2026-12-02")
    before = tab.view
    for name in ("New game", "Hint", "Redeal"):
        tab.button(name).focus()
        expect(tab.wait(0.5).keys_at_once(key, key).dialog).to_be_visible()
        assert tab.keys("Escape").view == before
    tab.open("typed", game="lucie", board="TS KS QS JS / QH KH", redeals=0).keys("g")
    tab.place("pile-0").focus()
    expect(tab.keys_at_once(key, key).dialog).to_contain_text("Which card?")
    assert tab.moves == []


def test_a_double_tap_neither_cancels_the_merci_nor_redeals_again(open_tab):
    tab = open_tab("/play/lucie/4", **FINGER).reach("redeal redeal")
    expect(tab.twice(middle(tab.button("Merci"))).button("Merci")).to_have_attribute(
        "aria-pressed", "true"
    )
    tab.open("typed", game="cruel", board="KS QS JS TS 9S / QH KH")
    assert tab.twice(middle(tab.button("Redeal"))).moves == ["redeal"]


def test_a_tap_on_a_notice_reaches_no_button_under_it(open_tab):
    tab = open_tab("/play/lucie/18", **FINGER).press("Hint")
    expect(tab.button("See why")).to_be_visible(timeout=COMPILING_MS)
    point = middle(tab.settle().button("See why"))
    tab.tap("7C").tap_at(*point)
    assert (tab.settle().notice.is_visible(), tab.figure("stage").count()) == (False, 0)
