"""Games to play through the API."""

from datetime import date

from lucie.coach.winnable.daily import daily_numbers
from lucie.keeping import requests
from lucie.keeping.uses import coaching
from lucie.rules import GAMES
from lucie.server.wire.description import model_of
from tests.support import reference_records

LOSS, WIN = reference_records()[:2]  # La Belle Lucie: deal 1 lost on 42, deal 2 won with 67
SECRET = "73519024681357924680"


def a_past_day(game="lucie"):
    first = min(daily_numbers(GAMES[game]))
    assert first <= date.today()
    return first.isoformat()


def ranked(player, deal, record):
    deal(record["deal"])
    player.open("fresh", game=record["game"])
    return player.play(record["moves"])


def step(player):
    return player.play(player.table["moves"][0])


def tally(player, list="ranked", game="lucie"):
    return player.get(f"/statistics/{game}")["lists"][list]


def names(player, list="ranked", game="lucie"):
    return [entry["name"] for entry in player.get(f"/hall/{game}", list=list)["entries"]]


def again(player, table=None):
    return player.get(f"/tables/{(table or player.table)['id']}")


def assist(visitor, table, player=0):
    """What the coach does before it gives a hint."""
    asked = coaching.advice(
        visitor.app.state.services.player(player),
        table["id"],
        requests.AdviceQuestion(table["revision"]),
    )
    asked.conclude({"advice": None, "plan": [], "proved": "unknown"})


def shaped(shape, answer):
    """The answer, checked against one of the views."""
    return model_of(shape)(**answer)
