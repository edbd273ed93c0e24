"""The dealers' drill: set a Pai Gow hand by a house way, and be shown the rule."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from housepoker.cards import JOKER, PAI_GOW_DECK, Card
from housepoker.families.pai_gow.settle import preview, set_cards
from housepoker.games.layout import Preview
from housepoker.ledger.transaction import Transaction
from housepoker.rules import PaiGowRules, describe, house_way_names, load_rules, preset_names
from housepoker.server.api.dependencies import TheCasino
from housepoker.server.api.family_routes import Page, Routes
from housepoker.server.api.requests import Message
from housepoker.server.errors import Refusal

router = APIRouter(prefix="/api/coach/drill", tags=["Coach"])
ROUTES = Routes(
    router, Path(__file__).with_name("static"), (Page("drill", "Drill", "drill.js", "drill.css"),)
)

# How many cards share each rank. A deck would all but never deal some of these.
_SHAPES = (
    *((5, 2), (5, 1, 1), (4, 3), (4, 2, 1), (3, 3, 1), (3, 2, 2), (3, 2, 1, 1), (2, 2, 2, 1)),
    *((4, 1, 1, 1), (3, 1, 1, 1, 1), (2, 2, 1, 1, 1), (2, 1, 1, 1, 1, 1), (1,) * 7) * 4,
)
_SAMPLE = 1000
_ACE = 12

_Text = Annotated[str, Field(max_length=100)]


class Way(BaseModel):
    name: str
    title: str
    section: dict[str, Any] = Field(description="Its rules in words.")


class Ways(BaseModel):
    ways: list[Way]


class NewHand(Message):
    way: _Text = "classic"
    deal: Literal["random", "rules"] = Field(
        "random", description="`rules` spreads the hands over the way's rules, rare ones too."
    )


class DrillHand(BaseModel):
    cards: list[str]
    settings: list[Preview] = Field(description="All 21, named, with any foul explained.")


class Answer(Message):
    way: _Text = "classic"
    cards: list[_Text] = Field(max_length=7, examples=[["9s", "9h", "4d", "4c", "Ks", "7h", "2d"]])
    front: list[_Text] = Field(max_length=2, examples=[["Ks", "7h"]])


class Rule(BaseModel):
    number: int
    name: str
    holding: str
    front: str


class Marked(BaseModel):
    correct: bool = Field(description="Whether both hands equal the way's; suits may differ.")
    rule: Rule
    front: list[str]
    back: list[str]
    front_name: str
    back_name: str


@cache
def _shipped() -> dict[str, PaiGowRules]:
    plain = next(name for name in preset_names() if load_rules(name).family == "pai-gow")
    games = {name: load_rules(plain, house_way=name) for name in house_way_names()}
    return {name: rules for name, rules in games.items() if isinstance(rules, PaiGowRules)}


async def _ways(casino: TheCasino) -> dict[str, PaiGowRules]:
    """The shipped house ways, and any other that a game here is dealt by. Never a file's path."""

    def find(tx: Transaction) -> dict[str, PaiGowRules]:
        book, ways = casino.rule_book, dict(_shipped())
        for rules in (book.rules(tx, key) for key in book.offered(tx).values()):
            if isinstance(rules, PaiGowRules):
                ways.setdefault(rules.house_way.name, rules)
        return ways

    return await casino.read(find)


_Ways = Annotated[dict[str, PaiGowRules], Depends(_ways)]


def _chosen(ways: dict[str, PaiGowRules], name: str) -> PaiGowRules:
    if name not in ways:
        raise Refusal("not_found", f"there is no such house way; choose from {', '.join(ways)}")
    return ways[name]


@router.get("/ways")
def drill_ways(ways: _Ways) -> Ways:
    """The house ways that can be practised."""
    return Ways(
        ways=[
            Way(name=name, title=way.title, section=describe(way)[0].to_dict())
            for name, way in ((name, rules.house_way) for name, rules in ways.items())
        ]
    )


@router.post("/hands")
def drill_hand(ways: _Ways, wanted: NewHand) -> DrillHand:
    """Seven cards to set."""
    rules, random = _chosen(ways, wanted.way), Random()
    cards = spread_hand(rules, random) if wanted.deal == "rules" else random.sample(PAI_GOW_DECK, 7)
    settings = [preview(rules, cards, front) for front in combinations(cards, 2)]
    return DrillHand(cards=list(map(str, cards)), settings=settings)


@router.post("/answers")
def drill_answer(ways: _Ways, answer: Answer) -> Marked:
    """Whether that front is the house way's, and the rule that decides the hand."""
    rules = _chosen(ways, answer.way)
    given, wanted = set_cards(rules, answer.cards, answer.front), rules.way.set(answer.cards)
    names = [rule.name for rule in rules.house_way.rules]
    place = names.index(str(wanted.rule))
    _, holding, front = describe(rules.house_way)[0].tables[0].rows[place]
    model = preview(rules, answer.cards, wanted.front)
    return Marked(
        correct=given.front_value.strength == wanted.front_value.strength
        and given.back_value.strength == wanted.back_value.strength,
        rule=Rule(number=place + 1, name=names[place], holding=holding, front=front),
        front=list(model.front),
        back=list(model.back),
        front_name=model.front_name,
        back_name=model.back_name,
    )


def spread_hand(rules: PaiGowRules, random: Random) -> list[Card]:
    """A hand for one of the rules that a sample of every shape of hand meets, each as likely."""
    by_rule = {rules.way.set(hand).rule: hand for hand in _shaped_hands(random)}
    return random.choice(list(by_rule.values()))


def _shaped_hands(random: Random) -> Iterator[list[Card]]:
    by_rank = [PAI_GOW_DECK[4 * rank : 4 * rank + 4] for rank in range(13)]
    by_rank[_ACE] = (*by_rank[_ACE], JOKER)
    for shape in random.choices(_SHAPES, k=_SAMPLE):
        ranks = random.sample(range(13), len(shape))
        if shape[0] == 5:
            ranks = [_ACE, *random.sample(range(_ACE), len(shape) - 1)]
        groups = zip(ranks, shape, strict=True)
        yield [card for rank, count in groups for card in random.sample(by_rank[rank], count)]
