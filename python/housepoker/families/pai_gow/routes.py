"""The dealers' drill: set a Pai Gow hand by a house way, call the winner, and pay it."""

from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from housepoker._core import Setting
from housepoker.cards import PAI_GOW_DECK, parse_cards
from housepoker.families.pai_gow import drill
from housepoker.families.pai_gow.describe import payouts_section
from housepoker.families.pai_gow.payouts import commission
from housepoker.families.pai_gow.settle import preview, set_cards
from housepoker.games.layout import Preview
from housepoker.ledger.transaction import Transaction
from housepoker.rules import PaiGowRules, describe, house_way_names, load_rules, preset_names
from housepoker.server.api.dependencies import AnySession, CurrentPlayer, TheCasino
from housepoker.server.api.family_routes import Page, Routes
from housepoker.server.api.requests import MAX_ID, Message
from housepoker.server.casino import Casino
from housepoker.server.errors import Refusal
from housepoker.server.jobs.accounts import Session
from housepoker.server.trainer import progress

router = APIRouter(prefix="/api/coach/drill", tags=["Coach"])
ROUTES = Routes(
    router, Path(__file__).with_name("static"), (Page("drill", "Drill", "drill.js", "drill.css"),)
)

CALLING, PAYING = "Calling the winner", "Paying"

_Text = Annotated[str, Field(max_length=100)]
_Hand = Annotated[
    list[_Text], Field(max_length=7, examples=[["9s", "9h", "4d", "4c", "Ks", "7h", "2d"]])
]
_Cents = Annotated[int, Field(ge=0, le=MAX_ID)]
_Named = dict[str, PaiGowRules]


class Way(BaseModel):
    name: str
    title: str
    section: dict[str, Any] = Field(description="Its rules in words.")
    rules: list[str] = Field(description="The names of those that decide some hand.")


class Game(BaseModel):
    name: str
    title: str
    terms: str = Field(description="How a win is paid, in words.")


class Ways(BaseModel):
    ways: list[Way]
    games: list[Game] = Field(description="Those dealt here, whose rules can judge and pay.")


class NewHand(Message):
    way: _Text = "classic"
    deal: Literal["random", "rules"] = Field(
        "random", description="`rules` spreads the hands over the way's rules, rare ones too."
    )
    rule: str | None = Field(None, description="Only a hand that this rule decides.")


class DrillHand(BaseModel):
    cards: list[str]
    settings: list[Preview] = Field(description="All 21, named, with any foul explained.")


class Scored(Message):
    way: _Text = "classic"
    score: bool = Field(False, description="Whether it counts in your scores.")


class Answer(Scored):
    cards: _Hand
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


class AtTable(Scored):
    game: _Text | None = None


class Dealt(AtTable):
    cards: _Hand


class Opponent(BaseModel):
    front: list[str]
    back: list[str]
    stake_cents: int


class Call(Dealt):
    front: _Hand = Field(description="The player's, as is `back`.")
    back: _Hand
    outcome: Literal["win", "push", "loss"] = Field(description="For the player.")


class Called(BaseModel):
    correct: bool
    outcome: str
    reason: str
    results: dict[str, str] = Field(description="How the player's `front` and `back` fared.")
    player: Preview


class Payment(AtTable):
    stake_cents: _Cents
    paid_cents: _Cents = Field(description="The winnings after commission, without the stake.")


class Paid(BaseModel):
    correct: bool
    due_cents: int
    commission_cents: int


class Score(BaseModel):
    name: str
    answers: int
    correct: int


class Scores(BaseModel):
    rules: list[Score]
    steps: list[Score] = Field(description="For calling the winner, and for paying.")


@cache
def _shipped() -> _Named:
    plain = next(name for name in preset_names() if load_rules(name).family == "pai-gow")
    games = {name: load_rules(plain, house_way=name) for name in house_way_names()}
    return {name: rules for name, rules in games.items() if isinstance(rules, PaiGowRules)}


async def _games(casino: TheCasino) -> _Named:
    def find(tx: Transaction) -> _Named:
        book = casino.rule_book
        offered = (book.rules(tx, key) for key in book.offered(tx).values())
        return {rules.name: rules for rules in offered if isinstance(rules, PaiGowRules)}

    return await casino.read(find)


_Games = Annotated[_Named, Depends(_games)]


def _ways(games: _Games) -> _Named:
    """The shipped house ways, and any other that a game here is dealt by. Never a file's path."""
    ways = dict(_shipped())
    for rules in games.values():
        ways.setdefault(rules.house_way.name, rules)
    return ways


_Ways = Annotated[_Named, Depends(_ways)]


def _chosen(ways: _Named, name: str) -> PaiGowRules:
    if name not in ways:
        raise Refusal("not_found", f"there is no such house way; choose from {', '.join(ways)}")
    return ways[name]


