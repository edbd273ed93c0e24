from collections.abc import Callable

from fastapi import APIRouter, Response

from housepoker.server import answers, limits, lobby, messages, people, seating, talk
from housepoker.server.casino import Casino
from housepoker.server.deps import CurrentPlayer, PathId, TheCasino, json_response
from housepoker.server.floor import Floor
from housepoker.server.hosted import Hosted, Player
from housepoker.table import Preview
from housepoker.table.codec import Json

router = APIRouter(prefix="/api", tags=["Tables"])


async def change_and_show(
    casino: Casino, player: Player, job: Callable[[Floor], Hosted]
) -> Response:
    return json_response(await casino.change(lambda floor: floor.reply(player, job(floor))))


def visible_table(floor: Floor, player: Player, table_id: int) -> Hosted:
    hosted = floor.table(table_id)
    hosted.check_watch(player)
    return hosted


@router.post("/games/{game}/seat", response_model=answers.TableState)
async def sit_anywhere(
    casino: TheCasino, player: CurrentPlayer, game: str, body: messages.AnySeat | None = None
) -> Response:
    """Sit at this game: where you already do, else in company, else at a free table."""
    wish = body or messages.AnySeat()

    def job(floor: Floor) -> Hosted:
        return seating.sit_anywhere(
            floor, player, game, wish.tier, reserve=wish.reserve, alone=wish.alone
        )

    return await change_and_show(casino, player, job)


@router.post("/tables/{table_id}/seat", response_model=answers.TableState)
async def sit(
    casino: TheCasino,
    player: CurrentPlayer,
    table_id: PathId,
    body: messages.TakeSeat | None = None,
) -> Response:
    """Sit at this table. The first to sit may reserve it."""
    wish = body or messages.TakeSeat()
    return await change_and_show(
        casino, player, lambda f: seating.sit(f, player, table_id, wish.seat, reserve=wish.reserve)
    )


@router.delete("/tables/{table_id}/seat", status_code=204)
async def leave(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> None:
    """Stand up. Cards in play are finished by the best play, and paid as usual."""
    await casino.change(lambda floor: seating.leave(floor, player, table_id))


@router.get("/tables/{table_id}", response_model=answers.TableState)
async def state(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Response:
    """The table as your seat, or a spectator, sees it."""
    return json_response(
        await casino.look(lambda floor: floor.reply(player, visible_table(floor, player, table_id)))
    )


@router.get("/tables/{table_id}/rules", response_model=answers.GameRules)
async def table_rules(casino: TheCasino, _: CurrentPlayer, table_id: PathId) -> Json:
    """The rules in force at this table, in words and as data."""
    return lobby.rules_json(await casino.look(lambda floor: floor.table(table_id).table.rules))


@router.post("/tables/{table_id}/preview")
async def preview(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, body: messages.Front
) -> Preview:
    """Name both hands of a Pai Gow setting, or explain its foul, without playing it."""

    def look(floor: Floor) -> Preview:
        hosted = floor.table(table_id)
        return hosted.table.preview(hosted.own_seat(player), body.front)

    return await casino.look(look)


@router.post("/tables/{table_id}/admissions", response_model=answers.Asked)
async def ask_to_join(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Json:
    """Ask the opener of a reserved table to let you in."""
    casino.limiter.take(limits.PETITIONS, player.id)
    return {"status": await casino.change(lambda f: seating.ask_to_join(f, player, table_id))}


@router.put("/tables/{table_id}/admissions/{player_id}", response_model=answers.TableState)
async def answer(
    casino: TheCasino,
    opener: CurrentPlayer,
    table_id: PathId,
    player_id: PathId,
    body: messages.Answer,
) -> Response:
    """As the opener, admit or refuse someone who has asked."""
    return await change_and_show(
        casino, opener, lambda f: seating.answer(f, opener, table_id, player_id, admit=body.admit)
    )


@router.get("/tables/{table_id}/chat", response_model=answers.Chat)
async def chat(casino: TheCasino, player: CurrentPlayer, table_id: PathId) -> Json:
    """The last 50 messages since the table was opened."""
    return {"messages": await casino.look(lambda floor: talk.recent(floor, player, table_id))}


@router.post("/tables/{table_id}/chat", response_model=answers.ChatMessage)
async def say(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, body: messages.Say
) -> Json:
    """Speak to the table, between hands."""
    casino.limiter.take(limits.CHAT, player.id)
    text = people.clean_text(body.text, "a message", talk.MAX_CHAT, joiners=True)
    return await casino.change(lambda floor: talk.say(floor, player, table_id, text))


@router.post("/tables/{table_id}/reports", response_model=answers.Created)
async def report(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, body: messages.NewReport
) -> Json:
    """Tell the operator of something at a table where you sit or have played."""
    casino.limiter.take(limits.PETITIONS, player.id)
    reason = people.clean_text(body.reason, "a report", talk.MAX_REPORT, joiners=True)
    accused = people.clean_name(body.accused) if body.accused else None
    return {"id": await casino.change(lambda f: talk.report(f, player, table_id, reason, accused))}
