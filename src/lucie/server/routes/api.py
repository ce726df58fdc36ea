"""`keeping`'s routes over HTTP."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from lucie.keeping.ports.coach import Consultation
from lucie.keeping.requests import Act
from lucie.keeping.routes import ROUTES, File, Route
from lucie.keeping.uses import acting
from lucie.keeping.views import TableView
from lucie.rules import Refused, because
from lucie.server.access.caller import Caller
from lucie.server.wire.answers import Json
from lucie.server.wire.description import described
from lucie.server.wire.failures import Denied
from lucie.store.players import NOBODY


def router() -> APIRouter:
    router = APIRouter()
    for route in ROUTES:
        router.add_api_route(
            route.path, _endpoint(route), methods=[route.method], **described(route)
        )
    return router


def _endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        caller = Caller(request, enrols=route.needs == "player")
        if route.request is File:
            return Json(await _uploaded(caller, route))
        has_body = route.request and route.method != "GET"
        sent = await _json_in(request) if has_body else request.query_params
        arguments = route.arguments(request.path_params, sent)
        if route.needs == "nobody":
            nobody = caller.services.player(NOBODY)
            return Json(await caller.call(lambda: route.use(nobody, *arguments), in_turn=False))
        if route.use is acting.act and (table := await _usual_move(caller, *arguments)):
            return Json(table)
        view = await caller.call(lambda: route.use(caller.player(), *arguments))
        if route.view is File:
            return await _download(caller, view)
        return Json(await caller.consult(view) if isinstance(view, Consultation) else view)

    return endpoint


async def _usual_move(caller: Caller, id: str, act: Act) -> TableView | None:
    """With no read and no thread of its own. None leaves it to `acting.act`."""
    if (who := caller.remembered_id) is None:
        return None
    player = caller.services.player(who)
    prepared = acting.prepare(player, id, act)
    if prepared and await caller.services.batches.commit(who, prepared.change):
        return prepared.committed(player)
    return None


async def _json_in(request: Request) -> Any:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    # Any web page can send a form's kinds of body without asking first.
    if kind.startswith("application/") and kind.endswith(("/json", "+json")):
        with suppress(ValueError, RecursionError):
            return json.loads(await request.body())
    raise Refused(because("request.not-json"))


async def _uploaded(caller: Caller, route: Route) -> object:
    player, services = await caller.call(caller.player), caller.services
    services.transfers.spend(caller.payer)
    data = await caller.request.body()

    def imported() -> object:
        if not services.importing.acquire(blocking=not caller.public):
            raise Denied(503, because("limit.importing"), wait=10)
        try:
            return route.use(player, data)
        finally:
            services.importing.release()

    # Out of turn, since it may take minutes and the player's own game goes on meanwhile.
    return await caller.call(imported, in_turn=False)


async def _download(caller: Caller, parts: Iterator[str]) -> Response:
    caller.services.transfers.spend(caller.payer)
    head = await caller.call(lambda: next(parts))  # now, while a failure can be answered as one

    async def file() -> AsyncIterator[str]:
        yield head
        while (part := await caller.call(lambda: next(parts, None))) is not None:
            yield part

    name = f"lucie-{datetime.now(UTC).astimezone():%Y-%m-%d}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(file(), media_type="application/json", headers=headers)
