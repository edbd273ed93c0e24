"""All that a table remembers, hidden cards included. Only `view` decides what a seat sees."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from typing import Literal

from housepoker.games.records import Strict
from housepoker.games.results import WagerResult

Phase = Literal["betting", "bank_offer", "deciding", "setting"]
Decision = Literal["fold", "raise", "set"]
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
class Hand(Strict):
    """The cards and money on one box."""

    seat: int
    box: int
    player: str
    name: str
    currency: str
    stakes_cents: dict[str, int]
    dealt: tuple[str, ...]
    cards: tuple[str, ...]
    """As they are now: after an exchange, or once set, with the front first."""
    rate: str | None = None
    """Of the progressive bet, fixed at the deal."""
    decision: Decision | None = None
    discard: str | None = None
    outcome: str | None = None
    results: tuple[WagerResult, ...] = ()


@dataclass(frozen=True, slots=True)
class Move(Strict):
    box: int
    decision: Literal["fold", "raise", "set", "exchange"]
    cards: tuple[str, ...] = ()
    """The discard, or the front."""
    absent: bool = False
    """Whether a strategy chose for the player."""


@dataclass(slots=True)
class Round(Strict):
    number: int
    seed: str | None
    deck: tuple[str, ...]
    """From the top, as far as the round can need it."""
    dealer: tuple[str, ...]
    """In stud the last is the upcard; in Pai Gow the first two are the front."""
    hands: list[Hand]
    banker: int | None = None
    cover_cents: int = 0
    moves: tuple[Move, ...] = ()
    status: Literal["in_play", "settled", "void"] = "in_play"
    offenders: tuple[int, ...] = ()
    meter_currency: str | None = None
    meter_before_microcents: int | None = None
    meter_after_microcents: int | None = None

    def hand_in_play(self, seat: int) -> Hand | None:
        """The seat's first undecided box."""
        for hand in self.hands:
            if hand.seat == seat and hand.decision is None:
                return hand
        return None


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
