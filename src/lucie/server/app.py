"""The application: its routes behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI

from lucie.server import coach, routes_page, routes_player, routes_results, routes_tables
from lucie.server.express import Express
from lucie.server.failures import explain_failures
from lucie.server.guard import API, Guard
from lucie.server.options import Options
from lucie.server.schemas import Failure
from lucie.server.site import Site
from lucie.store.database import Database

_ROUTERS = [routes_tables.router, routes_results.router, routes_player.router, coach.router]
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "Refused, with the cause"},
    503: {"model": Failure, "description": "Not now; the same request can be sent again"},
}


def create_app(options: Options) -> FastAPI:
    """One worker's application, on a database that `open_database` has made ready."""
    site = Site(options, Database(options.database))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            site.close()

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
    app.state.site = site
    for router in _ROUTERS:
        app.include_router(router, prefix=API, responses=_FAILURES)
    app.include_router(routes_page.router)
    app.add_middleware(Express)
    app.add_middleware(Guard, options=options)  # added last, so passed first
    explain_failures(app)
    return app
