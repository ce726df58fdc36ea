"""The application: its routes behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from lucie.server.access.guard import API, Guard
from lucie.server.options import Options
from lucie.server.routes import api, page
from lucie.server.services import Services
from lucie.server.wire.failures import explain_failures
from lucie.store.database import Database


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
    app.include_router(api.router(), prefix=API)
    app.include_router(page.router)
    page.mount_files(app)
    app.add_middleware(Guard, options=options)
    explain_failures(app, page.page_instead)
    return app
