"""The FastAPI application around one casino."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException

import housepoker
from housepoker.games.records import Json
from housepoker.ledger import feed
from housepoker.rules.registry import family_names
from housepoker.server.api import pages, requests, responses
from housepoker.server.api.dependencies import TheCasino, any_session, casino_of
from housepoker.server.api.family_routes import routes_of
from housepoker.server.api.guard import Guard, refusal_response
from housepoker.server.api.routes import (
    accounts,
    actions,
    coach,
    history,
    lobby,
    operator,
    socket,
    tables,
    trainer,
)
from housepoker.server.casino import Casino
from housepoker.server.errors import Refusal
from housepoker.server.logs import log
from housepoker.server.scheduler import Scheduler

DESCRIPTION = (
    "House-banked poker for play money. POST /api/guests for a token, and send it as "
    "'Authorization: Bearer TOKEN'. Table events come over the WebSocket at /api/ws. "
    "Amounts are whole cents."
)
_REFUSED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": responses.Refused, "description": "Refused; nothing changed."},
    503: {"model": responses.Refused, "description": "The database is unavailable."},
}

service = APIRouter(tags=["Service"])


@service.head("/healthz", include_in_schema=False)
@service.get("/healthz", response_model=responses.Health)
async def health(casino: TheCasino) -> Json:
    """Whether this process can write to its database."""
    await casino.change(lambda store: feed.check_writable(store.tx))
    return {"status": "ok", "version": housepoker.__version__}


@service.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(casino: TheCasino) -> Response:
    """This process's metrics, for Prometheus."""
    return Response(generate_latest(casino.metrics.registry), media_type=CONTENT_TYPE_LATEST)


@service.api_route("/openapi.json", methods=["GET", "HEAD"], include_in_schema=False)
async def openapi(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(request.app.openapi))


@service.get("/docs", include_in_schema=False)
async def docs(request: Request) -> Response:
    return HTMLResponse(pages.docs_page(await asyncio.to_thread(request.app.openapi)))


@service.get("/docs.css", include_in_schema=False)
async def docs_style() -> Response:
    return Response(pages.DOCS_STYLE, media_type="text/css")


class _Api(FastAPI):
    _building = threading.Lock()

    def openapi(self) -> dict[str, Any]:
        """The first call takes a quarter of a second, so make it off the event loop."""
        with self._building:
            return self.openapi_schema or self._build()

    def _build(self) -> dict[str, Any]:
        document = super().openapi()
        shapes, kinds = document["components"]["schemas"], requests.action_schemas()
        shapes |= kinds
        shapes["Act"]["properties"]["action"]["anyOf"] = [
            {"$ref": f"#/components/schemas/{name}"} for name in kinds
        ]
        document["components"]["securitySchemes"] = {
            "bearer": {"type": "http", "scheme": "bearer"},
            "cookie": {"type": "apiKey", "in": "cookie", "name": self.state.casino.cookie},
        }
        document["security"] = [{"bearer": []}, {"cookie": []}, {}]
        return document


async def _refuse(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, RequestValidationError):
        error = Refusal("invalid", requests.explain(error.errors()[0]))
    elif isinstance(error, HTTPException):
        code = {404: "not_found", 405: "bad_method"}.get(error.status_code, "bad_request")
        headers, error = dict(error.headers or {}), Refusal(code, str(error.detail).lower())
    return refusal_response(casino_of(request).refuse(error), headers)


def create_app(casino: Casino) -> FastAPI:
    """`casino` must be open. The application closes it when it stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        casino.writer.start()
        scheduler = asyncio.create_task(Scheduler(casino).run())
        yield
        scheduler.cancel()
        with suppress(asyncio.CancelledError):
            await scheduler
        await casino.close()
        log("stopped")

    app = _Api(
        title="housepoker",
        version=housepoker.__version__,
        description=DESCRIPTION,
        lifespan=lifespan,
        openapi_url=None,
        responses=_REFUSED,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={RequestValidationError: _refuse, HTTPException: _refuse},
    )
    app.state.casino = casino
    for module in (actions, tables, socket, accounts, lobby, history, operator, coach, trainer):
        app.include_router(module.router)
    for family, routes in routes_of(family_names()):
        # A route that needs no session must count against the caller's rate all the same.
        app.include_router(routes.router, dependencies=[Depends(any_session)])
        if routes.static:
            app.mount(f"/families/{family}", pages.files(routes.static))
    app.include_router(service)
    client = pages.files(pages.STATIC)
    app.mount("/static", client)
    # Not a mount at the root, which would answer for a route that should say 405.
    app.router.default = client
    app.add_middleware(actions.Shortcut)
    app.add_middleware(Guard, casino=casino)
    return app
