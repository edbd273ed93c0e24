from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Depends, Path, Response
from pydantic import BaseModel

from housepoker.games.records import Json
from housepoker.server.api import requests, responses
from housepoker.server.api.dependencies import (
    Before,
    Limit,
    Operator,
    PathId,
    TheCasino,
    current_operator,
    json_response,
)
from housepoker.server.casino import Casino
from housepoker.server.jobs import accounts, jackpots, play
from housepoker.server.logs import log
from housepoker.server.queries import operator as queries
from housepoker.server.realtime.publishing import LiveStore, Reply
from housepoker.server.storage.hosted_table import Player

router = APIRouter(
    prefix="/api/operator", tags=["Operator"], dependencies=[Depends(current_operator)]
)

MAX_NOTICE = 200
TOTALS_SECONDS = 60
Code = Annotated[str, Path(pattern="^[A-Za-z]{3}$")]
T = TypeVar("T")


class BusyTable(responses.Place):
    round: int
    in_play: bool
    players: list[responses.Sitter]


class BusyTables(BaseModel):
    tables: list[BusyTable]


class Rate(BaseModel):
    base: str
    quote: str
    rate: str


class Rates(BaseModel):
    rates: list[Rate]


class Jackpot(BaseModel):
    name: str
    currency: str
    cents: int
    reserve_cents: int | None
    status: Literal["open", "closing", "closed"]
    notice: str | None
    successor: str | None


class Jackpots(BaseModel):
    jackpots: list[Jackpot]


class Figures(BaseModel):
    house_edge: float
    element_of_risk: float
    return_to_player: float


class Theoretical(Figures):
    strategy: str
    notes: list[str]


class Return(BaseModel):
    game: str
    title: str
    fingerprint: str
    currency: str
    hands: int
    ante_cents: int
    staked_cents: int
    net_cents: int
    side_staked_cents: int
    side_net_cents: int
    actual: Figures | None
    theoretical: Theoretical | None
    standard_error: float | None


class Returns(BaseModel):
    returns: list[Return]


class Report(BaseModel):
    id: int
    at_ms: int
    table: int
    game: str
    tier: int
    room: int
    number: int
    round: int
    reporter: str
    accused: str | None
    reason: str
    resolved: bool
    chat: list[responses.ChatMessage]


class Reports(responses.Page):
    reports: list[Report]


async def _operate(
    casino: Casino, operator: Player, kind: str, detail: Json, job: Callable[[LiveStore], T]
) -> T:
    def noted(store: LiveStore) -> T:
        result = job(store)
        queries.note(store, operator, kind, detail)
        return result

    result = await casino.change(noted)
    log(kind, operator=operator.id, **detail)
    return result


@router.get("/tables", response_model=BusyTables)
async def busy_tables(casino: TheCasino) -> Json:
    """The tables where someone sits."""
    return {"tables": await casino.read(queries.tables)}


@router.post("/tables/{table_id}/void", response_model=responses.TableState)
async def void(
    casino: TheCasino, operator: Operator, table_id: PathId, body: requests.Void
) -> Response:
    """End the round in play: the offenders forfeit their stakes, and the others get theirs back."""
    reason = accounts.clean_text(body.reason, "the reason", MAX_NOTICE)

    def job(store: LiveStore) -> Reply:
        return store.reply(operator, play.void(store, table_id, body.round, body.offenders, reason))

    detail = {"table": table_id, "round": body.round, "offenders": body.offenders, "reason": reason}
    return json_response(await _operate(casino, operator, "round_voided", detail, job))


@router.get("/rates", response_model=Rates)
async def rates(casino: TheCasino) -> Json:
    """Units of each `quote` for one unit of a meter's currency, `base`."""
    return {"rates": await casino.read(queries.rates)}


@router.put("/rates/{base}/{quote}", response_model=Rates)
async def set_rate(
    casino: TheCasino, operator: Operator, base: Code, quote: Code, body: requests.NewRate
) -> Json:
    """Set an exchange rate. Rounds already dealt keep the rate of their deal."""
    rate = {"base": base.upper(), "quote": quote.upper(), "rate": body.rate.strip()}
    await _operate(casino, operator, "rate_set", rate, lambda f: jackpots.set_rate(f, **rate))
    return await rates(casino)


@router.get("/jackpots", response_model=Jackpots)
async def all_jackpots(casino: TheCasino) -> Json:
    """Every jackpot, open or not."""
    return {"jackpots": await casino.read(queries.jackpots)}


@router.post("/jackpots/{name}/discontinue", response_model=Jackpots)
async def discontinue(
    casino: TheCasino, operator: Operator, name: str, body: requests.Discontinue
) -> Json:
    """Tell the players, take no new bet, and move the meter once its open rounds have settled."""
    notice = accounts.clean_text(body.notice, "the notice", MAX_NOTICE)
    order = {"name": name, "notice": notice, "successor": body.successor}
    await _operate(
        casino, operator, "jackpot_discontinued", order, lambda f: jackpots.discontinue(f, **order)
    )
    return await all_jackpots(casino)


@router.get("/returns", response_model=Returns)
async def returns(casino: TheCasino) -> Json:
    """Actual against theoretical return. The first call analyses each game, which takes seconds."""
    book, currency = casino.rule_book, casino.settings.currencies[0]
    totals = await casino.read(lambda tx: queries.totals(tx, book, currency), TOTALS_SECONDS)
    analyses = await casino.analyses.of(*(rules for rules, _, _ in totals))
    return {
        "returns": [queries.compare(*row, one) for row, one in zip(totals, analyses, strict=True)]
    }


@router.get("/reports", response_model=Reports)
async def reports(casino: TheCasino, before: Before = None, limit: Limit = 20) -> Json:
    """Players' reports, newest first, each with the chat that led up to it."""
    return await casino.read(lambda tx: queries.reports(tx, before, limit))


@router.post("/reports/{report_id}/resolve", status_code=204)
async def resolve(casino: TheCasino, operator: Operator, report_id: PathId) -> None:
    """Mark a report as dealt with."""
    detail = {"report": report_id}
    await _operate(
        casino, operator, "report_resolved", detail, lambda f: queries.resolve(f, report_id)
    )
