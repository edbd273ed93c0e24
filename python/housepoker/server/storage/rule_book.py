"""The games on offer, and every set of rules that a round was ever played under."""

from __future__ import annotations

import json

from sqlalchemy import select

from housepoker.games.records import Json
from housepoker.ledger import schema
from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules, rules_from_dict
from housepoker.server.errors import Refusal
from housepoker.table import StateError
from housepoker.table.codec import digest


class RuleBook:
    """Stored rules by fingerprint. They never change, so any thread may share them."""

    def __init__(self) -> None:
        self._read: dict[str, tuple[Rules, Json]] = {}

    def rules(self, tx: Transaction, fingerprint: str) -> Rules:
        return self._get(tx, fingerprint)[0]

    def document(self, tx: Transaction, fingerprint: str) -> Json:
        """As stored, which a later release might write with more keys."""
        return self._get(tx, fingerprint)[1]

    def offered(self, tx: Transaction) -> dict[str, str]:
        """The fingerprint of each game on offer, in the lobby's order."""
        rows = tx.rows(select(schema.games).order_by(schema.games.c.position))
        return {row.name: row.fingerprint for row in rows}

    def game(self, tx: Transaction, name: str, tier: int = 0) -> Rules:
        return self.rules(tx, self.find(tx, name, tier))

    def find(self, tx: Transaction, name: str, tier: int = 0) -> str:
        fingerprint = self.offered(tx).get(name)
        if fingerprint is None:
            raise Refusal("not_found", "there is no such game here")
        if tier >= len(self.rules(tx, fingerprint).limits):
            raise Refusal("not_found", "this game has no such tier of limits")
        return fingerprint

    def _get(self, tx: Transaction, fingerprint: str) -> tuple[Rules, Json]:
        if fingerprint not in self._read:
            sets = schema.rule_sets
            text = tx.scalar(select(sets.c.document).where(sets.c.fingerprint == fingerprint))
            try:
                document = json.loads(text)
            except (TypeError, ValueError):
                document = None
            if digest(document) != fingerprint:
                raise StateError(f"the stored rules {fingerprint[:8]} are missing or were altered")
            self._read[fingerprint] = rules_from_dict(document), document
        return self._read[fingerprint]


def offer(tx: Transaction, games: tuple[Rules, ...]) -> None:
    """Make these the games on offer, in place of any others."""
    stored = {row.fingerprint for row in tx.rows(select(schema.rule_sets.c.fingerprint))}
    tx.write(schema.games.delete())
    for position, rules in enumerate(games):
        key = {"fingerprint": rules.fingerprint}
        if rules.fingerprint not in stored:
            tx.write(schema.rule_sets.insert().values(document=json.dumps(rules.to_dict()), **key))
        tx.write(schema.games.insert().values(name=rules.name, position=position, **key))
