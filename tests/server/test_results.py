"""The life of a result: what closes it, what it feeds, and that it counts once."""

import pytest

from lucie.keeping import views
from tests.server.games import (
    LOSS,
    WIN,
    a_past_day,
    again,
    assist,
    names,
    ranked,
    shaped,
    step,
    tally,
)
from tests.serving import ok, refusal


def test_a_win_closes_at_once_and_feeds_best(player, deal):
    won = ranked(player, deal, WIN)
    assert (won["closed"], won["number"], won["best"], won["list"]) == (True, "2", 67, "ranked")
    assert won["points"] == {"cards": 52, "redeals": 10, "merci": 5}
    assert player.open("resume") == won
    assert names(player) == []
    saved = player.act("save", name="Ann")
    assert (saved["saved_name"], saved["place"], saved["can_save"]) == ("Ann", 1, False)
    assert refusal(player.attempt("save", won, name="Ann")) == (409, "table.stale")
    assert refusal(player.attempt("save", name="Bob")) == (422, "table.saved")
    assert player.open("fresh")["best"] == 67
    assert (names(player), tally(player)["played"], tally(player)["won"]) == (["Ann"], 1, 1)


def test_a_loss_counts_at_once_and_stays_open_to_undo(player, deal):
    lost = ranked(player, deal, LOSS)
    assert (lost["status"], lost["ended"], lost["closed"]) == ("lost", True, False)
    assert (lost["number"], lost["best"], tally(player)["played"]) == (None, 42, 1)
    back = player.act("undo")
    assert (back["id"], back["list"], back["ended"]) == (lost["id"], "ranked", False)
    assert (back["best"], tally(player)["played"]) == (None, 0)


CLOSERS = {
    "saving": lambda player: player.act("save", name="Ann"),
    "showing the number": lambda player: player.act("reveal"),
    "a new game": lambda player: player.open("fresh"),
    "restarting": lambda player: player.open("restart", source=player.table["id"]),
    "retrying": lambda player: player.open("retry", source=player.table["id"], cursor=3),
    "opening a link": lambda player: player.open("chosen", game="lucie", number="7"),
}


@pytest.mark.parametrize("closer", CLOSERS)
def test_what_closes_a_result_makes_it_final(player, deal, closer):
    lost = ranked(player, deal, LOSS)
    CLOSERS[closer](player)
    closed = player.table = again(player, lost)
    assert (closed["closed"], closed["list"], closed["best"]) == (True, "ranked", 42)
    copy = player.act("undo")
    assert (copy["id"] != lost["id"], copy["list"], copy["cursor"]) == (True, "practice", 27)
    assert player.attempt("undo", closed).json()["table"]["id"] == copy["id"]
    assert again(player, lost)["position"] == lost["position"]
    assert tally(player)["scores"] == {"42": 1}


def test_finishing_early_takes_the_score_and_can_be_taken_back(player):
    player.open("chosen", game="lucie", number="2")
    assert refusal(player.attempt("save", name="Ann")) == (422, "table.running")
    player.play("9H-TH")
    assert player.act("finish")["can_save"]
    assert refusal(player.attempt("move", move="8C-9C")) == (422, "table.finished")
    assert (player.act("continue")["ended"], player.table["cursor"]) == (False, 1)
    player.act("finish")
    assert (player.act("undo")["ended"], player.table["cursor"]) == (False, 0)


def test_a_replaced_game_counts_as_lost_only_after_a_first_move(player, deal):
    deal(2)
    unseen = player.open("fresh")
    player.open("fresh")
    assert (tally(player)["played"], player.table["best"]) == (0, None)
    assert refusal(player.attempt("save", again(player, unseen), name="Ann"))[0] == 422
    step(player)
    player.act("undo")
    for _ in range(2):
        player.open("fresh")
    assert (tally(player)["played"], tally(player)["won"]) == (1, 0)
    assert len(player.get("/history")["games"]) == 1


def test_practice_has_its_own_list_and_best_and_a_reload_counts_once(player):
    player.open("chosen", game="lucie", number="2")
    player.play(WIN["moves"])
    saved = player.act("save", name="Ann")
    assert player.open("chosen", game="lucie", number="2") == saved
    assert (saved["best"], names(player, "practice"), names(player)) == (67, ["Ann"], [])
    assert player.open("retry", source=saved["id"])["status"] == "won"
    assert refusal(player.attempt("save", name="Ann")) == (422, "table.repeated")
    assert player.open("fresh")["best"] is None
    assert (tally(player, "practice")["played"], tally(player)["played"]) == (1, 0)
    assert player.open("chosen", game="lucie", number="2")["cursor"] == 0


def test_the_hall_ranks_by_score_then_moves_then_time(player, deal):
    def finish(name, moves, undone=""):
        ranked(player, deal, WIN | {"moves": f"{moves} {undone}"})
        for _ in undone.split():
            player.act("undo")
        player.act("finish")
        return player.act("save", name=name)

    scores = {
        finish("two moves", "9H-TH QH-KH")["score"],
        finish("one move", "9H-TH")["score"],
        finish("one move, later", "9H-TH", undone="8C-9C QH-KH")["score"],
    }
    assert (len(scores), player.table["place"]) == (1, 2)
    finish("a win", WIN["moves"])
    assert names(player) == ["a win", "one move", "one move, later", "two moves"]
    assert names(player, game="lucie-classic") == []
    shaped(views.HallView, player.get("/hall/lucie"))


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "'); DROP TABLE x;--", "李 👩‍👧 %s"]
)
def test_names_stay_text(player, name):
    player.open("fresh")
    player.act("finish")
    assert player.act("save", name=name)["saved_name"] == name == names(player)[0]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("x" * 41, "limit.name"),
        ("  ", "name.empty"),
        ("\u200b", "name.empty"),
        ("a\x00b", "name.unprintable"),
        ("\x1b[2J", "name.unprintable"),
        ("\u202eAnn", "name.unprintable"),
    ],
)
def test_a_bad_name_is_refused_and_the_result_stays_open(local, name, code):
    local.open("fresh")
    local.act("finish")
    assert refusal(local.attempt("save", name=name)) == (422, code)
    assert not again(local)["closed"]


