"""The route that every bet takes."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError

from housepoker.server import answers, messages
from housepoker.server.deps import CurrentPlayer, PathId, casino_of, current_player, json_response

_TABLE_ID: TypeAdapter[int] = TypeAdapter(messages.Id)


class _ShortRoute(APIRoute):
    """FastAPI takes as long to find a route's arguments as the table takes to play the action.

    So a well-formed request goes straight to `act`, and FastAPI explains any other.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await general(request)
            try:
                table_id = _TABLE_ID.validate_python(request.path_params["table_id"])
                body = messages.Act.model_validate_json(await request.body())
            except ValidationError:
                return await general(request)
            return await act(request, await current_player(request), table_id, body)

        return handle


router = APIRouter(prefix="/api", tags=["Tables"], route_class=_ShortRoute)


@router.post("/tables/{table_id}/actions", response_model=answers.Done)
async def act(
    request: Request, player: CurrentPlayer, table_id: PathId, body: messages.Act
) -> Response:
    """Bet, deal, decide or leave. The answer comes once the action is on disk."""
    return json_response(await casino_of(request).act(player, body.order(table_id)))
