"""Checking what a host hands to a table."""

from collections.abc import Collection

from housepoker.rules import Rules
from housepoker.table.codec import plain_int
from housepoker.table.decks import Deck
from housepoker.table.engine.state import Seat
from housepoker.table.errors import DeckError, SeatError, StakeError, TableError
from housepoker.table.meter import Meter
from housepoker.table.strategy import Strategy

MAX_KEPT_ROUNDS = 10**9
# Far above any amount that may be typed, since wins add up; it still fits a database's integer.
MAX_BALANCE_CENTS = 2**63 - 1


def meter_for(rules: Rules, meter: Meter | None) -> Meter | None:
    if not isinstance(meter, Meter | None):
        raise TableError("a meter is a Meter, such as Meter.start(game) gives")
    if rules.meter is None:
        if meter is not None:
            raise TableError(f"{rules.name} has no jackpot, so it takes no meter")
        return None
    if meter is None:
        return Meter.start(rules)
    if rules.meter.currency not in (None, meter.currency):
        raise TableError(
            f"{rules.name} keeps its meter in {rules.meter.currency}, not {meter.currency}"
        )
    return meter


def check_currencies(rules: Rules, seats: Collection[Seat]) -> None:
    currencies = sorted({seat.currency for seat in seats})
    if rules.player_banking and len(currencies) > 1:
        raise SeatError(
            "players bank against each other here, so they need one currency, "
            f"not {' and '.join(currencies)}"
        )


def checked_deck(deck: Deck | None) -> Deck | None:
    if not isinstance(deck, Deck | None) or type(deck) is Deck:
        raise DeckError("deck= takes a SecureDeck, SeededDeck, HostDeck or StackedDeck")
    return deck


def checked_strategy(strategy: Strategy | None) -> Strategy | None:
    if strategy is not None and not callable(strategy):
        raise TableError(
            "a strategy is a function, such as housepoker.table.basic or optimal, "
            f"not {repr(strategy)[:30]}"
        )
    return strategy


def checked_keep(rounds: int) -> int:
    """The last round is always kept, since a host stores it from there."""
    if type(rounds) is not int or not 0 <= rounds <= MAX_KEPT_ROUNDS:
        raise TableError(f"keep_rounds is a whole number from 0 to {MAX_KEPT_ROUNDS:,}")
    return max(rounds, 1)


def checked_balance(cents: int) -> int:
    cents = plain_int(cents)
    if type(cents) is not int or not 0 <= cents <= MAX_BALANCE_CENTS:
        raise StakeError(f"a balance is a whole number of cents from 0 to {MAX_BALANCE_CENTS:,}")
    return cents


def checked_text(text: str, what: str, limit: int) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= limit or not text.isprintable():
        raise TableError(f"{what} is 1 to {limit} printable characters")
    return text
