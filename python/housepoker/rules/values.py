"""Reading the single values of a file as people write them, and writing them back."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, TypeVar

from housepoker.errors import suggest
from housepoker.money import parse_amount, to_decimal

T = TypeVar("T")

RANKS = "23456789TJQKA"
MAX_RATE_DENOMINATOR = 1_000_000

RANK_FACES = (*"23456789", "10", *"JQKA")
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES = (*NUMBERS[2:], "jack", "queen", "king", "ace")
RANK_PLURALS = tuple("sixes" if name == "six" else f"{name}s" for name in RANK_NAMES)
_RANK_SPELLINGS = {
    spelling.lower(): index
    for spellings in (RANKS, RANK_FACES, RANK_NAMES, RANK_PLURALS)
    for index, spelling in enumerate(spellings)
}
_DASHES = dict.fromkeys(map(ord, "-–—−\u2010"), " ")
_YES, _NO = ("true", "yes", "on"), ("false", "no", "off", "none")
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def shown(value: object) -> str:
    """A user's value for a message: short, and with no control character."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = value if isinstance(value, str) else str(value)
    text = text if len(text) <= 60 else text[:60] + "..."
    return repr(text) if isinstance(value, str) or not text.isprintable() else text


def word(text: str) -> str:
    """One spelling for a key or a choice: ``Royal-Flush`` is ``royal_flush``."""
    return "_".join(unicodedata.normalize("NFKC", text).lower().translate(_DASHES).split())


def is_off(value: object) -> bool:
    return value is None or value is False or (isinstance(value, str) and word(value) in _NO)


def optional(read: Callable[[Any], T]) -> Callable[[Any], T | None]:
    """TOML has no null, so ``false`` or ``"none"`` switches a value off."""
    return lambda value: None if is_off(value) else read(value)


def read_flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if type(value) is int and value in (0, 1):
        return bool(value)
    if isinstance(value, str) and word(value) in _YES + _NO:
        return word(value) in _YES
    raise ValueError(f"must be true or false, not {shown(value)}")


@lru_cache(maxsize=64)
def _by_spelling(choices: tuple[str, ...]) -> Mapping[str, str]:
    return {word(choice): choice for choice in choices}


def read_choice(value: object, choices: Iterable[str]) -> str:
    known = _by_spelling(tuple(choices))
    if isinstance(value, str) and word(value) in known:
        return known[word(value)]
    text = value if isinstance(value, str) else ""
    raise ValueError(f"{shown(value)} is not a choice; {suggest(text, known.values())}")


def read_text(value: object, limit: int) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be text in quotes, not {shown(value)}")
    if len(value) > limit:
        raise ValueError(f"is too long: the limit is {limit:,} characters")
    if not value.isprintable():
        for character in value:
            control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
            if control or character in _DIRECTION_CONTROLS + "\ufffe\uffff":
                raise ValueError(f"holds the control character U+{ord(character):04X}; remove it")
    return " ".join(unicodedata.normalize("NFC", value).split())


def read_name(value: object) -> str:
    if name := read_text(value, 120):
        return name
    raise ValueError("cannot be empty")


def read_description(value: object) -> str:
    """A paragraph, which may be written over several lines."""
    return read_text(" ".join(value.split()) if isinstance(value, str) else value, 2_000)


def read_whole(value: object, low: int, high: int) -> int:
    number = value
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", value):
        number = int(value)
    elif isinstance(value, float | Decimal):
        exact = Decimal(str(value))
        if exact.is_finite() and low <= exact <= high and exact == int(exact):
            refuse_thousands_point(exact)
            number = int(exact)
    if isinstance(number, Integral) and not isinstance(number, bool) and low <= int(number) <= high:
        return int(number)
    raise ValueError(f"must be a whole number from {low} to {high:,}, not {shown(value)}")


def refuse_thousands_point(number: Decimal) -> None:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", text := str(number)):
        meant = f"{text.replace('.', '')} or {text.rstrip('0').rstrip('.')}"
        raise ValueError(f"{text} is ambiguous: write {meant}")


