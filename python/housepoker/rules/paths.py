"""Reaching into rules by the parts of a dotted key."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from housepoker.rules.loading import load_rules
from housepoker.rules.model import Model
from housepoker.rules.schema import Rules

Path: TypeAlias = tuple[str, ...]


def walk(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Every key under a table, with its value as it is held."""
    if isinstance(value, Model | Mapping):
        for key, inner in (value.by_key() if isinstance(value, Model) else value).items():
            yield (*path, key), inner
            yield from walk(inner, (*path, key))


def with_values(rules: Rules, values: Mapping[Path, object]) -> Rules:
    """The rules with these keys changed. Values are as a file has them."""
    changes: dict[str, Any] = {}
    for (*tables, key), value in values.items():
        table = changes
        for name in tables:
            table = table.setdefault(name, {})
        table[key] = value
    return load_rules(rules, **changes)


def bet_of(rules: Rules, path: Path) -> str | None:
    """The side bet that a key lies inside, if any."""
    name, *inside = path[1:] if path[0] == "side_bets" and path[1:] else path
    return name if inside and name in rules.all_side_bets else None


def price_path(rules: Rules, bet: str, line: str) -> Path:
    """The key of the price of a side bet's line."""
    if bet in rules.side_bets:
        return "side_bets", bet, "lines", line, "pays"
    return bet, "paytable", line
