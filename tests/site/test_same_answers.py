"""The site's keeper and the server, sent the same requests, give the same answers."""

import json
import re

from lucie.coach.dispatch import answer
from lucie.keeping.ports.player import Chance
from lucie.keeping.routes import ROUTES, route_for
from lucie.server.wire.answers import encoded_in_pieces
from tests.coach.puzzles.test_links import KNOT as PUZZLE
from tests.keeping.sitting import DAY, WIN
from tests.server.conftest import *  # noqa: F403
from tests.site.keeping import PlainDatabase, player_on

TABLE = "/tables/t0"
MOVES = [
    (200, "POST", f"{TABLE}/actions", {"revision": at, "action": "move", "move": move})
    for at, move in enumerate(WIN["moves"].split())
]
POSITION = {"piles": [["9S", "KH", "JS"], ["TS", "QH", "QS"], ["KS"]], "cells": []}
TRIAL = {"game": "lucie", "position": POSITION | {"redeals": 0, "merci": False}}
REQUESTS = [
    (200, "GET", "/health", None),
    (200, "GET", "/games", None),
    (200, "GET", "/games/freecell%2Bcells%3D2", None),
    (422, "GET", "/games/chess", None),
    (404, "GET", "/nothing", None),
    (404, "GET", "/tables/", None),
    (405, "PUT", "/settings", {}),
    (404, "GET", TABLE, None),
    (422, "GET", "/tables/a%20b", None),
    (422, "POST", "/tables", {}),
    (422, "POST", "/tables", {"how": "magic"}),
    (422, "POST", "/tables", {"how": "fresh", "score": 77}),
    (422, "POST", "/tables", {"how": "daily", "date": "2026-02-30"}),
    (200, "POST", "/tables", {"how": "fresh", "game": "lucie"}),
    (403, "GET", f"{TABLE}/record", None),
    (200, "GET", TABLE, None),
    (403, "DELETE", TABLE, None),
    (409, "POST", f"{TABLE}/actions", {"revision": 9, "action": "undo"}),
    (422, "POST", f"{TABLE}/actions", {"revision": -1, "action": "undo"}),
    (422, "POST", f"{TABLE}/actions", {"revision": 0, "action": "move", "move": "KS-home"}),
    (422, "POST", f"{TABLE}/review", {}),
    (200, "GET", f"{TABLE}/aids", None),
    *MOVES[:-1],
    (200, "POST", f"{TABLE}/advice", {"revision": len(MOVES) - 1}),
    (200, "POST", f"{TABLE}/way-back", {"revision": len(MOVES) - 1}),
    (200, "POST", f"{TABLE}/what-if", {"revision": len(MOVES) - 1, "card": "KS"}),
    MOVES[-1],
    (200, "POST", f"{TABLE}/actions", {"revision": len(MOVES), "action": "save", "name": "Ann"}),
    (200, "POST", "/statistics/lucie/catch-up", None),
    (200, "POST", f"{TABLE}/assessment", None),
    (200, "POST", f"{TABLE}/review", {}),
    (200, "POST", "/trials/play", TRIAL | {"move": "JS-QS"}),
    (422, "POST", "/trials/play", TRIAL | {"move": "KH-home"}),
    (200, "POST", "/trials/judgement", TRIAL | {"move": "JS-QS"}),
    (200, "POST", "/trials/judgement", TRIAL | {"game": "good-measure", "move": "JS-QS"}),
    (200, "POST", "/trials/best-line", TRIAL),
    (200, "GET", f"{TABLE}/record", None),
    (200, "POST", "/boards", {"game": "lucie", "board": "2H 9S / 5D"}),
    (200, "POST", "/tables", {"how": "typed", "game": "lucie", "board": "JS QS KS"}),
    (200, "DELETE", "/tables/t1", None),
    (200, "GET", "/hall/lucie?list=assisted&unknown=1", None),
    (422, "GET", "/hall/lucie?list=best", None),
    (200, "GET", "/statistics/lucie", None),
    (200, "GET", "/history?game=lucie", None),
    (422, "GET", "/history?before=then", None),
    (200, "GET", "/played", None),
    (200, "GET", f"/daily/lucie?today={DAY}", None),
    (422, "GET", "/daily/lucie", None),
    (200, "PATCH", "/settings", {"page": {"theme": "dark"}, "games": {"cruel": {"one_tap": 0}}}),
    (422, "PATCH", "/settings", {"games": {"cruel": {"two_taps": True}}}),
    (200, "GET", "/settings", None),
    (200, "POST", "/lessons", {"done": "knots"}),
    (422, "POST", "/lessons", {"done": "<b>"}),
    (200, "GET", "/lessons", None),
    (200, "POST", "/puzzles", {"how": "next", "game": "trefoil", "level": 2}),
    (200, "POST", "/puzzles", {"how": "link", "link": PUZZLE}),
    (422, "POST", "/puzzles", {"how": "link", "link": PUZZLE[:-1]}),
    (200, "POST", "/puzzles/progress", {"link": PUZZLE, "moves": ["TC-JC"], "mark": "missed"}),
    (200, "GET", "/puzzles", None),
    (200, "GET", "/player", None),
    (404, "POST", "/player/code", None),
    (404, "POST", "/player/carry", {"code": "ABCDE"}),
    (200, "GET", "/export", None),
    (422, "POST", "/import", {}),
    (200, "DELETE", "/player", None),
    (404, "GET", TABLE, None),
    (200, "POST", "/import", "the export"),
    (200, "GET", "/player", None),
]


def answers(player, monkeypatch):
    opened, export = 0, None
    monkeypatch.setattr(Chance, "id", lambda _: f"t{opened}")
    for status, method, path, body in REQUESTS:
        response = player.send(method, path, json=export if body == "the export" else body)
        assert response.status_code == status, (path, response.text)
        if path == "/export":
            export = response.json()
        opened += (status, path) == (200, "/tables")
        yield json.loads(re.sub(r'"(\w+_at|checksum)": ?"[^"]*"', r'"\1": 0', response.text))


def test_each_route_gives_the_same_status_and_body(host, sqlite_url, deal, monkeypatch):
    async def ask(question, _):
        return answer(json.loads(encoded_in_pieces(question)))

    deal(WIN["deal"])
    visitor = host(sqlite_url)
    visitor.app.state.services.coach.ask = ask
    served = list(answers(visitor(), monkeypatch))
    assert list(answers(player_on(PlainDatabase()), monkeypatch)) == served
    routed = (each for each in REQUESTS if each[0] == 200 or each[2].startswith("/player"))
    asked = {route_for(method, path.partition("?")[0])[0] for _, method, path, _ in routed}
    assert asked == set(ROUTES)
