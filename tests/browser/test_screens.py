import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, PHONE, reference_moves

MENU = ["Other games", "How to play", "Hall of Fame", "Statistics", "History", "Settings"]


def with_results(server):
    player = server.player()
    for deal in (18, 1, 2):
        player.open("chosen", game="lucie", number=str(deal))
        player.play(" ".join(reference_moves("lucie", deal)))
        player.act("save", name=f"Player {deal}")


def figures(seat):
    seat.menu("Statistics").dialog.get_by_label("List").select_option("practice")
    expect(seat.figure("stats-played")).to_be_visible()
    shown = seat.dialog.inner_text(), seat.dialog.get_by_role("img").get_attribute("aria-label")
    seat.press("Close")
    return shown


@pytest.mark.parametrize(
    ("theme", "size"), [("light", PHONE), ("dark", DESKTOP), ("contrast", PHONE)]
)
def test_no_screen_has_an_axe_violation(sit, server, theme, size):
    with_results(server)
    seat = sit(size=size).choose(theme=theme)
    found = {"result": seat.press("Result").violations()}
    seat.press("Close").open("chosen", game="lucie", number="12").tap("KC")
    found["table"] = seat.violations()
    for button in ("New game", "Redeal", "Menu"):
        found[button] = seat.press(button).violations()
        seat.press("Close")
    for item in (*MENU, "Share this game", "Your data"):
        seat.menu(item).page.wait_for_load_state("networkidle")
        expect(seat.dialog.get_by_role("heading", level=2)).not_to_have_text("Menu")
        found[item] = seat.violations()
        seat.press("Close")
    seat.page.keyboard.press("?")
    found["keys"] = seat.violations()
    seat.press("Close").open("typed", game="lucie", board="JS KS QS", redeals=0).press("Merci")
    seat.place("pile-0").press("Enter")
    expect(seat.dialog).to_contain_text("Which card?")
    found["fan"] = seat.violations()
    seat.press("Close")
    found["columns"] = seat.open("chosen", game="freecell", number="1").violations()
    assert {screen: faults for screen, faults in found.items() if faults} == {}


def test_export_then_import_reproduces_the_statistics(sit, server, tmp_path):
    with_results(server)
    seat = sit()
    before = figures(seat)
    assert before[1].endswith("77, 42, 67")
    with seat.menu("Your data").page.expect_download() as download:
        seat.dialog.get_by_role("link", name="Export").click()
    download.value.save_as(file := tmp_path / "lucie.json")
    with seat.press("Delete my data").page.expect_navigation():
        seat.button("Delete everything").click()
    expect(seat.visit().menu("Statistics").dialog).to_contain_text("No game has been finished")

    seat.press("Close").menu("Your data")
    (damaged := tmp_path / "cut.json").write_bytes(file.read_bytes()[:-40])
    seat.dialog.locator("[type=file]").set_input_files(damaged)
    expect(seat.dialog.locator(".error")).to_be_visible()
    for outcome in ("Games added: 3.", "Games added: 0."):
        seat.dialog.locator("[type=file]").set_input_files(file)
        expect(seat.dialog).to_contain_text(outcome)
    assert figures(seat.press("Close")) == before


def test_a_shared_game_becomes_practice_and_its_record_can_be_pasted(sit):
    seat = sit().menu("Share this game").press("Share anyway")
    link = seat.dialog.get_by_label("Link to this deal").input_value()
    assert link.endswith(f"/play/lucie/{seat.view['number']}")
    assert seat.view["list"] == "practice"
    seat.visit("/play/lucie/18").play(["6C-7C"]).menu("Share this game")
    record = seat.dialog.get_by_label("Record").input_value()

    field = seat.press("Close").menu("Your data").dialog.get_by_label("Paste a record")
    field.fill(record + "\nKH-home")
    expect(seat.press("Open the record").dialog).to_contain_text("move 2: The K♥ cannot go home")
    field.fill(record + "\nJS-QS")
    assert seat.press("Open the record").view["last_move"] == "JS-QS"


def test_history_replays_a_past_game(sit, server):
    with_results(server)
    seat = sit().menu("History")
    seat.dialog.get_by_role("listitem").filter(has_text="Won with 77").get_by_text("Replay").click()
    assert (seat.view["number"], seat.view["cursor"]) == ("18", 0)


def test_the_table_follows_the_system_until_the_player_chooses(sit):
    seat = sit(color_scheme="dark")
    root = seat.page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    seat.page.emulate_media(contrast="more")
    expect(root).to_have_attribute("data-theme", "contrast")
    for label, value in (("Table", "light"), ("Deck", "four"), ("Layout", "left")):
        with seat.page.expect_response("**/settings"):
            seat.menu("Settings").dialog.get_by_label(label, exact=True).select_option(value)
        seat.press("Close")
    seat.visit()
    expect(root).to_have_attribute("data-theme", "light")
    colour = "face => getComputedStyle(face).color"
    assert len({seat.card(f"K{suit}").locator("svg").evaluate(colour) for suit in "CDHS"}) == 4
    assert seat.button("Redeal").bounding_box()["x"] < seat.button("New game").bounding_box()["x"]