def test_an_assisted_game_never_ranks_among_the_others(host, database_url, deal):
    visitor = host(database_url)
    player = visitor()
    *moves, last = WIN["moves"].split()
    ranked(player, deal, WIN | {"moves": " ".join(moves[:-1])})
    assist(visitor, player.table)
    assert player.play(moves[-1])["list"] == "assisted"
    player.play(last)
    player.act("save", name="Ann")
    assert (names(player), names(player, "assisted")) == ([], ["Ann"])
    assert (tally(player)["played"], tally(player, "assisted")["won"]) == (0, 1)
    assert player.act("undo")["list"] == "assisted"


def test_help_after_the_close_leaves_the_result_alone(host, database_url, deal):
    visitor = host(database_url)
    player = visitor()
    assist(visitor, ranked(player, deal, WIN))
    assert player.act("save", name="Ann")["list"] == "ranked"


def test_typed_and_pasted_games_are_remembered_but_earn_nothing(player):
    assert player.open("typed", game="lucie", board="KS")["score"] == 77
    pasted = player.open("imported", record=f"game: lucie\ndeal: 2\n{WIN['moves']}")
    player.act("undo")
    assert (player.act("redo")["score"], player.table["best"]) == (67, None)
    assert refusal(player.attempt("save", name="Ann")) == (422, "table.repeated")
    response = player.attempt("save", again(player, pasted), name="Ann")
    assert refusal(response) == (422, "table.unranked")
    assert tally(player, "practice")["played"] == 0
    assert [game["counted"] for game in player.get("/history")["games"]] == [False] * 2


def test_only_the_first_attempt_at_a_daily_deal_counts(player):
    daily = {"game": "lucie", "date": a_past_day()}
    first = player.open("daily", **daily)
    assert (first["list"], first["number"]) == ("daily", None)
    assert player.open("restart", source=first["id"]) == first
    player.open("fresh")
    assert player.open("daily", **daily) == first
    moved = step(player)
    player.open("chosen", game="lucie", number="1")
    assert player.open("daily", **daily) == moved
    player.open("fresh")
    second = player.open("daily", **daily)
    assert (second["list"], second["position"]) == ("practice", first["position"])
    assert player.open("daily", **daily) == second
    assert tally(player, "daily")["played"] == 1


def test_a_winnable_deal_has_its_own_list_and_a_secret_number(host, sqlite_url):
    async def found(question, check):
        return "2"

    visitor = host(sqlite_url)
    visitor.app.state.services.coach.ask = found
    player = visitor()
    table = player.open("winnable", game="lucie", grade="easy")
    assert (table["list"], table["grade"], table["number"]) == ("winnable", "easy", None)
    player.play(WIN["moves"])
    player.act("save", name="Ann")
    assert (names(player), names(player, "winnable")) == ([], ["Ann"])


def test_statistics(player, deal):
    for record, elapsed in ((WIN, 9000), (WIN, 4000), (LOSS, 1000), (WIN, 6000)):
        deal(record["deal"])
        player.open("fresh")
        player.act("time", elapsed_ms=elapsed)
        player.play(record["moves"])
    assert shaped(views.TallyView, tally(player)).model_dump() == {
        "played": 4,
        "won": 3,
        "rate": 0.75,
        "streak": 1,
        "longest_streak": 2,
        "best": 67,
        "mean_score": 60.75,
        "elapsed_ms": 20_000,
        "fastest_win_ms": 4000,
        "scores": {"42": 1, "67": 3},
        "recent": [67, 67, 42, 67],
    }


def test_history_pages_hold_every_game_once_newest_first(player, monkeypatch):
    monkeypatch.setattr("lucie.keeping.uses.results.HISTORY_PAGE", 2)
    monkeypatch.setattr("lucie.server.services.now", lambda: 10**15)  # a coarse clock ties them all
    played = []
    for game in ("lucie", "cruel", "lucie", "lucie", "cruel", "lucie"):
        played.insert(0, player.open("fresh", game=game)["id"])
        player.act("finish")
        player.act("reveal")
    listed, before = [], ""
    while before is not None:
        page = shaped(views.HistoryView, ok(player.send("GET", f"/history?before={before}")))
        listed, before = listed + [game.id for game in page.games], page.before
    assert listed == played
    assert [game["id"] for game in player.get("/history", game="cruel")["games"]] == played[1::3]


def test_a_lost_game_keeps_its_time_in_the_database(host, database_url, deal):
    player = host(database_url)()
    ranked(player, deal, LOSS)
    [lost] = player.get("/history")["games"]
    player.open("fresh", game="cruel")
    player = host(database_url)()
    player.open("resume", game="lucie")
    player.act("save", name="Ann")
    assert player.get("/hall/lucie")["entries"][0]["closed_at"] == lost["closed_at"]
