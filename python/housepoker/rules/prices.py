"""The price of a bet: reading it, writing it, saying it and paying it."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import TypeAlias

from housepoker.rules.values import refuse_thousands_point, shown, word

Price: TypeAlias = int | Fraction
"""Odds to 1: an `int` when whole, and 0 for a push."""

MAX_PRICE = 1_000_000
MAX_DENOMINATOR = 100

_NUMBER = r"\+?([1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+\.?[0-9]*|\.[0-9]+)"
_ODDS = rf"{_NUMBER}(?:\s*(-?to-?|-?for-?|[:/–—−-])\s*{_NUMBER})?"
_WORDS = {"push": "1 for 1", "even": "1 to 1", "evens": "1 to 1", "even_money": "1 to 1"}


def as_price(odds: Price) -> Price:
    return odds.numerator if odds.denominator == 1 else odds


def winnings(stake_cents: int, price: Price) -> int:
    """What a winning stake gains, rounded down to the cent."""
    return stake_cents * price.numerator // price.denominator


def read_price(value: object) -> Price:
    """``100``, ``1.5``, ``"3:2"``, ``"3 to 2"``, ``"3/2"``, ``"5 for 1"`` or ``"push"``."""
    odds, includes_stake = _parse(value)
    return _checked(odds - 1 if includes_stake else odds, value)


def read_side_price(value: object) -> Price:
    """As `read_price`, but a push must be spelt out: 0 might mean that the line loses."""
    if not _parse(value)[0]:
        raise ValueError('0 is ambiguous: to return the stake, write "push"')
    return read_price(value)


def read_multiple(value: object) -> Price:
    """A prize in stakes, of a bet that is never returned: ``100`` and ``"100 for 1"`` are alike."""
    if multiple := _checked(_parse(value)[0], value):
        return multiple
    raise ValueError("must be more than zero")


def _parse(value: object) -> tuple[Fraction, bool]:
    """The ratio that is written, and whether it is *for* 1, which includes the stake."""
    if isinstance(value, Fraction):
        return value, False
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Fraction(int(value)), False
    if isinstance(value, float | Decimal):
        exact = Decimal(str(value))
        if exact.is_finite() and (not exact or -20 < exact.adjusted() < 20):
            refuse_thousands_point(exact)
            return Fraction(exact), False
    if isinstance(value, str) and len(value) < 40:
        text = _WORDS.get(word(value)) or unicodedata.normalize("NFC", value).strip().lower()
        if found := re.fullmatch(_ODDS, text):
            won, sign, staked = found[1].replace(",", ""), found[2] or ":", found[3] or "1"
            refuse_thousands_point(Decimal(won))
            top, bottom = Fraction(won), Fraction(staked.replace(",", ""))
            # "1-5" looks like a range.
            if bottom and not (sign in "–—−-" and top < bottom != 1):
                return top / bottom, "for" in sign
    raise ValueError(
        f'must be a price such as 5, 1.5, "3:2", "5 for 1" or "push", not {shown(value)}'
    )


def _checked(odds: Fraction, value: object) -> Price:
    if not 0 <= odds <= MAX_PRICE:
        raise ValueError(f"must be a price from a push to {MAX_PRICE:,} to 1, not {shown(value)}")
    if odds.denominator > MAX_DENOMINATOR:
        near = max(odds.limit_denominator(MAX_DENOMINATOR), Fraction(1, MAX_DENOMINATOR))
        raise ValueError(
            f"{shown(value)} is too fine: the second number of the odds is at most "
            f'{MAX_DENOMINATOR}, as in "{near.numerator}:{near.denominator}"'
        )
    return as_price(odds)


def write_price(price: Price) -> int | str:
    """As a rule file takes it: ``100`` or ``"3:2"``."""
    return price.numerator if price.denominator == 1 else f"{price.numerator}:{price.denominator}"


def write_side_price(price: Price) -> int | str:
    return write_price(price) or "push"


def odds(price: Price) -> str:
    """In words: *1,000 to 1*, *3 to 2* or *push*."""
    return f"{price.numerator:,} to {price.denominator}" if price else "push"


def pays(price: Price) -> str:
    """As the verb of a sentence: *pays 3 to 2* or *pushes*."""
    return f"pays {odds(price)}" if price else "pushes"
