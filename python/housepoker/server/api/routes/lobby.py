from typing import Annotated

from fastapi import APIRouter, Query

from housepoker.games.records import Json
from housepoker.server.api import responses
from housepoker.server.api.dependencies import AnySession, CurrentPlayer, Limit, PathId, TheCasino
from housepoker.server.api.requests import MAX_ID
from housepoker.server.queries import lobby

router = APIRouter(prefix="/api", tags=["Lobby"])


@router.get("/games", response_model=responses.Games)
async def games(casino: TheCasino, session: AnySession) -> Json:
    """The games on offer, with their limits and jackpots."""
    settings = casino.settings
    currency = session.player.currency if session else settings.currencies[0]
    return {
        "currencies": settings.currencies,
        "starting_balance_cents": settings.starting_balance_cents,
        "games": await casino.read(lambda tx: lobby.games(tx, casino.rule_book, currency)),
    }


@router.get("/games/{game}/rules", response_model=responses.GameRules)
async def game_rules(casino: TheCasino, _: AnySession, game: str) -> Json:
    """A game's rules, in words and as data."""
    return await casino.read(lambda tx: lobby.rules_json(casino.rule_book.game(tx, game)))


@router.get("/games/{game}/rooms/{room}", response_model=responses.Room)
async def room(
    casino: TheCasino,
    session: AnySession,
    game: str,
    room: PathId,
    tier: Annotated[int, Query(ge=0, le=99)] = 0,
) -> Json:
    """One room's tables."""
    player = session.player if session else None
    return await casino.read(lambda tx: lobby.room(tx, casino.rule_book, player, game, tier, room))


@router.get("/guest-book", response_model=responses.GuestBook)
async def guest_book(
    casino: TheCasino,
    player: CurrentPlayer,
    after: Annotated[int, Query(ge=0, le=MAX_ID, description="The last page's `next`.")] = 0,
    limit: Limit = 100,
) -> Json:
    """Who is in the casino, and at which games."""
    return await casino.read(lambda tx: lobby.guest_book(tx, player, after, limit))
