"""The values of a sweep as people write them, and the rules that each one makes."""

import re
from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from housepoker.errors import InputError, InputTypeError, RulesError, suggest
from housepoker.money import display_amount, to_decimal
from housepoker.rules import Limits, Rules
from housepoker.rules.model import Document, Model
from housepoker.rules.paths import Path, bet_of, price_path, walk
from housepoker.rules.prices import MAX_DENOMINATOR
from housepoker.rules.values import shown, word

Values: TypeAlias = str | Iterable[Any]
"""Values as a rule file has them; or text, with commas and ``start:stop:step`` ranges."""

MAX_VALUES = 1000
ANTE = "ante"
"""The one key that is no rule: a cap and the rounding of commission depend on it."""

_MAX_TEXT = 100 * MAX_VALUES
_NUMBER = r"[+-]?(?:[0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})(?:[eE][+-]?[0-9]{1,2})?"
_TOO_MANY = f"a sweep takes at most {MAX_VALUES:,} values"


class Value(NamedTuple):
    """A rule as it was understood."""

    plain: float | Decimal | str | bool | None
    label: str


def read_key(rules: Rules, key: object) -> Path:
    """The parts of a dotted key. Those after the first are checked when a value is set."""
    if not isinstance(key, str):
        raise InputTypeError(f"a rule's key is text, not {type(key).__name__}")
    path = tuple(word(part) for part in key[:200].split("."))
    known = [k for k in rules.file_keys() if k not in ("name", "title", "description", "family")]
    if path[0] in rules.side_bets and path[0] not in known:
        path = ("side_bets", *path)
    if bet := bet_of(rules, path):
        return _in_bet(rules, bet, path)
    if path[0] in known or path == (ANTE,):
        return path
    meant = [".".join(full) for full, _ in walk(rules) if full[-len(path) :] == path]
    choices = [*known, *rules.side_bets, ANTE]
    fix = f"write {' or '.join(meant)}" if meant else suggest(path[0], choices)
    raise RulesError(f"{rules.name} has no rule {shown(key)} to sweep: {fix}")


def _in_bet(rules: Rules, name: str, path: Path) -> Path:
    """``BET.LINE`` is short for that line's price."""
    bet, inside = rules.all_side_bets[name], path[2 if path[0] == "side_bets" else 1 :]
    if len(inside) == 2 and inside[0] == "lines":
        inside = inside[1:]
    elif len(inside) > 1 or inside[0] in bet.file_keys():
        return path
    if inside[0] in bet.lines:
        return price_path(rules, name, inside[0])
    if name in rules.side_bets:
        fix = suggest(inside[0], [*bet.lines, *bet.file_keys()])
        raise RulesError(f"the {name} bet has no line or key {shown(inside[0])}: {fix}")
    return path


def value_of(rules: Rules, path: Path) -> Value:
    found: Any = rules
    written: Any = rules.as_table()
    money = False
    for key in path:
        money |= hasattr(found, f"{key}_cents")
        held = found.by_key() if isinstance(found, Model) else found
        found = held.get(key) if isinstance(held, Mapping) else None
        written = written.get(key) if isinstance(written, Mapping) else None
    return _described(found, written, money)


def amount(cents: int) -> Value:
    return Value(to_decimal(cents), display_amount(cents, trim=True))


def _described(found: object, written: Any, money: bool) -> Value:
    match found:
        case None | bool():
            return Value(found, "on" if found else "off")
        case int() if money:
            return amount(found)
        case int():
            return Value(found, written if isinstance(written, str) else f"{found:,}")
        case Fraction():
            return Value(float(found), str(written))
        case str():
            text = found
        case Document():
            text = found.name
        case Limits():
            text = f"{amount(found.minimum_cents).label}–{amount(found.maximum_cents).label}"
        case _ if isinstance(written, str):
            text = written
        case tuple():
            items = zip(found, written if isinstance(written, list) else found, strict=False)
            text = "; ".join(_described(*item, money).label for item in items)
        case Mapping():
            text = " / ".join(_described(found[k], written[k], money).label for k in found)
        case _:
            return Value(True, "on")
    return Value(text, text)


