"""A link is the same for ever, and a damaged one is never another puzzle."""

from hashlib import sha256
from random import Random
from urllib.parse import quote

import pytest

from lucie.coach.puzzles.links import Link
from lucie.rules import GAMES, Unreadable, legal_moves, move_named
from tests.support import board, random_record

KNOT = "lucie/JSKDQC-KCQDQS-KHQHJC-9CKSTC/0h/1.knots/40194f"
# People have these. Never edit one.
PINNED = {
    KNOT: Link(
        board("lucie", "JS KD QC / KC QD QS / KH QH JC / 9C KS TC", redeals=0, merci=False),
        level=1,
        theme="knots",
    ),
    "lucie+redeals=3/9SKHJS--TSQHQS-KS/3m/JS-QS/df1941": Link(
        board("lucie+redeals=3", "9S KH JS / / TS QH QS / KS"), False, mistake=move_named("JS-QS")
    ),
    "freecell/QSKS-JSKH~QH/0h/KH-cell/527cb8": Link(
        board("freecell", "QS KS / JS KH | QH"), mistake=move_named("KH-cell")
    ),
}


def sealed(body):
    return f"{body}/{sha256(body.encode()).hexdigest()[:6]}"


@pytest.mark.parametrize("text", PINNED)
def test_a_link_stays_as_it_is(text):
    assert (Link.read(text), str(PINNED[text])) == (PINNED[text], text)
    assert Link.read(f"{quote(text)}).") == PINNED[text]


@pytest.mark.parametrize("game", GAMES)
def test_a_mistake_of_any_game_travels(game):
    for position in random_record(game, 1, 40).positions[:-1]:
        link = Link(position, mistake=Random(0).choice(legal_moves(position)))
        read = Link.read(str(link))
        assert read.position._replace(cells=position.cells) == position
        assert (read.position.free_cards, read.mistake) == (position.free_cards, link.mistake)


def test_no_cut_or_changed_letter_goes_unnoticed():
    places = range(len(KNOT))
    damaged = {KNOT[:at] for at in places} | {KNOT[:at] + KNOT[at + 1 :] for at in places}
    damaged |= {KNOT[:at] + letter + KNOT[at + 1 :] for at in places for letter in "9S-m\ud800"}
    forged = [
        "lucie/JSKD/0h/1.knots",  # a suit with a gap
        "lucie/KSKS/0h/1.knots",
        "lucie/QSK/0h/1.knots",
        "lucie/QSKS/1h/1.knots",  # no last deal
        "lucie/QSKS/0h/6.knots",
        "lucie/QSKS/0h/1.luck",
        "lucie/QSKS/0h/QS-KS",  # no legal move
        "lucie/QSKS/0h/1.knots/52",
        "freecell/QSKS/0h/1.knots",
        "chess/QSKS/0h/1.knots",
    ]
    for text in [*damaged - {KNOT}, *map(sealed, forged), KNOT.lower(), KNOT * 10**5]:
        with pytest.raises(Unreadable) as caught:
            Link.read(text)
        assert caught.value.reason.code == "puzzle.damaged-link"
