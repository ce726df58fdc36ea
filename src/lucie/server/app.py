"""The application: its routes behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI

from lucie.keeping.refusals import Failure
from lucie.server.access.guard import API, Guard
from lucie.server.moves.front import QuickMoves
from lucie.server.options import Options
from lucie.server.routes import coach, page, play, player, results
from lucie.server.services import Services
from lucie.server.wire.answers import model_of
from lucie.server.wire.failures import explain_failures
from lucie.store.database import Database

_ROUTERS = [play.router, results.router, player.router, coach.router]
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": model_of(Failure), "description": "Refused, with the cause"},
    503: {"model": model_of(Failure), "description": "Not now; the same request can be sent again"},
}


def create_app(options: Options) -> FastAPI:
    """One worker's application, on a database that `open_database` has made ready."""
    services = Services(options, Database(options.database))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            services.close()

    app = FastAPI(
        title="Lucie",
        version="1",
        lifespan=lifespan,
        openapi_url=f"{API}/openapi.json",
        # Those pages load scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    for router in _ROUTERS:
        app.include_router(router, prefix=API, responses=_FAILURES)
    app.include_router(page.router)
    page.mount_files(app)
    app.add_middleware(QuickMoves)
    app.add_middleware(Guard, options=options)  # added last, so passed first
    explain_failures(app, page.page_instead)
    return app
