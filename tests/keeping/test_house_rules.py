"""Each set of rules is a game of its own."""

from lucie.keeping import requests
from lucie.keeping.uses import opening, records, results
from tests.keeping.sitting import DAY, WIN, Sitting, refusal

GAME, LOOSELY = "lucie+redeals=3", "Lucie merci=yes redeals=3"
LONGEST = "lucie-classic+build=colour+merci=yes+redeals=3+spaces=kings"


def test_it_has_its_own_best_statistics_and_hall_of_fame(ann):
    assert ann.ranked(WIN | {"game": LOOSELY})["score"] == WIN["score"] + 10
    ann.act("save", name="Ann")
    assert [ann.tally(game=game)["played"] for game in (GAME, LOOSELY, "lucie")] == [1, 1, 0]
    hall = results.hall(ann.player, LOOSELY, requests.HallQuery())
    assert (hall["game"], len(hall["entries"]), ann.names()) == (GAME, 1, [])
    assert [ann.open("fresh", game=game)["best"] for game in (GAME, "lucie")] == [77, None]


def test_other_rules_keep_the_running_game(ann):
    running = ann.ranked(WIN, 3)
    other = ann.open("fresh", game=GAME, source=running["id"])
    assert ann.open("resume")["id"] == other["id"]
    assert ann.open("fresh")["game"] == GAME
    assert ann.open("resume", game="lucie")["id"] == running["id"]
    assert ann.tally()["played"] == 0
    assert results.played(ann.player) == {"games": ["lucie"]}


def test_the_rules_travel_in_records_and_exports(ann):
    ann.open("chosen", game=LONGEST, number="18")
    ann.play("redeal")
    text, other = records.record_text(ann.player, ann.table["id"])["text"], Sitting()
    assert other.open("imported", record=text)["position"] == ann.table["position"]
    assert (other := Sitting()).take(ann) == {"added": 1}
    assert other.open("resume", game=LONGEST)["position"] == ann.table["position"]


def test_no_rate_daily_deal_or_grade_is_borrowed():
    ann = Sitting(win_rates={"lucie": {"rate": 0.5, "careful_rate": 0.2}})
    rates = [results.described(ann.player, id)["best_play_rate"] for id in ("lucie", GAME)]
    assert rates == [0.5, None]
    assert refusal(ann.open, "daily", game=GAME, date=DAY) == "daily.house-rules"
    asked = opening.open_table(ann.player, requests.Opening("winnable", GAME, grade="easy"))
    assert asked.question["grade"] is None and asked.conclude("18")["grade"] is None
    assert refusal(asked.conclude, None) == "deals.none-found"


def test_it_shares_the_choices_of_its_named_game(ann):
    chosen = ann.choose(games={"freecell+cells=2": {"auto_home": False}})
    assert not chosen["games"]["freecell"]["auto_home"]
    assert ann.open("typed", game="freecell+cells=1", board="KS")["score"] == 51
