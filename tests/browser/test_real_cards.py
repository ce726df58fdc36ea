"""A table of real cards: entered by taps, keys or text, and its player led through it."""

import pytest
from playwright.sync_api import expect

from lucie.rules import GAMES, first_layout
from tests.browser.tab import COMPILING_MS, FINGER, middle

_KEYS = """() => Object.fromEntries([...document.querySelectorAll('.pad button')].map((key) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    return [key.dataset.key, [x + width / 2, y + height / 2]];
}))"""
_PILES = """() => [...document.querySelectorAll('.piles .pile')]
    .map((pile) => [...pile.querySelectorAll('.mini')].map((card) => card.dataset.key).join(' '))
    .filter(Boolean).join(' / ')"""
_SCROLLS = """() => [...document.querySelectorAll('dialog, dialog .body, .piles')].some(
    (part) => part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth)"""
_WATCH_WAKE_LOCK = """() => {
    navigator.wakeLock.request = async () => {
        window.awake = true;
        return { release: async () => { window.awake = false; } };
    };
}"""


@pytest.fixture
def new_tab(open_tab):
    """Drafts are the browser's, which serves one test after another."""

    def opened(*path, **options):
        tab = open_tab(*path, **options)
        tab.page.evaluate("async () => (await load('real-cards/notes.js')).forgetNotes()")
        return tab

    return opened


def form(tab):
    expect(tab.page.locator("dialog.entering")).to_be_visible()
    return tab.settle()


def tap_in(tab, cards):
    """As fast as a finger can, and at the places where the keys were before the first tap."""
    keys = tab.page.evaluate(_KEYS)
    for card in cards:
        tab.tap_at(*keys[card])
    return tab


def entered(tab):
    return tab.page.evaluate(_PILES)


def one_line(piles):
    return " / ".join(" ".join(pile) for pile in piles if pile)


def step(tab):
    expect(tab.figure("hint")).to_be_visible(timeout=COMPILING_MS)
    return tab.figure("hint")


def test_a_deal_and_a_redeal_are_tapped_in_and_the_player_is_led_to_the_win(new_tab):
    tab = new_tab(**FINGER)
    tab.page.evaluate(_WATCH_WAKE_LOCK)
    deal = first_layout(GAMES["lucie"], 24).piles
    tap_in(form(tab.coach("Solve my table")), [card for pile in deal for card in pile])
    assert (entered(tab), tab.page.evaluate(_SCROLLS)) == (one_line(deal), False)
    expect(tab.dialog.get_by_role("textbox")).to_have_count(0)
    tab.press("Solve")  # the 55th tap
    expect(tab.figure("odds")).to_contain_text("to win the game", timeout=COMPILING_MS)
    expect(step(tab)).to_have_text("First the A♠ goes home.")
    expect(step(tab.press("Next"))).to_have_text("Put the 9♦ on the 10♦. Then the A♦ goes home.")
    assert tab.page.evaluate("window.awake")
    expect(step(tab.press("Next"))).to_contain_text("Redeal")

    # A kind shuffle: all is in order, but for the Q♠ on the J♠.
    out = ["KC", "KD", "KS", "KH", "QC", "QD", "JC", "JS", "QS", "QH", "JD", "JH"]
    out += [rank + suit for rank in "T98765432" for suit in "CDHS"] + ["AC", "AH"]
    form(tab.press("Enter the redeal"))
    assert sorted(tab.page.evaluate(_KEYS)) == sorted(out)
    tap_in(tab, out[:-1]).press("Redeal")
    expect(tab.figure("odds")).to_have_text("This deal can be cleared.")
    expect(step(tab).locator(".chip")).to_have_count(tab.view["score"] - 2)
    expect(step(tab.press("Next"))).to_have_attribute("data-move", "QS-KS")
    tab.press("Next")
    assert (tab.view["status"], tab.page.evaluate("window.awake")) == ("won", False)


