"""Nobody learns the number or the shuffles of a game that can still rank."""

import json
import random

import pytest

from lucie.keeping.ports.player import Chance
from lucie.rules import LAST_MICROSOFT_DEAL
from lucie.store.upgrading import open_database
from tests.server.games import SECRET, again, names, tally
from tests.serving import ok, refusal

READS = ["/history", "/export", "/statistics/lucie", "/hall/lucie", "/player", "/settings"]


@pytest.fixture
def running(player, deal):
    deal(SECRET)
    player.open("fresh")
    return player.play("redeal")


def test_new_numbers_are_beyond_search():
    numbers = {Chance(random.Random(seed)).deal_number() for seed in range(200)}
    assert len(numbers) == 200
    assert all(LAST_MICROSOFT_DEAL < number < 10**20 for number in numbers)


@pytest.mark.parametrize("finished", [False, True])
def test_no_answer_holds_the_number_of_an_open_result(player, running, finished):
    if finished:
        player.act("finish")
    table = f"/tables/{running['id']}"
    answers = [player.send("GET", path) for path in (table, f"{table}/record", *READS)]
    answers += [player.attempt("undo", running | {"revision": 9}), player.attempt("move", move="x")]
    assert refusal(answers[1]) == (403, "table.secret")
    assert not any(SECRET in answer.text for answer in answers)
    assert not again(player)["closed"]


def test_sharing_a_running_game_makes_it_practice(player, running):
    assert (player.act("reveal")["number"], player.table["list"]) == (SECRET, "practice")
    assert player.get(f"/tables/{running['id']}/record")["number"] == SECRET
    player.act("finish")
    player.act("save", name="Ann")
    assert (names(player), names(player, "practice")) == ([], ["Ann"])


def test_restarting_ends_the_ranked_game(player, running):
    restarted = player.open("restart", source=running["id"])
    assert (restarted["list"], restarted["number"], restarted["cursor"]) == ("practice", SECRET, 0)
    assert (again(player, running)["closed"], tally(player)["played"]) == (True, 1)


def test_a_running_game_has_no_practice_copy_and_no_review(player, running):
    retry = {"how": "retry", "source": running["id"], "cursor": 0}
    assert refusal(player.send("POST", "/tables", json=retry)) == (422, "table.running")
    for route in ("review", "assessment"):
        answer = player.send("POST", f"/tables/{running['id']}/{route}", json={})
        assert refusal(answer) == (422, "table.running")


def test_a_link_does_not_lead_to_a_ranked_table(player, running):
    linked = player.open("chosen", game="lucie", number=SECRET)
    assert (linked["list"], linked["cursor"], linked["kept"]) == ("practice", 0, running["id"])


def test_an_exported_game_goes_on_elsewhere_with_other_shuffles(
    player, running, host, tmp_path, deal
):
    url = f"sqlite:///{tmp_path / 'elsewhere.db'}"
    open_database(url).close()
    elsewhere = host(url)()
    ok(elsewhere.send("POST", "/import", content=player.send("GET", "/export").content))
    twin = elsewhere.open("resume")
    assert (twin["position"], twin["list"]) == (running["position"], "practice")
    assert (twin["number"], twin["needs_layout"]) == (None, False)
    deal(5)
    assert elsewhere.play("redeal")["position"] != player.play("redeal")["position"]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_player_does_a_known_number_never_ranks_again(local, monkeypatch, seed):
    """Random requests, on any table and at any revision seen so far."""
    rng, drawn, tables, frozen = random.Random(seed), [], {}, {}

    def draw(_):
        drawn.append(rng.randrange(10**19, 10**20))
        return drawn[-1]

    monkeypatch.setattr(Chance, "deal_number", draw)
    heard, secrets = "", {}
    local.open("fresh")
    secrets[local.table["id"]] = drawn[0]
    for _ in range(120):
        tables[local.table["id"]] = local.table
        table = local.table if rng.random() < 0.7 else rng.choice(list(tables.values()))
        if rng.random() < 0.25:
            how = rng.choice(["fresh", "fresh", "restart", "retry", "resume", "chosen"])
            body = {"how": how, "source": table["id"], "number": "7", "cursor": 0}
            answer = local.send("POST", "/tables", json=body)
        else:
            action = rng.choice(["move"] * 5 + ["undo", "finish", "continue", "reveal", "save"])
            move = rng.choice(table["moves"] or ["redeal"])
            answer = local.attempt(action, table, move=move, name="Ann")
        assert answer.status_code in (200, 409, 422)
        heard += answer.text + local.send("GET", rng.choice(READS)).text
        view = answer.json() if answer.status_code == 200 else answer.json().get("table")
        if view:
            local.table = view
            if view["how"] == "fresh":
                secrets.setdefault(view["id"], drawn[-1])
        for id, number in secrets.items():
            if id not in frozen and str(number) in heard:
                frozen[id] = local.get(f"/tables/{id}")
                assert frozen[id]["closed"] or frozen[id]["list"] == "practice"
    assert frozen
    for id, then in frozen.items():
        now = local.get(f"/tables/{id}")
        assert now["list"] == then["list"]
        assert now["position"] == then["position"] or now["list"] == "practice"
    games = json.loads(local.send("GET", "/export").text)["games"]
    ended = [game for game in games if local.get(f"/tables/{game['id']}")["ended"]]
    assert tally(local)["played"] + tally(local, "practice")["played"] == len(ended)
