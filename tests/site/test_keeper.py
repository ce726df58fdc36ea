"""The keeper's own work, without a browser: running again, two tabs, and storage that fails."""

import json
import random
from dataclasses import replace

import pytest

from lucie.keeping.ports.store import Change
from lucie.site.keeper import Keeper
from lucie.site.mirror import Mirror, Unread
from tests.keeping.sitting import LOSS, WIN, Sitting
from tests.serving import refusal
from tests.site.keeping import PlainDatabase, finish, player_on
from tests.support import DATA

STORED = DATA / "site-formats"


@pytest.fixture
def database():
    return PlainDatabase()


def with_results(player):
    for record in (LOSS, WIN):
        player.open("chosen", game="lucie", number=record["deal"])
        player.play(record["moves"])
        player.act("save", name="Ann")
    return player


def figures(player):
    return [player.get(path) for path in ("/statistics/lucie", "/settings")] + [
        [{**each, "entry": 0} for each in player.get("/hall/lucie", list="practice")["entries"]]
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_mirror_shows_what_is_stored_with_what_is_unwritten(seed):
    rng, mirror, database = random.Random(seed), Mirror(), PlainDatabase()
    for _ in range(400):
        for _ in range(rng.randrange(3)):
            mirror.unwritten[f"{rng.choice('ab')}/{rng.randrange(20)}"] = rng.choice(
                ["x", "", None]
            )
        prefix, most, after = (
            rng.choice("ab") + "/",
            rng.choice([1, 3, None]),
            rng.choice(["", "3"]),
        )
        try:
            found = mirror.keys(prefix, most, after)
        except Unread as unread:
            mirror.take(unread.reading, database({"read": unread.reading})["found"])
            found = mirror.keys(prefix, most, after)
        both = {
            k: text for k, text in (database.entries | mirror.unwritten).items() if text is not None
        }
        assert (
            found == sorted(k for k in both if k.startswith(prefix) and k > prefix + after)[:most]
        )
        if rng.random() < 0.2:
            database.entries = both
            mirror.written()
        elif rng.random() < 0.2:
            mirror.roll_back()


def test_a_usual_move_is_one_write_and_no_read(database):
    player = player_on(database)
    player.open("chosen", game="lucie", number="18")
    player.play("6C-7C")
    database.needs.clear()
    player.play("QC-KC")
    assert [list(need) for need in database.needs] == [["write"]]
    assert player_on(database).open("resume") == player.table


def test_a_start_reads_no_more_with_many_games(database):
    def read_at_start():
        database.needs.clear()
        player = player_on(database)
        player.get("/settings"), player.open("resume"), player.get("/history")
        return sum(len(database(need)["found"]) for need in database.needs[:] if "read" in need)

    def add_copies(copies):
        store = keeper.player.store
        [won] = store.load([table["id"]])
        copy = replace(won.summary, resumable=False, token=None, listed=False)
        added = [won._replace(summary=replace(copy, id=f"{copies}-{n}")) for n in range(copies)]
        store.commit(Change(store.profile(), store.profile(), added))

    keeper = Keeper()
    table, counts = with_results(player_on(database)).table, []
    for copies in (100, 500):
        finish(keeper.carry_out(lambda: add_copies(copies)), database)  # noqa: B023
        counts.append(read_at_start())
    assert counts[0] == counts[1]


def test_another_tab_that_writes_in_the_middle_of_a_request_loses_nothing(database):
    other, pending = player_on(database), []

    def interrupted(need):
        if pending and need.get("write", {}).get("entries"):
            pending.pop()()
        return database(need)

    player = player_on(interrupted)
    player.open("chosen", game="lucie", number="18")
    other.open("fresh", game="cruel")
    pending.append(lambda: other.play(other.table["moves"][0]))
    player.play("6C-7C")
    assert not pending
    assert [player.get(f"/tables/{each.table['id']}")["cursor"] for each in (player, other)] == [
        1,
        1,
    ]

    other.open("resume", game="lucie")
    pending.append(lambda: other.play("JS-QS"))
    stale = player.attempt("move", move="QC-KC")
    assert (refusal(stale)[1], stale.json()["table"]["last_move"]) == ("table.stale", "JS-QS")


def test_a_move_that_was_not_written_was_not_made(database):
    faults = []
    player = player_on(lambda need: faults.pop() if faults and "write" in need else database(need))
    table = player.open("chosen", game="lucie", number="18")
    faults.append({"fault": "site.full"})
    assert refusal(player.attempt("move", move="6C-7C")) == (503, "site.full")
    assert player.get(f"/tables/{table['id']}") == table
    assert player.play("QC-KC")["cursor"] == 1


def test_the_game_on_the_table_outlives_cleared_storage(database):
    player = with_results(player_on(database))
    player.open("chosen", game="lucie", number="18")
    player.play("6C-7C")
    player.send("PATCH", "/settings", json={"name": "Bob"})
    database.entries.clear()
    answer = player.attempt("move", move="QC-KC")
    assert (answer.headers["News"], answer.json()["cursor"]) == ("site.cleared-but-one", 2)
    later = player_on(database)
    assert (later.open("resume")["cursor"], later.get("/settings")["name"]) == (2, "Bob")
    assert later.get("/history")["games"] == []


def test_what_was_deleted_in_another_tab_stays_deleted(database):
    player = with_results(player_on(database))
    player_on(database).send("DELETE", "/player").raise_for_status()
    answer = player.attempt("undo")
    assert (refusal(answer)[1], answer.headers["News"]) == ("table.missing", "")
    assert list(database.entries) == ["stamp"]


@pytest.mark.parametrize(("expects_games", "news"), [(True, "site.cleared"), (False, "")])
def test_storage_that_was_cleared_between_visits_is_news(database, expects_games, news):
    player = player_on(database, Keeper(expects_games))
    assert player.send("GET", "/settings").headers["News"] == news


def test_games_go_to_a_server_and_come_back(database):
    player, elsewhere = with_results(player_on(database)), Sitting()
    assert elsewhere.take(player.send("GET", "/export").content) == {"added": 2}
    back = player_on(PlainDatabase())
    assert back.send("POST", "/import", content=elsewhere.export()).json()["added"] == 2
    assert figures(back) == figures(player)


@pytest.mark.parametrize("file", sorted(STORED.iterdir()), ids=lambda file: file.stem)
def test_what_a_release_stored_opens_whole(file):
    stored = json.loads(file.read_bytes())
    player = player_on(PlainDatabase(stored["entries"]))
    for path, answer in stored["answers"].items():
        assert_holds(player.send("GET", path).json(), answer, path)
    assert player.open("resume")["id"] == stored["on_table"]
    assert player.play(player.table["moves"][0])["cursor"] > 1


def assert_holds(found, expected, path):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value, f"{path} {key}")
    elif isinstance(expected, list):
        for each, value in zip(found, expected, strict=True):
            assert_holds(each, value, path)
    else:
        assert found == expected, path


