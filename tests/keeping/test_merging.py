"""One game on two computers, carried to and fro in export files."""

import json
import random

import pytest

from lucie.keeping.refusals import failure_view
from lucie.keeping.transfer import importing
from lucie.keeping.uses import settings
from lucie.rules import Refused
from tests.keeping.sitting import LOSS, WIN, Sitting

MOVES = WIN["moves"].split()


def lines(player):
    """The last move, the list and the name of each game."""
    tables = (player.again(game) for game in player.games())
    return sorted((str(each["last_move"]), each["list"], each["saved_name"]) for each in tables)


def carried(ann, away, moves=1):
    ann.ranked(WIN, moves)
    assert away.take(ann) == {"added": 1, "practice": 1}
    away.open("resume")


def test_a_win_elsewhere_comes_home(ann, away):
    carried(ann, away, len(MOVES) - 1)
    stale = ann.table
    away.play(MOVES[-1:])
    away.act("save", name="Ann")
    assert ann.take(away) == {"added": 1, "updated": 1, "practice": 1}
    won = ann.again()
    assert (won["score"], won["number"], ann.names("practice")) == (67, "2", ["Ann"])
    assert (won["revision"] > stale["revision"], ann.history("running")) == (True, [])
    assert ann.take(away) == away.take(ann) == {"present": 1}


def test_a_game_shuffled_elsewhere_comes_home_without_its_number(ann, away):
    carried(ann, away)
    shuffled = away.play("redeal")
    assert ann.take(away)["updated"] == 1
    table = Sitting(ann.store).open("resume")
    assert (table["position"], table["number"]) == (shuffled["position"], None)


def test_where_both_were_played_on_both_are_kept_and_never_doubled(ann, away):
    carried(ann, away)
    ann.play("8C-9C")
    away.play("QH-KH")
    assert ann.take(away) == {"added": 1, "kept_both": 1}
    assert lines(ann) == [("8C-9C", "ranked", None), ("QH-KH", "practice", None)]
    assert away.take(ann) == {"added": 1, "kept_both": 1, "practice": 1, "present": 1}
    assert ann.take(away) == away.take(ann) == {"present": 2}
    away.play("redeal")
    assert ann.take(away) == {"added": 1, "updated": 1, "present": 1}
    assert lines(ann) == [("8C-9C", "ranked", None), ("redeal", "practice", None)]


def test_a_third_computer_collects_both(ann, away):
    carried(ann, away)
    ann.play("8C-9C")
    away.play("QH-KH")
    for order in ((ann, away), (away, ann)):
        third = Sitting()
        for source in order:
            third.take(source)
        assert [line[0] for line in lines(third)] == ["8C-9C", "QH-KH"]


@pytest.mark.parametrize("closed", [False, True])
def test_a_ranked_game_that_had_ended_stays_ranked(ann, away, closed):
    carried(ann, away)
    ann.act("finish")
    if closed:
        ann.open("fresh")
    away.play("8C-9C")
    assert ann.take(away)["kept_both"] == away.take(ann)["kept_both"] == 1
    assert lines(ann) == lines(away) == [("8C-9C", "practice", None), ("9H-TH", "ranked", None)]
    assert ann.tally()["played"] == away.tally()["played"] == 1


def test_an_ended_game_arrives_ranked_and_is_practice_once_it_is_undone(ann, away):
    ann.ranked(LOSS)
    file = ann.export()
    assert (away.take(file), away.tally()) == ({"added": 1}, ann.tally())
    table = away.open("resume")
    assert (table["list"], table["can_reveal"], table["needs_layout"]) == ("ranked", False, False)
    assert (away.act("undo")["list"], away.take(file)) == ("practice", {"present": 1})


def test_a_name_saved_elsewhere_comes_home_to_the_ranked_list(ann, away):
    ann.ranked(LOSS)
    away.take(ann)
    away.act("save", away.open("resume"), name="Ann")
    assert ann.take(away) == {"added": 1, "updated": 1}
    assert (ann.names(), ann.again()["number"], ann.tally()["played"]) == (["Ann"], "1", 1)


