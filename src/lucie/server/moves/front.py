"""Answers the usual move before FastAPI's routing, from memory, with a write and no read.

It runs the same `keeping` code as the route does. Whatever is in any way unusual goes on to the
route, so this module can be taken out with no change but in speed.
"""

import json
import re

from fastapi import Request, Response
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from lucie.keeping.ports.store import Unavailable
from lucie.keeping.routes import ACT
from lucie.keeping.uses import acting
from lucie.server.access.caller import Caller
from lucie.server.access.guard import API, replayed
from lucie.server.wire.answers import Json
from lucie.server.wire.failures import refusal_response

_ACTIONS = re.compile(rf"{API}/tables/([^/]+)/actions")
_JSON = (b"content-type", b"application/json")
_LONGEST_BODY = 1024


class QuickMoves:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_json_post = scope.get("method") == "POST" and _JSON in scope["headers"]
        if is_json_post and (path := _ACTIONS.fullmatch(scope["path"])):
            request = Request(scope, receive)
            try:
                body = await request.body()
            except ClientDisconnect:
                return None
            if response := await _answer(Caller(request), path[1], body):
                return await response(scope, receive, send)
            receive = replayed([{"type": "http.request", "body": body}], receive)
        return await self._app(scope, receive, send)


async def _answer(caller: Caller, id: str, body: bytes) -> Response | None:
    if (player_id := caller.remembered_id) is None or len(body) > _LONGEST_BODY:
        return None
    player = caller.services.player(player_id)
    try:
        prepared = acting.prepare(player, *ACT.arguments({"id": id}, json.loads(body)))
        if prepared and await caller.services.batches.commit(player_id, prepared.change):
            return Json(prepared.committed(player))
    except Unavailable as failure:
        return refusal_response(failure)
    except (ValueError, RecursionError):  # the route says what is wrong
        return None
    return None
