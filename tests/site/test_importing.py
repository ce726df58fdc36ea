"""An import goes on in slices, and the game goes on between them."""

import json
from collections import Counter
from itertools import count
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from lucie.site import coach, importing
from lucie.site.keeper import Keeper
from tests.keeping.sitting import LOSS, WIN, Sitting
from tests.site.keeping import PlainDatabase, finish, player_on

# The keeper hears of each slice only while `window.isHeld` is false.
HOLD_SLICES = """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = async function (sent, ...more) {
        while (window.isHeld && sent.message?.includes('"go_on"'))
            await new Promise((resolve) => setTimeout(resolve, 10));
        post.call(this, sent, ...more);
    };"""


def export_of(games):
    """Wins and losses by turns."""
    sitting = Sitting()
    for record in (WIN, LOSS):
        sitting.ranked(record)
    sitting.open("chosen", game="lucie", number="1")
    file = json.loads(sitting.export())
    closed = [game for game in file["games"] if game["closed_at"]]
    del file["checksum"]
    return file | {"games": [closed[at % 2] | {"id": f"game{at}"} for at in range(games)]}


def import_with(keeper, database, file, between, lends):
    """`between` is called after each slice, and the coach answers if it `lends`."""
    message = {"ticket": -1, "method": "POST", "path": "/import", "fields": {}}
    reply, shares = finish(keeper.respond(message, json.dumps(file).encode()), database), []
    while "progress" in reply:
        shares.append(reply["progress"])
        between()
        replayed = [coach.replay(loan) for loan in reply["loans"] if lends]
        go_on = {"replayed": replayed, "room": 1}
        reply = finish(keeper.respond({"ticket": -1, "go_on": go_on}), database)
    assert shares == sorted(shares)
    assert len(set(shares)) > 3
    return json.loads(reply["body"])


@pytest.fixture
def short_slices(monkeypatch):
    """By this clock, one step fills a slice."""
    monkeypatch.setattr(importing, "time", SimpleNamespace(monotonic=count(step=0.03).__next__))
    monkeypatch.setattr(importing, "_GAMES_A_LOAN", 1)


@pytest.mark.usefixtures("short_slices")
@pytest.mark.parametrize("lends", [True, False], ids=["coach", "silent coach"])
def test_moves_made_meanwhile_stand_and_every_game_arrives(lends):
    database, keeper, moves = PlainDatabase(), Keeper(), WIN["moves"].split()
    player = player_on(database, keeper)
    player.open("chosen", game="lucie", number=WIN["deal"])
    waiting = moves[:4]
    counts = import_with(
        keeper, database, export_of(6), lambda: waiting and player.play(waiting.pop(0)), lends
    )
    later = player_on(database)
    assert (counts["added"], waiting) == (6, [])
    assert later.open("resume")["position"] == player.table["position"]
    scores = Counter(game["score"] for game in later.get("/history")["games"])
    assert scores == {int(WIN["score"]): 3, int(LOSS["score"]): 3}


@pytest.mark.usefixtures("short_slices")
@pytest.mark.parametrize("place", [1, 6], ids=["the keeper's", "the coach's"])
def test_a_game_that_does_not_replay_stops_it_all(place):
    database, file = PlainDatabase(), export_of(6)
    file["games"][place - 1]["score"] += 1
    error = import_with(Keeper(), database, file, lambda: None, lends=True)["error"]
    assert error["details"]["place"] == place
    assert player_on(database).get("/history")["games"] == []


def test_the_page_shows_progress_and_takes_moves_meanwhile(device):
    tab = device.tab()
    tab.page.add_init_script(HOLD_SLICES)
    tab.visit(f"/play/lucie/{WIN['deal']}").menu("Your data").page.evaluate("isHeld = true")
    content = json.dumps(export_of(120)).encode()
    file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
    tab.dialog.locator("[type=file]").set_input_files(file)
    expect(tab.dialog.get_by_role("progressbar")).to_have_attribute("value", "0")
    while tab.dialog.count():
        tab.keys("Escape")
    expect(tab.page.get_by_text("Importing your games")).to_be_visible()
    first = WIN["moves"].split()[0]
    assert tab.tap(first[:2]).view["last_move"] == first

    tab.page.evaluate("isHeld = false")
    expect(tab.page.get_by_text("Games added: 120").first).to_be_visible()
    assert tab.visit().view["last_move"] == first