def test_an_empty_file_is_refused_in_words(database):
    class Buffer(bytes):
        """As Pyodide hands in an `ArrayBuffer`: false when it is empty."""

        to_bytes = bytes.__bytes__

    keeper = Keeper()
    message = {"ticket": 0, "method": "POST", "path": "/import", "fields": {}}
    need = json.loads(keeper.begin(json.dumps(message), Buffer()))
    while "done" not in need:
        need = json.loads(keeper.go_on(json.dumps(database(need))))
    assert json.loads(need["done"]["body"])["error"]["code"] == "import.empty"


def test_the_time_of_an_end_and_a_choice_of_the_default_are_stored(database):
    def set_one_tap(on):
        player.send("PATCH", "/settings", json={"games": {"cruel": {"one_tap": on}}})

    player = player_on(database)
    player.open("chosen", game="lucie", number=LOSS["deal"])
    player.play(LOSS["moves"])
    [lost] = player.get("/history")["games"]
    set_one_tap(False)
    file = player.send("GET", "/export").content
    set_one_tap(True)
    player = player_on(database)
    player.open("fresh", game="lucie")
    player.send("POST", "/import", content=file).raise_for_status()
    assert player.get("/history")["games"][0]["closed_at"] == lost["closed_at"]
    assert player.get("/settings")["games"]["cruel"]["one_tap"]
