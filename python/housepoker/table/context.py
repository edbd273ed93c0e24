"""What the steps of a round work on, and the one function that moves money."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from housepoker.games.banking import seat_offered_bank
from housepoker.rules import Limits, PaiGowRules, Rules, StudRules
from housepoker.table.codec import plain_int
from housepoker.table.decks import Deck
from housepoker.table.errors import SeatError, TableError
from housepoker.table.events import Event, Notice, Transfer
from housepoker.table.meter import Meter
from housepoker.table.state import Phase, Round, Seat, State

Step = Callable[[], None]
"""An action that has passed its check, ready to be carried out."""

Account = tuple[Literal["wallet", "stakes", "cover", "house", "meter"], Seat | None]
HOUSE: Account = ("house", None)
METER: Account = ("meter", None)


def wager_limits(rules: Rules, tier: int) -> dict[str, Limits]:
    """The wagers that a seat may place before the deal."""
    if type(tier) is not int or not 0 <= tier < len(rules.limits):
        raise TableError(f"{rules.name} has limit tiers 0 to {len(rules.limits) - 1}, not {tier!r}")
    limits = {"ante": rules.limits[tier]}
    if isinstance(rules, StudRules):
        if rules.jackpot:
            bet = rules.jackpot.bet_cents
            limits["progressive"] = Limits(minimum_cents=bet, maximum_cents=bet)
        if rules.bonus:
            limits["bonus"] = rules.bonus.limits
    else:
        if rules.fortune:
            limits["fortune"] = rules.fortune.limits
        if rules.insurance:
            limits["insurance"] = rules.insurance.limits
    return limits


class Context:
    def __init__(self, rules: Rules, state: State, deck: Deck, meter: Meter | None) -> None:
        if isinstance(rules, PaiGowRules):
            _ = rules.way  # A faulty house way fails here, not in the middle of a deal.
        self.rules = rules
        self.state = state
        self.deck = deck
        self.meter = meter
        self.limits = wager_limits(rules, state.tier)
        self.events: list[Event] = []
        self.ended: list[Round] = []
        self.absent = False
        """Whether a strategy is choosing for the seat."""
        # Without boxes to choose from, each seat has one, with the seat's own number.
        self.boxes, self.boxes_per_seat, self.shared_boxes = rules.seats, 1, False
        if isinstance(rules, StudRules) and rules.table_boxes > 1:
            self.boxes = max(rules.table_boxes, rules.seats)
            self.boxes_per_seat, self.shared_boxes = rules.boxes, True

    @property
    def phase(self) -> Phase:
        if self.state.in_play:
            return "deciding" if self.rules.family == "stud" else "setting"
        return "bank_offer" if self.state.offer == "open" else "betting"

    @property
    def candidate(self) -> Seat | None:
        """The seat that is, or is yet to be, offered the bank for the coming round."""
        if self.state.offer == "closed" or not isinstance(self.rules, PaiGowRules):
            return None
        number = seat_offered_bank(self.rules, self.state.round_number)
        return None if number is None else self.state.seats.get(number)

    def check_seat_number(self, number: int) -> None:
        number = plain_int(number)
        if type(number) is not int or not 1 <= number <= self.rules.seats:
            seats = "only seat 1" if self.rules.seats == 1 else f"seats 1 to {self.rules.seats}"
            raise SeatError(f"there is no seat {number!r}: this table has {seats}")

    def seat(self, number: int) -> Seat:
        self.check_seat_number(number)
        if number not in self.state.seats:
            raise SeatError(f"seat {number} is empty")
        return self.state.seats[number]

    def notify(self, text: str) -> None:
        self.state.notices = (*self.state.notices[-4:], text)
        self.events.append(Notice(text))

    def move(
        self,
        cents: int,
        source: Account,
        target: Account,
        reason: str,
        wager: str,
        currency: str,
        rate: str | None = None,
    ) -> None:
        """Move money; a negative amount goes the other way."""
        if cents < 0:
            cents, source, target = -cents, target, source
        if not cents:
            return
        names = []
        seats: tuple[int, ...] = ()
        for (kind, seat), change in ((source, -cents), (target, cents)):
            if seat is None:
                names.append(str(kind))
                if kind == "house":
                    house = self.state.house_cents
                    house[currency] = house.get(currency, 0) + change
                continue
            names.append(f"{kind}:{seat.player}")
            if seat.number not in seats:
                seats += (seat.number,)
            if kind == "wallet":
                seat.balance_cents += change
        number = self.state.round_number
        self.events.append(
            Transfer(names[0], names[1], cents, currency, reason, wager, number, seats, rate)
        )

    def stake(self, seat: Seat, cents: int, wager: str) -> None:
        """From the wallet to the felt, or back if negative."""
        reason = "stake" if cents > 0 else "return"
        self.move(cents, ("wallet", seat), ("stakes", seat), reason, wager, seat.currency)
