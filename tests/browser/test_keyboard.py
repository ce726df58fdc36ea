import re

from playwright.sync_api import expect

from tests.browser.seat import reference_moves


def keys(seat, *names):
    for name in names:
        seat.page.keyboard.press(name)
    return seat.settle()


def focused(seat):
    return seat.page.locator(":focus")


def test_a_game_with_the_merci_reaches_the_hall_of_fame_by_keys_alone(sit):
    seat = sit("/play/lucie/12")
    for move in reference_moves("lucie", 12):
        if move == "redeal":
            if keys(seat, "s").dialog.count():
                keys(seat, "Enter")
        elif move.startswith("merci:"):
            keys(keys(seat, "g", *move[-2:].lower(), "Enter"), "Enter")
        else:
            keys(seat, *move[:2].lower().replace("t", "10"), "Enter")
        assert seat.view["last_move"] == move
        expect(focused(seat)).to_be_visible()
    expect(seat.dialog).to_contain_text("You won!")
    keys(seat, "Tab").page.keyboard.type("Ada")
    keys(keys(seat, "Enter"), "Enter")
    expect(seat.dialog.get_by_role("row", name="Ada")).to_be_visible()
    expect(focused(keys(keys(seat, "Escape"), "Escape"))).to_be_visible()


def test_arrows_space_undo_and_redo(sit):
    seat = keys(sit("/play/lucie/18"), "ArrowRight")
    expect(focused(seat)).to_have_accessible_name(
        "Fan 1: 7 of clubs, over Jack of hearts, Queen of diamonds"
    )
    expect(focused(keys(seat, "ArrowDown"))).to_have_accessible_name(re.compile("^Fan 7: "))
    assert keys(seat, "ArrowUp", "ArrowRight", "Space").view["last_move"] == "6C-7C"
    expect(seat.page.locator("#spoken")).to_have_text("Played the 6 of clubs on the 7 of clubs.")
    assert keys(seat, "Control+z").view["cursor"] == 0
    assert keys(seat, "Control+Shift+z", "Space").view["cursor"] == 2
    expect(focused(seat)).to_have_accessible_name(re.compile("^Fan "))
    expect(keys(seat, "?").dialog).to_contain_text("Read out the legal moves")


def test_moves_and_refusals_are_spoken(sit):
    seat = keys(sit("/play/lucie/18"), "m")
    spoken = seat.page.locator("#spoken")
    expect(spoken).to_contain_text("the Queen of hearts on the King of hearts")
    keys(seat, "k", "h", "Enter")
    expect(spoken).to_have_text("The King of hearts is a King: it moves only to go home.")


def test_keys_can_choose_any_place_in_freecell(sit):
    seat = keys(sit("/play/freecell/617"), "j", "c", "Enter")
    expect(seat.card("JC")).to_contain_class("selected")
    keys(seat, "ArrowUp", "ArrowLeft", "Enter")
    assert seat.view["last_move"] == "JC-cell"
