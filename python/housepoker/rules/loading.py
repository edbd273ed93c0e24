"""Loading a game's rules from a preset, a rule file or a stored dictionary."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from housepoker.errors import RulesError
from housepoker.rules.faults import BadKeyError
from housepoker.rules.files import Reference, Shelf, Source, Table, named, tidy
from housepoker.rules.model import Document
from housepoker.rules.registry import family_names, is_family, load_part
from housepoker.rules.schema import Rules
from housepoker.rules.values import read_choice, shown

PRESETS = Shelf("game", Path(__file__).with_name("presets"))


def preset_names() -> tuple[str, ...]:
    """The names of the shipped games."""
    return PRESETS.names()


def load_rules(game: Reference | Rules, **overrides: object) -> Rules:
    """The rules of a preset or a rule file. `overrides` are rule-file keys, in whole units.

    >>> load_rules("caribbean-stud", max_payout=5000).max_payout_cents
    500000
    """
    if isinstance(game, Rules):
        rules = game
    elif name := PRESETS.shipped(game):
        rules = _preset(name)
    else:
        rules = _read(PRESETS.find(game))
    return _extend(rules, tidy(overrides, rules.name), rules.name, None) if overrides else rules


def parent_of(game: Reference | Rules) -> Rules | None:
    """The game that a file extends. Of loaded rules, the preset whose name they still have."""
    if isinstance(game, Rules):
        name = PRESETS.shipped(game.name)
        if not name or _preset(name).family != game.family:
            return None
        return parent_of(name) if _preset(name) == game else _preset(name)
    *ancestors, _ = PRESETS.chain(PRESETS.find(game))
    return _read(ancestors[-1][0]) if ancestors else None


def other_shelves() -> list[Shelf]:
    """The kinds of file, other than games, that the families have."""
    return [shelf for family in family_names() for shelf in load_part(family, "rules").shelves]


def load_any(reference: Reference) -> Document:
    """A game, or a file of another kind, whichever the name or the file turns out to be."""
    others = other_shelves()
    source = PRESETS.find(reference, also=others)
    _, ancestor = PRESETS.chain(source, also=others)[0]
    return next((shelf.read for shelf in others if shelf.holds(ancestor)), _read)(source)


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
    return _checked(_family(table, label), table, label)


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
    if "extends" in changes:
        raise RulesError(f"{label}: extends: only a file can extend another")
    inherited = parent.as_table() if parent else {}
    table = _merge(inherited, changes)
    model = _family(table, label)
    if parent and not isinstance(parent, model):
        raise RulesError(f"{label}: family: cannot differ from that of {parent.name}; remove it")
    return _checked(model, table | model.linked(changes, parent, label, file), label)


def _checked(model: type[Rules], table: Table, label: str) -> Rules:
    rules = model.from_file(table, label)
    # Only the game's layout can tell whether a side bet has sense in it.
    if rules.side_bets:
        try:
            load_part(rules.family, "play")(rules)
        except BadKeyError as fault:
            raise RulesError(f"{label}: {fault}") from None
    return rules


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
    name = table["family"]
    if not (isinstance(name, str) and is_family(name)):
        try:
            name = read_choice(name, family_names())
        except ValueError as error:
            raise RulesError(f"{label}: family: {error}") from None
    model: type[Rules] = load_part(name, "rules")
    return model
