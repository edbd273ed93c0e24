"""All that a table remembers, hidden cards included. `visibility` decides what a seat sees."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from typing import Literal

from housepoker.games.records import Strict
from housepoker.games.round import Round

Phase = str
"""``betting``, ``bank_offer``, or with cards in play the family's word, such as ``deciding``."""
SeatStatus = Literal["betting", "ready", "out"]


@dataclass(frozen=True, slots=True, order=True)
class Stake(Strict):
    box: int
    wager: str
    cents: int


Stakes = tuple[Stake, ...]


@dataclass(slots=True)
class Seat(Strict):
    number: int
    player: str
    name: str
    currency: str
    balance_cents: int
    status: SeatStatus = "betting"
    stakes: Stakes = ()
    """For the coming round; the deal moves them to the hands."""
    undo: tuple[Stakes, ...] = ()
    last_stakes: Stakes = ()
    leaving: bool = False
    steps: int = 0


@dataclass(slots=True)
class State(Strict):
    tier: int = 0
    round_number: int = 1
    """Of the round in play, or else of the coming one."""
    version: int = 0
    seats: dict[int, Seat] = field(default_factory=dict)
    offer: Literal["waiting", "open", "closed"] = "waiting"
    round: Round | None = None
    """The one in play, or else the last."""
    house_cents: dict[str, int] = field(default_factory=dict)
    notices: tuple[str, ...] = ()

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and self.round.status == "in_play" else None

    def snapshot(self) -> State:
        """A copy to fall back on. What it shares with this state is never changed in place."""
        state = copy(self)
        state.seats = {number: copy(seat) for number, seat in self.seats.items()}
        state.house_cents = dict(self.house_cents)
        if self.in_play:
            state.round = copy(self.in_play)
            state.round.hands = [copy(hand) for hand in self.in_play.hands]
        return state
