"""The kinds of key that a rule file has."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from housepoker.rules import prices, values
from housepoker.rules.faults import BadKeyError, UnknownKeyError
from housepoker.rules.model import Key, Model, added
from housepoker.rules.paytable import NO_PRIZES, Paytable
from housepoker.rules.prices import Price
from housepoker.rules.values import optional, shown, write_amount, write_rate


def whole(low: int, high: int, name: str | None = None) -> Key:
    return Key(partial(values.read_whole, low=low, high=high), name=name)


def choice(*choices: str) -> Key:
    return Key(partial(values.read_choice, choices=choices))


def maybe(key: Key) -> Key:
    """A later key that may be left out, or switched off with ``false``."""
    return added(key._replace(read=optional(key.read)))


def section(model: type[Model]) -> Key:
    """A table that ``false`` switches off, and ``true`` switches on with its defaults."""
    return Key(optional(lambda table: model.from_table({} if table is True else table)))


def prizes(lines: tuple[str, ...], prize: Key, *, complete: bool = False) -> Key:
    """A pay table. `complete` asks for every line; otherwise ``false`` takes a line out."""

    def write(table: Paytable[Any]) -> dict[str, object]:
        return {line: prize.write(value) for line, value in table.items()}

    def read(table: object) -> Paytable[Any]:
        # A pay table taken from other rules holds cents, where a file holds whole units.
        table = write(table) if isinstance(table, Paytable) else table
        if not complete and values.is_off(table):
            return NO_PRIZES
        if not isinstance(table, Mapping):
            raise ValueError(f"must be a table with lines such as {lines[0]}, not {shown(table)}")
        for line in table:
            if line not in lines:
                raise UnknownKeyError(line, lines)
        kept = (line for line in lines if complete or not values.is_off(table.get(line)))
        return Paytable({line: read_line(table, line) for line in kept})

    def read_line(table: Mapping[str, object], line: str) -> object:
        if line not in table:
            raise BadKeyError(line, "this price is missing; the main bet needs one for every hand")
        try:
            return prize.read(table[line])
        except ValueError as error:
            fix = "" if complete else "; false takes the line out"
            raise BadKeyError(line, f"{error}{fix}") from None

    return Key(read, write, format_of=lambda t: max(map(prize.format_of, t.values()), default=1))


def _price(read: Callable[[Any], Price], write: Callable[[Price], int | str]) -> Key:
    return Key(read, write, format_of=lambda price: 2 if isinstance(write(price), str) else 1)


def _read_currency(value: object) -> str:
    if isinstance(value, str) and re.fullmatch("[A-Za-z]{3}", value.strip()):
        return value.strip().upper()
    raise ValueError(f'must be a three-letter code such as "EUR", or false, not {shown(value)}')


def _read_share(value: object) -> Fraction:
    if share := values.read_rate(value):
        return share
    raise ValueError("must be more than zero")


def _read_amount_or_off(value: Any) -> int | None:
    if values.is_off(value):
        return None
    if cents := values.read_amount(value, allow_zero=True):
        return cents
    raise ValueError("the amount must be more than zero; false switches it off")


PRICE = _price(prices.read_price, prices.write_price)
SIDE_PRICE = _price(prices.read_side_price, prices.write_side_price)
MULTIPLE = _price(prices.read_multiple, prices.write_price)
AMOUNT = Key(values.read_amount, write_amount)
AMOUNT_OR_ZERO = Key(partial(values.read_amount, allow_zero=True), write_amount)
RATE = Key(values.read_rate, write_rate)
SHARE = Key(_read_share, write_rate)
CURRENCY = Key(optional(_read_currency))

Cents = Annotated[int, AMOUNT]
CentsOrZero = Annotated[int, AMOUNT_OR_ZERO]
CentsOrNone = Annotated[int | None, Key(_read_amount_or_off, write_amount)]
