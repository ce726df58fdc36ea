"""The coach through a real server with two workers."""

from datetime import date

import pytest

from lucie.coach.questions import AdviceView
from lucie.coach.winnable.daily import daily_number
from lucie.coach.winnable.grades import grade_of
from lucie.keeping import views
from lucie.rules import GAMES
from tests.server.games import shaped
from tests.serving import Server, eventually, ok, refusal

ORDER = {"game": "lucie-classic", "board": "9S KH JS / TS QH QS / KS", "redeals": 0}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("coach") / "games.db", "--public", "--workers", "2") as on:
        yield on
        assert "Traceback" not in on.log


@pytest.fixture
def player(server):
    player = server.player()
    player.client.headers["Connection"] = "close"  # so that either worker may answer
    return player


def patiently(player, path, **body):
    def answer():
        response = player.send("POST", path, json=body)
        assert response.status_code != 503 or refusal(response)[1] == "coach.getting-ready"
        return response.status_code != 503 and response

    return eventually(answer)


def ask(player, route, **body):
    if route != "review":
        body.setdefault("revision", player.table["revision"])
    return patiently(player, f"/tables/{player.table['id']}/{route}", **body)


def advice(player, **body):
    return shaped(AdviceView, ok(ask(player, "advice", **body)))


def follow_hints(player):
    seen = []
    while not player.table["ended"]:
        assert player.table["position"] not in seen
        seen.append(player.table["position"])
        player.play(advice(player).hints[0].move)


def now(player):
    return player.get(f"/tables/{player.table['id']}")


def test_a_hint_marks_the_game_assisted_and_aids_do_not(player):
    dealt = player.open("fresh", game="lucie")
    aids = shaped(views.AidsView, player.get(f"/tables/{dealt['id']}/aids"))
    assert (len(aids.wanted), now(player)["list"]) == (4, "ranked")
    assert advice(player).hints[0].move in dealt["moves"]
    assert (now(player)["list"], now(player)["revision"]) == ("assisted", dealt["revision"])


def test_a_stale_question_gets_the_table_and_no_help(player):
    player.open("fresh", game="lucie")
    player.play("redeal")
    assert refusal(ask(player, "advice", revision=0)) == (409, "table.stale")
    assert not now(player)["assisted"]


def test_another_players_table_is_not_coached(player, server):
    stranger = server.player()
    stranger.table = player.open("fresh", game="lucie")
    for route in ("advice", "way-back", "review"):
        assert refusal(ask(stranger, route)) == (404, "table.missing")


@pytest.mark.parametrize("game", ["trefoil", "cruel", "freecell"])
@pytest.mark.long
def test_hints_win_a_daily_deal_whichever_worker_answers(player, game):
    player.open("daily", game=game, date="2026-12-02")
    follow_hints(player)
    assert player.table["status"] == "won"
    calendar = shaped(views.DailyView, player.get(f"/daily/{game}", today="2026-12-03"))
    [day] = calendar.days
    assert (day.date, day.result, day.assisted, calendar.streak) == ("2026-12-02", "won", True, 1)


def test_only_the_first_attempt_at_a_daily_deal_counts(player):
    player.open("daily", game="lucie", date="2026-12-01")
    player.act("finish")
    assert player.act("reveal")["number"] == str(daily_number(GAMES["lucie"], date(2026, 12, 1)))
    player.open("daily", game="lucie", date="2026-12-01")
    follow_hints(player)
    calendar = player.get("/daily/lucie", today="2026-12-01")
    assert ([day["result"] for day in calendar["days"]], calendar["streak"]) == (["lost"], 1)


@pytest.mark.parametrize(
    ("day", "code"), [("2026-11-30", "daily.too-early"), ("9999-12-31", "daily.to-come")]
)
def test_a_day_with_no_deal_is_refused(player, day, code):
    response = player.send("POST", "/tables", json={"how": "daily", "game": "lucie", "date": day})
    assert refusal(response) == (422, code)


@pytest.mark.parametrize("today", ["0001-01-01", "9999-12-31"])
def test_any_date_has_a_calendar(player, today):
    assert player.get("/daily/lucie", today=today)["streak"] == 0


def test_a_winnable_deal_has_its_grade_and_its_own_list(player):
    player.table = ok(patiently(player, "/tables", how="winnable", game="lucie", grade="hard"))
    assert (player.table["list"], player.table["number"]) == ("winnable", None)
    assert grade_of(GAMES["lucie"], int(player.act("reveal")["number"])) == "hard"


def test_the_way_back_leads_to_the_last_winnable_position(player):
    player.open("typed", game="shamrocks", board="KS / QH KH / QS")
    player.play("QS-home")
    assert advice(player).lost
    assert ok(ask(player, "way-back")) == {"cursor": 0, "certain": True}


def test_a_review_waits_for_the_end_and_closes_the_result(player):
    player.open("typed", **ORDER)
    assert refusal(ask(player, "review")) == (422, "table.running")
    player.play("JS-QS")
    review = shaped(views.ReviewView, ok(ask(player, "review")))
    assert review.played.moves[review.mistakes[0].at] == "JS-QS"
    assert review.mistakes[0].better.move == "QS-KS"
    assert (now(player)["closed"], now(player)["assisted"]) == (True, False)


def test_circles_are_noticed_without_assistance(player):
    table = player.open("typed", game="cruel", board="QH KH JS KS / QS")
    assert player.get(f"/tables/{table['id']}/aids")["notice"]["code"] == "coach.circles"
    assert not now(player)["assisted"]
