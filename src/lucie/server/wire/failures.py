"""Every refusal as JSON, with the status that its reason calls for."""

from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lucie.keeping.ports.store import Unavailable
from lucie.keeping.refusals import failure_view, status_of
from lucie.rules import Reason, Refused, because
from lucie.server.wire.answers import Json


class Denied(Refused):
    """A refusal of the server's own, with its status."""

    def __init__(self, status: int, reason: Reason, *, wait: int | None = None) -> None:
        super().__init__(reason)
        self.status, self.wait = status, wait


def refusal_response(refusal: Refused) -> Json:
    status, wait = status_of(refusal), 1 if isinstance(refusal, Unavailable) else None
    if isinstance(refusal, Denied):
        status, wait = refusal.status, refusal.wait
    return Json(failure_view(refusal), status, {"Retry-After": str(wait)} if wait else None)


def explain_failures(app: FastAPI, page_instead: Callable[[Request], Response | None]) -> None:
    @app.exception_handler(Refused)
    async def refused(_: Request, refusal: Refused) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and (page := page_instead(request)):
            return page
        reason = because("request.method" if error.status_code == 405 else "request.no-route")
        response = refusal_response(Denied(error.status_code, reason))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def gone(_: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=400)

    @app.exception_handler(Exception)
    async def broken(_: Request, error: Exception) -> Response:
        return refusal_response(Denied(500, because("request.failed")))
