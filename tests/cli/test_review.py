import pytest

from tests.cli.running import lucie
from tests.support import reference_records

KNOT = """game: lucie-classic
board: QC QH JS / TC QS / 7S 6S / 3S JH TS / KS KH / 5S TH 4S / JC 8H 9S / 8S KC / 9H
redeals: 0
"""


def record_of(known):
    return f"game: {known['game']}\ndeal: {known['deal']}\n{known['moves']}"


def test_a_mistake_has_its_place_its_reason_and_its_knot():
    found = lucie("review", "-", "--json", stdin=f"{KNOT}TS-JS").json
    assert [(deal["home"], deal["most_home"]) for deal in found["deals"]] == [(31, 42)]
    [mistake] = found["mistakes"]
    assert (mistake["move"], mistake["played"], mistake["knot"]) == (1, "TS-JS", ["TS", "KC"])
    assert mistake["why"].startswith("The 10♠ pinned the J♠ over the Q♥")


def test_in_words():
    text = " ".join(lucie("review", "-", stdin=f"{KNOT}TS-JS").out.split())
    assert "Deal 1: 31 home, of a possible 42." in text
    assert "Move 1, TS-JS: Tying a knot" in text and "falls from 42 to 33" in text


@pytest.mark.parametrize("known", reference_records(), ids=lambda known: known["game"])
def test_every_reference_record_is_reviewed_deal_by_deal(known):
    found = lucie("review", "-", "--json", stdin=record_of(known)).json
    moves, has_odds = known["moves"].split(), known["game"].startswith(("lucie", "trefoil"))
    assert len(found["deals"]) == 1 + has_odds * moves.count("redeal")
    assert found["deals"][-1]["home"] == known["home"]
    for deal in found["deals"]:
        assert deal["home"] <= deal["most_home"] if has_odds else deal["most_home"] is None
    assert all(moves[each["move"] - 1] == each["played"] for each in found["mistakes"])


def test_a_record_with_no_move_and_one_with_a_wrong_move():
    assert lucie("review", "-", "--json", stdin=KNOT).json["mistakes"] == []
    refused = lucie("review", "-", stdin=f"{KNOT}KS-home")
    assert (refused.status, refused.out) == (2, "") and "K♠" in refused.err
