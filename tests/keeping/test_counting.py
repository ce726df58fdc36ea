"""What counts, where it shows, and that it counts once."""

from datetime import date

import pytest

from lucie.keeping import requests
from lucie.keeping.uses import days, figures, records, results, reviewing, settings
from lucie.keeping.uses.days import longest_streak, streak
from tests.keeping.memory_store import Shelf
from tests.keeping.sitting import DAY, LOSS, WIN, Sitting, refusal
from tests.support import reference_records

PASTED_WIN = f"game: lucie\ndeal: 2\n{WIN['moves']}"


def everywhere(player):
    tally = player.tally()
    lists = [[game["id"] for game in player.history(part)] for part in ("games", "running")]
    return tally["played"], tally["streak"], tally["best"], player.again()["best"], *lists


@pytest.mark.parametrize("early", [False, True])
def test_an_ended_game_shows_at_once_and_leaves_if_it_is_undone(ann, early):
    won = ann.ranked(WIN)["id"]
    id = ann.ranked(LOSS, 3 if early else None)["id"]
    if early:
        ann.act("finish")
    assert everywhere(ann) == (2, 0, 67, 67, [id, won], [])
    row = ann.history()[0]
    assert (row["closed"], row["number"], row["can_save"]) == (False, None, True)
    ann.act("undo")
    assert everywhere(ann) == (1, 1, 67, 67, [won], [id])


def test_a_first_loss_is_the_best_until_play_goes_on(ann):
    ann.ranked(WIN, 3)
    assert ann.act("finish")["best"] == ann.table["score"]
    assert ann.act("continue")["best"] is None


def test_closing_an_ended_game_counts_it_no_second_time(ann):
    ann.ranked(LOSS)
    ann.act("time", elapsed_ms=500)
    before = ann.tally()
    ann.open("fresh")
    assert (ann.tally(), before["elapsed_ms"], len(ann.history())) == (before, 500, 1)


def test_a_lost_daily_deal_reads_lost_until_it_is_undone(ann):
    def calendar():
        [day] = days.calendar(ann.player, "lucie", requests.DailyQuery(DAY))["days"]
        return day["result"], day["moves"]

    ann.open("daily", game="lucie", date=DAY)
    assert days.calendar(ann.player, "lucie", requests.DailyQuery(DAY))["days"] == []
    while not ann.step()["ended"]:
        assert calendar() == ("open", None)
    assert calendar() == ("lost", ann.table["move_count"])
    ann.act("undo")
    assert calendar() == ("open", None)


def test_the_daily_deal_follows_the_clock_that_is_handed_in(ann):
    assert ann.open("daily", game="lucie", date="2027-01-15")["list"] == "daily"
    assert refusal(ann.open, "daily", game="lucie", date="2027-01-17") == "daily.to-come"


def test_a_streak_of_days_waits_for_today_but_ends_with_a_gap():
    def days(*numbers):
        return {date(2027, 1, number) for number in numbers}

    today = date(2027, 1, 10)
    assert streak(days(6, 8, 9), today) == 2
    assert streak(days(8, 9, 10), today) == 3
    assert streak(days(7, 8), today) == 0
    assert (longest_streak(days(1, 2, 3, 5, 6)), longest_streak(set())) == (3, 0)


def test_a_daily_deal_that_is_lost_or_only_begun_keeps_the_streak(ann):
    for day, action in (("01", "finish"), ("02", "time"), ("03", None)):
        ann.open("daily", game="lucie", date=f"2026-12-{day}")
        if action:
            ann.step()
            ann.act(action)
    daily = days.calendar(ann.player, "lucie", requests.DailyQuery("2026-12-03"))
    assert (daily["streak"], daily["longest_streak"]) == (2, 2)


def test_first_tries_have_one_best_one_tally_and_one_hall(ann):
    ann.ranked(LOSS, 3)
    low = ann.act("finish")["score"]
    first = ann.act("save", name="Low")
    ann.open("daily", game="lucie", date=DAY)
    while not ann.step()["ended"]:
        pass
    daily = ann.act("save", name="Daily")["score"]
    ann.ranked(WIN)
    ann.act("save", name="High")
    ann.open("chosen", game="lucie", number="18")
    ann.play(next(row["moves"] for row in reference_records() if row["deal"] == "18"))
    assert (ann.act("save", name="Known")["best"], ann.table["first_try_best"]) == (77, 67)
    assert ann.open("daily", game="lucie", date="2026-12-02")["first_try_best"] == 67
    assert low < daily < 67
    assert figures.statistics(ann.player, "lucie")["first_tries"]["recent"] == [low, daily, 67]
    assert ann.names("first_tries") == ["High", "Daily", "Low"]
    assert (ann.again(first)["place"], ann.again(first)["first_try_place"]) == (2, 3)


