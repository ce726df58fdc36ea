"""Foreign requests, bad requests and the page's files."""

import pytest

from lucie.messages import catalog
from lucie.server.options import Limits
from lucie.web import FOLDER as WEB
from tests.serving import refusal


@pytest.mark.parametrize("name", ["localhost", "LOCALHOST:80", "127.0.0.1:5277", "[::1]:5277"])
def test_this_computer_s_own_names_are_served_with_no_cookie(local, name):
    headers = {"Host": name, "Origin": f"http://{name}"}
    response = local.send("POST", "/tables", json={"how": "resume"}, headers=headers)
    assert (response.status_code, response.headers.get("set-cookie")) == (200, None)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "evil.example",
        "localhost.evil.example",
        "127.0.0.1.evil.example",
        "evil.example@localhost",
        "localhost:80@evil.example",
        "localhost/x",
        "localhost:x",
        "[::1",
        "192.0.2.1",
    ],
)
def test_a_foreign_host_is_refused(local, name):
    assert refusal(local.send("GET", "/export", headers={"Host": name})) == (403, "request.host")
    assert local.client.get("/", headers={"Host": name}).status_code == 403


@pytest.mark.parametrize("phone_key", [None, "secret"])
@pytest.mark.parametrize(
    "header",
    ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "CF-Connecting-IP", "Via"],
)
def test_only_a_public_server_answers_through_a_proxy(host, sqlite_url, phone_key, header):
    owner, headers = host(sqlite_url, phone_key=phone_key)(), {header: "127.0.0.1"}
    if phone_key:
        owner.client.get(f"/join/{phone_key}")
    assert owner.send("GET", "/export").status_code == 200
    assert refusal(owner.send("GET", "/export", headers=headers)) == (403, "request.proxy")
    page = owner.client.get("/", headers=headers)
    assert (page.status_code, "--public" in page.text) == (403, True)
    assert host(sqlite_url, public=True)().client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_request_from_another_site_is_refused(host, sqlite_url, public, headers):
    player = host(sqlite_url, public=public)()
    table = player.open("fresh")
    assert refusal(player.send("DELETE", "/player", headers=headers)) == (403, "request.origin")
    assert player.open("resume") == table


def test_a_link_from_another_site_opens_the_page(local):
    response = local.client.get("/play/lucie/18", headers={"Sec-Fetch-Site": "cross-site"})
    assert (response.status_code, response.text) == (200, local.client.get("/").text)
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"", 400, "request.not-json"),
        (b"{", 400, "request.not-json"),
        (b"[]", 400, "request.not-json"),
        (b"\xff\xfe\xff", 400, "request.not-json"),
        pytest.param(b"[" * 100_000, 400, "request.not-json", id="deep"),
        (b"{}", 422, "request.needs"),
        (b'{"how": "chosen"}', 422, "request.needs"),
        (b'{"how": "magic"}', 422, "request.field"),
        (b'{"how": "fresh", "score": 77}', 422, "request.field"),
        (b'{"how": "fresh", "token": "\\u0000"}', 422, "request.field"),
        (b'{"how": "fresh", "game": "chess"}', 422, "unreadable.game"),
        (b'{"how": "daily", "date": "2026-02-30"}', 422, "request.field"),
        (b'{"how": "chosen", "number": "0"}', 422, "unreadable.number"),
        (b'{"how": "restart", "source": "none"}', 404, "table.missing"),
        (
            b'{"how": "imported", "record": "game: lucie\\ndeal: 1\\nKS-home"}',
            422,
            "illegal.covered",
        ),
    ],
)
def test_a_bad_request_is_told_its_cause(local, body, status, code):
    headers = {"Content-Type": "application/json"}
    assert refusal(local.send("POST", "/tables", content=body, headers=headers)) == (status, code)


