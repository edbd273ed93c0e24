"""Loading a game's rules from a preset, a rule file or a stored dictionary."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from housepoker.errors import InputTypeError, RulesError
from housepoker.rules.files import (
    HOUSE_WAYS,
    PRESETS,
    Reference,
    Source,
    Table,
    named,
    tidy,
)
from housepoker.rules.schema import PaiGowRules, Rules, StudRules
from housepoker.rules.values import read_choice, shown
from housepoker.rules.way_loading import load_house_way, read_way
from housepoker.rules.way_schema import HouseWayFile

_FAMILIES: dict[str, type[Rules]] = {"stud": StudRules, "pai-gow": PaiGowRules}


def preset_names() -> tuple[str, ...]:
    """The names of the shipped games."""
    return PRESETS.names()


def load_rules(game: Reference | Rules, **overrides: object) -> Rules:
    """The rules of a preset or a rule file. `overrides` are rule-file keys, in whole units.

    >>> load_rules("caribbean-stud", max_payout=5000).max_payout_cents
    500000
    """
    if isinstance(game, StudRules | PaiGowRules):
        rules = game
    elif name := PRESETS.shipped(game):
        rules = _preset(name)
    else:
        rules = _read(PRESETS.find(game))
    return _extend(rules, tidy(overrides, rules.name), rules.name, None) if overrides else rules


def load_any(reference: str) -> Rules | HouseWayFile:
    """A game or a house way, whichever the name or the file turns out to be."""
    source = PRESETS.find(reference, also=HOUSE_WAYS)
    _, ancestor = PRESETS.chain(source, also=HOUSE_WAYS)[0]
    return read_way(source) if {"rule", "rules"} & ancestor.keys() else _read(source)


def rules_from_dict(data: Mapping[str, Any]) -> Rules:
    """The rules that `to_dict` stored. This never reads a file, whatever `data` holds."""
    label = "stored rules"
    if not isinstance(data, Mapping):
        raise RulesError(f"{label}: must be a table of keys, not {shown(data)}")
    if "format" not in data:
        raise RulesError(f"{label}: format: this key is missing, so these are not stored rules")
    table = tidy(data, label)
    if "extends" in table:
        raise RulesError(f"{label}: extends: stored rules stand alone; make them with to_dict()")
    return _family(table, label).from_file(table, label)


@cache
def _preset(name: str) -> Rules:
    return _read(PRESETS.find(name))


def _read(source: Source) -> Rules:
    # Each file of the chain is checked by itself, so a message names the file at fault.
    rules = None
    for file, table in PRESETS.chain(source):
        rules = _extend(rules, named(table, file), file.label, file)
    assert rules
    return rules


def _extend(parent: Rules | None, changes: Table, label: str, file: Source | None) -> Rules:
    if "rule" in changes:
        raise RulesError(
            f"{label}: this is a house way, not a game; name it as house_way in a rule file"
        )
    if "extends" in changes:
        raise RulesError(f"{label}: extends: only a file can extend another")
    inherited = parent.as_table() if parent else {}
    table = _merge(inherited, changes)
    model = _family(table, label)
    if parent and not isinstance(parent, model):
        raise RulesError(f"{label}: family: cannot differ from that of {parent.name}; remove it")
    if model is PaiGowRules and "house_way" in changes:
        table["house_way"] = _house_way(changes["house_way"], label, file)
    elif isinstance(parent, PaiGowRules):
        table["house_way"] = parent.house_way
    return model.from_file(table, label)


def _merge(parent: Table, changes: Table) -> Table:
    merged = parent | changes
    for key, change in changes.items():
        if isinstance(inherited := parent.get(key), dict):
            if isinstance(change, dict):
                merged[key] = _merge(inherited, change)
            elif change is True:
                merged[key] = inherited
    return merged


def _family(table: Table, label: str) -> type[Rules]:
    if "family" not in table:
        raise RulesError(
            f"{label}: extends: this key is missing; put a line such as "
            f'extends = "{preset_names()[0]}" above the first [section], or give the family '
            "and every rule"
        )
    try:
        return _FAMILIES[read_choice(table["family"], _FAMILIES)]
    except ValueError as error:
        raise RulesError(f"{label}: family: {error}") from None


def _house_way(value: object, label: str, file: Source | None) -> object:
    if isinstance(value, HouseWayFile):
        return value
    if isinstance(value, dict):
        if "extends" in value:
            raise RulesError(
                f"{label}: house_way.extends: only a house-way file can extend another"
            )
        name = value.get("name", "custom")
        return {"name": name, "title": name} | tidy(value, label)
    try:
        source = HOUSE_WAYS.find(value, file)
        return load_house_way(source.label) if source.shipped else read_way(source)
    except (RulesError, InputTypeError) as error:
        raise RulesError(f"{label}: house_way: {error}") from None
