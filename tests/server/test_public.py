"""A public site: players apart, their cookies and codes, and the limits."""

import pytest
from sqlalchemy import select, update

from lucie.server.access.limits import Rate
from lucie.server.options import Limits
from lucie.server.wire.failures import Denied
from lucie.store import players, schema
from tests.server.games import WIN, a_past_day, again, names, ranked, step, tally
from tests.serving import ok, refusal


@pytest.fixture
def visitor(host, database_url):
    return host(database_url, public=True)


def everything_in(database):
    return repr([database.rows(select(table)) for table in schema.metadata.sorted_tables])


def test_the_cookie_is_guarded_and_only_its_hash_is_stored(visitor, database):
    plain, secure = visitor("http://lucie.example"), visitor("https://lucie.example")
    cookie = plain.client.get("/").headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    assert "Secure" in secure.send("POST", "/tables", json={"how": "resume"}).headers["set-cookie"]
    key, code = plain.client.cookies["lucie"], ok(plain.send("POST", "/player/code"))["code"]
    assert len(key) >= 43
    assert key in plain.client.get("/").headers["set-cookie"]
    stored = everything_in(database)
    assert players.hashed(key) in stored
    assert not any(secret in stored for secret in (key, code, code.replace("-", "")))


def test_a_made_up_cookie_is_not_taken_as_a_key(visitor):
    response = visitor().send(
        "POST", "/tables", json={"how": "resume"}, headers={"Cookie": "lucie=1"}
    )
    assert not response.headers["set-cookie"].startswith("lucie=1;")


@pytest.mark.parametrize("enrolled", [False, True])
def test_no_player_reads_or_changes_another_s_games(visitor, host, database_url, enrolled):
    ann, bob, owner = visitor(), visitor(), host(database_url)()
    if enrolled:
        bob.open("resume")
    for victim in (ann, owner):
        victim.open("chosen", game="lucie", number="2")
        table = step(victim)
        path = f"/tables/{table['id']}"
        answers = [bob.send("GET", path + rest) for rest in ("", "/record", "/aids")]
        answers += [bob.attempt(action, table, elapsed_ms=5) for action in ("undo", "time")]
        for route in ("advice", "what-if"):
            answers += [bob.send("POST", f"{path}/{route}", json={"revision": 1})]
        answers += [
            bob.send("POST", f"{path}/{rest}", json={}) for rest in ("review", "assessment")
        ]
        for how in ("resume", "restart", "retry"):
            answers += [bob.send("POST", "/tables", json={"how": how, "source": table["id"]})]
        assert {refusal(answer) for answer in answers} == {(404, "table.missing")}
        bob.open("fresh", source=table["id"])
        assert table["id"] not in bob.send("GET", "/export").text + bob.send("GET", "/history").text
        ok(bob.send("DELETE", "/player"))
        assert again(victim) == table


def test_the_hall_is_shared_but_best_and_statistics_are_not(visitor, deal):
    ann, bob = visitor(), visitor()
    ranked(ann, deal, WIN)
    ann.act("save", name="Ann")
    assert (bob.open("resume")["best"], tally(bob)["played"]) == (None, 0)
    [theirs], [own] = (player.get("/hall/lucie")["entries"] for player in (bob, ann))
    assert (theirs["name"], theirs["table"], own["table"]) == ("Ann", None, ann.table["id"])


def test_the_hall_does_not_give_away_a_daily_number(visitor):
    ann = visitor()
    ann.open("daily", game="lucie", date=a_past_day())
    ann.act("finish")
    number = ann.act("save", name="Ann")["number"]
    hall = visitor().send("GET", "/hall/lucie?list=daily").text
    assert ("Ann" in hall, number in hall) == (True, False)


def test_imported_games_never_rank(visitor, host, database_url, deal):
    ann, bob = visitor(), visitor()
    ranked(ann, deal, WIN)
    ann.act("save", name="Ann")
    unsaved = ranked(ann, deal, WIN)
    running = ranked(ann, deal, WIN | {"moves": "9H-TH"})
    file = ann.send("GET", "/export").content
    assert ok(bob.send("POST", "/import", content=file))["added"] == 3
    assert tally(bob) == tally(ann)
    bob.table = again(bob, running)
    finished = bob.act("finish")
    bob.table = again(bob, unsaved)
    bob.act("undo")
    assert not bob.act("redo")["can_save"]
    for table in (again(bob, unsaved), again(bob, finished)):
        assert refusal(bob.attempt("save", table, name="Bob")) == (422, "table.unranked")
    # Nor do those that were imported before the site was opened to others.
    ok(host(database_url)().send("POST", "/import", content=file))
    assert names(bob) == ["Ann"]


