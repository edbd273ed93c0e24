"""A decision with the exact value of each move: all that is needed to mark an answer."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, Field, field_serializer

from housepoker.analysis.advice import Option, advisor_of
from housepoker.games.family import family_of
from housepoker.games.knowledge import Knowledge
from housepoker.games.records import Json
from housepoker.rules import Rules
from housepoker.table import View
from housepoker.table.engine.choices import Choice
from housepoker.table.views import knowledge

NEGLIGIBLE = 0.005
"""Of the stake. A move that gives up less is no mistake: that is too little to learn."""


class ValuedMove(BaseModel):
    action: dict[str, Any]
    cards: tuple[str, ...]
    button: str
    """Its label among a table's choices."""
    label: str
    ev: float
    house_way: bool
    tag: str = Field(default_factory=lambda stored: "house way" if stored["house_way"] else "")
    """Positions that were stored before there were tags have only `house_way`."""


class Position(BaseModel):
    """It is stored as JSON, so that a mistake comes back without being counted again."""

    version: Literal[1] = 1
    known: Knowledge
    moves: list[ValuedMove]
    """Best first."""

    @field_serializer("known")
    def _by_name(self, known: Knowledge) -> Json:
        return known._asdict()

    def cost(self, move: ValuedMove) -> float:
        return self.moves[0].ev - move.ev

    def find(self, action: Json) -> ValuedMove | None:
        return next((move for move in self.moves if key(move.action) == key(action)), None)

    @property
    def margin(self) -> float | None:
        """What the least of the mistakes costs, if one can be made."""
        return next((cost for cost in map(self.cost, self.moves) if cost >= NEGLIGIBLE), None)


@lru_cache(maxsize=256)
def options_of(rules: Rules, known: Knowledge) -> tuple[Option, ...]:
    return advisor_of(rules).advise(known).options


def position_of(rules: Rules, known: Knowledge, choices: Iterable[Choice]) -> Position:
    offered = {key(choice.action): choice for choice in choices}
    moves = [
        ValuedMove(
            action=choice.action,
            cards=choice.cards,
            button=choice.label,
            label=option.label,
            ev=option.ev,
            house_way=bool(option.tag),
            tag=option.tag,
        )
        for option in options_of(rules, known)
        if (choice := offered.get(key(option.decision.to_json())))
    ]
    return Position(known=known, moves=moves)


def position_in(rules: Rules, view: View) -> Position:
    """Of the hand that this seat must now play."""
    return position_of(rules, knowledge(view), view.choices)


def kind_of(rules: Rules, known: Knowledge) -> str:
    """The heading that progress lists this decision under."""
    kind, shared = family_of(rules).kind(known.cards, known.board), len(known.board)
    if known.discard:
        return f"{kind}, after a draw"
    return f"{kind}, with {shared} shared card{'s' * (shared > 1)}" if shared else kind


def key(action: Json) -> Hashable:
    """Equal for two spellings of one move: with its box or without, its cards in any order."""
    parts = ((name, value) for name, value in action.items() if name != "box")
    return frozenset((k, frozenset(v) if isinstance(v, list) else v) for k, v in parts)
