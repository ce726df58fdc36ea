"""The page in French: chosen by the browser or in the settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, SIDEWAYS

BOARD = {"game": "lucie-classic", "board": "9S KH JS / TS QH QS / KS", "redeals": 0}
CLIPPED = """() => [...document.querySelectorAll('html, #header *, #toolbar, #toolbar *')]
    .filter((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.textContent)"""


def speaks(tab, language, undo, courts):
    expect(tab.page.locator("html")).to_have_attribute("lang", language)
    expect(tab.page.locator("[data-tool=undo]")).to_have_text(undo)
    # The letters are drawn, so a card is compared with the drawing of the letter it should bear.
    script = """async ([card, wanted]) => {
        const { letter } = await load('art/glyphs.js');
        const outlines = (markup) => [...markup.matchAll(/ d="([^"]+)"/g)].map((path) => path[1]);
        const index = document.querySelector(`#table [data-card="${card}"] .index`);
        return outlines(index.innerHTML)[0] === outlines(letter(wanted, 0, 0, 20))[0];
    }"""
    for card, wanted in zip(("KH", "QH", "JH"), courts, strict=True):
        assert tab.page.evaluate(script, [card, wanted]), card


def test_a_french_browser_gets_french_and_its_court_letters(open_tab):
    tab = open_tab("/play/lucie/18", locale="fr-CA")
    speaks(tab, "fr", "Annuler", "RDV")
    expect(tab.press("Jouer").figure("intro")).to_contain_text("de l’As au Roi")


def test_another_language_gets_english(open_tab):
    speaks(open_tab("/play/lucie/18", locale="de-DE"), "en", "Undo", "KQJ")


def test_refusals_give_each_card_its_article(open_tab):
    tab = open_tab(locale="fr-FR").open("typed", **BOARD)
    expect(tab.tap("KS").notice).to_contain_text("Le R♠ est un Roi")
    said = """async (details) => {
        const { say, cardName } = await load('messages.js');
        const reason = { code: 'illegal.covered', details };
        return [say(reason), say(reason, cardName)];
    }"""
    assert tab.page.evaluate(said, {"card": "AH", "cover": "QS"}) == [
        "L’A♥ est sous la D♠.",
        "L’As de cœur est sous la Dame de pique.",
    ]


def test_the_help_is_french_with_french_cards(open_tab):
    tab = open_tab("/play/lucie/18", locale="fr-FR").menu("Comment jouer")
    expect(tab.dialog).to_contain_text("Quelle carte mérite la Merci")
    expect(tab.dialog.get_by_role("img", name="Dame de pique").first).to_have_text("D")
    expect(tab.press("Clavier").dialog).to_contain_text("K (carreau)")


def test_the_coach_speaks_french(open_tab):
    tab = open_tab(locale="fr-FR").open("typed", **BOARD).press("Conseil")
    # The first question may have to wait for the solver to compile.
    expect(tab.figure("hint")).to_contain_text("Posez la D♠ sur le R♠ d’abord", timeout=240_000)


def test_the_cause_of_a_refused_import_is_french(open_tab):
    tab = open_tab("/play/lucie/18", locale="fr-FR").reach("6C-7C")
    script = "async () => JSON.stringify(await (await load('api.js')).get('/export'))"
    damaged = tab.page.evaluate(script).replace("6C-7C", "6C-7H").encode()
    file = {"name": "lucie.json", "mimeType": "application/json", "buffer": damaged}
    tab.menu("Vos données").dialog.locator("[type=file]").set_input_files(file)
    expect(tab.dialog).to_contain_text("abîmée au coup 1. Le 6♣")
    expect(tab.dialog).not_to_contain_text("anglais")


def test_a_card_is_reached_by_its_french_name(open_tab):
    tab = open_tab("/play/freecell/1", locale="fr-FR")
    for keys, card in {"dc": "QH", "rk": "KD", "vt": "JC", "10p": "TS", "at": "AC"}.items():
        tab.page.keyboard.type(keys)
        expect(tab.page.locator(".card.aimed")).to_have_attribute("data-card", card)
    expect(tab.page.locator("#spoken")).to_contain_text("As de trèfle")


def test_the_setting_switches_at_once_and_is_kept(open_tab):
    tab = open_tab("/play/lucie/18").menu("Settings")
    tab.dialog.get_by_label("Language").focus()
    with tab.page.expect_response(lambda sent: '"language"' in (sent.request.post_data or "")):
        tab.dialog.get_by_label("Language").select_option(label="Français")
    expect(tab.dialog.get_by_label("Langue")).to_be_focused()
    speaks(tab, "fr", "Annuler", "RDV")
    expect(tab.page.get_by_text("from Ace to King")).to_have_count(0)
    speaks(tab.visit(), "fr", "Annuler", "RDV")
    tab.menu("Réglages").dialog.get_by_label("Langue").select_option(label="Automatique")
    speaks(tab, "en", "Undo", "KQJ")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_the_longer_words_fit_a_phone(open_tab, size):
    tab = open_tab("/play/lucie/18", locale="fr-FR", size=size, has_touch=True)
    for _ in range(2):
        tab.act("move", move="redeal")
    expect(tab.settle().button("Merci")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate(CLIPPED) == []
    tab.open("typed", game="trefoil", board="KS QS JS / KH QH JH")
    expect(tab.button("Monter")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate(CLIPPED) == []
