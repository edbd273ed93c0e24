"""What the server answers, for the OpenAPI document."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel

from housepoker.games.layout import Layout, Rank
from housepoker.server.storage.hosted_table import Admission
from housepoker.table import RoundView, View
from housepoker.table.views import MeterView


class Problem(BaseModel):
    code: str
    message: str


class Refused(BaseModel):
    error: Problem


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class OwnSeat(BaseModel):
    table: int
    game: str
    seat: int


class Profile(BaseModel):
    id: int
    name: str
    role: Literal["guest", "player", "operator"]
    currency: str
    balance_cents: int
    can_refill: bool
    seats: list[OwnSeat]


class SignedIn(BaseModel):
    token: str
    expires_ms: int
    player: Profile


class FamilyPage(BaseModel):
    path: str
    label: str
    script: str
    style: str


class Visitor(BaseModel):
    player: Profile | None
    pages: list[FamilyPage]


class Tier(BaseModel):
    tier: int
    minimum_cents: int
    maximum_cents: int


class Game(BaseModel):
    name: str
    title: str
    description: str
    family: str
    layout: Layout
    category: str
    showpieces: list[str]
    seats: int
    player_banking: bool
    players: int
    tiers: list[Tier]
    meter: MeterView | None


class Games(BaseModel):
    currencies: list[str]
    starting_balance_cents: int
    games: list[Game]


class RulesTable(BaseModel):
    title: str
    headings: list[str]
    rows: list[list[str]]


class RulesSection(BaseModel):
    title: str
    sentences: list[str]
    tables: list[RulesTable]


class GameRules(BaseModel):
    name: str
    title: str
    rules: dict[str, Any]
    sections: list[RulesSection]
    rankings: list[Rank]


class WagerReturn(BaseModel):
    wager: str
    label: str
    return_to_player: float
    assumes: str


class WagerReturns(BaseModel):
    wagers: list[WagerReturn]


class Sitter(BaseModel):
    seat: int
    name: str
    currency: str


class RoomTable(BaseModel):
    id: int
    number: int
    status: Literal["free", "taken", "full", "reserved"]
    seat_count: int
    players: list[Sitter]
    in_play: bool
    opener: str | None
    your_seat: int | None
    admission: Admission | None


class Room(BaseModel):
    game: str
    tier: int
    room: int
    rooms: int
    next_free_room: int | None
    tables: list[RoomTable]


class Guest(BaseModel):
    name: str
    games: list[str]


class Page(BaseModel):
    next: int | None


class GuestBook(Page):
    total: int
    guests: list[Guest]


class SeatSeed(BaseModel):
    seat: int
    seed: str


class Fairness(BaseModel):
    round: int
    commitment: str
    client_seeds: list[SeatSeed]


class JoinRequest(BaseModel):
    player: int
    name: str


class Place(BaseModel):
    id: int
    game: str
    tier: int
    room: int
    number: int


class TableState(Place):
    view: View
    deadline_ms: int | None
    turn_ms: int | None
    now_ms: int
    fairness: Fairness
    coached: bool
    chat_open: bool
    opener: str | None
    you_opened: bool
    notice: str | None
    requests: list[JoinRequest]


class Done(BaseModel):
    id: str
    repeat: bool
    version: int
    events: list[dict[str, Any]]
    table: TableState | None


class Asked(BaseModel):
    status: Admission


class ChatMessage(BaseModel):
    id: int
    table: int
    name: str
    text: str
    at_ms: int


class Chat(BaseModel):
    messages: list[ChatMessage]


class Created(BaseModel):
    id: int


class PlayedRound(BaseModel):
    table: int
    number: int
    game: str
    title: str
    family: str
    layout: Layout
    at_ms: int
    status: Literal["settled", "void"]
    currency: str
    staked_cents: int
    net_cents: int
    commitment: str
    round: RoundView


class Rounds(Page):
    rounds: list[PlayedRound]


class ExportedRound(BaseModel):
    format: str
    version: int
    table: int
    game: str
    commitment: str
    server_seed: str
    client_seeds: list[SeatSeed]
    history: dict[str, Any]


class CashEntry(BaseModel):
    id: int
    at_ms: int
    cents: int
    balance_cents: int
    currency: str
    reason: str
    wager: str | None
    game: str | None
    table: int | None
    round: int | None
    rate: str | None


class Cash(Page):
    entries: list[CashEntry]
