"""A table's state as versioned JSON."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from housepoker.games.records import Json, dump
from housepoker.rules import Rules, rules_from_dict
from housepoker.table.codec import Document, digest, load, pop_header, read_object
from housepoker.table.decks import Deck, deck_from_json
from housepoker.table.engine.context import Context
from housepoker.table.engine.state import State
from housepoker.table.errors import StateError
from housepoker.table.meter import Meter

FORMAT = "housepoker-table"
VERSION = 2
"""The newest; as with histories, it is written only where it is needed."""
MAX_STATE_BYTES = 16_000_000
_WHAT = "a saved table"


@dataclass(frozen=True, slots=True)
class _Saved:
    rules_fingerprint: str
    deck: Json
    state: State
    meter: Meter | None = None


def save(context: Context, *, with_rules: bool) -> Json:
    saved = _Saved(context.rules.fingerprint, context.deck.to_json(), context.state, context.meter)
    body = dump(saved, compact=True)
    rules = {"rules": context.rules.to_dict()} if with_rules else {}
    version = context.state.round.version if context.state.round else 1
    if context.meter and context.meter.reserve_microcents:
        version = max(version, 2)
    return {"format": FORMAT, "version": version, **body, "sha256": digest(body), **rules}


def restore(document: Document, rules: Rules | Json | None, deck: Deck | None) -> Context:
    fields = read_object(document, _WHAT, StateError, MAX_STATE_BYTES)
    pop_header(fields, FORMAT, VERSION, _WHAT, StateError)
    checksum, stored_rules = fields.pop("sha256", None), fields.pop("rules", None)
    saved = load(_Saved, fields, _WHAT, StateError)
    if checksum != digest(fields):
        raise StateError("the saved table is damaged: it does not match its checksum")
    if not isinstance(rules, Rules | Mapping | None):
        raise StateError(
            "rules= takes loaded rules or their to_dict(); for a name or a file, use load_rules()"
        )
    given = stored_rules if rules is None else rules
    if given is None:
        raise StateError("this table was saved without its rules: pass them as rules=")
    played = given if isinstance(given, Rules) else rules_from_dict(given)
    # The stored form counts as it stands too, since a later release may write more keys.
    as_stored = digest(given) if isinstance(given, dict) else None
    if saved.rules_fingerprint not in (played.fingerprint, as_stored):
        raise StateError(
            "these are not the rules that the table was saved with; "
            "restore it with those, and then call change_rules()"
        )
    return Context(played, saved.state, deck or deck_from_json(saved.deck), saved.meter)
