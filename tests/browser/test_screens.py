import pytest
from playwright.sync_api import expect

from tests.browser.tab import COMPILING_MS, DESKTOP, PHONE, reference_moves

# Each with words that it shows only once its data has come.
MENU = {
    "Other games": "FreeCell",
    "How to play": "Careful play",
    "Hall of Fame": "Player 18",
    "House rules": "Play with these rules",
    "Daily deal": "Days in a row",
    "Statistics": "commonest mistake",
    "History": "Won with 77",
    "Settings": "Green borders",
    "Share this game": "Link to this deal",
    "Learn": "New puzzle",
    "Your data": "Delete my data",
}


def with_results(server):
    player = server.player()
    for deal in (18, 1, 2):
        player.open("chosen", game="lucie", number=str(deal))
        player.play(" ".join(reference_moves("lucie", deal)))
        player.act("save", name=f"Player {deal}")


def figures(tab):
    tab.menu("Statistics").dialog.get_by_label("Which games").select_option("practice")
    expect(tab.figure("stats-played")).to_be_visible()
    expect(tab.dialog).not_to_contain_text("The coach is adding", timeout=COMPILING_MS)
    shown = tab.dialog.inner_text(), tab.dialog.get_by_role("img").last.get_attribute("aria-label")
    tab.press("Close")
    return shown


@pytest.mark.parametrize(
    ("theme", "size"), [("light", PHONE), ("dark", DESKTOP), ("contrast", PHONE)]
)
def test_no_screen_has_an_axe_violation(open_tab, server, theme, size):
    with_results(server)
    tab = open_tab(size=size).choose(theme=theme)
    expect(tab.press("Result").figure("deals")).to_be_visible(timeout=COMPILING_MS)
    found = {"result": tab.violations()}
    expect(tab.press("Share").figure("message")).to_be_visible()
    found["shared result"] = tab.violations()
    tab.press("Close").press("Close").open("chosen", game="lucie", number="12")
    expect(tab.menu("Finish").figure("ending")).to_be_visible()
    found["ending"] = tab.violations()
    tab.press("Keep playing").open("restart", source=tab.view["id"]).tap("KC")
    found["table"] = tab.violations()
    for button in ("New game", "Redeal", "Menu", "Coach"):
        found[button] = tab.press(button).violations()
        tab.press("Close")
    for item, words in MENU.items():
        expect(tab.menu(item).dialog).to_contain_text(words)
        found[item] = tab.violations()
        tab.press("Close")
    tab.page.keyboard.press("?")
    found["keys"] = tab.violations()
    tab.press("Close").open("typed", game="lucie", board="JS KS QS", redeals=0).press("Merci")
    tab.place("pile-0").press("Enter")
    expect(tab.dialog).to_contain_text("Which card?")
    found["fan"] = tab.violations()
    tab.press("Close")
    found["columns"] = tab.open("chosen", game="freecell", number="1").violations()
    assert {screen: faults for screen, faults in found.items() if faults} == {}


def test_export_then_import_reproduces_the_statistics(open_tab, server, tmp_path):
    with_results(server)
    tab = open_tab()
    before = figures(tab)
    assert before[1].endswith("77, 42, 67")
    with tab.menu("Your data").page.expect_download() as download:
        tab.dialog.get_by_role("link", name="Export").click()
    download.value.save_as(file := tmp_path / "lucie.json")
    with tab.press("Delete my data").page.expect_navigation():
        tab.button("Delete everything").click()
    expect(tab.visit().menu("Statistics").dialog).to_contain_text("No game has been finished")

    tab.press("Close").menu("Your data")
    (damaged := tmp_path / "cut.json").write_bytes(file.read_bytes()[:-40])
    tab.dialog.locator("[type=file]").set_input_files(damaged)
    expect(tab.dialog.locator(".error")).to_be_visible()
    for outcome in ("Games added: 3.", "Games added: 0."):
        tab.dialog.locator("[type=file]").set_input_files(file)
        expect(tab.dialog).to_contain_text(outcome)
    assert figures(tab.press("Close")) == before


def test_a_shared_game_becomes_practice_and_its_record_can_be_pasted(open_tab):
    tab = open_tab().menu("Share this game").press("Share anyway")
    link = tab.dialog.get_by_label("Link to this deal").input_value()
    assert link == tab.server.address(f"/play/lucie/{tab.view['number']}")
    assert tab.view["list"] == "practice"
    tab.visit("/play/lucie/18").play(["6C-7C"]).menu("Share this game")
    record = tab.dialog.get_by_label("Record").input_value()

    field = tab.press("Close").menu("Your data").dialog.get_by_label("Paste a record")
    field.fill(record + "\nKH-home")
    expect(tab.press("Open the record").dialog).to_contain_text("move 2: The K♥ cannot go home")
    field.fill(record + "\nJS-QS")
    assert tab.press("Open the record").view["last_move"] == "JS-QS"


def test_history_replays_a_past_game(open_tab, server):
    with_results(server)
    tab = open_tab().menu("History")
    tab.past_game("Won with 77", "Replay")
    assert (tab.view["number"], tab.view["cursor"]) == ("18", 0)


def test_the_table_follows_the_system_until_the_player_chooses(open_tab):
    tab = open_tab(color_scheme="dark")
    root = tab.page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    tab.page.emulate_media(contrast="more")
    expect(root).to_have_attribute("data-theme", "contrast")
    for label, value in (("Theme", "light"), ("Deck", "four"), ("Layout", "left")):
        with tab.page.expect_response("**/settings"):
            tab.menu("Settings").dialog.get_by_label(label, exact=True).select_option(value)
        tab.press("Close")
    tab.visit()
    expect(root).to_have_attribute("data-theme", "light")
    colour = "face => getComputedStyle(face).color"
    assert len({tab.card(f"K{suit}").locator("svg").evaluate(colour) for suit in "CDHS"}) == 4
    assert tab.button("Redeal").bounding_box()["x"] < tab.button("New game").bounding_box()["x"]
