"""What a release stored opens whole in every later one. The files are never edited, only added."""

import json
import shutil

import pytest

from lucie.store.upgrading import open_database
from tests.server.games import names
from tests.serving import ok
from tests.support import DATA

pytestmark = pytest.mark.parametrize(
    "release", sorted((DATA / "releases").iterdir()), ids=lambda folder: folder.name
)


def holds(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    return found == expected


def check(player, expected):
    for id, table in expected["tables"].items():
        assert holds(player.get(f"/tables/{id}"), table), id
    for game, lists in expected["statistics"].items():
        assert holds(player.get(f"/statistics/{game}")["lists"], lists), game
    history = player.get("/history")
    assert {game["id"] for game in history["games"] + history["running"]} == set(expected["tables"])
    settings = {"name": "Zoë", "page": {"theme": "dark"}, "games": {"trefoil": {"one_tap": True}}}
    assert holds(player.get("/settings"), settings)
    assert holds(player.get("/settings"), expected.get("settings", {}))
    for path, answer in expected.get("learning", {}).items():
        assert holds(player.get(path), answer), path
    ended_at = {game["id"]: game["closed_at"] for game in history["games"]}
    assert holds(ended_at, expected.get("ended_at", {}))
    assert (names(player)[0], names(player, "practice")) == ("Zoë", ["<b>Ann</b>"])
    assert player.open("resume")["id"] == expected["current"]
    assert player.act("redo")["cursor"] > 1


def test_its_database_opens(release, host, tmp_path):
    expected = json.loads((release / "expected.json").read_bytes())
    url = f"sqlite:///{shutil.copyfile(release / 'games.db', tmp_path / 'games.db')}"
    open_database(url).close()
    check(owner := host(url)(), expected)
    assert holds(owner.get("/statistics/lucie")["progress"], expected.get("progress", {}))
    visitor = host(url, public=True)
    by_cookie, by_code = visitor(), visitor()
    by_cookie.client.cookies["lucie"] = expected["guest"]["cookie"]
    ok(by_code.send("POST", "/player/carry", json={"code": expected["guest"]["code"]}))
    assert by_cookie.open("resume")["saved_name"] == by_code.open("resume")["saved_name"] == "Bob"


def test_its_export_file_imports(release, player):
    expected = json.loads((release / "expected.json").read_bytes())
    expected["tables"][expected["current"]]["list"] = "practice"
    imported = ok(player.send("POST", "/import", content=(release / "export.json").read_bytes()))
    assert imported["added"] == len(expected["tables"])
    check(player, expected)
