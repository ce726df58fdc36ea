"""Records in their stored form."""

from operator import not_

import pytest

from lucie.keeping.model.packed_records import PackedRecord, pack, unpack
from lucie.rules import GAMES, REDEAL, Action, Card, Record, Refused
from tests.support import board, piles, played, random_record


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_record_reads_back_whatever_was_remembered(game):
    for seed in range(4):
        record = random_record(game, seed, 40)
        undone = record.at(record.undo_floor)
        half = record.positions[len(record.actions) // 2]
        # A board has its full cells first.
        from_board = Record.of_board(half._replace(cells=tuple(sorted(half.cells, key=not_))))
        relatives = (record, undone, random_record(game, seed, 9), from_board, played(game, 1, ""))
        for wanted in relatives:
            for like in (None, *relatives):
                assert unpack(pack(wanted), like) == wanted


def test_the_stored_form_is_fixed():
    typed = Record.of_board(board("trefoil", "JS QS KS / KH", redeals=1))
    typed = typed.extend([Action(None, (Card("KH"),))])
    typed = typed.play(REDEAL, piles("KS QS JS"), auto_home=True)
    start, actions = "JS,QS,KS/KH" + "/" * 14 + "||1|0", "+KH redeal=KS,QS,JS+JS,QS,KS"
    assert pack(typed) == ("trefoil", None, start, actions, 2)
    assert unpack(PackedRecord("trefoil", None, start, actions, 2)) == typed


@pytest.mark.parametrize(
    "packed",
    [
        ("lucie", None, None, "", 0),
        ("lucie", "2", "KS||2|1", "", 0),
        ("lucie", None, "KS||x|1", "", 0),
        ("lucie", "2", None, "+", 0),
        ("lucie", "2", None, "+KS", 0),
        ("lucie", "2", None, "9H-TH=KS", 0),
        ("lucie", "2", None, "9H-TH", -1),
    ],
)
def test_nonsense_is_refused(packed):
    with pytest.raises(Refused):
        unpack(PackedRecord(*packed))
