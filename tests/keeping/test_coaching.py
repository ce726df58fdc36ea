"""Questions and answers are plain data, and help has its price."""

import json

import pytest

from lucie import solver
from lucie.keeping import requests
from lucie.keeping.uses import coaching, opening, reviewing
from lucie.solver.solution import Solution
from tests.keeping.sitting import WIN, consulted, refusal

NO_ADVICE = {"advice": None, "plan": ["9H-TH"], "proved": "unknown"}


def about(player, use, **options):
    shape = requests.AdviceQuestion if use is coaching.advice else requests.WayBackQuestion
    return use(player.player, player.table["id"], shape(player.table["revision"], **options))


def test_a_question_and_its_answer_survive_json(ann):
    table = ann.open("typed", game="cruel", board="QH KH JS KS / QS")
    asked = coaching.aids(ann.player, table["id"])
    aids = consulted(asked)
    assert (aids["notice"]["code"], aids["revision"]) == ("coach.circles", table["revision"])
    assert not ann.again()["assisted"]


@pytest.mark.parametrize("use", [coaching.advice, coaching.way_back])
def test_no_question_holds_the_deal_number(ann, use):
    ann.player.chance.coming.append(73519024681357924680)
    ann.open("fresh")
    assert "73519" not in json.dumps(about(ann, use).question)


def test_help_marks_the_game_and_its_plan_is_handed_back(ann):
    table = ann.ranked(WIN, 0)
    about(ann, coaching.advice).conclude(NO_ADVICE)
    assert (ann.again()["list"], ann.again()["revision"]) == ("assisted", table["revision"])
    assert about(ann, coaching.advice).question["plan"] == ["9H-TH"]


def test_a_loss_that_a_long_search_has_proved_stays_known(ann, monkeypatch):
    def solve(position, seconds, **_):
        return Solution("blocked" if seconds > 10 else "unknown", (), 0, 10**9)

    def ask(use, **options):
        return consulted(about(ann, use, **options))

    monkeypatch.setattr(solver, "solve", solve)
    ann.open("chosen", game="freecell+cells=2", number="1")
    assert not ask(coaching.advice)["lost"]
    assert ask(coaching.advice, patient=True)["lost"]
    ann.act("move", move="6S-cell")
    assert ask(coaching.advice)["lost"]
    assert ask(coaching.way_back) == {"cursor": None, "certain": True}
    review = consulted(
        reviewing.review(ann.player, ann.act("finish")["id"], requests.ReviewQuestion())
    )
    assert (review["conclusion"]["code"], review["odds"]) == ("review.deal-lost", [0, 0])


def test_an_answer_that_comes_after_a_move_is_not_given(ann):
    ann.ranked(WIN, 0)
    asked = about(ann, coaching.advice)
    asked.check()
    ann.step()
    assert refusal(asked.check) == refusal(asked.conclude, NO_ADVICE) == "table.stale"
    assert ann.again()["list"] == "ranked"


def test_help_takes_an_ended_result_to_the_assisted_list(ann):
    ann.ranked(WIN, 1)
    ann.act("finish")
    asked = about(ann, coaching.way_back)
    assert asked.conclude({"last_winnable": 0, "certain": True})["cursor"] == 0
    assert (ann.tally()["played"], ann.tally("assisted")["played"]) == (0, 1)


def test_a_winnable_deal_replaces_nothing_until_it_is_found(ann):
    ann.ranked(WIN, 1)
    asked = opening.open_table(ann.player, requests.Opening("winnable", game="lucie", grade="easy"))
    assert not ann.again()["closed"]
    assert (asked.conclude("2")["list"], ann.again()["closed"]) == ("winnable", True)
