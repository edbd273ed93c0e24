"""The route that every bet takes."""

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from housepoker.server.api import requests, responses
from housepoker.server.api.dependencies import (
    CurrentPlayer,
    PathId,
    casino_of,
    current_player,
    json_response,
)
from housepoker.server.api.guard import replaying

_TABLE_ID: TypeAdapter[int] = TypeAdapter(requests.Id)

router = APIRouter(prefix="/api", tags=["Tables"])


@router.post("/tables/{table_id}/actions", response_model=responses.Done)
async def act(
    request: Request, player: CurrentPlayer, table_id: PathId, body: requests.Act
) -> Response:
    """Bet, deal, decide or leave. The answer comes once the action is on disk."""
    return json_response(await casino_of(request).act(player, body.order(table_id)))


class Shortcut:
    """FastAPI takes longer to find a route and its arguments than the table takes to play.

    So a well-formed action goes straight to `act`, and FastAPI explains any other. This sits
    inside the guard, which has read the whole body and answers for whatever is raised.
    """

    def __init__(self, app: ASGIApp) -> None:
        (route,) = router.routes
        assert isinstance(route, APIRoute)
        self._app, self._route = app, route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and self._route.path_regex.fullmatch(scope["path"])
        if found and (request := Request(scope)).headers.get("content-type") == "application/json":
            text = (await receive())["body"]
            try:
                table_id = _TABLE_ID.validate_python(found["table_id"])
                body = requests.Act.model_validate_json(text)
            except ValidationError:
                receive = replaying(text, receive)
            else:
                scope["route"] = self._route
                response = await act(request, await current_player(request), table_id, body)
                await response(scope, receive, send)
                return
        await self._app(scope, receive, send)
