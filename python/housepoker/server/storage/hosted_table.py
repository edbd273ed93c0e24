"""A table with what the casino keeps beside it: seeds, the timer, and who may come in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic_core import to_json

from housepoker.games.records import Json
from housepoker.rules.registry import has_part
from housepoker.server import fairness
from housepoker.server.errors import Refusal
from housepoker.server.settings import now_ms
from housepoker.table import Deck, HostDeck, Table, View

Admission = Literal["asked", "admitted", "refused"]


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    role: str
    currency: str


@dataclass(slots=True)
class Service:
    """Stored as JSON. A key that a later release adds needs a default."""

    server_seed: str = field(default_factory=fairness.new_server_seed)
    client_seeds: dict[int, str] = field(default_factory=dict)
    turn: str | None = None
    """The timed wait that the deadline belongs to; `None` if the table is only idle."""
    turn_ms: int = 0
    misses: dict[int, int] = field(default_factory=dict)
    """By seat: waits in a row that ran out between rounds."""
    seated: dict[int, Player] = field(default_factory=dict)
    admissions: dict[int, tuple[str, Admission]] = field(default_factory=dict)
    """By player: the name, and the opener's answer so far."""
    opened_ms: int = 0
    notices: dict[int, str] = field(default_factory=dict)
    """By player: what the house last did for them or to them, until they act again."""


SERVICE = TypeAdapter(Service)
_VIEW = TypeAdapter(View)


def with_member(document: Json, key: bytes, encoded: bytes) -> bytes:
    """A JSON object that is not empty, with one more member whose value is already JSON."""
    return b'%b,"%b":%b}' % (to_json(document)[:-1], key, encoded)


def deck_for(table_id: int, service: Service) -> Deck:
    return HostDeck(lambda _: fairness.deck_seed(service.server_seed, service.client_seeds))


@dataclass(slots=True, eq=False)
class HostedTable:
    id: int
    game: str
    tier: int
    room: int
    number: int
    fingerprint: str
    opener_id: int | None
    deadline_ms: int | None
    service: Service
    table: Table

    @property
    def in_play(self) -> bool:
        return self.table.phase not in ("betting", "bank_offer")

    @property
    def opener(self) -> Player | None:
        return next((p for p in self.service.seated.values() if p.id == self.opener_id), None)

    def seat_of(self, player: Player) -> int | None:
        for seat, sitter in self.service.seated.items():
            if sitter.id == player.id:
                return seat
        return None

    def own_seat(self, player: Player) -> int:
        seat = self.seat_of(player)
        if seat is None:
            raise Refusal("not_seated", "you do not sit at this table")
        return seat

    def admission(self, player: Player) -> Admission | None:
        asked = self.service.admissions.get(player.id)
        return asked[1] if asked else None

    def may_enter(self, player: Player) -> bool:
        if self.opener_id is None or self.seat_of(player):
            return True
        return self.admission(player) == "admitted"

    def may_watch(self, player: Player) -> bool:
        return player.role == "operator" or self.may_enter(player)

    def check_watch(self, player: Player) -> None:
        if not self.may_watch(player):
            raise Refusal("reserved", "this table is reserved: ask its opener to join")

    def state_for(self, player: Player) -> bytes:
        """All that leaves the server about a live table, beside its events, as JSON."""
        service, opener = self.service, self.opener
        timed, you_opened = service.turn is not None, self.opener_id == player.id
        asking = service.admissions.items() if you_opened else ()
        view = _VIEW.dump_json(self.table.view(self.seat_of(player)))
        state = {
            "id": self.id,
            "game": self.game,
            "tier": self.tier,
            "room": self.room,
            "number": self.number,
            "deadline_ms": self.deadline_ms if timed else None,
            "turn_ms": service.turn_ms if timed else None,
            "now_ms": now_ms(),
            "fairness": {
                "round": self.table.round_number,
                "commitment": fairness.commitment(service.server_seed),
                "client_seeds": fairness.seeds_to_json(service.client_seeds),
            },
            "coached": has_part(self.table.rules.family, "advice"),
            "chat_open": not self.in_play,
            "opener": opener.name if opener else None,
            "you_opened": you_opened,
            "notice": service.notices.get(player.id),
            "requests": [
                {"player": who, "name": name} for who, (name, answer) in asking if answer == "asked"
            ],
        }
        return with_member(state, b"view", view)

    def columns(self) -> dict[str, Any]:
        """The part of its row that changes."""
        return {
            "fingerprint": self.fingerprint,
            "state": to_json(self.table.save(with_rules=False)).decode(),
            "service": SERVICE.dump_json(self.service).decode(),
            "in_play": self.in_play,
            "opener_id": self.opener_id,
            "deadline_ms": self.deadline_ms,
        }
