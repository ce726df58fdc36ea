"""What must not touch, cover or crowd something else."""

from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from lucie.rules import GAMES
from tests.browser.tab import DESKTOP, FINGER, PHONE, SIDEWAYS, reference_moves

either_language = pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])

BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }))
    .map((part) => part.getBoundingClientRect().toJSON())"""


def boxes(tab, selector):
    found = tab.page.evaluate(BOXES, selector)
    assert found, selector
    return found


def gap(one, other):
    """Less than nothing where they overlap."""
    return max(
        one["left"] - other["right"],
        other["left"] - one["right"],
        one["top"] - other["bottom"],
        other["top"] - one["bottom"],
    )


def test_a_corner_suit_is_not_counted_among_the_pips(open_tab):
    tab = open_tab().open("typed", game="shamrocks", board="6C / 7C / 8C / 9C / TC / JC QC KC")
    for card in ("6C", "9C", "TC"):
        corner = boxes(tab, f'[data-card="{card}"] .index .pip')[0]
        for pip in boxes(tab, f'[data-card="{card}"] .face > :first-child .pip'):
            assert corner["width"] < 0.65 * pip["width"]
            assert gap(corner, pip) > 0.5 * corner["width"]


def test_freecell_has_room_to_breathe_on_a_phone_and_fills_it(open_tab):
    tab = open_tab("/play/freecell/617", **FINGER).press("Close")
    columns = boxes(tab, ".pile .card:last-child")
    assert min(other["left"] - one["right"] for one, other in pairwise(columns)) > 5
    assert columns[0]["left"] > 5 and columns[-1]["right"] < PHONE[0] - 5
    assert gap(boxes(tab, ".cell .outline")[-1], boxes(tab, ".home .outline")[0]) > 15
    assert max(card["bottom"] for card in boxes(tab, ".card")) > PHONE[1] * 2 / 3


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
@either_language
def test_a_notice_covers_neither_header_nor_toolbar_nor_card(open_tab, size, locale):
    tab = open_tab("/play/lucie/18", size=size, locale=locale).visit().tap("9H")
    [notice] = boxes(tab, "#notice")
    assert min(gap(notice, part) for part in boxes(tab, "#header, #toolbar, .card")) >= -1


@pytest.mark.parametrize("size", [PHONE, (640, 280), (640, 331), (700, 900)])
@either_language
def test_buttons_and_labels_are_whole_and_apart(open_tab, size, locale):
    tab = open_tab("/play/lucie/4", size=size, locale=locale).reach("redeal redeal")
    for one, other in combinations(boxes(tab, "#header button, .tool"), 2):
        assert gap(one, other) >= 0
    for button in tab.page.locator(".tool:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
    for one, other in combinations(boxes(tab, ".tool span"), 2):
        assert gap(one, other) > 3
    sizes = "(all) => all.map((label) => parseFloat(getComputedStyle(label).fontSize))"
    assert min(tab.page.locator(".tool span").evaluate_all(sizes)) >= 12


def test_french_fits_the_header_and_the_hall_of_fame(open_tab):
    tab = open_tab(locale="fr-FR", **FINGER).open("daily", game="lucie", date="2026-12-10")
    tab.reach("redeal").page.evaluate("""async () =>
        (await load('clock.js')).follow({ elapsed_ms: 4e6, ended: true }, true)""")
    expect(tab.figure("time")).to_have_text("1:06:40")
    assert gap(*boxes(tab, "[data-testid=time]"), boxes(tab, "#header dl")[0]) > 3
    expect(tab.finish().press("Partager").figure("message")).to_contain_text(
        "donne du 10 décembre 2026"
    )
    tab.press("Fermer")
    tab.open("chosen", game="lucie", number="18").reach(reference_moves("lucie", 18)[0])
    tab.finish().press("Palmarès").dialog.get_by_role("textbox").fill("Dominique")
    name = tab.press("Enregistrer").press("Palmarès").dialog.locator("bdi")
    assert name.evaluate("(name) => name.getClientRects().length") == 1


def test_the_green_borders_can_be_switched_off(open_tab):
    tab = open_tab("/play/lucie/18")

    def shadow(card):
        return tab.card(card).evaluate("(card) => getComputedStyle(card).boxShadow")

    assert shadow("6C") != shadow("7C")
    tab.menu("Settings").dialog.get_by_label("Green borders").uncheck()
    assert shadow("6C") == shadow("7C")


def test_each_help_page_says_what_careful_play_wins(open_tab):
    tab = open_tab()
    for game in GAMES:
        tab.open("chosen", game=game, number="1").menu("How to play")
        expect(tab.figure("chances")).to_contain_text("Careful play")
        tab.press("Close")
    expect(tab.open("resume", game="lucie").menu("How to play").figure("chances")).to_have_text(
        "Careful play, with no planning ahead and no Undo, wins 22% of games. Best play wins 47%."
    )


@either_language
def test_the_results_buttons_are_in_sight_in_a_low_window(open_tab, locale):
    tab = open_tab(size=(640, 280), locale=locale).reach("redeal")
    expect(tab.finish().figure("result").locator(".primary")).to_be_in_viewport(ratio=1)
