"""Every refusal as JSON, with the status that its reason calls for."""

from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lucie.keeping.ports.store import Unavailable
from lucie.keeping.refusals import failure_view
from lucie.rules import Reason, Refused, because
from lucie.server.wire.answers import Json

# Any other reason of `keeping`'s is a 422.
_STATUSES = {
    "table.secret": 403,
    "table.own": 403,
    "table.missing": 404,
    "player.gone": 404,
    "table.stale": 409,
    "limit.storage": 413,
}


class Denied(Refused):
    """A refusal of the server's own, with its status."""

    def __init__(self, status: int, reason: Reason, *, wait: int | None = None) -> None:
        super().__init__(reason)
        self.status, self.wait = status, wait


def refusal_response(refusal: Refused) -> Json:
    status, wait = _STATUSES.get(refusal.reason.code, 422), None
    if isinstance(refusal, Unavailable):
        status, wait = 503, 1
    elif isinstance(refusal, Denied):
        status, wait = refusal.status, refusal.wait
    return Json(failure_view(refusal), status, {"Retry-After": str(wait)} if wait else None)


def explain_failures(app: FastAPI, page_instead: Callable[[Request], Response | None]) -> None:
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
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and (page := page_instead(request)):
            return page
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
