"""What happened at a table. Cards are text (``"As"``), or `None` when face down."""

from __future__ import annotations

from collections.abc import Iterable

from housepoker.games.records import Tagged, record
from housepoker.games.results import WagerResult
from housepoker.table.codec import Document, load, pop_kind, read_object
from housepoker.table.engine.state import Stake
from housepoker.table.errors import TableError


class Event(Tagged):
    """The base of the events. One is either public or wholly private, never partly secret."""

    __slots__ = ()

    def seen_by(self, seat: int | None) -> bool:
        """Whether that seat, or a spectator, may be told."""
        return True


@record
class SeatTaken(Event):
    type = "seat_taken"
    seat: int
    name: str
    currency: str


@record
class SeatLeft(Event):
    type = "seat_left"
    seat: int


@record
class StakesChanged(Event):
    type = "stakes_changed"
    seat: int
    stakes: tuple[Stake, ...]


@record
class SeatReady(Event):
    """The seat's bets are final, or it sits this round out."""

    type = "seat_ready"
    seat: int
    playing: bool


@record
class BankOffered(Event):
    type = "bank_offered"
    seat: int
    stake_cents: int
    """Against the dealer."""
    cover_cents: int
    """That stake and every other seat's wager."""


@record
class BankAnswered(Event):
    type = "bank_answered"
    seat: int
    answer: str
    """``accepted``, ``declined`` or ``cannot_cover``."""


@record
class Dealt(Event):
    type = "dealt"
    round: int
    boxes: tuple[int, ...]
    dealer: tuple[str | None, ...]
    banker: int | None


@record
class BoardShown(Event):
    """The shared cards are dealt, or more of them are turned over."""

    type = "board_shown"
    cards: tuple[str | None, ...]


@record
class CardsSeen(Event):
    """A seat picks up its cards, or has exchanged one. Private."""

    type = "cards_seen"
    seat: int
    box: int
    cards: tuple[str, ...]

    def seen_by(self, seat: int | None) -> bool:
        return seat == self.seat


@record
class Decided(Event):
    type = "decided"
    seat: int
    box: int
    decision: str
    """The game's word for it, such as ``fold``, ``raise``, ``exchange`` or ``set``."""


@record
class HandShown(Event):
    """Cards turned over at the showdown; the dealer's have no seat. A front comes first."""

    type = "hand_shown"
    seat: int | None
    box: int | None
    cards: tuple[str, ...]


@record
class WagerSettled(Event):
    """Private when the result would tell of cards that were never shown."""

    type = "wager_settled"
    seat: int
    box: int
    result: WagerResult
    private: bool

    def seen_by(self, seat: int | None) -> bool:
        return not self.private or seat == self.seat


@record
class Transfer(Event):
    """Money moves between two accounts: every movement is one of these. Private.

    The accounts are ``wallet:PLAYER``, ``stakes:PLAYER`` (on the felt), ``cover:PLAYER`` (a
    banker's reserve), ``house``, ``meter`` and the meter's ``reserve``.
    """

    type = "transfer"
    source: str
    target: str
    cents: int
    currency: str
    reason: str
    """``stake``, ``return``, ``win``, ``loss``, ``commission``, ``forfeit``, ``cover``,
    ``contribution``, ``jackpot``, ``top_up`` or ``restart``."""
    wager: str
    round: int
    seats: tuple[int, ...]
    """Those whose accounts these are."""
    rate: str | None = None
    """Where the meter's currency met another: units of that one for one unit of the meter's."""

    def seen_by(self, seat: int | None) -> bool:
        return seat in self.seats


@record
class MeterChanged(Event):
    """For the host alone, to store; seats see the meter in their views."""

    type = "meter_changed"
    microcents: int
    currency: str
    reserve_microcents: int = 0

    def seen_by(self, seat: int | None) -> bool:
        return False


@record
class RoundEnded(Event):
    """The round is now the last of `Table.history`."""

    type = "round_ended"
    round: int
    void: bool


@record
class Notice(Event):
    """Something that the dealer tells the whole table."""

    type = "notice"
    text: str


EVENTS: dict[str, type[Event]] = {
    kind.type: kind
    for kind in (
        *(SeatTaken, SeatLeft, StakesChanged, SeatReady, BankOffered, BankAnswered, Dealt),
        *(CardsSeen, Decided, HandShown, WagerSettled, Transfer, MeterChanged, RoundEnded, Notice),
        BoardShown,
    )
}


def events_for(events: Iterable[Event], seat: int | None) -> list[Event]:
    """The events that a seat, or with `None` a spectator, may be sent."""
    return [event for event in events if event.seen_by(seat)]


def event_from_json(document: Document) -> Event:
    """The event that `to_json` wrote."""
    fields = read_object(document, "an event", TableError, 65_536)
    return load(pop_kind(fields, EVENTS, "an event", TableError), fields, "an event", TableError)
