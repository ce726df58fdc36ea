"""The usual move, answered from memory with one statement and without FastAPI's routing.

Whatever is in any way unusual goes on to the route, so only what the database holds ever refuses a
move.
"""

import re

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from lucie.rules import Refused
from lucie.server import life
from lucie.server.actions import acted
from lucie.server.failures import Json, refusal_response
from lucie.server.guard import API, replayed
from lucie.server.schemas import Act
from lucie.server.views import table_view
from lucie.server.visit import Visit
from lucie.store.errors import Unavailable

_ACTIONS = re.compile(rf"{API}/tables/([^/]+)/actions")
_JSON = (b"content-type", b"application/json")


class Express:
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
            if response := await _answer(Visit(request), path[1], body):
                return await response(scope, receive, send)
            receive = replayed([{"type": "http.request", "body": body}], receive)
        return await self._app(scope, receive, send)


async def _answer(visit: Visit, id: str, body: bytes) -> Response | None:
    found = visit.remembered(id)
    if not found or found.table.closed:
        return None
    try:
        act = Act.model_validate_json(body)
        if act.revision != found.table.revision or act.action not in life.PLAY or act.layout:
            return None
        after = acted(visit, found, act)
    except (ValidationError, Refused):
        return None
    try:
        if after.closed or not await visit.site.batches.advance(found, after):
            return None
    except Unavailable as failure:
        return refusal_response(failure)
    found = found._replace(table=after)
    visit.site.recent.keep(found)
    return Json(table_view(found, None, public=visit.public))
