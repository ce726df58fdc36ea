import re

from playwright.sync_api import expect

from tests.browser.tab import reference_moves


def focused(tab):
    return tab.page.locator(":focus")


def test_a_game_with_the_merci_reaches_the_hall_of_fame_by_keys_alone(open_tab):
    tab = open_tab("/play/lucie/12")
    for move in reference_moves("lucie", 12):
        if move == "redeal":
            if tab.keys("s").dialog.count():
                tab.keys("Enter")
        elif move.startswith("merci:"):
            tab.keys("g", *move[-2:].lower(), "Enter").keys("Enter")
        else:
            tab.keys(*move[:2].lower().replace("t", "10"), "Enter")
        assert tab.view["last_move"] == move
        expect(focused(tab)).to_be_visible()
    expect(tab.dialog).to_contain_text("You won!")
    tab.keys("Tab").page.keyboard.type("Ada")
    expect(focused(tab.keys("Enter"))).to_contain_text("Saved as Ada")
    expect(focused(tab.keys(*["Tab"] * 5))).to_have_text("Hall of Fame")
    expect(tab.keys("Enter").dialog.get_by_role("row", name="Ada")).to_be_visible()
    expect(focused(tab.keys("Escape").keys("Escape"))).to_be_visible()


def test_arrows_space_undo_and_redo(open_tab):
    tab = open_tab("/play/lucie/18").keys("ArrowRight")
    expect(focused(tab)).to_have_accessible_name(
        "Fan 1: 7 of clubs, over Jack of hearts, Queen of diamonds"
    )
    expect(focused(tab.keys("ArrowDown"))).to_have_accessible_name(re.compile("^Fan 7: "))
    assert tab.keys("ArrowUp", "ArrowRight", "Space").view["last_move"] == "6C-7C"
    expect(tab.page.locator("#spoken")).to_have_text("Played the 6 of clubs on the 7 of clubs.")
    assert tab.keys("Control+z").view["cursor"] == 0
    assert tab.wait(0.5).keys("Control+Shift+z").keys("Space").view["cursor"] == 2
    expect(focused(tab)).to_have_accessible_name(re.compile("^Fan "))
    expect(tab.keys("?").dialog).to_contain_text("Read out the legal moves")


def test_moves_and_refusals_are_spoken(open_tab):
    tab = open_tab("/play/lucie/18").keys("m")
    spoken = tab.page.locator("#spoken")
    expect(spoken).to_contain_text("the Queen of hearts on the King of hearts")
    tab.keys("k", "h", "Enter")
    expect(spoken).to_have_text("The King of hearts is a King: it moves only to go home.")


def test_keys_can_choose_any_place_in_freecell(open_tab):
    tab = open_tab("/play/freecell/617").keys("j", "c", "Enter")
    expect(tab.card("JC")).to_contain_class("selected")
    tab.keys("ArrowUp", "ArrowLeft", "Enter")
    assert tab.view["last_move"] == "JC-cell4"


def test_a_rank_waits_in_sight_for_its_suit(open_tab):
    tab = open_tab().keys("q").wait(3)
    expect(tab.notice).to_contain_text("Q… and its suit?")
    expect(tab.page.locator(".card.spelled")).to_have_count(4)
    expect(tab.keys("h").page.locator(".card.aimed")).to_have_attribute("data-card", "QH")
    expect(tab.notice).to_be_hidden()
    assert (tab.dialog.count(), tab.view["list"]) == (0, "ranked")
    expect(tab.keys("q", "Escape").notice).to_be_hidden()


def test_enter_on_a_buried_card_never_plays_the_one_on_it(open_tab):
    tab = open_tab("/play/lucie/18").keys("j", "c", "Enter")
    expect(tab.notice).to_have_text("The J♣ is covered by the Q♣.")
    assert tab.wait(0.5).keys("Enter").moves == []


def test_a_name_typed_ahead_outlasts_the_move_before_it(open_tab):
    tab = open_tab("/play/lucie/18")
    release = tab.hold_answers("**/actions")
    for key in ("6", "c", "Enter", "j", "c"):
        tab.page.keyboard.press(key)
    assert release().keys("Enter").moves == ["6C-7C"]


def test_a_key_that_is_held_plays_one_card(open_tab):
    tab = open_tab("/play/lucie/18").keys("q", "c")
    for _ in range(4):
        tab.page.keyboard.down("Enter")
        tab.wait(0.2)
    assert tab.settle().moves == ["QC-KC"]


def test_arrows_choose_the_mercis_card(open_tab):
    tab = open_tab().open("typed", game="lucie", board="TS KS QS JS / QH KH", redeals=0)
    tab.keys("g", "t", "s", "Enter")
    for key, name in (("ArrowRight", "King"), ("ArrowDown", "Queen"), ("ArrowRight", "10")):
        expect(focused(tab.keys(key))).to_have_accessible_name(f"{name} of spades")
    assert tab.keys("ArrowLeft", "Enter").moves == ["merci:QS"]
