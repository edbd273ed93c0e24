"""The trainer's tables. Those of the first schema stay as they are."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True)


def _key(name: str, kind: Any = sa.BigInteger) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "aids",
        _id(),
        *_required(sa.BigInteger, "player_id", "table_id", "round", "box"),
        sa.Column("turn", sa.BigInteger),
        *_required(sa.Text, "aid"),
    )
    op.create_index("aids_by_round", "aids", ["player_id", "table_id", "round"])
    op.create_table("aids_since", _key("play_id"))
    op.execute("INSERT INTO aids_since SELECT coalesce(max(id), 0) FROM plays")
    op.create_table("reviews", _key("play_id"), *_required(sa.BigInteger, "mistakes"))
    op.create_table(
        "answers",
        _id(),
        *_required(sa.BigInteger, "player_id", "at_ms", "correct", "cost", "hands"),
        *_required(sa.Text, "subject", "source", "kind"),
    )
    op.create_index("answers_by_player", "answers", ["player_id", "subject", "source", "at_ms"])
    op.create_table(
        "mistakes",
        _id(),
        *_required(sa.BigInteger, "player_id", "step", "due_ms"),
        *_required(sa.Text, "fingerprint", "source", "position"),
    )
    op.create_index("mistakes_by_player", "mistakes", ["player_id", "fingerprint", "due_ms"])
    op.create_table(
        "questions",
        _key("player_id"),
        _key("fingerprint", sa.Text),
        *_required(sa.Text, "id", "position"),
        sa.Column("mistake_id", sa.BigInteger),
        *_required(sa.Boolean, "aided"),
    )