def test_half_a_character_is_refused_wherever_text_is_taken(player):
    player.open("fresh")
    actions = f"/tables/{player.act('finish')['id']}/actions"
    for method, path, body in [
        ("POST", "/tables", '{"how": "typed", "game": "lucie", "board": "\\ud800"}'),
        ("POST", "/tables", '{"how": "imported", "record": "\\ud800"}'),
        ("POST", "/tables", '{"how": "fresh", "\\ud800": 1}'),
        ("POST", actions, '{"revision": 1, "action": "save", "name": "\\ud800"}'),
        ("PATCH", "/settings", '{"name": "\\ud800"}'),
        ("PATCH", "/settings", '{"page": {"a": NaN}}'),
    ]:
        headers = {"Content-Type": "application/json"}
        assert player.send(method, path, content=body, headers=headers).status_code in (400, 422)


def test_unknown_routes_and_methods(local):
    assert refusal(local.send("GET", "/nothing")) == (404, "request.no-route")
    assert refusal(local.send("PUT", "/tables")) == (405, "request.method")


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(host, sqlite_url):
    player = host(sqlite_url, limits=Limits(body=2048, import_body=4096))()
    small, large = b'{"how": "fresh"}', b" " * 2048 + b'{"how": "fresh"}'

    def sent(path, content):
        headers = {"Content-Type": "application/json"}
        return player.send("POST", path, content=content, headers=headers)

    assert refusal(sent("/tables", large)) == (413, "limit.body")
    assert refusal(sent("/tables", iter([large]))) == (413, "limit.body")
    assert sent("/tables", iter([small[:5], small[5:]])).status_code == 200
    assert refusal(sent("/import", large)) == (422, "import.foreign")
    assert refusal(sent("/import", large * 2)) == (413, "limit.body")
    settings = player.send("PATCH", "/settings", json={"page": {"a": [[]] * 200}})
    assert refusal(settings) == (422, "limit.settings")


def test_every_file_of_the_page_is_served_packed_and_revalidated(local):
    files = [path for path in WEB.rglob("*") if path.suffix not in ("", ".py", ".pyc")]
    for path in files:
        address = f"/static/{path.relative_to(WEB).as_posix()}"
        response = local.client.get(address)
        assert response.content == path.read_bytes(), address
        headers = {"If-None-Match": response.headers["etag"]}
        assert local.client.get(address, headers=headers).status_code == 304
    script = local.client.get("/static/session.js").headers
    assert (script["content-encoding"], script["content-type"][:15]) == ("gzip", "text/javascript")
    assert script["cache-control"] == "no-cache"  # or an upgrade would mix old files with new


@pytest.mark.parametrize(
    "path",
    [
        "/static/%2e%2e/messages/en/rules.json",
        "/static/..%5cmessages%5cen%5crules.json",
        f"/static/{WEB.parent.as_posix()}/messages/en/rules.json",
        "/static/%00.js",
        "/static/",
        "/messages/xx.json",
        "/messages/%2e%2e.json",
    ],
)
def test_no_other_file_is_served(local, path):
    assert local.client.get(path).status_code == 404


def test_the_message_catalog_is_served(local):
    assert local.client.get("/messages/index.json").json()["en"] == "English"
    assert local.client.get("/messages/fr.json").json() == catalog("fr")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *((path, 200) for path in ("/play/lucie/18/", "/play/lucie", "/play/", "/play")),
        *((path, 200) for path in ("/play/lucie/18.", "/play/a/b/c", "/index.html")),
        *((path, 404) for path in ("/lucie", "/hall/of/fame/", "/old.html")),
    ],
)
def test_an_address_that_a_person_might_type_gives_the_page(local, path, status):
    response = local.client.get(path)
    assert (response.status_code, response.text) == (status, local.client.get("/").text)


@pytest.mark.parametrize("path", ["/api/v2/games", "/favicon.ico", "/static/nothing"])
def test_a_program_is_still_told_that_there_is_nothing(local, path):
    assert refusal(local.client.get(path)) == (404, "request.no-route")
