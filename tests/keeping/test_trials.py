"""Play in a position that belongs to no game."""

import pytest

from lucie.keeping import requests
from lucie.keeping.uses import trials
from lucie.notation.serialize import position_view
from tests.keeping.sitting import consulted, refusal
from tests.support import board

ORDER = "9S KH JS / TS QH QS / KS"


def trial(move=None, game="lucie-classic", text=ORDER, redeals=0, **fields):
    sent = position_view(board(game, text, redeals=redeals))
    return requests.Trial(game, sent, move, **fields)


def test_a_move_gives_the_next_scene_and_stores_nothing(ann):
    scene = trials.play(ann.player, trial("QS-KS"))
    assert scene["position"]["piles"][2] == ("KS", "QS") and "JS-QS" in scene["moves"]
    assert ann.games() == []


def test_a_parked_card_keeps_its_cell(ann):
    sent = trial(game="freecell", text="QS KS / QH KH")
    sent.position.update(piles=[["QS", "KS"], ["QH"]], cells=[None, None, "KH", None])
    assert [*trials.play(ann.player, sent)["position"]["cells"]] == [None, None, "KH", None]


def test_a_shuffle_is_judged_unseen_and_never_played(ann):
    redeal = trial("redeal", redeals=1)
    judged = consulted(trials.judgement(ann.player, redeal))
    assert judged["mistake"]["kind"] == "early-redeal"
    assert refusal(trials.play, ann.player, redeal) == "layout.needed"


def test_a_harmless_move_only_puts_the_question_off(ann):
    def judged(move):
        text = f"{ORDER} / JD QD / KD"
        found = consulted(trials.judgement(ann.player, trial(move, text=text, tempting="JS-QS")))
        return found["outcome"], found["still_tempts"]

    assert judged("JS-QS") == ("loses", False)
    assert judged("QD-KD") == ("keeps", True)
    assert judged("QS-KS") == ("keeps", False)


@pytest.mark.parametrize("use", [trials.play, trials.judgement, trials.best_line])
@pytest.mark.parametrize("piles", [[["KS"], ["KS"]], [["2S"]], [["KS"]] * 30])
def test_a_position_that_cannot_be_is_refused(ann, use, piles):
    sent = trial("KS-home")
    sent.position["piles"] = piles
    assert refusal(use, ann.player, sent)