def test_all_lists_together_are_counted_in_the_order_of_play(ann):
    ann.ranked(WIN)
    ann.open("chosen", game="lucie", number="2")
    ann.play(WIN["moves"])
    ann.ranked(LOSS)
    together = figures.statistics(ann.player, "lucie")["all"]
    assert (together["recent"], together["longest_streak"]) == ([67, 67, 42], 2)
    assert (together["played"], ann.tally()["longest_streak"]) == (3, 1)


def test_a_closed_score_is_saved_from_the_history_and_the_name_remembered(ann):
    ann.ranked(LOSS)
    running = ann.ranked(WIN, 1)
    [row] = ann.history()
    assert (row["closed"], row["can_save"]) == (True, True)
    assert ann.act("save", ann.again(row), name=" Zoë  B")["place"] == 1
    assert (ann.names(), ann.history()[0]["can_save"]) == (["Zoë B"], False)
    assert settings.read(ann.player)["name"] == "Zoë B"
    assert ann.open("resume")["id"] == running["id"]


def test_a_place_is_true_past_the_hall_s_end(ann, monkeypatch):
    monkeypatch.setattr(results, "HALL_SIZE", 2)
    for place in range(1, 5):
        ann.ranked(WIN, 1)
        ann.act("finish")
        assert ann.act("save", name="Ann")["place"] == place
    assert len(ann.names()) == 2


def test_the_view_warns_whenever_leaving_would_count_a_loss(ann):
    def warns_truly():
        before, warned = ann.tally()["played"], ann.table["leaving_loses"]
        ann.open("fresh")
        assert ann.tally()["played"] - before == warned
        return warned

    ann.ranked(WIN, 0)
    assert not warns_truly()
    ann.ranked(WIN, 1)
    assert ann.act("undo")["cursor"] == 0
    assert warns_truly()
    ann.ranked(LOSS)
    assert not warns_truly()
    ann.open("typed", game="lucie", board="JS QS / QH KH / KS")
    assert not warns_truly()


AGAIN = {
    "redo": lambda player: (player.act("undo"), player.act("redo")),
    "by hand": lambda player: (
        (last := player.table["last_move"], player.act("undo")) and player.play(last)
    ),
    "try again": lambda player: (
        last := player.table,
        player.open("retry", source=last["id"], cursor=last["cursor"] - 1),
        player.play(last["last_move"]),
    ),
}


@pytest.mark.parametrize("way", AGAIN)
@pytest.mark.parametrize("record", [WIN, LOSS], ids=["win", "loss"])
def test_a_copy_that_ends_as_its_source_did_is_no_second_result(ann, record, way):
    ann.ranked(record)
    first = ann.act("save", name="Ann")
    for _ in range(2):
        AGAIN[way](ann)
        assert (ann.table["score"], ann.table["ended"]) == (first["score"], True)
        assert (ann.table["can_save"], ann.table["counts"]) == (False, False)
        assert refusal(ann.act, "save", name="Ann") == "table.repeated"
        assert (ann.history("running"), len(ann.games())) == ([], 1)
    ann.open("fresh")
    assert ([game["id"] for game in ann.history()], ann.tally("practice")["played"]) == (
        [first["id"]],
        0,
    )


def test_nor_is_a_copy_of_a_copy(ann):
    won, moves = ann.ranked(WIN), WIN["moves"].split()
    ann.open("retry", source=won["id"], cursor=len(moves) - 1)
    ann.act("finish")
    ann.open("retry", source=ann.table["id"])
    assert (ann.play(moves[-1:])["status"], ann.tally("practice")["won"]) == ("won", 0)


def test_a_copy_that_does_better_counts_as_practice(ann):
    ann.ranked(WIN, 2)
    ann.act("finish")
    ann.act("reveal")
    ann.act("undo")
    ann.play(WIN["moves"].split()[1:])
    ann.act("save", name="Ann")
    assert (ann.names("practice"), ann.tally("practice")["won"]) == (["Ann"], 1)


