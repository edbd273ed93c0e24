"""The trainer: a drill of close decisions, the marks in the history, and a player's progress."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules
from housepoker.rules.registry import has_part
from housepoker.server.api.dependencies import (
    AnySession,
    Before,
    CurrentPlayer,
    Limit,
    TheCasino,
)
from housepoker.server.api.requests import Label, Message
from housepoker.server.errors import Refusal
from housepoker.server.trainer import drill, marking, progress
from housepoker.server.trainer.hints import Hint, StrategyCard, card_of, hint_of

router = APIRouter(prefix="/api/trainer", tags=["Trainer"])

_Text = Annotated[str, Field(max_length=100)]


class Subject(BaseModel):
    name: str
    title: str


class Subjects(BaseModel):
    games: list[Subject]


class Asked(Message):
    id: Label = Field(description="The question's.")


class Answered(Asked):
    action: dict[_Text, _Text | int | list[_Text] | None] = Field(description="One of `choices`.")


async def _rules(casino: TheCasino, game: str) -> Rules:
    rules = await casino.read(lambda tx: casino.rule_book.game(tx, game))
    if not has_part(rules.family, "advice"):
        raise Refusal("not_found", "the coach does not know this game")
    return rules


_Rules = Annotated[Rules, Depends(_rules)]


@router.get("/games")
async def trainer_games(casino: TheCasino, _: AnySession) -> Subjects:
    """The games here that can be practised."""

    def find(tx: Transaction) -> list[Rules]:
        return [casino.rule_book.rules(tx, key) for key in casino.rule_book.offered(tx).values()]

    known = [rules for rules in await casino.read(find) if has_part(rules.family, "advice")]
    return Subjects(games=[Subject(name=rules.name, title=rules.title) for rules in known])


@router.get("/games/{game}/card")
def trainer_card(_: AnySession, rules: _Rules) -> StrategyCard:
    """The game's strategy card."""
    return card_of(rules)


@router.post("/games/{game}/question")
async def trainer_question(
    casino: TheCasino, player: CurrentPlayer, rules: _Rules
) -> drill.Question:
    """The hand that you have yet to answer, else a mistake that is due, else a close decision."""

    async def ask(new: Any) -> Any:
        return await casino.change(lambda s: drill.ask(s.tx, player.id, rules, s.now_ms, new))

    asked = await ask(None) or await ask(await casino.stock.draw(rules))
    return drill.question_of(rules, *asked)


@router.post("/games/{game}/hint")
async def trainer_hint(
    casino: TheCasino, player: CurrentPlayer, rules: _Rules, asked: Asked
) -> Hint:
    """Help with the open question, whose answer is then left out of your progress."""
    position = await casino.change(lambda s: drill.help_with(s.tx, player.id, rules, asked.id))
    return await run_in_threadpool(hint_of, rules, position)


@router.post("/games/{game}/answer")
async def trainer_answer(
    casino: TheCasino, player: CurrentPlayer, rules: _Rules, answer: Answered
) -> drill.Marking:
    """Mark your move, once."""
    position, marked = await casino.change(
        lambda s: drill.mark(s.tx, player.id, rules, answer.id, answer.action, s.now_ms)
    )
    return drill.Marking(hint=await run_in_threadpool(hint_of, rules, position), **marked)


@router.get("/games/{game}/progress")
async def trainer_progress(
    casino: TheCasino,
    player: CurrentPlayer,
    rules: _Rules,
    source: Literal["drill", "tables"] = "drill",
    last: Annotated[int, Query(ge=1, le=progress.MOST_ANSWERS)] = progress.MOST_ANSWERS,
) -> progress.Progress:
    """Your `last` unaided decisions. Those at the tables count once they have been reviewed."""
    course = progress.Course(player.id, rules.name, source)
    return await casino.read(lambda tx: progress.of(tx, course, last))


@router.post("/reviews")
async def trainer_reviews(
    casino: TheCasino, player: CurrentPlayer, before: Before = None, limit: Limit = 20
) -> marking.Marks:
    """Count the mistakes in a page of your history. Repeat it while some rounds have no count."""
    marks, following, waiting = await casino.read(
        lambda tx: marking.page(tx, casino.rule_book, player, before, limit)
    )
    if done := await run_in_threadpool(marking.review, waiting):
        counts = await casino.change(lambda store: marking.keep(store.tx, player, done))
        for play_id, count in counts.items():
            marks[play_id].mistakes = count
    return marking.Marks(rounds=list(marks.values()), reviewed=len(done), next=following)
