"""What every request must pass, and the headers that every response gets."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lucie.messages import say
from lucie.rules import Refused, because
from lucie.server.access.caller import Caller
from lucie.server.addresses import is_loopback, is_numeric
from lucie.server.options import KIB, Options
from lucie.server.wire.failures import Denied, refusal_response
from lucie.store.players import OWNER

API = "/api/v1"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
# Through a proxy, anybody's request would pass for the owner's own.
_FROM_A_PROXY = (b"forwarded", b"x-forwarded", b"x-real-ip", b"cf-connecting-ip", b"via")
# A phone fetches the manifest and its icons with no cookie. They hold nothing of the player's.
_OPEN_TO_PHONES = ("/join/", "/static/", "/manifest.webmanifest", f"{API}/health")


class Guard:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        self._app, self._options = app, options

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path: str = scope["path"]
        is_api = path.startswith(API)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message["headers"], *_HEADERS]
                headers.append((b"cache-control", b"no-store" if is_api else b"no-cache"))
                if cookie := scope.get("lucie.cookie"):
                    headers.append((b"set-cookie", cookie.encode()))
            await send(message)

        try:
            headers = dict(scope["headers"])
            self._check_source(headers, is_api)
            if self._options.phone_key and not path.startswith(_OPEN_TO_PHONES):
                await _check_joined(Caller(Request(scope)))
            limits = self._options.limits
            limit = limits.import_body if path == f"{API}/import" else limits.body
            receive = await _bounded(receive, headers, limit)
        except Refused as refusal:
            response: Response = refusal_response(refusal)
            if not is_api:
                response = PlainTextResponse(say(refusal.reason), response.status_code)
            return await response(scope, receive, send_with_headers)
        return await self._app(scope, receive, send_with_headers)

    def _check_source(self, headers: Mapping[bytes, bytes], is_api: bool) -> None:
        if not self._options.public and any(name.startswith(_FROM_A_PROXY) for name in headers):
            raise Denied(403, because("request.proxy"))
        host = headers.get(b"host", b"").decode("latin-1").lower()
        if not (self._options.public or self._is_own(host)):
            raise Denied(403, because("request.host"))
        origin = headers.get(b"origin")
        if origin and origin.decode("latin-1").lower() not in (f"http://{host}", f"https://{host}"):
            raise Denied(403, because("request.origin"))
        if is_api and headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site"):
            raise Denied(403, because("request.origin"))

    def _is_own(self, host: str) -> bool:
        """Any other name could be one that a web site has pointed at this computer."""
        try:
            parts = urlsplit(f"//{host}")
            name, _ = parts.hostname or "", parts.port
        except ValueError:
            return False
        if parts.netloc != host or "@" in host:
            return False
        return is_loopback(name) or (bool(self._options.phone_key) and is_numeric(name))


async def _check_joined(caller: Caller) -> None:
    if await run_in_threadpool(caller.identify) != OWNER:
        raise Denied(403, because("request.no-link"))


async def _bounded(receive: Receive, headers: Mapping[bytes, bytes], limit: int) -> Receive:
    """The request's body, refused if it is over the limit: unread, if its length is stated."""
    size = int(headers.get(b"content-length", 0))
    if b"transfer-encoding" not in headers and size <= limit:
        return receive
    held = []
    while size <= limit:
        message = await receive()
        held.append(message)
        size += len(message.get("body", b""))
        if not message.get("more_body"):
            break
    if size > limit:
        raise Denied(413, because("limit.body", most=limit // KIB))
    taken = iter(held)

    async def receive_again() -> Message:
        return next(taken, None) or await receive()

    return receive_again
