"""Cards that take a tap before Python has arrived."""

from threading import Event

import pytest
from playwright.sync_api import expect

from tests.serving import eventually
from tests.site.test_networks import error, path_of, sound


@pytest.fixture
def python(site):
    """It arrives once this is set."""
    arrives = Event()
    site.faults[path_of(site, "python.bin")] = lambda it: (sound if arrives.wait(25) else error)(it)
    yield arrives
    arrives.set()


def arrive(device, path="/"):
    tab = device.tab()
    tab.page.goto(device.site.address(path), wait_until="commit")
    return tab


def test_a_newcomer_plays_stored_cards_until_a_deal_of_their_own_arrives(device, python):
    def tap(card):
        box = tab.page.locator(f'#starting [data-card="{card}"] .index').bounding_box()
        tab.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    tab = arrive(device)
    expect(tab.figure("welcome")).to_contain_text("tap the")
    assert 10 < tab.page.locator("[data-card]").count() < 52
    tap("6H")
    expect(tab.figure("welcome")).to_contain_text("Well played")
    expect(tab.place("home-2").locator('[data-card="KH"]')).to_be_attached()
    expect(tab.figure("welcome")).to_contain_text("Can you clear")
    tap("TC")
    tap("QD")
    expect(tab.figure("welcome")).to_contain_text("Well played")
    assert tab.page.locator("[data-card]").count() < 52

    python.set()
    expect(tab.page.locator("[data-card]")).to_have_count(52)
    expect(tab.figure("welcome")).to_have_count(0)
    expect(tab.figure("offer")).to_be_visible()
    view = tab.view
    assert (view["list"], view["number"], view["last_move"]) == ("ranked", None, None)


def test_the_stored_cards_speak_french_and_pass_axe(device, python):
    device.options["locale"] = "fr"
    tab = arrive(device)
    expect(tab.figure("welcome")).to_contain_text("touchez le")
    assert tab.violations() == []


def test_a_link_shows_no_cards_but_its_own(device, python):
    tab = arrive(device, "/play/lucie/18")
    tab.until("document.querySelector('script[src$=\"main.js\"]')").wait(1)
    expect(tab.page.locator("[data-card]")).to_have_count(0)
    python.set()
    expect(tab.card("6C")).to_be_visible()


def test_the_interpreter_has_the_line_to_itself(device, site):
    arrives = Event()
    interpreter = path_of(site, "pyodide.asm.wasm")
    site.faults[interpreter] = lambda it: (sound if arrives.wait(25) else error)(it)
    tab = arrive(device)
    eventually(lambda: any(path.endswith("pyodide.asm.js") for path in site.asked))
    tab.wait(0.5)
    assert not [path for path in site.asked if path.endswith(".bin")]
    arrives.set()
    expect(tab.page.locator("#table [data-card]")).to_have_count(52)
