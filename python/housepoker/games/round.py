"""A round as it is stored, hidden cards included."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from housepoker.games.records import Strict, record
from housepoker.games.results import WagerResult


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
    """As they lie now: after an exchange, or arranged in their groups."""
    rate: str | None = None
    """Of the progressive bet, fixed at the deal."""
    decision: str | None = None
    """The move that ended its turn; `None` while it has one to make on this street."""
    discard: str | None = None
    """The cards that it gave up, with spaces between."""
    outcome: str | None = None
    results: tuple[WagerResult, ...] = ()


@record
class Move(Strict):
    box: int
    decision: str
    cards: tuple[str, ...] = ()
    """Those that the move picked."""
    absent: bool = False
    """Whether a strategy chose for the player."""


@dataclass(slots=True)
class Round(Strict):
    number: int
    seed: str | None
    deck: tuple[str, ...]
    """From the top, as far as the round can need it."""
    dealer: tuple[str, ...]
    """Arranged in their groups. Those that are face up come last."""
    hands: list[Hand]
    banker: int | None = None
    cover_cents: int = 0
    moves: tuple[Move, ...] = ()
    status: Literal["in_play", "settled", "void"] = "in_play"
    offenders: tuple[int, ...] = ()
    meter_currency: str | None = None
    meter_before_microcents: int | None = None
    meter_after_microcents: int | None = None
    board: tuple[str, ...] = ()
    """The cards that all hands share, in the order that they are turned over."""
    street: int = 0
    """Which round of decisions this is, from 0."""
    reserve_microcents: tuple[int, int] | None = None
    """The meter's reserve before the round and after it, if there is one."""

    @property
    def version(self) -> int:
        """The oldest version of histories and saved tables that can hold this round."""
        return 2 if self.board or self.street or self.reserve_microcents else 1

    def decisions(self, hand: Hand) -> tuple[str, ...]:
        return tuple([move.decision for move in self.moves if move.box == hand.box])

    def hand_in_play(self, seat: int) -> Hand | None:
        """The seat's first undecided box."""
        for hand in self.hands:
            if hand.seat == seat and hand.decision is None:
                return hand
        return None