def test_a_code_carries_a_player_to_another_device(visitor):
    desk, phone = visitor(), visitor()
    table = desk.open("fresh")
    old, code = (ok(desk.send("POST", "/player/code"))["code"] for _ in range(2))

    def carry(**body):
        return phone.send("POST", "/player/carry", json=body)

    phone.open("fresh")
    step(phone)
    assert refusal(carry(code=old)) == (422, "player.wrong-code")
    assert refusal(carry(code=code)) == (409, "player.has-games")
    ok(carry(code=f" {code.lower().replace('-', ' ').replace('0', 'o')}\n", leave=True))
    assert phone.open("resume") == table
    assert step(phone) == desk.open("resume")


def test_a_player_can_delete_everything(visitor, host, database_url, database, deal):
    ann, other_worker = visitor(), host(database_url, public=True)()
    empty = everything_in(database)
    ranked(ann, deal, WIN)
    ann.act("save", name="Ann")
    ok(ann.send("POST", "/player/code"))
    other_worker.client.cookies.update(ann.client.cookies)
    table = other_worker.open("fresh")
    ok(ann.send("DELETE", "/player"))
    assert (everything_in(database), dict(ann.client.cookies)) == (empty, {})
    assert refusal(other_worker.attempt("move", move="redeal")) == (404, "table.missing")
    assert other_worker.open("resume")["id"] != table["id"]


def test_visitors_who_did_nothing_are_forgotten_after_a_day(visitor, database):
    idle, player, recent = visitor(), visitor(), visitor()
    idle.client.get("/")
    player.open("fresh")
    database.change(update(schema.players), {"created_at": 1})
    recent.client.get("/")
    players.forget_visitors(database)
    found = [
        players.with_key(database, who.client.cookies["lucie"]) for who in (idle, player, recent)
    ]
    assert [player is not None for player in found] == [False, True, True]


def test_limits_refuse_only_who_is_over_them_and_never_a_move(host, sqlite_url):
    limits = Limits(new_players=2, new_games=2, searches=1, transfers=1)
    visitor = host(sqlite_url, public=True, limits=limits)
    visitor.app.state.services.rates["searches"].spend(1)
    ann, bob, third = visitor(), visitor(), visitor()
    for player in (ann, ann, bob):
        player.open("fresh")

    def fresh(player):
        return player.send("POST", "/tables", json={"how": "fresh"})

    assert refusal(fresh(ann)) == (429, "limit.games")
    assert 0 < int(fresh(ann).headers["retry-after"]) <= 30
    assert refusal(fresh(third)) == (429, "limit.players")
    assert third.client.get("/").status_code == 200
    ok(fresh(visitor(client=("192.0.2.7", 1))))
    hint = ann.send("POST", f"/tables/{ann.table['id']}/advice", json={"revision": 0})
    assert refusal(hint) == (429, "limit.searches")
    ann.get("/export")
    assert refusal(ann.send("GET", "/export")) == (429, "limit.transfers")
    assert step(ann) == ann.open("resume")


def test_a_long_record_uses_more_of_the_allowance(host, sqlite_url):
    player = host(sqlite_url, public=True, limits=Limits(new_games=3))()
    paste = {"how": "imported", "record": "game: cruel deal: 1" + " " * 2000}
    statuses = [player.send("POST", "/tables", json=paste).status_code for _ in range(2)]
    assert statuses == [200, 429]


def test_so_does_a_long_layout(host, sqlite_url):
    player = host(sqlite_url, public=True, limits=Limits(new_games=3))()
    player.open("typed", game="lucie", board="JS QS KS")
    answers = [player.attempt("move", move="redeal", layout="(" * 4000) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [422, 429]


def test_an_allowance_refills_evenly():
    clock = [0]
    rate = Rate("limit.games", 3, lambda: clock[0])

    def allowed(at):
        clock[0] = at
        try:
            rate.spend("Ann")
        except Denied:
            return False
        return True

    assert [allowed(at) for at in (0, 0, 0, 0, 19, 20, 20)] == [1, 1, 1, 0, 0, 1, 0]
    assert [allowed(9000) for _ in range(4)] == [1, 1, 1, 0]


def test_the_phone_needs_the_link_and_then_plays_the_owner_s_games(host, sqlite_url):
    table = host(sqlite_url)().open("fresh")
    phone = host(sqlite_url, phone_key="the-key")("http://192.0.2.1:5277")
    assert phone.client.get("/join/guess").status_code == 403
    assert "lucie --phone" in phone.client.get("/").text
    assert refusal(phone.send("GET", "/export")) == (403, "request.no-link")
    assert phone.client.get("/join/the-key").url.path == "/"
    assert phone.open("resume") == table
    assert (
        refusal(phone.send("GET", "/player", headers={"Host": "evil.example"}))[1] == "request.host"
    )
    tomorrow = host(sqlite_url, phone_key="another")("http://192.0.2.1:5277")
    assert tomorrow.client.get("/join/the-key").status_code == 403
    tomorrow.client.cookies.update(phone.client.cookies)
    assert tomorrow.open("resume") == table
    ok(tomorrow.send("DELETE", "/player"))
    assert tomorrow.open("resume")["id"] != table["id"]
