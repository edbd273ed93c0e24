"""A jackpot meter that any number of tables share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Protocol, Self

from housepoker.games.meter import MICROCENTS, Fund, local_cents
from housepoker.games.records import Strict
from housepoker.rules import Rules, load_rules
from housepoker.table.errors import TableError

DEFAULT_CURRENCY = "USD"


def read_currency(code: object) -> str:
    if isinstance(code, str) and re.fullmatch("[A-Za-z]{3}", code):
        return code.upper()
    raise TableError(f"a currency is a three-letter code such as EUR, not {str(code)[:20]!r}")


class _Table(Protocol):
    @property
    def meter(self) -> Meter | None: ...
    @property
    def progressive_in_play(self) -> bool: ...


@dataclass(slots=True)
class Meter(Strict):
    """Tables change it in place when they settle a round, and at no other time."""

    microcents: int
    """Millionths of a cent. The ``meter`` account of the transfers holds the whole cents."""
    currency: str = DEFAULT_CURRENCY
    rates: dict[str, str] = field(default_factory=dict)
    """For each other currency, its units for one unit of the meter's: ``{"USD": "1.08"}``."""
    notice: str | None = None
    """What players are told once the jackpot is discontinued."""
    reserve_microcents: int = 0
    """What is kept back to restart it. The ``reserve`` account holds the whole cents."""

    def __post_init__(self) -> None:
        if any(type(amount) is not int or amount < 0 for amount in self.fund):
            raise TableError("a meter is a whole number of microcents, and not negative")
        self.currency = read_currency(self.currency)
        if not isinstance(self.rates, Mapping):
            raise TableError('the rates are a dict such as {"USD": "1.08"}')
        rates, self.rates = self.rates, {}
        for currency, rate in rates.items():
            self.set_rate(currency, rate)

    @classmethod
    def start(cls, game: str | Rules, currency: str = DEFAULT_CURRENCY) -> Self:
        """A meter at the seed. `currency` counts only if the rules name none."""
        rules = load_rules(game)
        if rules.meter is None:
            raise TableError(f"{rules.name} has no jackpot")
        return cls(rules.meter.seed_cents * MICROCENTS, rules.meter.currency or currency)

    @property
    def cents(self) -> int:
        return self.microcents // MICROCENTS

    @property
    def fund(self) -> Fund:
        return Fund(self.microcents, self.reserve_microcents)

    @property
    def discontinued(self) -> bool:
        return self.notice is not None

    def set_rate(self, currency: str, rate: str | Decimal) -> None:
        """Rounds already dealt keep the rate of their deal."""
        currency, text = read_currency(currency), str(rate)
        if currency == self.currency:
            raise TableError(f"the meter is kept in {currency}, which needs no rate")
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,12})?", text) or not Fraction(text):
            raise TableError(f'a rate is a positive decimal such as "1.08", not {text[:30]!r}')
        self.rates[currency] = text

    def rate(self, currency: str) -> str | None:
        """`None` if the operator has set none."""
        currency = currency if currency == self.currency else read_currency(currency)
        return "1" if currency == self.currency else self.rates.get(currency)

    def cents_in(self, currency: str) -> int | None:
        rate = self.rate(currency)
        if rate == "1":
            return self.cents
        return None if rate is None else local_cents(self.microcents, Fraction(rate))

    def discontinue(self, notice: str = "The jackpot is being discontinued.") -> None:
        """Take no new bet, and tell the players. Rounds already dealt settle as usual."""
        if not isinstance(notice, str) or not notice.strip():
            raise TableError("players must be told: the notice is a line of text")
        self.notice = notice

    def move_to(self, successor: Meter, tables: Iterable[_Table] = ()) -> int:
        """Empty this discontinued meter and its reserve into another; return what that one gains.

        Refused while one of `tables` has a progressive bet on this meter in play.
        """
        if not self.discontinued:
            raise TableError("discontinue the jackpot before moving its meter")
        if not isinstance(successor, Meter) or successor.discontinued:
            raise TableError("the meter must move to another jackpot that is still open")
        if any(table.meter is self and table.progressive_in_play for table in tables):
            raise TableError("a round with a progressive bet is still in play; let it settle")
        if rate := self.rate(successor.currency):
            gained = ceil(sum(self.fund) * Fraction(rate))
        elif rate := successor.rate(self.currency):
            gained = ceil(sum(self.fund) / Fraction(rate))
        else:
            raise TableError(f"no rate is set between {self.currency} and {successor.currency}")
        successor.microcents += gained
        self.microcents = self.reserve_microcents = 0
        return gained
