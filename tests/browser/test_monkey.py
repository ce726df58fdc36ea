"""A seeded monkey: each move that it makes must be of a card that was shown under its pointer."""

import random
from pathlib import Path

import pytest

from tests.browser.tab import FINGER
from tests.support import rounds

GESTURES = rounds(45)
WITNESS = Path(__file__).with_name("monkey.js").read_text(encoding="utf-8")

# Where cards are drawn at this moment, in the air or not.
LOOK = """async () => {
    const { view } = await load('session.js');
    const spot = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [element.dataset.card, x + width / 2, y + height * 0.3];
    };
    const all = (selector) => [...document.querySelectorAll(`#table ${selector}`)].map(spot);
    const tops = [...document.querySelectorAll('.seat:not(.home)')].flatMap((seat) =>
        [...seat.querySelectorAll('.card')]
            .sort((a, b) => b.style.zIndex - a.style.zIndex).slice(0, 1));
    return {
        stuck: view.ended || !view.moves.some((move) => move.includes('-')),
        movable: all('.movable'),
        targets: all('.card.target'),
        tops: tops.map(spot),
        leaving: all('.card').filter(([card]) => view.step.home.includes(card)),
        any: all('.card'),
    };
}"""


def pick(rng, look, *kinds):
    return rng.choice(next(look[kind] for kind in (*kinds, "any") if look[kind]))


def one_gesture(tab, rng, look, last):
    """Mostly on cards that can move or are about to leave, since that is where faults lie."""
    liked = rng.choice(
        [("targets", "movable")] * 5 + [("leaving", "movable")] * 2 + [("tops",), ()]
    )
    card, x, y = pick(rng, look, *liked)
    point = x + rng.uniform(-8, 8), y + rng.uniform(-8, 8)
    match rng.choice(["tap"] * 4 + ["double"] * 2 + ["again", "drag", "name", "key"]):
        case "tap":
            tab.stroke(point)
        case "double":
            tab.stroke(point).wait(rng.uniform(0, 0.2)).stroke(point, shift=True)
        case "again":
            tab.stroke(point := last)
        case "drag":
            tab.stroke(point, (x + 40, y + 40), pick(rng, look, "tops")[1:])
        case "name":
            tab.page.keyboard.type(card.lower())
            tab.page.keyboard.press("Enter")
        case "key":
            for key in rng.choice([["u"], ["y"], ["Escape"], ["ArrowRight", "Enter"], ["Enter"]]):
                tab.page.keyboard.press(key)
    return point


GAMES = ["lucie", "trefoil", "freecell"]
PLAYS = zip(GAMES, [True, False, True], strict=True)


@pytest.mark.parametrize(("game", "on_phone"), list(PLAYS))
def test_each_move_is_of_a_card_that_was_shown_under_the_pointer(open_tab, game, on_phone):
    device = FINGER if on_phone else {}
    rng = random.Random(f"{game} {bool(device)}")
    tab = open_tab(f"/play/{game}/2", animated=True, **device).press("Close")
    tab.page.evaluate(WITNESS)
    last = (100, 200)
    for _ in range(GESTURES):
        if (look := tab.page.evaluate(LOOK))["stuck"]:
            tab.open("chosen", game=game, number=str(rng.randrange(3, 10_000)))
            continue
        last = one_gesture(tab, rng, look, last)
        tab.wait(rng.choice([0, 0, 0.05, 0.1, 0.2, 0.4]))
    witness = tab.settle().page.evaluate("witness")
    assert witness["faults"] == []
    assert witness["moves"] >= 3
    print(witness["moves"], "moves")
