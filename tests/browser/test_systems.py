"""The page under other keyboards, a browser's own dark mode, and Safari."""

import re

import pytest
from playwright.sync_api import expect

from lucie.web import FOLDER
from tests.browser.tab import PHONE

# What each keyboard types where an American one has these keys.
PLACES = "ZYUQCHN"
OTHER_SCRIPTS = {"Greek": "ζυθ;ψην", "Russian": "янгйсрт", "Hebrew": "זטו/בימ"}


@pytest.mark.parametrize("keyboard", OTHER_SCRIPTS)
def test_a_keyboard_of_another_script_goes_by_the_keys_places(open_tab, keyboard):
    def strike(place, **held):
        typed = OTHER_SCRIPTS[keyboard][PLACES.index(place)]
        return tab.strike(typed.upper() if held.get("shift") else typed, f"Key{place}", **held)

    tab = open_tab("/play/lucie/18")
    strike("Q")
    assert strike("C").keys("Enter").moves == ["QC-KC"]
    assert strike("Z", ctrl=True).view["cursor"] == 0
    assert strike("Z", ctrl=True, shift=True).view["cursor"] == 1
    assert strike("U").view["cursor"] == 0
    assert strike("Y", ctrl=True).view["cursor"] == 1
    expect(strike("N").dialog).to_contain_text("Restart")
    expect(tab.keys("Escape").coach("Solve my table").dialog.locator(".pad")).to_be_visible()
    strike("Q")
    expect(strike("H").dialog.locator('.piles [data-key="QH"]')).to_be_visible()


@pytest.mark.parametrize(
    ("z_is_at", "in_its_place"),
    [("KeyW", "w"), ("KeyY", "y"), ("Slash", ";"), ("BracketLeft", "à")],
    ids=["AZERTY", "QWERTZ", "Dvorak", "BÉPO"],
)
def test_a_latin_keyboard_goes_by_its_letters(open_tab, z_is_at, in_its_place):
    tab = open_tab("/play/lucie/18").reach("QC-KC")
    assert tab.strike(in_its_place, "KeyZ", ctrl=True).view["cursor"] == 1
    assert tab.strike("z", z_is_at, ctrl=True).view["cursor"] == 0


@pytest.mark.parametrize("theme", ["light", "dark", "contrast"])
def test_a_browsers_forced_dark_mode_changes_no_pixel(open_tab, theme):
    """Chromium then reports a wish for dark pages, and lets a page refuse its colours."""

    def picture(forced):
        tab = open_tab("/play/freecell/617", size=PHONE, color_scheme="dark")
        tab.devtools("Emulation.setAutoDarkModeOverride", enabled=forced)
        tab.choose(theme=theme, **{"seen-freecell": True}).visit("/play/freecell/617")
        expect(tab.button("Today")).to_be_visible()  # it comes after the cards
        tab.page.evaluate("document.adoptedStyleSheets = []")
        return tab.page.screenshot(), tab.menu("Settings").page.screenshot()

    assert picture(forced=True) == picture(forced=False)


def test_where_no_page_can_refuse_it_the_cells_stay_as_they_are(open_tab):
    """So it is in a web view that forces dark mode and yet reports a wish for light pages."""
    tab = open_tab("/play/freecell/617", size=PHONE, color_scheme="light")
    tab.page.evaluate("document.adoptedStyleSheets = []")
    cell, card = tab.place("cell-0").screenshot(), tab.card("6C").screenshot()
    tab.devtools("Emulation.setAutoDarkModeOverride", enabled=True)
    assert tab.card("6C").screenshot() != card
    assert tab.place("cell-0").screenshot() == cell


# What Safari 17.2, the newest as 2024 began, drops with its whole declaration. Text that is not
# balanced still wraps, so that one may be dropped.
PREFIXED = ["text-size-adjust", "user-select", "backdrop-filter", "box-decoration-break"]
UNKNOWN = [
    r"text-decoration: \S+ ",
    r"\bcontent: .* / ",
    r"light-dark\(",
    r"text-wrap: (?!balance)",
]


def test_the_styles_ask_nothing_that_safari_lacks():
    for sheet in FOLDER.rglob("*.css"):
        text = sheet.read_text(encoding="utf-8")
        for name in PREFIXED:
            assert text.count(f" {name}:") == text.count(f" -webkit-{name}:"), (sheet.name, name)
        assert [found for each in UNKNOWN for found in re.findall(each, text)] == [], sheet.name
