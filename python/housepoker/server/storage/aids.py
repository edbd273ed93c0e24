"""The decisions at a table that a player did not make alone."""

from typing import NamedTuple

from sqlalchemy import select

from housepoker.ledger import schema
from housepoker.ledger.transaction import Statement, Transaction

_ADD = Statement.insert(schema.aids)

Aids = dict[tuple[int, int | None], str]
"""``hint``, ``card`` or the type of a move that leaves the choice to the house, by box and turn."""


class Place(NamedTuple):
    player_id: int
    table_id: int
    round: int


def note(tx: Transaction, place: Place, box: int, turn: int | None, aid: str) -> None:
    """`turn` counts the box's earlier moves; `None` stands for all of them."""
    tx.defer(_ADD, place._asdict() | {"box": box, "turn": turn, "aid": aid})


def in_round(tx: Transaction, place: Place) -> Aids:
    same = [schema.aids.c[name] == value for name, value in place._asdict().items()]
    return {(row.box, row.turn): row.aid for row in tx.rows(select(schema.aids).where(*same))}