def test_a_pasted_record_is_marked_is_there_once_and_can_be_removed(ann):
    own = ann.ranked(WIN)
    pasted = ann.open("imported", record=PASTED_WIN, token="first")
    assert ann.open("imported", record=f"# again\n{PASTED_WIN.lower()}", token="second") == pasted
    rows = [(game["pasted"], game["can_remove"], game["can_save"]) for game in ann.history()]
    assert (pasted["pasted"], rows) == (True, [(True, True, False), (False, False, True)])
    size = ann.store.profile().size
    assert refusal(records.remove, ann.player, own["id"]) == "table.own"
    records.remove(ann.player, pasted["id"])
    assert ([game["id"] for game in ann.history()], ann.store.profile().size) == (
        [own["id"]],
        size // 2,
    )
    assert refusal(ann.again, pasted) == refusal(records.remove, ann.player, pasted["id"])
    assert ann.open("resume")["cursor"] == 0


def test_a_record_pasted_again_after_play_on_it_opens_as_it_was_written(ann):
    text = "game: lucie deal: 2 9H-TH"
    first = ann.open("imported", record=text)
    assert ann.open("imported", record=text) == first
    ann.play("8C-9C")
    assert ann.open("imported", record=text)["position"] == first["position"]
    ann.act("finish")
    assert not ann.open("imported", record=text)["ended"]


@pytest.mark.parametrize("end", ["finish", "fresh", None])
def test_a_copied_record_opens_finished_if_it_was(ann, away, end):
    ann.open("chosen", game="lucie", number="2")
    table = ann.play("9H-TH")
    if end:
        ann.act(end) if end == "finish" else ann.open(end)
    text = records.record_text(ann.player, table["id"])["text"]
    pasted = away.open("imported", record=text.replace("\n", "\r\n"))
    assert (pasted["ended"], pasted["position"]) == (bool(end), table["position"])
    assert not away.act("continue")["ended"]


def test_a_public_hall_hides_what_is_imported_and_other_players_tables():
    shelf = Shelf()
    ann, bob = (Sitting(shelf.new_store(), public=True) for _ in range(2))
    ann.ranked(WIN)
    ann.act("save", name="Ann")
    bob.take(ann)
    [entry] = results.hall(bob.player, "lucie", requests.HallQuery())["entries"]
    assert (entry["name"], entry["table"], bob.again(ann.table)["place"]) == ("Ann", None, None)


def elsewhere_and_back(player):
    player.open("fresh", game="cruel")
    player.open("resume", game="lucie")


LATER = {
    "reopened": elsewhere_and_back,
    "replaced": lambda player: player.open("fresh"),
    "restarted": lambda player: player.open("restart", source=player.table["id"]),
    "tried again": lambda player: player.open("retry", source=player.table["id"], cursor=1),
    "displaced": lambda player: player.open("chosen", game="lucie", number="7"),
    "saved": lambda player: player.act("save", name="Ann"),
    "revealed": lambda player: player.act("reveal"),
    "reviewed": lambda player: reviewing.review(
        player.player, player.table["id"], requests.ReviewQuestion()
    ),
    "timed": lambda player: player.act("time", elapsed_ms=5),
    "finished again": lambda player: player.act("finish"),
}


def dates(player):
    return [(game["id"], game["closed_at"]) for game in player.history()]


@pytest.mark.parametrize("later", LATER)
@pytest.mark.parametrize("early", [False, True])
def test_a_result_keeps_the_time_at_which_it_ended(ann, away, early, later):
    ann.ranked(LOSS, 3 if early else None)
    if early:
        ann.act("finish")
    ann.open("fresh", game="trefoil")
    ann.act("finish")
    before = dates(ann)
    for player in (ann, Sitting(ann.store)):  # from memory, and from the store
        player.open("resume", game="lucie")
    ann.table = ann.open("resume")
    LATER[later](ann)
    away.take(ann)
    assert dates(ann) == dates(away) == before


def test_a_loss_that_is_closed_late_breaks_no_later_streak_and_keeps_its_place_in_the_hall():
    shelf = Shelf()
    ann, bob, away = Sitting(shelf.new_store()), Sitting(shelf.new_store()), Sitting()
    first = ann.ranked(LOSS)
    bob.ranked(LOSS)
    bob.act("save", name="Bob")
    away.ranked(WIN)
    ann.take(away)
    assert ann.act("save", first, name="Ann")["place"] == 1
    assert (ann.names(), ann.tally()["streak"]) == (["Ann", "Bob"], 1)


def test_a_game_that_ends_again_has_the_later_time(ann):
    ann.ranked(LOSS)
    [(_, first)] = dates(ann)
    ann.act("undo")
    ann.act("redo")
    assert dates(ann)[0][1] > first
