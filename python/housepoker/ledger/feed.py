"""How processes learn what the others did: each commit appends one numbered note."""

from __future__ import annotations

from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import func, select

from housepoker.ledger.schema import feed
from housepoker.ledger.transaction import Statement, Transaction

KEPT_NOTES = 1000
Note = dict[str, Any]

_LATEST = Statement(select(func.max(feed.c.sequence)))
_APPEND = Statement.insert(feed)


def read(tx: Transaction, after: int | None) -> tuple[int, list[Note] | None]:
    """The latest number, and the notes since `after`; `None` if they are not all there."""
    row = tx.peek(_LATEST, {})
    latest = (row and row[0]) or 0
    if latest == after:
        return latest, []
    if after is None or latest < after:
        return latest, None
    rows = tx.rows(select(feed.c.note).where(feed.c.sequence > after).order_by(feed.c.sequence))
    return latest, [from_json(row.note) for row in rows] if len(rows) == latest - after else None


def append(tx: Transaction, sequence: int, note: Note) -> None:
    tx.defer(_APPEND, {"sequence": sequence, "note": to_json(note).decode()})
    if sequence % 100 == 0:
        tx.write(feed.delete().where(feed.c.sequence <= sequence - KEPT_NOTES))


def check_writable(tx: Transaction) -> None:
    """Fails where an action would, but writes nothing."""
    tx.command("DELETE FROM feed WHERE sequence < 0")
