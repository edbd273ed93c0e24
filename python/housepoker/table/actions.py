"""What a seat can do between hands. Every amount named ``cents`` is a whole number of cents."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from housepoker.errors import RulesError
from housepoker.games.actions import Action
from housepoker.money import Amount, parse_amount
from housepoker.rules.registry import family_names, load_part
from housepoker.table.codec import Document, json_text, load, pop_kind, read_object
from housepoker.table.errors import ActionError

MAX_ACTION_BYTES = 1024


@dataclass(frozen=True, slots=True, kw_only=True)
class Placement(Action):
    """Money put on one wager: the ``ante`` (the main bet in every game) or a side bet."""

    cents: int
    wager: str = "ante"
    box: int | None = None

    @classmethod
    def of(cls, amount: Amount, wager: str = "ante", box: int | None = None) -> Self:
        """From whole units, as a person types them: ``Bet.of("5.10")``."""
        return cls(cents=parse_amount(amount, "the stake"), wager=wager, box=box)


@dataclass(frozen=True, slots=True, kw_only=True)
class Bet(Placement):
    """Make the wager exactly this much."""

    type = "bet"


@dataclass(frozen=True, slots=True, kw_only=True)
class AddChip(Placement):
    """Add to the wager, which may stay below the minimum until the deal."""

    type = "add_chip"


@dataclass(frozen=True, slots=True)
class Undo(Action):
    """Take back the last chip, or the last other change to the stakes."""

    type = "undo"


@dataclass(frozen=True, slots=True)
class ClearBets(Action):
    type = "clear_bets"


@dataclass(frozen=True, slots=True)
class Double(Action):
    """Double the antes, not the side bets."""

    type = "double"


@dataclass(frozen=True, slots=True)
class Rebet(Action):
    """Place the last round's antes and side bets again."""

    type = "rebet"


@dataclass(frozen=True, slots=True)
class Deal(Action):
    """This seat's bets are final. The cards come when no seat is left to wait for."""

    type = "deal"


@dataclass(frozen=True, slots=True)
class RebetAndDeal(Action):
    type = "rebet_and_deal"


@dataclass(frozen=True, slots=True)
class DoubleAndDeal(Action):
    """Twice the antes on the felt, or else the last round's, with the same side bets."""

    type = "double_and_deal"


@dataclass(frozen=True, slots=True)
class SitOut(Action):
    """Take back any chips, and let the coming round be dealt without this seat."""

    type = "sit_out"


@dataclass(frozen=True, slots=True)
class AcceptBank(Action):
    type = "accept_bank"


@dataclass(frozen=True, slots=True)
class DeclineBank(Action):
    type = "decline_bank"


@dataclass(frozen=True, slots=True)
class Leave(Action):
    """Give up the seat. Cards in play are finished by the table's strategy, and paid as usual."""

    type = "leave"


TABLE_ACTIONS: dict[str, type[Action]] = {
    kind.type: kind
    for kind in (
        *(Bet, AddChip, Undo, ClearBets, Double, Rebet, Deal, RebetAndDeal, DoubleAndDeal, SitOut),
        *(AcceptBank, DeclineBank, Leave),
    )
}


def action_kinds() -> dict[str, type[Action]]:
    """Every kind of action by its ``type``: the table's own, and the decisions of every family."""
    kinds = dict(TABLE_ACTIONS)
    for family in family_names():
        for kind in load_part(family, "play").actions:
            if (first := kinds.setdefault(kind.type, kind)) is not kind:
                raise RulesError(
                    f"the {family} family's action {kind.__name__} needs another type: "
                    f"{kind.type!r} is that of {first.__module__}.{first.__name__}"
                )
    return kinds


def action_from_json(document: Document) -> Action:
    """Read an action from anyone. A stake is ``"cents": 510``, or in units: ``"amount": 5.10``."""
    return _read_action(json_text(document, "an action", ActionError, MAX_ACTION_BYTES))


@lru_cache(maxsize=4096)
def _read_action(text: str | bytes) -> Action:
    fields = read_object(text, "an action", ActionError, MAX_ACTION_BYTES)
    kind = pop_kind(fields, action_kinds(), "an action", ActionError)
    if issubclass(kind, Placement) and "amount" in fields:
        if "cents" in fields:
            raise ActionError('give either "cents", such as 510, or "amount", such as 5.10')
        fields["cents"] = parse_amount(fields.pop("amount"), "the stake")
    return load(kind, fields, f"the action {kind.type!r}", ActionError)
