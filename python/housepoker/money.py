"""Money: whole units at the edges of the program, integer cents inside it."""

import re
from decimal import Decimal
from numbers import Integral
from typing import TypeAlias

from housepoker.errors import MoneyError

__all__ = ["MAX_CENTS", "Amount", "display_amount", "format_amount", "parse_amount", "to_decimal"]

Amount: TypeAlias = str | int | float | Decimal
"""An amount in whole units: ``25``, ``"5.10"``."""

MAX_CENTS = 10**14
"""The largest amount that is read, a trillion units; it is exact in a double and in 64 bits."""

_MAX_UNITS = MAX_CENTS // 100
_MAX_TEXT = 64
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = rf"[+-]?(?:{_DIGITS}\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{{1,4}})?"


def parse_amount(value: Amount, what: str = "amount", *, allow_zero: bool = False) -> int:
    """The cents in an amount of whole units. `what` names the amount in an error.

    >>> parse_amount("5.10"), parse_amount(25), parse_amount(0.1)
    (510, 2500, 10)
    """
    if type(value) is int and 0 < value <= _MAX_UNITS:
        return value * 100
    number = _to_number(value, what)
    if not number.is_finite():
        raise MoneyError(f"{what} must be a finite number, not {str(number)[:20]}")
    if number < 0:
        raise MoneyError(f"{what} cannot be negative")
    if number > _MAX_UNITS:
        raise MoneyError(f"{what} is too large: the limit is {_MAX_UNITS:,}")
    if not number:
        if allow_zero:
            return 0
        raise MoneyError(f"{what} must be more than zero")
    # Working on the digits keeps the caller's decimal context from rounding anything.
    _, digits, exponent = number.as_tuple()
    shift = int(exponent) + 2
    if shift < 0:
        if any(digits[shift:]):
            raise MoneyError(f"{what} {str(number)[:_MAX_TEXT]} is finer than a cent")
        digits, shift = digits[:shift], 0
    return int("".join(map(str, digits)) + "0" * shift)


def _to_number(value: object, what: str) -> Decimal:
    if isinstance(value, Decimal):
        return value
    if isinstance(value, float):
        return Decimal(repr(float(value)))
    if isinstance(value, str):
        return _read_text(value.strip(), what)
    if isinstance(value, Integral) and not isinstance(value, bool):
        # Clamped, because turning a huge integer into a decimal takes quadratic time.
        return Decimal(max(-1, min(int(value), _MAX_UNITS + 1)))
    kind = value if value is None or isinstance(value, bool) else f"of type {type(value).__name__}"
    raise MoneyError(f"{what} must be a number such as 25 or 5.10, not {kind}")


def _read_text(text: str, what: str) -> Decimal:
    if len(text) > _MAX_TEXT:
        raise MoneyError(f"{what} is too long: the limit is {_MAX_TEXT} characters")
    if re.fullmatch(r"[0-9.]*,[0-9.,]*", text):
        raise MoneyError(
            f"{what} {text!r} is ambiguous: leave out thousands separators "
            "and put a point before the cents, as in 1000 or 5.10"
        )
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", text):
        raise MoneyError(
            f"{what} {text!r} is ambiguous: write {text.replace('.', '')} or {text[:-1]}"
        )
    if not re.fullmatch(_NUMBER, text):
        raise MoneyError(f"{what} must be a number such as 25 or 5.10, not {text!r}")
    return Decimal(text)


def format_amount(cents: int) -> str:
    """The decimal string that JSON carries: ``"6.65"``, ``"-1000.00"``."""
    units, rest = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{units}.{rest:02}"


def to_decimal(cents: int) -> Decimal:
    """The amount in whole units, with two places."""
    return Decimal(format_amount(cents))


def display_amount(cents: int, *, sign: bool = False, trim: bool = False) -> str:
    """An amount for people: ``"25,000.00"``. `sign` marks a gain with +; `trim` drops ``.00``."""
    units, rest = divmod(abs(cents), 100)
    mark = "-" if cents < 0 else "+" if sign and cents else ""
    return f"{mark}{units:,}" if trim and not rest else f"{mark}{units:,}.{rest:02}"
