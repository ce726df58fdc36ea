"""Every refusal as JSON: its code and details for the page, and a sentence for anybody else."""

import json
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lucie.messages import say
from lucie.rules import Reason, Refused, because
from lucie.store.errors import Unavailable

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Json(Response):
    """Plain values sent as they are. The tests, not each request, hold them to the schemas."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return _encode(content).encode()


class Denied(Refused):
    """A refusal with a status of its own. Any other is a 422."""

    def __init__(self, status: int, reason: Reason, *, wait: int | None = None) -> None:
        super().__init__(reason)
        self.status, self.wait = status, wait


class Stale(Denied):
    """A request made on an old revision."""

    def __init__(self, view: dict[str, Any]) -> None:
        super().__init__(409, because("table.stale"))
        self.view = view


def refusal_response(refusal: Refused) -> Json:
    reason = refusal.reason
    body: dict[str, Any] = {
        "error": {"code": reason.code, "details": dict(reason.details), "message": say(reason)}
    }
    if isinstance(refusal, Stale):
        body["table"] = refusal.view
    if isinstance(refusal, Unavailable):
        refusal = Denied(503, reason, wait=1)
    if not isinstance(refusal, Denied):
        return Json(body, 422)
    return Json(body, refusal.status, {"Retry-After": str(refusal.wait)} if refusal.wait else None)


def explain_failures(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(_: Request, refusal: Refused) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, Refused):
            return refusal_response(cause)
        field = ".".join(map(str, first["loc"][1:]))[:100]
        if first["type"] == "json_invalid" or not field:
            return refusal_response(Denied(400, because("request.not-json")))
        if first["type"] == "missing":
            return refusal_response(Refused(because("request.needs", field=field)))
        return refusal_response(Refused(because("request.field", field=field, cause=first["msg"])))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> Response:
        codes = {404: "request.no-route", 405: "request.method"}
        reason = because(codes.get(error.status_code, "request.not-json"))
        response = refusal_response(Denied(error.status_code, reason))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def gone(_: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=400)

    @app.exception_handler(Exception)
    async def broken(_: Request, error: Exception) -> Response:
        return refusal_response(Denied(500, because("request.failed")))
