"""House rules in the page: choosing them, and all that has to follow them."""

from playwright.sync_api import expect

from tests.browser.tab import FINGER

# Every rule's every value, one at a time. A missing message is logged, which fails the test.
WORD_EVERY_RULE = """async () => {
    const { namedGames, gameOf } = await load('session.js');
    const { gameName, t } = await load('messages.js');
    const { rulesOf } = await load('screens/rule-book.js');
    const { building } = await load('game/kinds.js');
    const outlineOf = (game) => [t(`house.intro.${building(game)}`)];
    const ids = ['trefoil', 'cruel', 'shamrocks', 'freecell'].flatMap((id) =>
        Object.entries(namedGames().find((game) => game.id === id).allowed_rules)
            .flatMap(([rule, values]) => values.map((value) => `${id}+${rule}=${value}`)));
    const games = [...await Promise.all(ids.map(gameOf)), ...namedGames()];
    return games.flatMap((game) => [gameName(game.id), ...rulesOf(game), ...outlineOf(game)])
        .filter((text) => /undefined|null|NaN|=/.test(text));
}"""


def choose(tab, **labels):
    tab.menu("House rules")
    for label, value in labels.items():
        tab.dialog.get_by_label(label.replace("_", " "), exact=True).select_option(value)
    return tab.press("Play with these rules")


def test_rules_are_chosen_remembered_and_left_with_no_game_lost(open_tab):
    tab = open_tab("/play/lucie/18", **FINGER).play(["6C-7C"])
    running = tab.view["id"]
    changed = choose(tab, Redeals="3", The_Merci="no").view
    assert changed["game"] == "lucie+merci=no+redeals=3"
    expect(tab.figure("house-rules")).to_have_text("House rules: no Merci, 3 redeals")
    expect(tab.notice).to_contain_text("is kept")

    rules = tab.menu("How to play").dialog
    expect(rules).to_contain_text("You may redeal 3 times")
    expect(rules).to_contain_text("82 at best")
    expect(rules).not_to_contain_text("one Merci")

    tab.press("Close").open("resume", game="cruel").visit().press("Cruel")
    assert tab.press("La Belle Lucie").view["id"] == changed["id"]
    back = tab.menu("House rules").press("Back to the usual rules").view
    assert (back["id"], back["ended"]) == (running, False)
    expect(tab.figure("house-rules")).to_be_hidden()


def test_a_link_brings_its_rules_and_results_are_found_again(open_tab):
    tab = open_tab("/play/trefoil+spaces=kings+REDEALS=1/18")
    game = "trefoil+redeals=1+spaces=kings"
    expect(tab.figure("intro")).to_contain_text("1 redeal, Kings fill spaces")
    link = tab.menu("Share").dialog.get_by_label("Link to this deal")
    assert link.input_value().endswith(f"play/{game}/18")
    expect(tab.press("Close").press("New game").dialog).to_contain_text("can be won")
    expect(tab.page.locator("#header .today")).to_be_hidden()
    expect(tab.button("Easy")).to_have_count(0)

    tab.press("Close").play(["redeal"]).act("finish")
    tab.open("fresh", game=game).open("resume", game="cruel").visit().menu("Statistics")
    tab.dialog.get_by_label("Game", exact=True).select_option(game)
    expect(tab.figure("stats-played")).to_have_text("1")
    tab.press("Close").menu("History")
    expect(tab.dialog.locator(".past")).to_contain_text("Trefoil (1 redeal, Kings fill spaces)")
    assert tab.press("Replay").view["game"] == game


def test_only_what_a_game_allows_is_offered_and_all_of_it_has_words(open_tab):
    tab = open_tab("/play/cruel/1").menu("House rules")
    expect(tab.dialog.locator("label")).to_have_text(
        ["A redeal gathers each pile", "Cards are built"]
    )
    expect(tab.dialog).to_contain_text("Top card first is how PySolFC does")
    assert tab.press("Close").page.evaluate(WORD_EVERY_RULE) == []

    # Trefoil has no Merci of its own, and All home has the same place in the toolbar.
    tab.open("typed", game="trefoil+merci=yes", board="KS QS", redeals=0)
    expect(tab.button("All home")).to_be_visible()
    expect(tab.button("Merci")).to_be_hidden()
