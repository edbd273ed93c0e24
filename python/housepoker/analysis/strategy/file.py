"""A strategy file: plain rules, of which the first that fits decides."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from housepoker.analysis.strategy.conditions import CONDITIONS, Span
from housepoker.errors import RulesError
from housepoker.rules.faults import BadKeyError, UnknownKeyError, read_at
from housepoker.rules.files import Reference, Shelf, named, read_table
from housepoker.rules.model import Document, Key, read_list
from housepoker.rules.values import read_name, shown, word

MAX_RULES = 100
SHIPPED = Path(__file__).with_name("presets")
"""What `strategy` finds for the presets, each under its game's name."""


class ListedRule(NamedTuple):
    street: str | None
    """`None` is the first."""
    conditions: tuple[tuple[str, Span], ...]
    play: str

    @classmethod
    def from_table(cls, table: object) -> "ListedRule":
        if isinstance(table, cls):
            return table
        if not isinstance(table, Mapping):
            raise ValueError(f"must be a table of keys, not {shown(table)}")
        for key in table:
            if key not in (keys := ("street", "play", *CONDITIONS)):
                raise UnknownKeyError(key, keys)
        if "play" not in table:
            raise BadKeyError("play", "this key is missing; add it")
        asked = [key for key in CONDITIONS if key in table]
        spans = [read_at(key, CONDITIONS[key].scale.read, table[key]) for key in asked]
        street = word(read_at("street", read_name, table["street"])) if "street" in table else None
        play = word(read_at("play", read_name, table["play"])).replace("×", "x").replace("_", " ")
        return cls(street, tuple(zip(asked, spans, strict=True)), play)

    def as_table(self) -> dict[str, Any]:
        asked = {key: CONDITIONS[key].scale.write(span) for key, span in self.conditions}
        return ({"street": self.street} if self.street else {}) | asked | {"play": self.play}


def _read_rules(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise ValueError("start each rule with [[rule]], in double brackets")
    if len(value) > MAX_RULES:
        raise ValueError(f"there are {len(value):,} rules, and the limit is {MAX_RULES}")
    return read_list(ListedRule.from_table, value)


_RULES = Key(_read_rules, lambda rules: [rule.as_table() for rule in rules], "rule", 1, lambda _: 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class StrategyFile(Document):
    """As written. A `Playbook` checks it against a game."""

    kind = "strategy"

    rules: Annotated[tuple[ListedRule, ...], _RULES]

    @classmethod
    def _explain_unknown(cls, place: tuple[int | str, ...]) -> str | None:
        if place[-1] == "name":
            return "a strategy's rules have no names; remove it"
        return super()._explain_unknown(place)


def load_strategy(path: Reference) -> StrategyFile:
    source = Shelf("strategy file", SHIPPED).find(Path(path))
    table = read_table(source)
    if "rule" not in table and "rules" not in table:
        raise RulesError(
            f"{source.label}: this is not a strategy file, whose rules each start with [[rule]]"
        )
    return StrategyFile.from_file(named(table, source), source.label)
