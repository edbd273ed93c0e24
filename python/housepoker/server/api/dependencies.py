"""What routes ask FastAPI for: the casino, the caller, and the caller's view of a table."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Query, Response
from starlette.requests import HTTPConnection

from housepoker.rules import Rules
from housepoker.server.api.requests import MAX_ID
from housepoker.server.casino import COOKIE, Casino
from housepoker.server.errors import Refusal
from housepoker.server.jobs.accounts import Session
from housepoker.server.limits import address_key
from housepoker.server.realtime.publishing import Reply
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.store import Store
from housepoker.table import View

PathId = Annotated[int, Path(ge=1, le=MAX_ID)]
Before = Annotated[int | None, Query(ge=1, le=MAX_ID, description="The last page's `next`.")]
Limit = Annotated[int, Query(ge=1, le=200)]


def casino_of(connection: HTTPConnection) -> Casino:
    casino: Casino = connection.app.state.casino
    return casino


def address_of(connection: HTTPConnection) -> str:
    return address_key(connection.client.host) if connection.client else ""


def json_response(reply: Reply) -> Response:
    return Response(reply.text, media_type="application/json")


async def _casino(connection: HTTPConnection) -> Casino:
    return casino_of(connection)


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return connection.cookies.get(casino_of(connection).cookie) or connection.cookies.get(COOKIE)


async def any_session(connection: HTTPConnection) -> Session | None:
    return await casino_of(connection).identify(token_of(connection), address_of(connection))


async def current_session(connection: HTTPConnection) -> Session:
    session = await any_session(connection)
    if session is None:
        raise Refusal("signed_out", "sign in first, or play as a guest")
    return session


async def current_player(connection: HTTPConnection) -> Player:
    return (await current_session(connection)).player


TheCasino = Annotated[Casino, Depends(_casino)]
AnySession = Annotated[Session | None, Depends(any_session)]
CurrentSession = Annotated[Session, Depends(current_session)]
CurrentPlayer = Annotated[Player, Depends(current_player)]


async def current_operator(player: CurrentPlayer) -> Player:
    if player.role != "operator":
        raise Refusal("forbidden", "this is for the operator")
    return player


@dataclass(frozen=True, slots=True)
class Seated:
    rules: Rules
    view: View


async def _seated(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Seated:
    def look(store: Store) -> Seated:
        hosted = store.table(table_id)
        return Seated(hosted.table.rules, hosted.table.view(hosted.own_seat(player)))

    return await casino.look(look)


Operator = Annotated[Player, Depends(current_operator)]
SeatedView = Annotated[Seated, Depends(_seated)]
