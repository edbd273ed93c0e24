"""The tables as this release uses them. Each change here needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData()


def _id() -> Column[int]:
    # SQLite numbers rows by itself only in a column that is spelled INTEGER.
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _link(name: str, target: str, *, key: bool = False) -> Column[int]:
    return Column(name, BigInteger, ForeignKey(target), nullable=False, primary_key=key)


players = Table(
    "players",
    metadata,
    _id(),
    *_required(Text, "name", "name_key", "role", "currency"),
    *_optional(Text, "password_hash"),
    *_required(BigInteger, "created_ms", "seen_ms"),
    UniqueConstraint("name_key", name="players_by_name"),
    Index("players_by_seen", "seen_ms"),
)
sessions = Table(
    "sessions",
    metadata,
    _key("token_hash", Text),
    _link("player_id", "players.id"),
    *_required(BigInteger, "expires_ms"),
)

accounts = Table(
    "accounts",
    metadata,
    _key("name", Text),
    _key("currency", Text),
    *_required(BigInteger, "cents"),
    CheckConstraint("cents >= 0 OR name IN ('house', 'cashier')", name="no_overdraft"),
    sqlite_with_rowid=False,
)
# A row is both postings of one transfer, so half a transfer cannot be written. Where one side is a
# wallet, `player_id` is its owner and `balance_cents` what it holds afterwards.
entries = Table(
    "entries",
    metadata,
    _id(),
    *_required(BigInteger, "at_ms", "cents"),
    *_required(Text, "source", "target", "currency", "reason"),
    *_optional(Text, "wager", "rate"),
    *_optional(BigInteger, "table_id", "round", "player_id", "balance_cents"),
    CheckConstraint("cents > 0 AND source <> target", name="moves_money"),
    Index(
        "entries_by_player",
        "player_id",
        "id",
        sqlite_where=text("player_id IS NOT NULL"),
        postgresql_where=text("player_id IS NOT NULL"),
    ),
)

rule_sets = Table("rule_sets", metadata, _key("fingerprint", Text), *_required(Text, "document"))
games = Table(
    "games",
    metadata,
    _key("name", Text),
    *_required(Text, "fingerprint"),
    *_required(BigInteger, "position"),
)
tables = Table(
    "game_tables",
    metadata,
    _id(),
    *_required(Text, "game", "fingerprint", "state", "service"),
    *_required(BigInteger, "tier", "room", "number"),
    *_required(Boolean, "in_play"),
    *_optional(BigInteger, "opener_id", "deadline_ms"),
    UniqueConstraint("game", "tier", "room", "number", name="tables_by_room"),
)
seats = Table(
    "seats",
    metadata,
    _link("table_id", "game_tables.id", key=True),
    _key("seat"),
    _link("player_id", "players.id"),
    UniqueConstraint("player_id", "table_id", name="seats_by_player"),
)
actions = Table(
    "actions",
    metadata,
    _key("player_id"),
    _key("id", Text),
    *_required(BigInteger, "table_id", "version"),
    *_required(Text, "digest"),
    sqlite_with_rowid=False,
)
rounds = Table(
    "rounds",
    metadata,
    _id(),
    *_required(BigInteger, "table_id", "number", "at_ms"),
    *_required(Text, "fingerprint", "commitment", "server_seed", "client_seeds", "history"),
    UniqueConstraint("table_id", "number", name="rounds_by_table"),
)
# One player's part in one round. `main` leaves out side bets and what a banker wins or loses.
plays = Table(
    "plays",
    metadata,
    _id(),
    *_required(BigInteger, "player_id", "table_id", "number", "staked_cents", "net_cents"),
    *_required(BigInteger, "hands", "ante_cents", "main_staked_cents", "main_net_cents"),
    *_required(BigInteger, "side_staked_cents", "side_net_cents"),
    *_required(Text, "currency"),
    Index("plays_by_player", "player_id", "id"),
)

RESERVE = "reserve"
"""The status of a row of `jackpots` that holds another's reserve."""
jackpots = Table(
    "jackpots",
    metadata,
    _key("name", Text),
    *_required(Text, "currency", "status"),
    *_required(BigInteger, "microcents"),
    *_optional(Text, "notice", "successor"),
)
meter_moves = Table(
    "meter_moves",
    metadata,
    _id(),
    *_required(Text, "jackpot", "reason"),
    *_required(BigInteger, "before_microcents", "after_microcents"),
    *_optional(BigInteger, "table_id", "round"),
)
rates = Table("rates", metadata, _key("base", Text), _key("quote", Text), *_required(Text, "rate"))

chat = Table(
    "chat",
    metadata,
    _id(),
    *_required(BigInteger, "table_id", "player_id", "at_ms"),
    *_required(Text, "name", "text"),
    Index("chat_by_table", "table_id", "id"),
)
reports = Table(
    "reports",
    metadata,
    _id(),
    *_required(BigInteger, "table_id", "round", "player_id", "at_ms"),
    *_required(Text, "reason"),
    *_optional(Text, "accused"),
    *_required(Boolean, "resolved"),
)
operations = Table(
    "operations",
    metadata,
    _id(),
    *_required(BigInteger, "at_ms", "operator_id"),
    *_required(Text, "kind", "detail"),
)
feed = Table("feed", metadata, _key("sequence"), *_required(Text, "note"))

# The trainer. No money depends on these.
# A decision at a table that the player had help with; with no `turn`, every one of that box.
aids = Table(
    "aids",
    metadata,
    _id(),
    *_required(BigInteger, "player_id", "table_id", "round", "box"),
    *_optional(BigInteger, "turn"),
    *_required(Text, "aid"),
    Index("aids_by_round", "player_id", "table_id", "round"),
)
# One row: the last of the `plays` from before there were `aids`.
aids_since = Table("aids_since", metadata, _key("play_id"))
reviews = Table("reviews", metadata, _key("play_id"), *_required(BigInteger, "mistakes"))
# Unaided decisions. `cost` is in millionths of the stake; `hands` is 1 for a hand's first.
answers = Table(
    "answers",
    metadata,
    _id(),
    *_required(BigInteger, "player_id", "at_ms", "correct", "cost", "hands"),
    *_required(Text, "subject", "source", "kind"),
    Index("answers_by_player", "player_id", "subject", "source", "at_ms"),
)
mistakes = Table(
    "mistakes",
    metadata,
    _id(),
    *_required(BigInteger, "player_id", "step", "due_ms"),
    *_required(Text, "fingerprint", "source", "position"),
    Index("mistakes_by_player", "player_id", "fingerprint", "due_ms"),
)
# The drill's hand that a player has yet to answer, for each set of rules.
questions = Table(
    "questions",
    metadata,
    _key("player_id"),
    _key("fingerprint", Text),
    *_required(Text, "id", "position"),
    *_optional(BigInteger, "mistake_id"),
    *_required(Boolean, "aided"),
)
