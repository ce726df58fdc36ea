"""Each reason that a hint gives is played out, in every game: `claims.py` says how."""

import random
from collections import Counter

import pytest

from lucie import solver
from lucie.cli.wording import told
from lucie.coach.hints.advice import advise
from lucie.messages import catalog, say
from lucie.rules import GAMES, Card, Kind, because, first_layout, game_named, settle, sweep
from tests.coach.claims import CLAIMS, SMALL, Told, lying_on, never_moves
from tests.coach.claims import played as played_on
from tests.support import board, played, small_board

HOUSE_GAMES = [
    "trefoil+build=colour+merci=yes",
    "trefoil+merci=yes+redeals=1",
    "lucie+spaces=kings",
    "lucie-classic+build=any",
    "cruel+gather=top",
    "cruel+build=any",
    "fan+spaces=none",
    "fan+cells=1",
    "freecell+cells=2+spaces=kings",
    "shamrocks+build=colour",
]
# The last resort when nothing else can be said, and odds that only a full table has.
UNMET = {"leads-on", "faint-count", "nudge-cell", "nudge-space"}
RARE = {"merci-wins", "merci-most", "empties-column", "frees-cell", "nudge-build"}


def positions(game, rng):
    rules = game_named(game)
    for _ in range(200 if rules.shuffles else 40):
        cards = rng.randrange(4, SMALL if solver.has_odds(rules) else 11)
        yield small_board(game, rng, cards, redeals=rng.randrange(rules.shuffles + 1))
    for number in range(1, 23 if solver.has_odds(rules) or rules.ordered_redeal else 5):
        dealt = settle(first_layout(rules, number))
        if solver.solve(dealt, seconds=None, nodes=50_000, shorten=False).verdict == "winnable":
            yield dealt
        if rules is GAMES["lucie"]:
            yield dealt._replace(redeals=0)


def checked(position, auto_home=False):
    """The kinds of reason along the advised line, each of which has been played out."""
    hints = advise(position, auto_home=auto_home, whole_line=True).hints
    whole, kinds = Told.of(position, hints, auto_home), []
    for index, (move, why, nudge, _, carried, trap) in enumerate(hints):
        if move is None:
            assert nudge == why
            continue
        rest = whole.at(index)
        for reason in (why, nudge):
            details = {
                name: Card(value) if value and isinstance(value, str) else value
                for name, value in reason.details.items()
            }
            kinds.append(kind_of(reason.code))
            assert CLAIMS[kinds[-1]](rest, **details), (rest.before, auto_home, move, reason)
        assert say(because(why.code, do="Do", **why.details)).startswith("Do")
        assert say(nudge) and not {move.card, move.onto} & {*nudge.details.values()}
        assert bool(trap) == ("tie a knot" in say(because(why.code, do="Do", **why.details)))
        if trap:
            assert trap.move.card == why.details["guest"] == trap.chain[0].card
            tied = played_on(rest.before, trap.move, auto_home)
            assert all(never_moves(tied, link.blocker) for link in trap.chain)
        may_carry = move.kind in (Kind.BUILD, Kind.SPACE)
        assert carried == (lying_on(rest.before, move.card) if may_carry else ())
    return kinds


def kind_of(code):
    return code.removeprefix("coach.why.").replace("coach.nudge.", "nudge-")


def test_every_kind_of_reason_is_met_and_is_true():
    kinds, rng = Counter(), random.Random(5)
    for game in (*GAMES, *HOUSE_GAMES):
        for turn, position in enumerate(positions(game, rng)):
            auto_home = bool(turn % 2)
            if auto_home and solver.has_odds(position.game):
                position = sweep(position)[0]
            kinds.update(() if position.won else checked(position, auto_home))
    assert {kind for kind in CLAIMS if kinds[kind] < (1 if kind in RARE else 5)} <= UNMET, kinds


def test_every_reason_in_the_catalog_has_a_claim():
    written = {
        kind_of(code) for code in catalog() if code.startswith(("coach.why.", "coach.nudge."))
    }
    assert written == set(CLAIMS)


def test_the_order_of_two_builds_is_explained():
    position = board("lucie-classic", "9S KH JS / TS QH QS / KS", redeals=0)
    why = advise(position).hints[0].why
    assert say(because(why.code, do="Put the Q♠ on the K♠", **why.details)) == (
        "Put the Q♠ on the K♠ first: building the J♠ on the Q♠ now would tie a knot,"
        " and bury the Q♥ for this deal."
    )


@pytest.mark.parametrize(
    ("game", "number", "moves"),
    [("lucie", 67, "JC-QC JD-QD 6H-7H"), ("lucie+spaces=kings", 102, "")],
)
def test_an_order_that_does_not_matter_is_no_reason(game, number, moves):
    assert checked(played(game, number, moves).position)[0] != "order"


def test_a_hint_and_the_command_line_name_the_cards_of_a_run():
    position = board("freecell", "KH QH JH 7H TH 9C 8H / KS QS JS / KC QC JC TC / 9H")
    first = advise(position).hints[0]
    assert (first.move.card, first.carried) == ("TH", ("9C", "8H"))
    assert "the 10♥ (with 9♣ 8♥)" in next(told(position, [first.move]))
