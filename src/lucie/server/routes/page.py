"""The page and its files, served as written."""

import mimetypes
import secrets
from contextlib import suppress
from pathlib import PurePosixPath

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.routing import Route, Router

from lucie import messages
from lucie.rules import Refused, because
from lucie.server.access.caller import Calling
from lucie.server.wire.failures import Denied
from lucie.store import players
from lucie.web import FOLDER, TYPES

_PAGE = FOLDER / "index.html"
_READ = ["GET", "HEAD"]
_NOT_PAGES = ("/api/", "/static/", "/messages/")

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=_READ)
@router.api_route("/index.html", methods=_READ)
@router.api_route("/play", methods=_READ)
@router.api_route("/play/{deal:path}", methods=_READ)
def page(caller: Calling) -> Response:
    if caller.public and caller.request.method == "GET":
        # Before the page's first requests, which may come all at once. If this is refused, so
        # is the first of those, and the page can say why.
        with suppress(Refused):
            caller.enrol()
            if "lucie.cookie" not in caller.request.scope:
                caller.give_key(caller.key)
    return FileResponse(_PAGE)


def page_instead(request: Request) -> Response | None:
    """The page, if it is a person who has come to an address that means nothing."""
    path = request.scope["path"]
    is_file = PurePosixPath(path).suffix not in ("", ".htm", ".html")
    if is_file or request.method not in _READ or path.startswith(_NOT_PAGES):
        return None
    return FileResponse(_PAGE, 404)  # the status is for crawlers


@router.api_route("/manifest.webmanifest", methods=_READ)
async def manifest() -> Response:
    return FileResponse(FOLDER / "manifest.webmanifest")


def mount_files(app: FastAPI) -> None:
    """The page's own files, and the message catalogs."""
    for ending, type in TYPES.items():
        mimetypes.add_type(type, ending)
    catalogs = Router([Route("/{name}.json", _catalog)], redirect_slashes=False)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=FOLDER), compresslevel=6))
    app.mount("/messages", GZipMiddleware(catalogs, compresslevel=6))


def _catalog(request: Request) -> Response:
    if (name := request.path_params["name"]) in messages.languages():
        return JSONResponse(messages.catalog(name))
    words = messages.files_for_page(table_first=True).get(name)
    if words is None:
        raise Denied(404, because("request.no-route"))
    return Response(words, media_type="application/json")


@router.get("/join/{key}")
def join(caller: Calling, key: str) -> Response:
    """The link that `lucie --phone` shows. It lets this browser in from now on."""
    wanted = caller.services.options.phone_key
    if not wanted or not secrets.compare_digest(players.hashed(key), players.hashed(wanted)):
        raise Denied(403, because("request.no-link"))
    is_owner = caller.identify() == players.OWNER
    caller.give_key(caller.key if is_owner else players.add_device(caller.database, players.OWNER))
    return RedirectResponse("/", 303)
