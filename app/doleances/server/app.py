"""Put the server together from a workspace: the API, its docs, and the pages last."""

import json
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp, Receive, Scope, Send

from doleances import api
from doleances.errors import DoleancesError, NotFoundError, explain
from doleances.explore import Explorers
from doleances.server import babi
from doleances.server.access import Access
from doleances.server.datasets import datasets_router, jobs_router, uploads_router
from doleances.server.explore import explore_router
from doleances.server.guard import Guard
from doleances.server.jobs import Jobs
from doleances.server.uploads import Uploads
from doleances.version import VERSION
from doleances.workspace import Workspace

BODY_BYTES = 16 << 20
"""The most that any request but an upload may send."""


def create_app(
    workspace: Workspace, access: Access | None = None, jobs: Jobs | None = None, explorers: Explorers | None = None
) -> FastAPI:
    """`explorers` lets a caller start loading a map before it imports this module. They are public if `access` is."""
    access, jobs, uploads = access or Access(), jobs or Jobs(workspace), Uploads(workspace)
    explorers = explorers or api.open_maps(workspace, public=access.read_only, warm=True)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        uploads.sweep()
        with jobs:
            yield
        uploads.close()

    app = FastAPIOffline(
        title="Doléances",
        summary="See what people said in a public consultation.",
        version=VERSION,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=BODY_BYTES,
        lifespan=lifespan,
        exception_handlers={DoleancesError: _explain, OSError: _explain, RequestValidationError: _explain_invalid},
    )
    app.add_middleware(Guard, access=access)

    @app.get("/api/health", tags=["Server"])
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": VERSION}

    app.include_router(explore_router(explorers))
    app.include_router(babi.router)
    app.include_router(jobs_router(jobs, uploads, public=access.read_only))
    if not access.read_only:
        app.include_router(uploads_router(uploads))
        app.include_router(datasets_router(workspace, jobs))
    # Dash loads while the server starts and the browser opens.
    _serve_pages(app, ThreadPoolExecutor(1).submit(_pages, explorers))
    return app


def _serve_pages(app: FastAPI, pages: Future[ASGIApp]) -> None:
    """Dash answers every address, so it gets only those outside the API that no route took."""
    not_found = app.router.default

    async def default(scope: Scope, receive: Receive, send: Send) -> None:
        if f"{scope['path']}/".startswith("/api/"):
            return await not_found(scope, receive, send)
        loaded = pages.result() if pages.done() else await run_in_threadpool(pages.result)
        return await loaded(scope, receive, send)

    app.router.default = default


def _pages(explorers: Explorers) -> ASGIApp:
    from doleances.dashboard.app import create_dashboard

    return cast("ASGIApp", WSGIMiddleware(cast("Any", create_dashboard(explorers).server)))


async def _explain(_: Request, error: DoleancesError | OSError) -> JSONResponse:
    status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, DoleancesError) else 507
    return _AsciiResponse({"detail": explain(error)}, status)


async def _explain_invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    """As FastAPI does, but without sending the input back: JSON cannot hold all that a request can."""
    return _AsciiResponse(
        {"detail": [{key: each[key] for key in ("type", "loc", "msg")} for each in error.errors()]}, 422
    )


class _AsciiResponse(JSONResponse):
    """An error may quote half a surrogate pair, which has an escape in JSON but no UTF-8."""

    def render(self, content: object) -> bytes:
        return json.dumps(content).encode()
