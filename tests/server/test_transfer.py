"""Export and import."""

import json
import random
import unicodedata

import pytest
from sqlalchemy import update

from lucie.rules import GAMES
from lucie.store import schema
from lucie.store.upgrading import open_database
from tests.server.games import LOSS, WIN, a_past_day, again, assist, names, ranked, step, tally
from tests.serving import ok, refusal


@pytest.fixture
def home(host, tmp_path, deal):
    """A player with games of every kind, on a computer of their own."""
    url = f"sqlite:///{tmp_path / 'home.db'}"
    open_database(url).close()
    visitor = host(url)
    player = visitor()
    settings = {"name": "Zoë", "page": {"theme": "dark"}, "games": {"trefoil": {"one_tap": True}}}
    ok(player.send("PATCH", "/settings", json=settings))
    ranked(player, deal, LOSS)
    ranked(player, deal, WIN)
    player.act("save", name="Zoë")
    assist(visitor, player.open("fresh", game="freecell"))
    player.act("move", move=player.table["moves"][0], elapsed_ms=1234)
    player.open("fresh", game="freecell")
    player.open("daily", game="lucie", date=a_past_day())
    player.act("finish")
    player.open("typed", game="lucie-classic", board="JS QS KS", redeals=1)
    player.act("move", move="redeal", layout="KS QS JS")
    ranked(player, deal, WIN | {"moves": "9H-TH 8C-9C"})
    player.act("undo")
    return player


def exported(player):
    return player.send("GET", "/export").content


def brought(player, file):
    return player.send("POST", "/import", content=file)


def counts(**some):
    keys = ("added", "updated", "kept_both", "practice", "present", "unreadable")
    return dict.fromkeys(keys, 0) | some


def portrait(player):
    history = [game | {"imported": None} for game in player.get("/history")["games"]]
    calendar = player.get("/daily/lucie", today=a_past_day())
    statistics = [player.get(f"/statistics/{game}") for game in GAMES]
    return history, calendar, statistics, player.get("/settings"), names(player)


def test_export_then_import_reproduces_everything_and_twice_adds_nothing(home, player):
    file = exported(home)
    assert ok(brought(player, file)) == counts(added=6, practice=1)
    assert portrait(player) == portrait(home)
    assert player.open("resume")["position"] == home.table["position"]
    assert player.act("redo")["last_move"] == "8C-9C"
    before = portrait(home)
    for importer, source in ((player, file), (home, file), (home, exported(player))):
        assert ok(brought(importer, source))["added"] == 0
    assert portrait(player) == portrait(home) == before


def test_a_later_export_brings_the_end_of_a_game_unless_it_went_on_here(home, player):
    home.open("chosen", game="cruel", number="1")
    other = step(home)
    ok(brought(player, exported(home)))
    player.table = again(player, other)
    went_on = step(player)
    home.open("fresh", game="cruel")
    home.open("fresh", game="lucie")
    assert ok(brought(player, exported(home)))["added"] == 1
    assert tally(player) == tally(home)
    assert again(player) == went_on


def test_the_importer_s_own_settings_stay(home, player):
    ok(player.send("PATCH", "/settings", json={"page": {"theme": "light"}}))
    ok(brought(player, exported(home)))
    settings = player.get("/settings")
    assert (settings["name"], settings["page"]) == ("Zoë", {"theme": "light"})


def test_a_file_saved_again_by_an_editor_is_read(home, local):
    content = json.loads(exported(home))
    text = json.dumps(content, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    text = unicodedata.normalize("NFD", text.replace('Z"', '+00:00"'))
    added = [ok(brought(local, text.encode(form)))["added"] for form in ("utf-16", "utf-8-sig")]
    assert (added, portrait(local)) == ([6, 0], portrait(home))


def test_a_damaged_file_changes_nothing_and_says_why(home, player):
    file, before = exported(home), portrait(player)
    for damaged, code in [
        (b"", "import.empty"),
        (b"name,score\nAnn,77", "import.foreign"),
        (b"\x89PNG\xff", "import.foreign"),
        (b'{"games": []}', "import.foreign"),
        (b"[" * 100_000, "import.foreign"),
        (file[: len(file) // 2], "import.syntax"),
        (file.replace(b'"version": 1', b'"version": 2'), "import.newer"),
        (file.replace(b'"games": [', b'"gomes": ['), "import.part"),
        (file.replace(b'"score": 42', b'"score": 77'), "import.score"),
        (file.replace(b'"cursor": 22', b'"cursor": "x"'), "import.field"),
        (file.replace(b'"closed_at": "20', b'"closed_at": "00'), "import.field"),
        (file.replace(b'"game": "freecell"', b'"game": "chess"'), "import.game"),
        (file.replace(b"QC-KC TS-JS", b"QC-KC KS-JS"), "import.move"),
        (file.replace(b"1234", b"1235"), "import.checksum"),
    ]:
        response = brought(player, damaged)
        assert refusal(response) == (422, code)
        assert code != "import.move" or "at move 11." in response.json()["error"]["message"]
    assert portrait(player) == before


def test_no_changed_byte_is_imported_as_something_else(home, local):
    file, rng = exported(home), random.Random(1)
    ok(brought(local, file))
    meant = json.loads(exported(local))["games"]
    ok(local.send("DELETE", "/player"))
    for _ in range(150):
        damaged = bytearray(file)
        damaged[rng.randrange(file.index(b'"settings"'), len(file))] ^= 1 << rng.randrange(8)
        if brought(local, bytes(damaged)).status_code != 422:
            assert json.loads(exported(local))["games"] == meant
            ok(local.send("DELETE", "/player"))


@pytest.mark.parametrize("damage", [{"actions": "9H-TH ?"}, {"game": "chess"}, {"cursor": 99}])
def test_one_unreadable_game_does_not_take_the_others_with_it(
    host, database_url, database, deal, home, damage
):
    player = host(database_url)()
    sound, past = ranked(player, deal, WIN), ranked(player, deal, LOSS)
    deal(10**19 + 12345)
    player.open("fresh")
    running = player.play("redeal")
    spoilt = schema.attempts.c.id.in_([past["id"], running["id"]])
    database.change(update(schema.attempts).where(spoilt), damage)
    player = host(database_url)()
    assert refusal(player.send("GET", f"/tables/{running['id']}")) == (422, "table.damaged")
    assert player.open("resume")["cursor"] == 0
    assert (again(player, sound)["score"], tally(player)["played"]) == (67, 2)
    assert len(player.get("/history")["games"]) == 2
    file = exported(player)
    assert str(10**19 + 12345).encode() not in file
    assert ok(brought(home, file)) == counts(added=1, unreadable=2)
