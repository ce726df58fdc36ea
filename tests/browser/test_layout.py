"""What the browser draws of a layout. `tests/web` tries the geometry on many more positions."""

import pytest

from lucie.rules import DECK, GAMES, Record
from tests.browser.tab import DESKTOP, HUGE, PHONE, SIDEWAYS, TABLET

# The longest pile that each game's rules allow.
LONGEST = {"lucie": 25, "shamrocks": 3, "cruel": 15, "good-measure": 17, "freecell": 19}

SHOW = """async ([game, position]) => {
    const { games } = await load('session.js');
    (await load('game/driver.js')).table.show({ game: games[game], position }, 'deal');
}"""

# Asks the browser itself what lies on top at the corners of each rank and suit.
HIDDEN_INDICES = """() => [...document.querySelectorAll('.seat:not(.home) .card')].filter((card) =>
    [...card.querySelector('.index').children].some((mark) => {
        const { x, y, width, height } = mark.getBBox();
        return [[x, y], [x + width, y], [x, y + height], [x + width, y + height]].some((corner) => {
            const point = new DOMPoint(...corner).matrixTransform(mark.getScreenCTM());
            return document.elementFromPoint(point.x, point.y) !== card;
        });
    })).map((card) => card.dataset.card)"""

SMALLEST = """(selector) => Math.min(...[...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .flatMap((element) => [element.offsetWidth, element.offsetHeight]))"""

# The rank's ink: its path, and half a stroke at each end.
INDEX_HEIGHT = """() => Math.min(...[...document.querySelectorAll('.pile .rank')].map((rank) => {
    const { a, b } = rank.getScreenCTM();
    const stroke = parseFloat(getComputedStyle(rank).strokeWidth);
    return (rank.getBBox().height + stroke) * Math.hypot(a, b);
}))"""


def shown(position, piles=None):
    return position._asdict() | {"game": None, "piles": piles or position.piles}


def with_long_pile(position, length, where):
    cards = [card for card in DECK if not position.is_home(card)]
    others = position.game.piles - 1
    piles = [cards[length + first :: others] for first in range(others)]
    piles.insert(where, cards[:length])
    return shown(position, piles)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, TABLET, DESKTOP, HUGE])
def test_every_index_is_uncovered_and_inside_the_window(open_tab, size):
    tab = open_tab(size=size)
    for game in GAMES:
        start = Record.of_deal(GAMES[game], 1).start
        for position in shown(start), with_long_pile(start, LONGEST.get(game, 14), 0):
            tab.page.evaluate(SHOW, [game, position])
            assert tab.page.evaluate(HIDDEN_INDICES) == [], (game, position["piles"])
    overflow = (
        "() => [document.scrollingElement.scrollWidth, document.scrollingElement.scrollHeight]"
    )
    assert tab.page.evaluate(overflow) == list(size)


def test_a_phone_has_large_indices_and_targets_from_the_first_visit(open_tab):
    tab = open_tab(size=PHONE, has_touch=True)
    for game in GAMES:
        tab.open("chosen", game=game, number="1")
        assert tab.page.evaluate(INDEX_HEIGHT) >= 14, game
        assert tab.page.evaluate(SMALLEST, "button") >= 44, game


def test_the_phone_can_be_turned_in_mid_game(open_tab):
    tab = open_tab("/play/lucie/18", size=PHONE, has_touch=True).play(["6C-7C"])
    tab.page.set_viewport_size({"width": 640, "height": 360})
    assert tab.settle().play(["JS-QS"]).page.evaluate(HIDDEN_INDICES) == []


def test_a_crowded_fan_opens_larger_for_the_merci(open_tab):
    board = "2S 3S 4S 5S 6S 7S 8S 9S KS QS JS TS KH / QH KD / QD KC"
    tab = open_tab(size=PHONE, has_touch=True).open("typed", game="lucie", board=board, redeals=0)
    tab.press("Merci").tap("5S")
    assert tab.page.evaluate(SMALLEST, ".spread button") >= 44
    assert tab.press("2 of spades").view["last_move"] == "merci:2S"
