"""What a search has proved stays known, for exactly the positions that it holds for."""

from lucie.coach.notebook import Notebook
from lucie.rules import move_named
from tests.support import played


def verdicts(notebook, record):
    notebook = Notebook.read(notebook.written(), record)
    return " ".join(notebook.verdict(record, at)[0] for at in range(len(record.positions)))


def test_a_win_holds_for_earlier_positions_and_a_loss_for_later_ones():
    record = played("freecell", 1, "6S-cell 9C-cell 2H-cell 6H-cell")
    noted = Notebook().after_advice(record.at(3), [], "blocked")
    noted = noted.after_advice(record.at(1), ["6H-cell"], "winnable")
    assert verdicts(noted, record) == "w w u b b"
    assert Notebook.read(noted.written(), record).plan == ("6H-cell",)
    assert verdicts(noted, record.at(2).play(move_named("6H-cell"))) == "w w u u"


def test_no_proof_crosses_a_shuffle():
    record = played("lucie+build=any", 1, "redeal redeal")
    assert verdicts(Notebook().after_advice(record.at(1), [], "blocked"), record) == "u b u"
    assert verdicts(Notebook().after_advice(record.at(1), [], "winnable"), record) == "u w u"


def test_a_hint_at_every_move_leaves_one_proof():
    record = played("freecell", 1, "6S-cell 9C-cell 2H-cell 6H-cell")
    for verdict, kept in (("winnable", 4), ("blocked", 0)):
        noted = Notebook()
        for cursor in range(5):
            noted = noted.after_advice(record.at(cursor), [], verdict)
        assert [proof.cursor for proof in noted.proofs] == [kept]


def test_a_line_of_moves_alone_is_a_plan():
    assert Notebook.read("KH-home merci:QS", played("lucie", 1, "")) == (
        ("KH-home", "merci:QS"),
        (),
    )
