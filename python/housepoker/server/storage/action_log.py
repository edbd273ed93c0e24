"""The actions that have been done, by the names that their players gave them."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import bindparam, select

from housepoker.ledger.schema import actions
from housepoker.ledger.transaction import Statement, Transaction

_REMEMBER = Statement.insert(actions)
_RECALL = Statement(
    select(actions.c.table_id, actions.c.version, actions.c.digest).where(
        actions.c.player_id == bindparam("player_id"), actions.c.id == bindparam("id")
    )
)


class ActionKey(NamedTuple):
    player_id: int
    id: str


class Done(NamedTuple):
    table_id: int
    version: int
    digest: str


class ActionLog:
    """For one transaction. It knows of that transaction's own rows, which are still deferred."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._known: dict[ActionKey, Done | None] = {}

    def read(self, keys: list[ActionKey]) -> None:
        rows = self._tx.peek_each(_RECALL, [key._asdict() for key in keys])
        for key, row in zip(keys, rows, strict=True):
            self._known.setdefault(key, Done(*row) if row else None)

    def recall(self, key: ActionKey) -> Done | None:
        if key not in self._known:
            self.read([key])
        return self._known[key]

    def remember(self, key: ActionKey, done: Done) -> None:
        self._known[key] = done
        self._tx.defer(_REMEMBER, key._asdict() | done._asdict())
