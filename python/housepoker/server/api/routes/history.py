from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from housepoker.games.records import Json
from housepoker.ledger.transaction import Transaction
from housepoker.server import limits
from housepoker.server.api import responses
from housepoker.server.api.dependencies import Before, CurrentPlayer, Limit, PathId, TheCasino
from housepoker.server.casino import Casino
from housepoker.server.queries import history, spreadsheet
from housepoker.server.storage.hosted_table import Player

router = APIRouter(prefix="/api", tags=["History"])

_CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {}}}},
}
_CSV_PAGE = 200


@router.get("/me/rounds", response_model=responses.Rounds)
async def rounds(
    casino: TheCasino, player: CurrentPlayer, before: Before = None, limit: Limit = 20
) -> Response:
    """Your rounds as you saw them, newest first."""
    book = casino.rule_book
    # Encoded by the reader, since a long page would hold up the event loop.
    text = await casino.read(
        lambda tx: to_json(history.round_page(tx, book, player, before, limit))
    )
    return Response(text, media_type="application/json")


@router.get("/rounds/{table_id}/{number}", response_model=responses.PlayedRound)
async def one_round(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, number: PathId
) -> Json:
    """One of your rounds."""
    book = casino.rule_book
    return await casino.read(lambda tx: history.own_round(tx, book, player, table_id, number))


@router.get("/rounds/{table_id}/{number}/export", response_model=responses.ExportedRound)
async def export(
    casino: TheCasino, player: CurrentPlayer, table_id: PathId, number: PathId, response: Response
) -> Json:
    """A settled round of yours with its seeds and every card, for `housepoker verify`."""
    book = casino.rule_book
    response.headers.update(_download(f"round-{table_id}-{number}.json"))
    return await casino.read(lambda tx: history.own_export(tx, book, player, table_id, number))


@router.get("/me/cash", response_model=responses.Cash)
async def cash(
    casino: TheCasino, player: CurrentPlayer, before: Before = None, limit: Limit = 50
) -> Json:
    """Every change of your balance, newest first."""
    return await casino.read(lambda tx: history.cash_page(tx, player, before, limit))


@router.get("/me/rounds.csv", **_CSV)
async def rounds_csv(casino: TheCasino, player: CurrentPlayer) -> Response:
    """Your whole game history, a row for each box."""
    read = partial(history.round_page, book=casino.rule_book, player=player, limit=_CSV_PAGE)
    headings, rows = spreadsheet.ROUND_HEADINGS, spreadsheet.round_rows
    return await _csv(casino, player, "rounds.csv", headings, read, rows)


@router.get("/me/cash.csv", **_CSV)
async def cash_csv(casino: TheCasino, player: CurrentPlayer) -> Response:
    """Your whole cash history."""
    read = partial(history.cash_page, player=player, limit=_CSV_PAGE)
    rows = partial(spreadsheet.cash_rows, name=player.name)
    return await _csv(casino, player, "cash.csv", spreadsheet.CASH_HEADINGS, read, rows)


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


async def _csv(
    casino: Casino,
    player: Player,
    name: str,
    headings: Iterable[str],
    read: Callable[..., Json],
    rows: Callable[[Json], Iterable[list[spreadsheet.Cell]]],
) -> Response:
    """A page at a time, so that a slow reader holds neither memory nor a transaction."""
    casino.limiter.take(limits.EXPORTS, player.id)

    def part(tx: Transaction, before: int | None) -> tuple[str, int | None]:
        page = read(tx, before=before)
        return spreadsheet.to_csv(rows(page)), page["next"]

    async def parts(text: str, before: int | None) -> AsyncIterator[str]:
        # The byte-order mark tells Excel that this is UTF-8.
        yield "\ufeff" + spreadsheet.to_csv([headings]) + text
        while before:
            async with casino.share.turn(player.id):
                text, before = await casino.read(partial(part, before=before))
            yield text

    first = await casino.read(partial(part, before=None))
    return StreamingResponse(parts(*first), media_type="text/csv", headers=_download(name))