def test_a_copy_that_was_not_played_follows_its_original_even_through_undo(ann, away):
    carried(ann, away, 2)
    ann.act("undo")
    ann.play("QH-KH")
    assert away.take(ann)["updated"] == 1
    ann.act("finish")
    assert away.take(ann) == {"added": 1, "updated": 1}
    assert lines(away) == [("QH-KH", "ranked", None)]


def test_giving_up_the_copy_does_not_end_the_ranked_game(ann, away):
    carried(ann, away)
    away.open("fresh")
    assert (ann.take(away), ann.again()) == ({"present": 1}, ann.table)


def test_an_old_file_changes_nothing_whatever_was_undone_since(ann, away):
    ann.ranked(WIN, 2)
    file = ann.export()
    away.take(file)
    away.open("resume")
    for player in (ann, away):
        player.act("undo")
        assert player.take(file) == {"present": 1}
        table = player.play("QH-KH")
        assert (player.take(file), player.again()) == ({"present": 1}, table)


@pytest.mark.parametrize("how", ["resume", "restart", "retry"])
def test_an_imported_game_with_no_number_never_asks_for_a_typed_shuffle(ann, away, how):
    carried(ann, away)
    if how == "retry":
        away.act("finish")
    table = away.open(how, source=away.table["id"])
    assert (table["needs_layout"], table["can_reveal"], table["number"]) == (False, False, None)
    assert away.play("redeal")["position"]["redeals"] == 1
    third = Sitting()
    third.take(away)
    assert not third.again(away.table)["needs_layout"]


def test_only_a_secret_number_can_be_revealed(ann):
    assert ann.open("fresh")["can_reveal"]
    assert not ann.act("reveal")["can_reveal"]
    assert not ann.open("typed", game="lucie", board="JS QS KS")["can_reveal"]


@pytest.mark.parametrize("seed", range(25))
def test_any_play_and_any_carrying_loses_no_result_and_comes_to_rest(seed):
    rng, computers = random.Random(seed), [Sitting() for _ in range(3)]
    computers[0].ranked(WIN, 1)

    def lasting(player):
        rows = (game for game in player.history() if game["closed"])
        return {(g["score"], g["moves"]) for g in rows if g["list"] == "ranked" or g["name"]}

    for _ in range(30):
        player, other = rng.sample(computers, 2)
        if rng.random() < 0.35:
            before = lasting(player)
            file = other.export()
            player.take(file)
            assert lasting(player) >= before
            assert "added" not in player.take(file)
        elif games := player.games():
            table = player.again(rng.choice(games))
            action = rng.choice(["move"] * 5 + ["undo", "undo", "finish", "reveal", "save"])
            move = rng.choice(table["moves"] or ["redeal"])
            if not table["closed"] or action == "save":
                try:
                    player.act(action, table, move=move, name="Ann")
                except Refused:
                    continue
    for _ in range(3):
        taken = [one.take(other) for one in computers for other in computers]
    assert not any("added" in counts for counts in taken)


def test_a_damaged_game_s_cause_travels_as_a_reason(ann, away):
    ann.ranked(WIN)
    with pytest.raises(Refused) as caught:
        away.take(ann.export().replace(b"9H-TH 8C-9C", b"9H-TH KS-9C"))
    error = failure_view(caught.value)["error"]
    assert (error["code"], error["details"]["action"]) == ("import.move", 2)
    assert (error["cause"]["code"][:8], error["cause"]["details"]["card"]) == ("illegal.", "KS")
    assert error["details"]["cause"] in error["message"]


def test_an_import_fills_in_the_language(ann, away):
    ann.choose(page={"language": "fr", "theme": "dark"})
    away.choose(page={"theme": "light"})
    away.take(ann)
    assert settings.read(away.player)["page"] == {"language": "fr", "theme": "light"}


