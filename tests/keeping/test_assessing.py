"""What each deal allowed comes only with the final result, and is kept with it."""

import pytest

from lucie.keeping import requests
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.uses import coaching, figures, reviewing
from lucie.messages import say
from lucie.rules import Reason
from tests.keeping.sitting import LOSS, WIN, Sitting, consulted, refusal

ORDER = "9S KH JS / TS QH QS / KS"


def assessed(player):
    return consulted(reviewing.assess(player.player, player.table["id"]))


def progress(player):
    found = figures.statistics(player.player, "lucie")
    return found["progress"]["all"], found["unassessed"]


def test_a_player_who_is_stuck_may_undo_as_their_own_play_and_has_been_told_nothing(ann):
    assert ann.ranked(LOSS)["assessment"] is None
    assert reviewing.catch_up(ann.player, "lucie") == {"unassessed": 0}
    assert progress(ann) == ({"accuracy": [], "mistakes": {}}, 0)
    assert (ann.act("undo")["list"], ann.table["assisted"]) == ("ranked", False)
    assert refusal(reviewing.assess, ann.player, ann.table["id"]) == "table.running"


def test_the_counts_close_the_result_and_are_kept_with_it(ann):
    ann.ranked(LOSS)
    found = assessed(ann)
    assert [deal["home"] for deal in found["deals"]][2:] == [42]
    assert found["accuracy"] == 1 - len(found["mistakes"]) / max(found["traps"], 5)
    stored = Sitting(ann.store).again(ann.table)
    assert (stored["assessment"], stored["closed"], stored["list"]) == (found, True, "ranked")
    review = consulted(reviewing.review(ann.player, stored["id"], requests.ReviewQuestion()))
    assert review["assessment"] == found


def test_statistics_catch_up_with_results_that_nobody_reviewed(ann, away):
    for record in (LOSS, WIN):
        ann.ranked(record)
        ann.act("close")
    away.take(ann)
    for player in (ann, away):
        assert progress(player)[1] == 2
        while isinstance(asked := reviewing.catch_up(player.player, "lucie"), Consultation):
            consulted(asked)
        found, left = progress(player)
        assert (len(found["accuracy"]), left) == (2, 0) and found["mistakes"]
    assert progress(ann) == progress(away)


def test_a_helped_game_does_not_flatter_the_trend(ann):
    ann.ranked(WIN, 0)
    consulted(coaching.advice(ann.player, ann.table["id"], requests.AdviceQuestion(0)))
    ann.play(WIN["moves"])
    assessed(ann)
    assert progress(ann) == ({"accuracy": [], "mistakes": {}}, 0)


@pytest.mark.parametrize(
    ("board", "redeals", "moves", "sentence"),
    [
        (ORDER, 0, "QS-KS JS-QS", "A flawless win: you made no mistake."),
        (ORDER, 0, "JS-QS", "The last deal could be cleared, and you ended at 45."),
        ("JS KS / QS / QH KH", 1, "", "You stopped at 47 of a possible 47, with a redeal unused."),
        (ORDER, 2, "", "You stopped at 45 of a possible 52, with 2 redeals unused."),
        ("QS KS", 0, "", "Perfectly played! You made no mistake, and the last deal allowed no"),
    ],
)
def test_the_result_leads_with_what_happened_and_what_was_possible(
    ann, board, redeals, moves, sentence
):
    ann.open("typed", game="lucie-classic", board=board, redeals=redeals)
    if not ann.play(moves)["ended"]:
        ann.act("finish")
    assert say(Reason(**assessed(ann)["says"])).startswith(sentence)


def test_a_game_without_odds_has_no_assessment_and_stays_open(ann):
    ann.open("fresh", game="cruel")
    ann.act("finish")
    assert refusal(reviewing.assess, ann.player, ann.table["id"]) == "coach.no-odds"
    assert not ann.again()["closed"]


def test_asking_about_a_card_is_help_and_says_why_one_cannot_move(ann):
    ann.open("typed", game="lucie-classic", board=f"{ORDER} / QD KD", redeals=0)

    def about(card):
        asked = requests.WhatIfQuestion(ann.table["revision"], card)
        return consulted(coaching.what_if(ann.player, ann.table["id"], asked))

    assert [(each["move"], each["outcome"]) for each in about("JS")["judgements"]] == [
        ("JS-QS", "loses")
    ]
    assert ann.again()["assisted"]
    assert [(link["card"], link["needs"]) for link in about("KD")["chain"]] == [("KD", "QD")]
    assert about(None)["stuck"] and about("9S")["stuck"] and about("AS")["stuck"]
