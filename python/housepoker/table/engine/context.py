"""What the steps of a round work on, and the one function that moves money."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from housepoker.games.results import WagerResult
from housepoker.games.round import Hand, Round
from housepoker.rules import Rules
from housepoker.table.codec import plain_int
from housepoker.table.decks import Deck
from housepoker.table.engine.state import Phase, Seat, State
from housepoker.table.engine.terms import terms_of
from housepoker.table.engine.visibility import is_private
from housepoker.table.errors import SeatError
from housepoker.table.events import Event, Notice, Transfer, WagerSettled
from housepoker.table.meter import Meter

Step = Callable[[], None]
"""An action that has passed its check, ready to be carried out."""

Account = tuple[Literal["wallet", "stakes", "cover", "house", "meter", "reserve"], Seat | None]
HOUSE: Account = ("house", None)
METER: Account = ("meter", None)
RESERVE: Account = ("reserve", None)


class Context:
    def __init__(self, rules: Rules, state: State, deck: Deck, meter: Meter | None) -> None:
        self.rules = rules
        self.state = state
        self.deck = deck
        self.meter = meter
        self.terms = terms_of(rules, state.tier)
        self.family = self.terms.family
        self.events: list[Event] = []
        self.ended: list[Round] = []
        self.absent = False
        """Whether a strategy is choosing for the seat."""
        self.finished_views: dict[str | None, Any] = {}
        """The last round as each player sees it, which stays so through every chip of the next."""

    @property
    def phase(self) -> Phase:
        if self.state.in_play:
            return self.family.phase
        return "bank_offer" if self.state.offer == "open" else "betting"

    @property
    def candidate(self) -> Seat | None:
        """The seat that is, or is yet to be, offered the bank for the coming round."""
        state, rules = self.state, self.rules
        if not rules.player_banking or state.offer == "closed" or state.round_number % 2:
            return None
        # The even rounds go round the seats, taken or not.
        return state.seats.get((state.round_number // 2 - 1) % rules.seats + 1)

    def check_seat_number(self, number: int) -> None:
        number = plain_int(number)
        if type(number) is not int or not 1 <= number <= self.rules.seats:
            seats = "only seat 1" if self.rules.seats == 1 else f"seats 1 to {self.rules.seats}"
            raise SeatError(f"there is no seat {number!r}: this table has {seats}")

    def seat(self, number: int) -> Seat:
        if type(number) is int and (seat := self.state.seats.get(number)):
            return seat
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
        giver, taker = source[1], target[1]
        seats: tuple[int, ...] = (giver.number,) if giver else ()
        if taker and taker is not giver:
            seats += (taker.number,)
        debit, credit = self._book(source, -cents, currency), self._book(target, cents, currency)
        number = self.state.round_number
        self.events.append(
            Transfer(debit, credit, cents, currency, reason, wager, number, seats, rate)
        )

    def _book(self, account: Account, cents: int, currency: str) -> str:
        """Add to an account whose balance the table keeps, and give the account's name."""
        kind, seat = account
        if seat:
            if kind == "wallet":
                seat.balance_cents += cents
            return f"{kind}:{seat.player}"
        if kind == "house":
            house = self.state.house_cents
            house[currency] = house.get(currency, 0) + cents
        return kind

    def stake(self, seat: Seat, cents: int, wager: str) -> None:
        """From the wallet to the felt, or back if negative."""
        reason = "stake" if cents > 0 else "return"
        self.move(cents, ("wallet", seat), ("stakes", seat), reason, wager, seat.currency)

    def pay(self, hand: Hand, result: WagerResult, bank: Account) -> None:
        seat, wager, currency = self.state.seats[hand.seat], result.wager, hand.currency
        felt: Account = ("stakes", seat)
        wallet: Account = ("wallet", seat)
        self.record(hand, result)
        if result.outcome == "loss":
            self.move(result.stake_cents, felt, bank, "loss", wager, currency)
            return
        self.move(result.stake_cents, felt, wallet, "return", wager, currency)
        if won := result.net_cents + result.commission_cents:
            self.move(won, bank, wallet, "win", wager, currency)
            self.move(result.commission_cents, wallet, HOUSE, "commission", wager, currency)

    def record(self, hand: Hand, result: WagerResult) -> None:
        hand.results += (result,)
        assert self.state.round
        private = is_private(self.family.side_wagers, self.state.round, hand, result)
        self.events.append(WagerSettled(hand.seat, hand.box, result, private))
