"""The drill: one open question for each player and game, which is marked once."""

from itertools import combinations
from secrets import token_hex
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Row, select

from housepoker.games.family import family_of
from housepoker.games.layout import Layout, Preview
from housepoker.ledger import schema
from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules
from housepoker.server.errors import Refusal
from housepoker.server.trainer import mistakes, progress
from housepoker.server.trainer.hints import Hint
from housepoker.server.trainer.positions import NEGLIGIBLE, Position, kind_of

_table = schema.questions


class Move(BaseModel):
    action: dict[str, Any]
    label: str
    cards: list[str]


class Returning(BaseModel):
    source: str = Field(description="Where the mistake was made: `drill` or `tables`.")
    step: int = Field(description="How often it has been played right since.")
    steps: int


class Question(BaseModel):
    id: str
    layout: Layout
    cards: list[str]
    name: str
    dealer: list[str] = Field(description="Those that are face up, as with the board.")
    board: list[str]
    seen: list[str] = Field(description="Cards that are out of the deck: other boxes', discards.")
    banker: bool
    earlier: list[str]
    prompt: str
    choices: list[Move]
    previews: list[Preview] = Field(description="Of every way to split the hand, if it is split.")
    returning: Returning | None
    backlog: mistakes.Backlog


class Marking(BaseModel):
    correct: bool
    chosen: int = Field(description="Its place among the hint's `options`, from 0.")
    cost: float = Field(description="The expected value given up, as a fraction of the stake.")
    kind: str
    aided: bool
    hint: Hint
    returns_in_seconds: float | None
    learnt: bool = Field(description="Whether a mistake has now come back for the last time.")
    backlog: mistakes.Backlog


def _own(player_id: int, rules: Rules) -> ColumnElement[bool]:
    return (_table.c.player_id == player_id) & (_table.c.fingerprint == rules.fingerprint)


def ask(
    tx: Transaction, player_id: int, rules: Rules, now_ms: int, new: Position | None
) -> tuple[Row[Any], Row[Any] | None, mistakes.Backlog] | None:
    """The open question, else a mistake that is due, else the `new` one, if that is given."""
    own = select(_table).where(_own(player_id, rules))
    if (row := tx.row(own)) is None:
        if due := mistakes.first_due(tx, player_id, rules, now_ms):
            values = {"position": due.position, "mistake_id": due.id}
        elif new:
            values = {"position": new.model_dump_json()}
        else:
            return None
        whose = {"player_id": player_id, "fingerprint": rules.fingerprint}
        tx.write(_table.insert().values(id=token_hex(8), aided=False, **whose, **values))
        (row,) = tx.rows(own)
    mistake = mistakes.find(tx, player_id, rules, row.mistake_id)
    return row, mistake, mistakes.backlog(tx, player_id, rules, now_ms)


def question_of(
    rules: Rules, row: Row[Any], mistake: Row[Any] | None, backlog: mistakes.Backlog
) -> Question:
    family, position = family_of(rules), Position.model_validate_json(row.position)
    known, steps = position.known, len(mistakes.INTERVALS_SECONDS)
    split = next((each.pick for each in family.layout.commands if each.pick_group), None)
    previews = (family.preview(known.cards, p) for p in combinations(known.cards, split or 0))
    # Their order must not tell which is best.
    moves = sorted(position.moves, key=lambda move: (len(move.button), move.button, move.cards))
    return Question(
        id=row.id,
        layout=family.layout,
        cards=list(known.cards),
        name=family.name(known.cards, known.board)[0],
        dealer=list(known.dealer),
        board=list(known.board),
        seen=[*known.seen, *known.discards],
        banker=known.banker,
        earlier=list(known.earlier),
        prompt=family.prompt({move.action["type"] for move in moves}),
        choices=[Move(action=m.action, label=m.button, cards=list(m.cards)) for m in moves],
        previews=list(filter(None, previews)) if split else [],
        returning=mistake and Returning(source=mistake.source, step=mistake.step, steps=steps),
        backlog=backlog,
    )


def _open(tx: Transaction, player_id: int, rules: Rules, question_id: str) -> Row[Any]:
    row = tx.row(select(_table).where(_own(player_id, rules), _table.c.id == question_id))
    if row is None:
        raise Refusal("stale", "that hand has been answered already")
    return row


def help_with(tx: Transaction, player_id: int, rules: Rules, question_id: str) -> Position:
    row = _open(tx, player_id, rules, question_id)
    if not row.aided:
        tx.write(_table.update().where(_own(player_id, rules)).values(aided=True))
    return Position.model_validate_json(row.position)


def mark(
    tx: Transaction, player_id: int, rules: Rules, question_id: str, action: Any, now_ms: int
) -> tuple[Position, dict[str, Any]]:
    """Returns the position, and all of a `Marking` but its hint."""
    row = _open(tx, player_id, rules, question_id)
    position = Position.model_validate_json(row.position)
    if (move := position.find(action)) is None:
        raise Refusal("bad_action", "that is not one of this hand's choices")
    cost, kind = position.cost(move), kind_of(rules, position.known)
    correct, returns = cost < NEGLIGIBLE, None
    tx.write(_table.delete().where(_own(player_id, rules)))
    if mistake := mistakes.find(tx, player_id, rules, row.mistake_id):
        step = mistake.step + (not row.aided) if correct else 0
        returns = mistakes.reschedule(tx, mistake.id, step, now_ms)
    elif not correct:
        returns = mistakes.add(tx, player_id, rules, position, "drill", now_ms)
    if not row.aided:
        course = progress.Course(player_id, rules.name, "drill")
        progress.add(tx, course, progress.Answer(kind, correct, cost), now_ms)
    return position, {
        "correct": correct,
        "chosen": position.moves.index(move),
        "cost": cost,
        "kind": kind,
        "aided": row.aided,
        "returns_in_seconds": returns,
        "learnt": bool(mistake) and returns is None,
        "backlog": mistakes.backlog(tx, player_id, rules, now_ms),
    }
