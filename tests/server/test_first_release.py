"""Programs written against a release still work, and the first one's open games still count."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
import schemathesis
from alembic import command
from alembic.config import Config
from sqlalchemy import Boolean, MetaData, insert, text

from lucie.store import upgrading
from lucie.store.database import Database
from lucie.store.sql_store import SqlStore
from tests.server.games import LOSS, WIN, a_past_day, ranked, tally
from tests.server.test_releases import check
from tests.serving import eventually, ok, scratch_postgres
from tests.support import DATA

RELEASE = DATA / "releases" / "1.0.0"
RELEASES = sorted(RELEASE.parent.iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request):
    """A release's description, less the one route that is gone: `PATCH` does its work."""
    description = json.loads((request.param / "openapi.json").read_bytes())
    settings = description["paths"]["/api/v1/settings"]
    settings.setdefault("patch", settings.pop("put", None))
    return description


def test_every_route_answers_with_the_keys_that_it_had(released, host, sqlite_url, deal):
    described, asked = schemathesis.openapi.from_dict(released), set()
    player = host(sqlite_url, public=True)()

    def ask(method, route, **request):
        def answered():
            path = route.format(id=player.table["id"], game="lucie")
            response = player.send(method, path, **request)
            return response.status_code != 503 and response

        response = eventually(answered)
        if f"/api/v1{route}" in released["paths"]:
            described[f"/api/v1{route}"][method].validate_response(response)
            asked.add((f"/api/v1{route}", method.lower()))
        return ok(response)

    ranked(player, deal, LOSS)
    assert ask("POST", "/tables/{id}/review", json={"findings": ""})["mistakes"]
    ask("POST", "/tables/{id}/assessment")
    ask("POST", "/statistics/{game}/catch-up")
    ranked(player, deal, WIN)
    ask("POST", "/tables/{id}/actions", json={"revision": 22, "action": "save", "name": "Ann"})
    ask("GET", "/tables/{id}/record")
    player.table = ask("POST", "/tables", json={"how": "daily", "date": a_past_day()})
    question = {"revision": player.play("redeal")["revision"]}
    ask("POST", "/tables/{id}/advice", json=question | {"patient": False, "whole_line": True})
    ask("POST", "/tables/{id}/way-back", json=question)
    ask("POST", "/tables/{id}/what-if", json=question)
    ask("POST", "/lessons", json={"done": "knots"})
    puzzle = ask("POST", "/puzzles", json={"how": "next", "game": "lucie"})
    ask("POST", "/puzzles/progress", json={"link": puzzle["link"], "mark": "missed"})
    trial = {"game": "lucie", "position": puzzle["position"]}
    first, *_ = ask("POST", "/trials/play", json=trial)["moves"]
    ask("POST", "/trials/judgement", json=trial | {"move": first})
    ask("POST", "/trials/best-line", json=trial)
    for route in ("/tables/{id}", "/tables/{id}/aids", "/games", "/statistics/{game}", "/health"):
        ask("GET", route)
    assert ask("GET", "/hall/{game}")["entries"]
    assert all(ask("GET", "/history")[part] for part in ("games", "running"))
    assert ask("GET", "/daily/{game}", params={"today": a_past_day()})["days"]
    ask("PATCH", "/settings", json=ask("GET", "/settings"))
    ask("POST", "/import", json=ask("GET", "/export"))
    ask("POST", "/player/carry", json=ask("POST", "/player/code") | {"leave": True})
    ask("POST", "/boards", json={"game": "lucie", "board": "KS"})
    player.open("typed", game="lucie", board="JS QS KS")
    if "delete" in released["paths"]["/api/v1/tables/{id}"]:
        ask("DELETE", "/tables/{id}")
    for route in ("/player", "/played", "/games/{game}", "/lessons", "/puzzles"):
        ask("GET", route)
    ask("DELETE", "/player")
    assert asked == {(path, way) for path, ways in released["paths"].items() for way in ways}


def test_every_request_takes_what_it_took(released, local):
    def choices(schema):
        wording = {"description", "default", "anyOf", "const"}
        return set(re.findall(r'"([\w-]+)"', json.dumps(schema))) - wording

    def bodies(description):
        for path, ways in description["paths"].items():
            for way, operation in ways.items():
                if body := operation.get("requestBody"):
                    schema = body["content"]["application/json"]["schema"]
                    name = schema.get("$ref", "").rpartition("/")[2]
                    yield (path, way), description["components"]["schemas"].get(name, schema)

    now = dict(bodies(local.get("/openapi.json")))
    for route, then in bodies(released):
        assert set(now[route].get("required", [])) <= set(then.get("required", [])), route
        for field, schema in then.get("properties", {}).items():
            assert choices(schema) <= choices(now[route]["properties"][field]), (route, field)


def copy_to_postgres(file, url):
    """The same rows in a PostgreSQL database as that release made it."""
    database, tables = Database(url), MetaData()
    with closing(database), database.transaction() as into, closing(sqlite3.connect(file)) as old:
        config = Config(attributes={"connection": into.connection})
        config.set_main_option("script_location", str(upgrading.MIGRATIONS))
        command.upgrade(config, old.execute("SELECT * FROM alembic_version").fetchone()[0])
        tables.reflect(into.connection)
        old.row_factory = sqlite3.Row
        for name in (
            table.name for table in tables.sorted_tables if table.name != "alembic_version"
        ):
            flags = [each.name for each in tables.tables[name].c if isinstance(each.type, Boolean)]
            found = old.execute(f"SELECT * FROM {name}")
            rows = [dict(row) | {flag: bool(row[flag]) for flag in flags} for row in found]
            into.change_each(insert(tables.tables[name]), rows)
        into.rows(text("SELECT setval('tables_serial_seq', 1000), setval('players_id_seq', 1000)"))


@pytest.fixture(params=["sqlite", "postgres"])
def upgraded(request, tmp_path):
    def upgrade(sample):
        file = shutil.copyfile(sample, tmp_path / sample.name)
        if url:
            copy_to_postgres(file, url)
        with closing(upgrading.open_database(url or f"sqlite:///{file}")) as database:
            store = SqlStore(database, 0)
            assert store.profile().size == sum(each.size for each in store.load(store.ids())) > 0
        return url or f"sqlite:///{file}"

    if request.param == "sqlite":
        url = None
        yield upgrade
    else:
        with scratch_postgres(request.getfixturevalue("postgres_server")) as url:
            yield upgrade


@each_release
def test_its_database_opens_whole(release, upgraded, host):
    expected = json.loads((release / "expected.json").read_bytes())
    check(host(upgraded(release / "games.db"))(), expected)


def test_its_games_that_had_ended_but_not_closed_now_count(upgraded, host):
    player = host(upgraded(RELEASE / "ended.db"))()
    history = player.get("/history")
    rows = [(game["game"], game["counted"], game["closed"]) for game in history["games"]]
    assert rows == [("trefoil", False, False), ("cruel", True, False), ("lucie", True, False)]
    assert [game["game"] for game in history["running"]] == ["freecell"]
    assert (tally(player)["scores"], tally(player)["elapsed_ms"]) == ({"42": 1}, 5000)
    assert player.get("/daily/cruel", today=a_past_day())["days"][0]["result"] == "lost"
    assert player.open("resume", game="lucie")["move_count"] == history["games"][2]["moves"]
    assert (player.act("undo")["best"], tally(player)["played"]) == (None, 0)