def read_values(values: Values) -> list[Any]:
    if isinstance(values, bytes | Mapping) or not isinstance(values, Iterable):
        raise InputTypeError(
            f'values are a list, or text such as "100:300:50", not {type(values).__name__}'
        )
    given = _read_text(values) if isinstance(values, str) else map(_without_noise, values)
    found = list(islice(given, MAX_VALUES + 1))
    if not found:
        raise InputError("a sweep needs at least one value")
    if len(found) > MAX_VALUES:
        raise InputError(_TOO_MANY)
    return found


def _without_noise(value: Any) -> object:
    """`numpy.linspace` gives 0.030000000000000002 where 0.03 is meant."""
    if getattr(value, "ndim", None) == 0:
        value = float(str(value)) if value.dtype.kind == "f" else value.item()
    return float(f"{value:.15g}") if isinstance(value, float) else value


def _read_text(text: str) -> Iterable[object]:
    if len(text) > _MAX_TEXT:
        raise InputError(f"the values are too long: the limit is {_MAX_TEXT:,} characters")
    # A comma inside a number shows by a zero after it, or by other commas that have a space.
    grouped = re.search(r"[0-9],[0-9]", text) and re.search(r", ", text)
    if grouped or re.search(r"[0-9],0[0-9]", text):
        raise InputError(
            f"the values {shown(text)} are ambiguous: commas go between values, so leave out "
            "thousands separators and write decimals with a point"
        )
    for item in re.split(r"[,;\n]", text.strip().removeprefix("[").removesuffix("]")):
        words = item.split()
        # A price ("100 to 1") or a file's name may hold spaces; a row of numbers is split.
        numbers = all(
            re.fullmatch(rf"{_NUMBER}%?|[0-9]+:[0-9]+|none|off|false|push", each) for each in words
        )
        for each in words if numbers else [item.strip()]:
            # "3:2" is a price, but "1:5" is more likely a range without its step.
            odds = re.fullmatch(r"([0-9]{1,9}) ?: ?([0-9]{1,9})", each)
            is_price = odds and int(odds[2]) <= min(int(odds[1]) or 1, MAX_DENOMINATOR)
            is_range = re.fullmatch(r"[-+0-9.eE% ]*(:[-+0-9.eE% ]*)+", each) and not is_price
            yield from _read_range(each) if is_range else [each]


def _read_range(text: str) -> list[object]:
    parts = [re.fullmatch(rf"\s*({_NUMBER})\s*(%?)\s*", part) for part in text.split(":")]
    bounds = [part for part in parts if part]
    if not len(bounds) == len(parts) == 3:
        raise InputError(f"{shown(text)} is not a range; write START:STOP:STEP, as in 100:300:50")
    for bound in bounds:
        if not bound[2] and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", bound[1]):
            raise InputError(f"{bound[1]} is ambiguous: leave out the point, or the last zeros")
    start, stop, step = (Fraction(bound[1]) / (100 if bound[2] else 1) for bound in bounds)
    if not step or (stop - start) / step < 0:
        raise InputError(f"the range {shown(text)} never reaches its end; change its step")
    if (size := (stop - start) // step + 1) > MAX_VALUES:
        raise InputError(f"{_TOO_MANY}, and {shown(text)} has more; take a longer step")
    percent = any(bound[2] for bound in bounds)
    numbers = ((start + n * step) * (100 if percent else 1) for n in range(size))
    return [_written(number) + "%" * percent for number in numbers]


def _written(number: Fraction) -> str:
    """A decimal fraction, exactly: no `_NUMBER` makes one with so many digits."""
    return f"{Context(prec=400).divide(number.numerator, number.denominator):f}"
