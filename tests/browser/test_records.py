"""What the page says of a player's games, and what it does with them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, middle, reference_moves
from tests.serving import Server

WIN = " ".join(reference_moves("lucie", 18))


def upload(tab, tmp_path, export):
    (file := tmp_path / "lucie.json").write_bytes(export)
    tab.dialog.locator("[type=file]").set_input_files(file)
    return tab.dialog


def test_an_ended_game_shows_at_once_and_leaves_when_undone(open_tab):
    tab = open_tab().reach("redeal").menu("Finish")
    expect(tab.figure("best")).to_have_text(score := str(tab.view["score"]))
    tab.open("fresh", game="cruel").open("resume", game="lucie")
    expect(tab.figure("ending")).to_be_visible()
    expect(tab.press("Close").menu("Statistics").figure("stats-played")).to_have_text("1")
    expect(tab.dialog.get_by_label("Which games")).to_have_value("first_tries")
    expect(tab.press("Close").menu("History").dialog).to_contain_text(f"Lost with {score}")
    expect(tab.press("Close").press("Result").press("Keep playing").figure("best")).to_have_text(
        "–"
    )
    expect(tab.menu("Statistics").dialog).to_contain_text("No game has been finished")


def test_a_score_is_saved_from_history_and_the_name_is_remembered(open_tab):
    tab = open_tab("/play/lucie/18").reach(WIN).open("fresh").menu("History").press("Save")
    tab.dialog.get_by_role("textbox").fill("Ada")
    expect(tab.press("Save").dialog).to_contain_text("Saved as Ada: place 1")
    expect(tab.press("Close").button("Save")).to_have_count(0)
    tab.visit().reach("redeal").finish()
    if not tab.dialog.get_by_role("textbox").count():
        tab.press("Hall of Fame")
    expect(tab.dialog.get_by_role("textbox")).to_have_value("Ada")


def test_a_pasted_record_is_nobodys_win_and_can_be_removed(open_tab):
    tab = open_tab().menu("Your data")
    tab.dialog.get_by_label("Paste a record").fill(f"game: lucie\ndeal: 18\n{WIN}")
    tab.button("Open the record").scroll_into_view_if_needed()
    tab.twice(middle(tab.button("Open the record")))
    expect(tab.dialog.get_by_role("heading")).to_have_text("A pasted record")
    row = tab.press("Close").menu("History").dialog.get_by_role("listitem")
    expect(row).to_contain_text(["Ends on 77"])
    expect(row).to_have_count(1)
    expect(tab.press("Remove").press("Remove").dialog).to_contain_text("Removed.")
    assert not tab.view["pasted"]
    expect(tab.press("Close").menu("History").dialog).to_contain_text("No game has been played")


def test_a_move_that_was_undone_still_brings_the_warning_of_a_loss(open_tab):
    tab = open_tab().open("daily", game="lucie", date="2026-12-02").press("New game")
    expect(tab.dialog).not_to_contain_text("count as lost")
    tab.press("Close").reach(tab.view["moves"][0]).press("Undo").press("New game")
    expect(tab.dialog).to_contain_text("will count as lost")


def test_a_rate_never_rounds_to_all_or_to_none(open_tab):
    script = "async (rates) => rates.map((await load('messages.js')).winRate)"
    rates = [199 / 200, 1, 0.99996875, 0.4739, 1 / 300, 0]
    assert open_tab().page.evaluate(script, rates) == [
        "99.5%",
        "100%",
        "99.997%",
        "47%",
        "0.3%",
        "0%",
    ]


def test_two_tabs_keep_each_others_settings(open_tab):
    first, second = open_tab(), open_tab()
    first.choose(theme="dark")
    with second.page.expect_response("**/settings"):
        second.open("resume", game="cruel")
    expect(first.visit().page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(first.figure("intro")).to_have_count(0)


@pytest.mark.server_only
def test_changes_made_while_the_server_is_down_are_sent_when_it_is_back(open_tab, server):
    tab = open_tab()
    tab.page.context.set_offline(True)
    tab.menu("Settings").dialog.get_by_label("Theme").select_option("dark")
    tab.dialog.get_by_label("Language").select_option("fr")
    expect(tab.dialog).to_contain_text("sent when it is back")
    tab.page.context.set_offline(False)
    expect(tab.dialog.get_by_label("Langue")).to_be_visible()
    stored = server.player().get("/settings")["page"]
    assert (stored["theme"], stored["language"]) == ("dark", "fr")


@pytest.mark.server_only
def test_nothing_fails_in_silence(open_tab):
    tab = open_tab()
    tab.page.context.set_offline(True)
    expect(tab.menu("Your progress").notice).to_contain_text("not answering")
    tab.page.context.set_offline(False)
    expect(tab.menu("Statistics").dialog).to_contain_text("No game has been finished")
    export = tab.press("Close").menu("Your data").dialog.get_by_role("link", name="Export")
    refusal = {"error": {"code": "limit.transfers", "details": {"most": 6}}}
    tab.page.route("**/export", lambda route: route.fulfill(status=429, json=refusal), times=1)
    export.click()
    expect(tab.dialog.locator(".error")).to_contain_text("Try again")
    tab.page.context.set_offline(True)
    export.press("Enter")
    expect(tab.dialog.locator(".error")).to_contain_text("not answering")


@pytest.mark.parametrize(
    ("path", "opened"), [("/play/cruel/18/", ("cruel", "18")), ("/play/cruel", ("cruel", None))]
)
def test_an_address_that_is_nearly_right_plays(open_tab, path, opened):
    view = open_tab(path).view
    assert (view["game"], view["number"]) == opened


def test_an_import_speaks_the_language_that_it_brings(open_tab, server, tmp_path):
    player = server.player()
    player.open("fresh", game="lucie")
    player.play("redeal")
    player.send("PATCH", "/settings", json={"page": {"language": "fr"}})
    export = player.send("GET", "/export").json()
    whole = player.send("GET", "/export").content
    player.send("DELETE", "/player")

    tab = open_tab().menu("Your data")
    expect(upload(tab, tmp_path, whole)).to_contain_text("devient un entraînement")
    del export["checksum"]
    export["games"][0] |= {"id": "other", "actions": "KS-QS", "cursor": 1}
    expect(upload(tab, tmp_path, json.dumps(export).encode())).to_contain_text(" R♠")

    tab.press("Fermer").menu("Historique").press("Reprendre").menu("Terminer")
    expect(tab.figure("ending")).to_be_visible()
    if tab.press("Continuer").press("Redonne").dialog.count():
        tab.press("Redonner quand même")
    assert tab.view["position"]["redeals"] == 0


@pytest.mark.server_only
def test_the_carry_code_shows_whole_on_a_phone_and_can_be_copied(open_tab, tmp_path):
    with Server(tmp_path / "games.db", "--public") as server:
        tab = open_tab(server=server, size=PHONE, permissions=["clipboard-read", "clipboard-write"])
        code = tab.menu("Your data").press("Make a code").dialog.get_by_label("Your code")
        assert code.evaluate("(field) => field.scrollWidth <= field.clientWidth")
        expect(tab.press("Copy code").dialog).to_contain_text("Copied.")
        assert tab.page.evaluate("navigator.clipboard.readText()") == code.input_value() != ""


def test_an_empty_file_and_a_bottomless_one_are_refused_in_words(open_tab, tmp_path):
    tab = open_tab().menu("Your data")
    expect(upload(tab, tmp_path, b"[" * 100_000)).to_contain_text("not a file exported from Lucie")
    expect(upload(tab, tmp_path, b"")).to_contain_text("The file is empty")