def read_amount(value: Any, *, allow_zero: bool = False) -> int:
    if isinstance(value, Decimal):
        refuse_thousands_point(value)
    return parse_amount(value, "the amount", allow_zero=allow_zero)


def write_amount(cents: int) -> int | Decimal:
    return to_decimal(cents) if cents % 100 else cents // 100


def read_rate(value: object) -> Fraction:
    """A share from 0 to 1: ``0.05``, ``"5%"`` or ``"1/20"``."""
    rate = value if isinstance(value, Fraction) else _parse_rate(value)
    if not 0 <= rate <= 1:
        percent = isinstance(value, int | float | Decimal) and 1 < rate <= 100
        fix = f'; for {value} percent write "{value}%"' if percent else ""
        raise ValueError(f"must be from 0 to 1 (100%), not {shown(value)}{fix}")
    if rate.denominator > MAX_RATE_DENOMINATOR:
        raise ValueError(
            f'{shown(value)} is finer than a millionth; round it, or write a fraction such as "1/3"'
        )
    return rate


def _parse_rate(value: object) -> Fraction:
    text = value if isinstance(value, str) else shown(value)
    number = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?"
    if len(text) <= 40:
        if found := re.fullmatch(rf"\s*({number})\s*(%?)\s*", text):
            return Fraction(found[1]) / (100 if found[2] else 1)
        if found := re.fullmatch(r"\s*([0-9]+)\s*/\s*([1-9][0-9]*)\s*", text):
            return Fraction(int(found[1]), int(found[2]))
    raise ValueError(f'must be a rate such as 0.05, "5%" or "1/20", not {shown(value)}')


def write_rate(rate: Fraction) -> str:
    """A percentage where that is exact, and a fraction where it is not."""
    millionths = rate * 1_000_000
    if millionths.denominator != 1:
        return str(rate)
    percent, rest = divmod(int(millionths), 10_000)
    return f"{percent}.{rest:04}".rstrip("0").rstrip(".") + "%"


def read_rank(value: object) -> int:
    """A rank's index, from the two (0) to the ace (12)."""
    text = word(value if isinstance(value, str) else shown(value))
    if text in _RANK_SPELLINGS:
        return _RANK_SPELLINGS[text]
    raise ValueError(f"{shown(value)} is not a rank; write 2 to 10, J, Q, K or A")


def read_ranks(value: object) -> int:
    """A mask of ranks from ``"7-J"``, ``"A K"`` or a list of such."""
    items = value if isinstance(value, list | tuple) else [value]
    text = " ".join(item if isinstance(item, str) else shown(item) for item in items)
    if len(text) > 200:
        raise ValueError("is too long: the limit is 200 characters")
    mask = 0
    for part in re.sub(r"\s*(?:[-–—−]|\bto\b)\s*", "-", text.lower().replace(",", " ")).split():
        if re.fullmatch("[tjqka]{2,5}", part):
            mask |= sum({1 << read_rank(letter) for letter in part})
            continue
        first, dash, last = part.partition("-")
        low, high = read_rank(first), read_rank(last if dash else first)
        if low > high:
            raise ValueError(
                f"write a range from low to high, "
                f'as "{RANK_FACES[high]}-{RANK_FACES[low]}"; the ace is the highest rank'
            )
        mask |= (2 << high) - (1 << low)
    if not mask:
        raise ValueError('names no rank; write ranks such as "7-J" or "A K", or leave the key out')
    return mask


def rank_runs(mask: int) -> list[tuple[int, int]]:
    """The lowest and highest index of each run of three or more ranks, and of each other rank."""
    return [(run.start(), run.end() - 1) for run in re.finditer("1{3,}|1", f"{mask:013b}"[::-1])]


def write_ranks(mask: int) -> str:
    return " ".join(
        RANK_FACES[low] + (f"-{RANK_FACES[high]}" if high > low else "")
        for low, high in rank_runs(mask)
    )