def test_a_slip_is_mended_and_nothing_entered_is_lost(new_tab):
    tab = form(new_tab(**FINGER).coach("Solve my table"))
    tab.dialog.get_by_label("Redeals left").select_option("0")
    tab.dialog.get_by_label("Merci unused").uncheck()
    tab.twice(tab.page.evaluate(_KEYS)["9S"])
    expect(tab.figure("missing")).to_have_text("Missing: 10–K♠")
    expect(tab.figure("home")).to_contain_text("A–8♠")
    tap_in(tab, ["KH", "JS"]).press("Longer")
    tap_in(tab, ["KD"]).press("Next pile")
    tap_in(tab, ["QH", "KS"]).press("Next pile").press("Solve")
    expect(tab.dialog).to_contain_text("Still to enter: the 10♠ and the Q♠.")
    tap_in(tab, ["QS"]).dialog.locator(".piles [data-key=QS]").tap()
    tap_in(tab, ["KS"]).dialog.locator(".piles [data-key=QH]").tap()
    tap_in(tab.press("Insert"), ["TS"]).dialog.locator(".piles [data-key=KD]").tap()
    assert tab.press("Remove").press("Clear").press("Undo").violations() == []

    form(tab.visit().coach("Solve my table"))
    assert entered(tab) == "9S KH JS / TS QH QS / KS"
    position = tab.press("Solve").view["position"]
    assert (position["redeals"], position["merci"]) == (0, False)
    expect(step(tab)).to_have_attribute("data-move", "QS-KS")
    assert tab.twice(middle(tab.button("Next"))).view["cursor"] == 1
    expect(step(tab.visit())).to_have_attribute("data-move", "JS-QS")
    expect(tab.press("Moves").dialog.get_by_role("listitem")).to_have_count(2)
    expect(step(tab.press("Close").press("Back"))).to_have_attribute("data-move", "QS-KS")
    assert tab.violations() == []


def test_keys_and_text_enter_cells_under_house_rules_and_follow_each_other(new_tab):
    tab = form(new_tab("/play/freecell+cells=2/1").coach("Solve my table"))
    tab.keys(*"kh10s/qs")
    field = tab.press("Text").dialog.get_by_role("textbox")
    expect(field).to_have_value("1: KH TS\n2: QS")
    field.fill("K♥ 10♠ / Q♠ KX")
    expect(tab.press("Cards").dialog.locator("mark")).to_have_text("KX")
    field.fill("K♥ 10♠ / Q♠ | K♠")
    expect(tab.press("Cards").figure("missing")).to_have_text("Missing: J♠")
    tab.dialog.get_by_role("button", name="Cells: add").press("Enter")
    tab.keys("Tab", *["ArrowDown"] * 3, *["ArrowRight"] * 10, "Enter")
    assert entered(tab) == "KH TS / QS / KS JS"
    assert tab.press("Solve").view["game"] == "freecell+cells=2"


def test_a_redeal_outlasts_a_reload_and_can_be_corrected(new_tab):
    tab = new_tab().open("typed", game="lucie-classic", board="JS KS QS", redeals=1)
    tap_in(form(tab.press("Redeal")), ["JS"])
    tap_in(form(tab.visit().press("Redeal")), ["QS"]).press("Redeal")
    expect(tab.figure("ending")).to_contain_text("The game would end with 49 points.")
    form(tab.press("Correct the redeal")).dialog.locator(".piles [data-key=JS]").click()
    tap_in(tab, ["KS"]).press("Correct")
    expect(tab.figure("result")).to_contain_text("52")
    assert tab.view["last_layout"] == [["KS", "QS", "JS"]]


def test_the_cards_that_go_home_first_are_counted_while_they_are_still_to_go(new_tab):
    tab = new_tab().open("typed", game="lucie", board="QS KS / QH KH JH").coach("Lead me")
    expect(step(tab)).to_have_text("First the J♥ goes home.")
    expect(tab.figure("odds")).to_contain_text("One more card can go", timeout=COMPILING_MS)
    expect(tab.press("Next").figure("odds")).to_contain_text("No more cards can go home")


def test_a_redeal_that_ends_the_game_names_the_cards_that_go_home(new_tab):
    tab = new_tab().open("typed", game="lucie-classic", board="JS QS KS", redeals=1)
    tap_in(form(tab.press("Redeal")), ["QS", "KS"]).press("Redeal")
    expect(tab.figure("ending")).to_contain_text("At the end the J♠ goes home.")


def test_a_lost_game_is_led_without_a_total_of_moves(new_tab):
    tab = (
        new_tab().open("typed", game="good-measure", board="JS KS QS / JH QH / KH").coach("Lead me")
    )
    expect(tab.figure("odds")).to_contain_text("cannot be won", timeout=COMPILING_MS)
    expect(tab.page.locator(".stepper .count")).to_have_text("Move 1")


def test_a_pasted_record_says_how_its_board_was_read(new_tab):
    tab = new_tab().menu("Your data")
    tab.dialog.get_by_role("textbox").fill("game: cruel\nboard:\nQS JH QH\nKH    KS")
    expect(tab.press("Open").notice).to_contain_text("read as a picture of the screen")
