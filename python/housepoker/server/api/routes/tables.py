from collections.abc import Callable

from fastapi import APIRouter, Response

from housepoker.games.records import Json
from housepoker.server import limits
from housepoker.server.api import requests, responses
from housepoker.server.api.dependencies import CurrentPlayer, PathId, TheCasino, json_response
from housepoker.server.casino import Casino
from housepoker.server.jobs import accounts, chat, seating
from housepoker.server.queries import lobby
from housepoker.server.storage.hosted_table import HostedTable, Player
from housepoker.server.storage.store import Store
from housepoker.table import Preview

router = APIRouter(prefix="/api", tags=["Tables"])


async def change_and_show(
    casino: Casino, player: Player, job: Callable[[Store], HostedTable]
) -> Response:
    return json_response(await casino.change(lambda store: store.reply(player, job(store))))


def visible_table(store: Store, player: Player, table_id: int) -> HostedTable:
    hosted = store.table(table_id)
    hosted.check_watch(player)
    return hosted


@router.post("/games/{game}/seat", response_model=responses.TableState)
async def sit_anywhere(
    casino: TheCasino, player: CurrentPlayer, game: str, body: requests.AnySeat | None = None
) -> Response:
    """Sit at this game: where you already do, else in company, else at a free table."""
    wish = body or requests.AnySeat()

    def job(store: Store) -> HostedTable:
        return seating.sit_anywhere(
            store, player, game, wish.tier, reserve=wish.reserve, alone=wish.alone
        )

    return await change_and_show(casino, player, job)


@router.post("/tables/{table_id}/seat", response_model=responses.TableState)
async def sit(
    casino: TheCasino,
    player: CurrentPlayer,
    table_id: PathId,
    body: requests.TakeSeat | None = None,
) -> Response:
    """Sit at this table. The first to sit may reserve it."""
    wish = body or requests.TakeSeat()
    return await change_and_show(
        casino, player, lambda f: seating.sit(f, player, table_id, wish.seat, reserve=wish.reserve)
    )


@router.delete("/tables/{table_id}/seat", status_code=204)
async def leave(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> None:
    """Stand up. Cards in play are finished by the best play, and paid as usual."""
    await casino.change(lambda store: seating.leave(store, player, table_id))


@router.get("/tables/{table_id}", response_model=responses.TableState)
async def state(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Response:
    """The table as your seat, or a spectator, sees it."""
    return json_response(
        await casino.look(lambda store: store.reply(player, visible_table(store, player, table_id)))
    )


@router.get("/tables/{table_id}/rules", response_model=responses.GameRules)
async def table_rules(casino: TheCasino, _: CurrentPlayer, table_id: PathId) -> Json:
    """The rules in force at this table, in words and as data."""
    return lobby.rules_json(await casino.look(lambda store: store.table(table_id).table.rules))


@router.get("/tables/{table_id}/returns", response_model=responses.WagerReturns)
async def table_returns(casino: TheCasino, _: CurrentPlayer, table_id: PathId) -> Json:
    """Each wager's exact return to player, if the game can be counted. The first call is slow."""
    rules = await casino.look(lambda store: store.table(table_id).table.rules)
    (analysis,) = await casino.analyses.of(rules)
    return {"wagers": [each._asdict() for each in analysis.wager_returns()] if analysis else []}


@router.post("/tables/{table_id}/preview")
async def preview(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, body: requests.Front
) -> Preview:
    """Name the hands that these picked cards would make, or explain a foul, without playing."""

    def look(store: Store) -> Preview:
        hosted = store.table(table_id)
        return hosted.table.preview(hosted.own_seat(player), body.front)

    return await casino.look(look)


@router.post("/tables/{table_id}/admissions", response_model=responses.Asked)
async def ask_to_join(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Json:
    """Ask the opener of a reserved table to let you in."""
    casino.limiter.take(limits.PETITIONS, player.id)
    return {"status": await casino.change(lambda f: seating.ask_to_join(f, player, table_id))}


@router.put("/tables/{table_id}/admissions/{player_id}", response_model=responses.TableState)
async def answer(
    casino: TheCasino,
    opener: CurrentPlayer,
    table_id: PathId,
    player_id: PathId,
    body: requests.Answer,
) -> Response:
    """As the opener, admit or refuse someone who has asked."""
    return await change_and_show(
        casino, opener, lambda f: seating.answer(f, opener, table_id, player_id, admit=body.admit)
    )


@router.get("/tables/{table_id}/chat", name="chat", response_model=responses.Chat)
async def recent_chat(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Json:
    """The last 50 messages since the table was opened."""
    return {"messages": await casino.look(lambda store: chat.recent(store, player, table_id))}


@router.post("/tables/{table_id}/chat", response_model=responses.ChatMessage)
async def say(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, body: requests.Say
) -> Json:
    """Speak to the table, between hands."""
    casino.limiter.take(limits.CHAT, player.id)
    text = accounts.clean_text(body.text, "a message", chat.MAX_CHAT, joiners=True)
    return await casino.change(lambda store: chat.say(store, player, table_id, text))


@router.post("/tables/{table_id}/reports", response_model=responses.Created)
async def report(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, body: requests.NewReport
) -> Json:
    """Tell the operator of something at a table where you sit or have played."""
    casino.limiter.take(limits.PETITIONS, player.id)
    reason = accounts.clean_text(body.reason, "a report", chat.MAX_REPORT, joiners=True)
    accused = accounts.clean_name(body.accused) if body.accused else None
    return {"id": await casino.change(lambda f: chat.report(f, player, table_id, reason, accused))}