@router.get("/ways")
def drill_ways(ways: _Ways, games: _Games) -> Ways:
    """The house ways that can be practised."""
    return Ways(
        ways=[
            Way(
                name=name,
                title=rules.house_way.title,
                section=describe(rules.house_way)[0].to_dict(),
                rules=list(drill.examples(rules)),
            )
            for name, rules in ways.items()
        ],
        games=[
            Game(name=name, title=rules.title, terms=payouts_section(rules).sentences[1])
            for name, rules in games.items()
        ],
    )


@router.post("/hands")
def drill_hand(ways: _Ways, wanted: NewHand) -> DrillHand:
    """Seven cards to set, in no order."""
    rules, random = _chosen(ways, wanted.way), Random()
    if wanted.rule is not None:
        if wanted.rule not in drill.examples(rules):
            raise Refusal("not_found", "no hand is set by such a rule in this house way")
        cards = drill.hand_for(rules, wanted.rule, random)
    elif wanted.deal == "rules":
        cards = drill.spread_hand(rules, random)
    else:
        cards = random.sample(PAI_GOW_DECK, 7)
    settings = [preview(rules, cards, front) for front in combinations(cards, 2)]
    return DrillHand(cards=list(map(str, cards)), settings=settings)


@router.post("/answers")
async def drill_answer(
    casino: TheCasino, session: AnySession, ways: _Ways, answer: Answer
) -> Marked:
    """Whether that front is the house way's, and the rule that decides the hand."""
    marked = await run_in_threadpool(_mark, _chosen(ways, answer.way), answer)
    await _score(casino, session, answer, "rules", marked.rule.name, marked.correct)
    return marked


def _mark(rules: PaiGowRules, answer: Answer) -> Marked:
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


@router.post("/showdowns")
def drill_showdown(ways: _Ways, games: _Games, dealt: Dealt) -> Opponent:
    """A player's hand and stake, against the dealer's seven `cards`."""
    (game, dealer), random = _table(ways, games, dealt), Random()
    player = drill.player_against(game, dealer, random)
    return Opponent(
        front=list(map(str, player.front)),
        back=list(map(str, player.back)),
        stake_cents=drill.stake_cents(game, random),
    )


@router.post("/calls")
async def drill_call(
    casino: TheCasino, session: AnySession, ways: _Ways, games: _Games, call: Call
) -> Called:
    """Whether you have read the two hands rightly."""
    game, dealer = await run_in_threadpool(_table, ways, games, call)
    parse_cards([*call.cards, *call.front, *call.back])
    player = set_cards(game, call.front + call.back, call.front)
    verdict = drill.judge(game, player, dealer)
    correct = call.outcome == verdict.outcome
    await _score(casino, session, call, "steps", CALLING, correct)
    return Called(
        correct=correct,
        outcome=verdict.outcome,
        reason=verdict.reason,
        results={group: result for group, result, _ in verdict.comparisons},
        player=preview(game, call.front + call.back, call.front),
    )


@router.post("/payments")
async def drill_payment(
    casino: TheCasino, session: AnySession, ways: _Ways, games: _Games, payment: Payment
) -> Paid:
    """Whether that is what a winning stake is paid."""
    game = _game(ways, games, payment)
    cut = commission(game, payment.stake_cents)
    correct = payment.paid_cents == payment.stake_cents - cut
    await _score(casino, session, payment, "steps", PAYING, correct)
    return Paid(correct=correct, due_cents=payment.stake_cents - cut, commission_cents=cut)


@router.get("/scores")
async def drill_scores(
    casino: TheCasino, player: CurrentPlayer, ways: _Ways, way: _Text = "classic"
) -> Scores:
    """Your answers that were sent with `score`."""
    _chosen(ways, way)

    def by_kind(tx: Transaction, source: str) -> list[Score]:
        kinds = progress.of(tx, progress.Course(player.id, way, source)).kinds
        return [Score(name=k.kind, answers=k.decisions, correct=k.correct) for k in kinds]

    return await casino.read(
        lambda tx: Scores(rules=by_kind(tx, "rules"), steps=by_kind(tx, "steps"))
    )


def _game(ways: _Named, games: _Named, asked: AtTable) -> PaiGowRules:
    plain = _chosen(ways, asked.way)
    if asked.game is not None and asked.game not in games:
        raise Refusal("not_found", "there is no such game of Pai Gow here")
    return games.get(asked.game or "", plain)


def _table(ways: _Named, games: _Named, dealt: Dealt) -> tuple[PaiGowRules, Setting]:
    """The game that judges and pays, and the dealer's hand as the way sets it."""
    game, by_the_way = _game(ways, games, dealt), ways[dealt.way].way.set(dealt.cards)
    return game, set_cards(game, dealt.cards, by_the_way.front)


async def _score(
    casino: Casino, session: Session | None, asked: Scored, source: str, kind: str, correct: bool
) -> None:
    if not asked.score:
        return
    if session is None:
        raise Refusal("signed_out", "sign in first, or play as a guest, to keep a score")
    course = progress.Course(session.player.id, asked.way, source)
    await casino.change(
        lambda store: progress.add(store.tx, course, progress.Answer(kind, correct), store.now_ms)
    )
