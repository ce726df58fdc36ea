"""A game that New game or Restart replaced comes back until a move is made, and gains nothing."""

from random import Random

import pytest

from lucie.keeping.requests import Act, AdviceQuestion
from lucie.keeping.uses import acting, coaching, loading, records
from tests.keeping.sitting import DAY, LOSS, WIN, Sitting, consulted, refusal

either_way = pytest.mark.parametrize("how", ["fresh", "restart"])


def replace(player, how):
    return player.open(how, source=player.table["id"], undoable=True)


def take_back(player):
    return player.open("resume", source=player.table["replaced"])


def standing(table):
    return [table[key] for key in ("id", "position", "cursor", "list", "ended", "number")]


@either_way
@pytest.mark.parametrize("moves", [0, 3, None], ids=["looked at", "running", "stuck"])
def test_it_comes_back_as_it_was_and_its_number_was_never_shown(ann, how, moves):
    old = ann.ranked(LOSS, moves)
    new = replace(ann, how)
    assert (new["replaced"], new["number"], new["kept"]) == (old["id"], None, None)
    assert new["list"] == ("ranked" if how == "fresh" else "practice")
    assert [row["number"] for row in ann.history()] == ([] if moves == 0 else [None])
    for table in old, new:
        assert refusal(records.record_text, ann.player, table["id"]) == "table.secret"
    ann = Sitting(ann.store)  # after a reload
    ann.open("resume")
    assert standing(take_back(ann)) == standing(old)
    assert (ann.tally()["played"], ann.table["kept"]) == (int(moves is None), None)


@either_way
@pytest.mark.parametrize("then", ["move", "finish", "reveal", "daily", "for good"])
def test_going_on_with_the_new_game_makes_the_old_one_final(ann, how, then):
    old = ann.ranked(WIN, 3)
    new = replace(ann, how)
    if then == "move":
        ann.step()
    elif then == "daily":
        ann.open("daily", game="lucie", date=DAY)
    else:
        ann.open("fresh") if then == "for good" else ann.act(then)
    assert (ann.again(old)["closed"], ann.again(new)["replaced"]) == (True, None)
    assert ann.tally()["recent"][0] == old["score"]
    if how == "restart":
        assert (ann.again(new)["number"], ann.again(new)["list"]) == (WIN["deal"], "practice")


@either_way
@pytest.mark.parametrize("second", ["fresh", "restart"])
def test_a_second_new_game_does_not_cost_it(ann, how, second):
    old = ann.ranked(WIN, 3)
    between = replace(ann, how)
    assert replace(ann, second)["number"] != WIN["deal"] != ann.again(between)["number"]
    assert standing(take_back(ann)) == standing(old)


def test_what_was_reviewed_meanwhile_stays_final(ann):
    old = ann.ranked(WIN, 3)
    replace(ann, "fresh")
    acting.close_ended(ann.player, old["id"])
    assert ann.again()["replaced"] is None
    assert ann.open("resume", source=old["id"])["closed"]


def hint(player, table):
    consulted(coaching.advice(player.player, table["id"], AdviceQuestion(table["revision"])))


def test_a_hint_in_another_deal_leaves_it_to_be_taken_back(ann):
    old = ann.ranked(WIN, 3)
    hint(ann, replace(ann, "fresh"))
    assert standing(take_back(ann)) == standing(old)


def test_a_hint_in_the_restart_makes_it_final_and_costs_no_best(ann):
    old = ann.ranked(LOSS)
    new = replace(ann, "restart")
    hint(ann, new)
    assert (ann.again(old)["closed"], ann.again(new)["replaced"]) == (True, None)
    moved = ann.act("move", new, move=new["moves"][0])
    assert (moved["list"], moved["first_try_best"]) == ("assisted", old["score"])


@pytest.mark.parametrize("way", ["continue", "back", "restart and back"])
def test_no_tab_carries_a_hint_from_the_restart_to_a_game_that_counts(ann, way):
    old = ann.ranked(WIN, 3)
    twin = replace(ann, "restart")
    if way == "restart and back":
        replace(ann, "restart")
    elif way == "back":
        take_back(ann)
    hint(ann, twin)
    assert ann.act("continue", ann.again(old))["list"] == "practice"


def test_a_tab_that_plays_the_restart_after_all_makes_it_practice(ann):
    old = ann.ranked(WIN, 3)
    twin = replace(ann, "restart")
    take_back(ann)
    ann.act("move", twin, move="redeal")
    assert (ann.again(old)["list"], ann.again(old)["ended"]) == ("practice", False)


def test_a_tab_that_is_behind_is_shown_the_new_game(ann):
    old = ann.ranked(WIN, 3)
    new = replace(ann, "fresh")
    with pytest.raises(loading.Stale) as caught:
        ann.act("undo", old)
    assert caught.value.view["id"] == new["id"]


def test_however_it_goes_each_game_that_was_played_is_kept_once_and_no_secret_gets_out(ann):
    chance, played = Random(1), set()
    ann.open("fresh", game="lucie")
    for _ in range(300):
        step = chance.choice(["fresh", "restart", "back", "back", "move"])
        if step == "move" and not ann.table["ended"]:
            played.add(ann.step()["id"])
        elif step == "back" and ann.table["replaced"]:
            take_back(ann)
        elif step in ("fresh", "restart"):
            replace(ann, step)
        rows = [*ann.history(), *ann.history("running")]
        assert sorted(row["id"] for row in rows) == sorted(played)
        assert sum(not row.get("closed") for row in rows) <= 1
        summaries = [each.summary for each in ann.store.load(ann.store.ids())]
        shown = {each.number for each in summaries if not each.secret}
        assert not any(e.number in shown for e in summaries if e.list == "ranked" and not e.closed)
        if len(played) == 40:
            break


def test_the_move_that_settles_it_is_never_prepared_from_the_cache_but_the_next_is(ann):
    ann.ranked(WIN, 3)
    table = replace(ann, "restart")
    first = Act(table["revision"], "move", "9H-TH")
    assert acting.prepare(ann.player, table["id"], first) is None
    table = acting.act(ann.player, table["id"], first)
    assert acting.prepare(ann.player, table["id"], Act(table["revision"], "undo"))