def test_a_public_import_goes_on_after_a_move_between_its_parts(ann, monkeypatch):
    monkeypatch.setattr(importing, "_SHARED_WRITE", 1)
    for _ in range(3):
        ann.ranked(WIN)
    site = Sitting(public=True)
    other_tab, commit = Sitting(site.store), site.store.commit
    other_tab.ranked(WIN, 0)

    def then_a_move(change):
        commit(change)
        if change.added:
            other_tab.play([MOVES[other_tab.table["cursor"]]])

    monkeypatch.setattr(site.store, "commit", then_a_move)
    assert (site.take(ann), site.tally()["won"]) == ({"added": 3}, 3)
    assert other_tab.again()["cursor"] == 3


def test_a_game_that_is_in_a_file_twice_is_taken_once(ann, away):
    ann.ranked(WIN, 1)
    file = json.loads(ann.export())
    ann.play(MOVES[1:])
    file["games"] += ann.games() * 2
    del file["checksum"]
    assert away.take(json.dumps(file).encode())["added"] == 1
    assert lines(away) == [(MOVES[-1], "ranked", None)]


def look_again(player):
    """Opening a game makes it the last touched, and is no play."""
    player.open("fresh", game="cruel")
    player.open("resume", game="lucie")


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("practice", [False, True])
def test_a_finish_elsewhere_comes_home(ann, away, practice, closed):
    ann.ranked(WIN, 1)
    if practice:
        ann.act("reveal")
    away.take(ann)
    away.act("finish", away.open("resume"))
    if closed:
        away.open("fresh")
    look_again(ann)
    assert ann.take(away)["updated"] == 1
    assert (ann.history("running"), ann.again()["ended"]) == ([], True)
    assert ann.history()[0]["closed_at"] == away.history()[0]["closed_at"]
    assert ann.take(away) == away.take(ann) == {"present": 1}


@pytest.mark.parametrize("practice", [False, True])
def test_an_old_file_brings_back_no_finish_that_was_taken_back(ann, practice):
    ann.ranked(WIN, 1)
    if practice:
        ann.act("reveal")
    files = []
    for move in MOVES[1:3]:
        ann.act("finish")
        files.append(ann.export())
        ann.act("continue")
        assert ann.take(files[-1]) == {"present": 1}
        ann.play(move)
    ann.act("rewind", cursor=1)
    assert (ann.take(files[0]), ann.again()["ended"]) == ({"present": 1}, False)


def test_a_copy_that_was_only_looked_at_follows_its_original(ann, away):
    carried(ann, away)
    for action in ("move", "finish", "continue", "undo"):
        if action == "continue":
            assert lines(away) == [(MOVES[1], "ranked", None)]
        table = ann.act(action, move=MOVES[1], elapsed_ms=900 * (action == "undo"))
        look_again(away)
        assert away.take(ann)["updated"] == 1, action
        assert (away.again()["cursor"], away.again()["ended"]) == (table["cursor"], table["ended"])


def test_a_name_saved_elsewhere_leaves_the_time_of_the_end(ann, away):
    carried(ann, away)
    ann.act("finish")
    ended = ann.history()[0]["closed_at"]
    away.act("finish")
    away.act("save", name="Ann")
    ann.take(away)
    assert (ann.history()[0]["closed_at"], ann.names()) == (ended, ["Ann"])


def test_an_import_fills_in_only_the_switches_that_were_never_set(ann):
    ann.choose(games={"cruel": {"one_tap": False, "auto_home": False}})
    file, fresh = ann.export(), Sitting()
    for player in (ann, fresh):
        player.choose(games={"cruel": {"one_tap": True}})  # the default
        player.take(file)
        chosen = settings.read(player.player)["games"]["cruel"]
        assert chosen == {"one_tap": True, "auto_home": False}


def test_a_choice_of_the_default_travels_too(ann, away):
    ann.choose(games={"cruel": {"one_tap": True}})
    away.take(ann)
    other = Sitting()
    other.choose(games={"cruel": {"one_tap": False}})
    away.take(other)
    assert settings.read(away.player)["games"]["cruel"]["one_tap"]
