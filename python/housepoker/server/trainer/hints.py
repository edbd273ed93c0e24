"""A position's moves by their value, and the rule of the game's card that decides it."""

from typing import Any

from pydantic import BaseModel, Field

from housepoker.analysis.strategy.card import PlainRule
from housepoker.analysis.strategy.guide import guide_of
from housepoker.rules import Rules
from housepoker.server.trainer.positions import NEGLIGIBLE, Position, position_in
from housepoker.table import View


class Valued(BaseModel):
    action: dict[str, Any] = Field(description="Ready to send.")
    label: str
    ev: float = Field(description="The expected net of the main bet, as a fraction of its stake.")
    ev_cents: float
    house_way: bool
    tag: str = Field(description="What the game calls this move, if the house would make it.")
    correct: bool = Field(description="Whether it is best, or worse by too little to learn.")


class CardRule(BaseModel):
    number: int | None = Field(description="From 1; `null` for what is done when no rule fits.")
    name: str
    when: str
    play: str
    example: list[list[str]]


class RuleApplied(CardRule):
    option: int | None = Field(description="Its move's place in `options`, if you can pay for it.")


class StrategyCard(BaseModel):
    title: str
    sentences: list[str]
    rules: list[CardRule]


class Hint(BaseModel):
    options: list[Valued] = Field(description="Every legal choice, best first.")
    rule: RuleApplied | None = Field(description="The card's rule for this hand.")


def hint_of(rules: Rules, position: Position) -> Hint:
    options = [
        Valued(
            action=move.action,
            label=move.label,
            ev=move.ev,
            ev_cents=move.ev * position.known.stake_cents,
            house_way=move.house_way,
            tag=move.tag,
            correct=position.cost(move) < NEGLIGIBLE,
        )
        for move in position.moves
    ]
    if (guide := guide_of(rules)) is None:
        return Hint(options=options, rule=None)
    number, rule, decision = guide.follow(position.known)
    move = position.find(decision.to_json())
    place = position.moves.index(move) if move else None
    return Hint(options=options, rule=RuleApplied(option=place, **_fields(number, rule)))


def hint_for(rules: Rules, view: View) -> Hint:
    return hint_of(rules, position_in(rules, view))


def card_of(rules: Rules) -> StrategyCard:
    if (guide := guide_of(rules)) is None:
        return StrategyCard(title=rules.title, sentences=["This game has no card."], rules=[])
    card = guide.card
    listed = [CardRule(**_fields(number, rule)) for number, rule in enumerate(card.rules, 1)]
    return StrategyCard(title=card.title, sentences=list(card.sentences), rules=listed)


def _fields(number: int | None, rule: PlainRule) -> dict[str, Any]:
    words = {"name": rule.name, "when": rule.when, "play": rule.play}
    return {"number": number, "example": [list(map(str, cards)) for cards in rule.example], **words}
