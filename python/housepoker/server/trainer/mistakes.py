"""Decisions that a player got wrong. They come back at growing intervals until they are learnt."""

from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Row, func, select

from housepoker.ledger import schema
from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules
from housepoker.server.trainer.positions import Position

INTERVALS_SECONDS = (30, 10 * 60, 24 * 3600, 4 * 24 * 3600)
"""The wait after a mistake, and after each right answer but the last."""
MOST_KEPT = 200
"""For one player and game. The oldest make room."""

_table = schema.mistakes


class Backlog(BaseModel):
    learning: int = Field(description="Mistakes that are still to come back.")
    due: int = Field(description="Those of them whose time has come.")


def _own(player_id: int, rules: Rules) -> ColumnElement[bool]:
    # By the fingerprint, since other rules would give the moves other values.
    return (_table.c.player_id == player_id) & (_table.c.fingerprint == rules.fingerprint)


def add(
    tx: Transaction, player_id: int, rules: Rules, position: Position, source: str, at_ms: int
) -> float:
    """Returns the seconds until it comes back."""
    row = {"player_id": player_id, "fingerprint": rules.fingerprint, "source": source, "step": 0}
    due_ms = at_ms + round(1000 * INTERVALS_SECONDS[0])
    tx.write(_table.insert().values(**row, due_ms=due_ms, position=position.model_dump_json()))
    newest = select(_table.c.id).where(_own(player_id, rules)).order_by(_table.c.id.desc())
    if last := tx.scalar(newest.offset(MOST_KEPT).limit(1)):
        tx.write(_table.delete().where(_own(player_id, rules), _table.c.id <= last))
    return INTERVALS_SECONDS[0]


def find(tx: Transaction, player_id: int, rules: Rules, mistake_id: int | None) -> Row[Any] | None:
    return tx.row(select(_table).where(_own(player_id, rules), _table.c.id == mistake_id))


def first_due(tx: Transaction, player_id: int, rules: Rules, now_ms: int) -> Row[Any] | None:
    due = select(_table).where(_own(player_id, rules), _table.c.due_ms <= now_ms)
    return tx.row(due.order_by(_table.c.due_ms).limit(1))


def reschedule(tx: Transaction, mistake_id: int, step: int, now_ms: int) -> float | None:
    """Returns the seconds until it comes back; after the last step it is learnt, and does not."""
    this = _table.c.id == mistake_id
    if step >= len(INTERVALS_SECONDS):
        tx.write(_table.delete().where(this))
        return None
    due_ms = now_ms + round(1000 * INTERVALS_SECONDS[step])
    tx.write(_table.update().where(this).values(step=step, due_ms=due_ms))
    return INTERVALS_SECONDS[step]


def backlog(tx: Transaction, player_id: int, rules: Rules, now_ms: int) -> Backlog:
    due = func.count().filter(_table.c.due_ms <= now_ms)
    counts = select(func.count().label("learning"), due.label("due"))
    (row,) = tx.rows(counts.where(_own(player_id, rules)))
    return Backlog(learning=row.learning, due=row.due)
