"""A table with what the casino keeps beside it: seeds, the timer, and who may come in."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic_core import to_json

from housepoker.games.layout import Layout
from housepoker.rules.registry import has_part
from housepoker.server import fairness
from housepoker.server.errors import Refusal
from housepoker.server.settings import now_ms
from housepoker.table import Deck, RoundView, Table, View
from housepoker.table.views import WagerView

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
_VIEW = TypeAdapter(View).serializer
_LASTING = {
    "layout": TypeAdapter(Layout).serializer,
    "wagers": TypeAdapter(tuple[WagerView, ...]).serializer,
    "round": TypeAdapter(RoundView | None).serializer,
}
"""The large members of a view that often stay the same object from one action to the next."""


def with_members(encoded: bytes, **members: bytes) -> bytes:
    """A JSON object that is not empty, with more members whose values are already JSON."""
    more = [b',"%b":%b' % (key.encode(), value) for key, value in members.items()]
    return b"".join([encoded[:-1], *more, b"}"])


class _FairDeck(Deck):
    can_fail = False

    def __init__(self, service: Service) -> None:
        self._service = service

    def seed(self, round_number: int) -> bytes:
        return fairness.deck_seed(self._service.server_seed, self._service.client_seeds)


def deck_for(table_id: int, service: Service) -> Deck:
    return _FairDeck(service)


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
    _written: dict[tuple[int | None, str], tuple[object, bytes]] = field(default_factory=dict)
    """By seat and member of its view: the last value, and its JSON."""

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

    def states_for(self, players: Collection[Player]) -> Iterator[bytes]:
        """All that leaves the server about a live table, beside its events, as JSON."""
        service, opener, timed = self.service, self.opener, self.service.turn is not None
        public = {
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
        }
        admissions = service.admissions.items()
        asking = [
            {"player": who, "name": name} for who, (name, said) in admissions if said == "asked"
        ]
        views = self.table.views(map(self.seat_of, players))
        for player, view in zip(players, views, strict=True):
            you_opened = self.opener_id == player.id
            own = {
                "you_opened": you_opened,
                "notice": service.notices.get(player.id),
                "requests": asking if you_opened else [],
            }
            yield with_members(to_json(public | own), view=self._write(view))

    def _write(self, view: View) -> bytes:
        seat, members = view.you.seat if view.you else None, {}
        for name, writer in _LASTING.items():
            value, last = getattr(view, name), self._written.get((seat, name))
            if last is None or last[0] is not value:
                last = self._written[seat, name] = value, writer.to_json(value)
            members[name] = last[1]
        return with_members(_VIEW.to_json(view, exclude={*_LASTING}), **members)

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
