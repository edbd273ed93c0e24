"""The kinds of key that a rule file has."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from housepoker.rules import prices, values
from housepoker.rules.model import Key, Model
from housepoker.rules.paytable import HAND_LINES, Paytable, read_paytable
from housepoker.rules.prices import Price
from housepoker.rules.values import optional, shown, write_amount, write_rate


def whole(low: int, high: int, name: str | None = None) -> Key:
    return Key(partial(values.read_whole, low=low, high=high), name=name)


def choice(*choices: str) -> Key:
    return Key(partial(values.read_choice, choices=choices))


def section(model: type[Model]) -> Key:
    """A table that ``false`` switches off, and ``true`` switches on with its defaults."""
    return Key(optional(lambda table: model.from_table({} if table is True else table)))


def _prizes(
    lines: tuple[str, ...],
    read: Callable[[Any], object],
    write: Callable[[Any], object],
    *,
    complete: bool = False,
) -> Key:
    def write_all(table: Paytable[Any]) -> dict[str, object]:
        return {line: write(prize) for line, prize in table.items()}

    def read_all(table: object) -> Paytable[Any]:
        # A pay table taken from other rules holds cents, where a file holds whole units.
        written = write_all(table) if isinstance(table, Paytable) else table
        return read_paytable(written, lines, read, complete=complete)

    return Key(read_all, write_all)


def _prices(
    lines: tuple[str, ...],
    read: Callable[[Any], Price],
    write: Callable[[Price], int | str],
    *,
    complete: bool = False,
) -> Key:
    def format_of(table: Paytable[Price]) -> int:
        return 2 if any(isinstance(write(price), str) for price in table.values()) else 1

    return _prizes(lines, read, write, complete=complete)._replace(format_of=format_of)


def main_prices(lines: tuple[str, ...]) -> Key:
    """A price for every one of the lines, where 0 is a push."""
    return _prices(lines, prices.read_price, prices.write_price, complete=True)


def fixed_prizes(lines: tuple[str, ...]) -> Key:
    return _prizes(lines, values.read_amount, write_amount)


def side_prices(lines: tuple[str, ...]) -> Key:
    """A price for any of the lines; the others lose."""
    return _prices(lines, prices.read_side_price, prices.write_side_price)


def multiples(lines: tuple[str, ...]) -> Key:
    """Prizes in stakes, of a bet that is never returned."""
    return _prices(lines, prices.read_multiple, prices.write_price)


def _read_currency(value: object) -> str:
    if isinstance(value, str) and re.fullmatch("[A-Za-z]{3}", value.strip()):
        return value.strip().upper()
    raise ValueError(f'must be a three-letter code such as "EUR", or false, not {shown(value)}')


def read_share(value: object) -> Fraction:
    if share := values.read_rate(value):
        return share
    raise ValueError("must be more than zero")


def _read_amount_or_off(value: Any) -> int | None:
    if values.is_off(value):
        return None
    if cents := values.read_amount(value, allow_zero=True):
        return cents
    raise ValueError("the amount must be more than zero; false switches it off")


Cents = Annotated[int, Key(values.read_amount, write_amount)]
CentsOrZero = Annotated[int, Key(partial(values.read_amount, allow_zero=True), write_amount)]
CentsOrNone = Annotated[int | None, Key(_read_amount_or_off, write_amount)]

SIDE_PRICE = Key(prices.read_side_price, prices.write_side_price)
RATE = Key(values.read_rate, write_rate)
CURRENCY = Key(optional(_read_currency))
METER_SHARES = _prizes(HAND_LINES, read_share, write_rate)
