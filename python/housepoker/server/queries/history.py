"""Queries for a player's own game history and cash history."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Column, Row, Select, and_, select

from housepoker.games.family import family_of
from housepoker.games.records import Json, dump
from housepoker.ledger import schema
from housepoker.ledger.book import wallet
from housepoker.ledger.transaction import Transaction
from housepoker.server.errors import Refusal
from housepoker.server.storage import rounds
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.table import RoundHistory

_plays, _rounds, _entries = schema.plays, schema.rounds, schema.entries
_RECENT_ENTRIES = 5000
SAME_ROUND = and_(_plays.c.table_id == _rounds.c.table_id, _plays.c.number == _rounds.c.number)


def page(
    tx: Transaction, query: Select[Any], key: Column[int], before: int | None, limit: int
) -> tuple[Sequence[Row[Any]], int | None]:
    """Newest first, by key and not by offset, so that a late page costs no more than the first."""
    if before is not None:
        query = query.where(key < before)
    rows = tx.rows(query.add_columns(key.label("page_key")).order_by(key.desc()).limit(limit + 1))
    return rows[:limit], rows[limit - 1].page_key if len(rows) > limit else None


def _own_row(tx: Transaction, player: Player, table_id: int, number: int) -> Row[Any]:
    row = tx.row(select(_rounds).where(_rounds.c.table_id == table_id, _rounds.c.number == number))
    if row is None or player.id not in rounds.players(row):
        raise Refusal("not_found", "you have played no such round, or it has not ended")
    return row


def _round_json(tx: Transaction, book: RuleBook, player: Player, row: Row[Any]) -> Json:
    played = rounds.read(tx, book, row)
    own = next(play for play in rounds.plays(played) if play["player_id"] == player.id)
    return {
        "table": row.table_id,
        "number": row.number,
        "game": played.rules.name,
        "title": played.rules.title,
        "family": played.rules.family,
        "layout": dump(family_of(played.rules).layout),
        "at_ms": row.at_ms,
        "status": played.round.status,
        **{key: own[key] for key in ("currency", "staked_cents", "net_cents")},
        "commitment": row.commitment,
        "round": played.seen_by(str(player.id)).to_json(),
    }


def round_page(
    tx: Transaction, book: RuleBook, player: Player, before: int | None, limit: int
) -> Json:
    mine = select(_rounds).join(_plays, SAME_ROUND).where(_plays.c.player_id == player.id)
    rows, following = page(tx, mine, _plays.c.id, before, limit)
    return {"rounds": [_round_json(tx, book, player, row) for row in rows], "next": following}


def own_round(tx: Transaction, book: RuleBook, player: Player, table_id: int, number: int) -> Json:
    return _round_json(tx, book, player, _own_row(tx, player, table_id, number))


def own_history(
    tx: Transaction, book: RuleBook, player: Player, table_id: int, number: int
) -> RoundHistory:
    return rounds.read(tx, book, _own_row(tx, player, table_id, number))


def balance_once_staked(tx: Transaction, player: Player, table_id: int, number: int) -> int | None:
    """What the player had left after their last stake in a round, if that is recent."""
    own = select(_entries).where(_entries.c.player_id == player.id)
    recent = own.order_by(_entries.c.id.desc()).limit(_RECENT_ENTRIES).subquery().c
    query = select(recent.balance_cents).where(
        recent.table_id == table_id, recent.round == number, recent.reason == "stake"
    )
    row = tx.row(query.order_by(recent.id.desc()).limit(1))
    return row.balance_cents if row else None


def own_export(tx: Transaction, book: RuleBook, player: Player, table_id: int, number: int) -> Json:
    export = rounds.export(tx, book, _own_row(tx, player, table_id, number))
    if export["history"]["round"]["status"] != "settled":
        raise Refusal("refused", "a void round's cards are never shown, and so nor is its seed")
    return export


def cash_page(tx: Transaction, player: Player, before: int | None, limit: int) -> Json:
    tables = schema.tables
    query = select(_entries, tables.c.game).outerjoin(tables, tables.c.id == _entries.c.table_id)
    mine = query.where(_entries.c.player_id == player.id)
    rows, following = page(tx, mine, _entries.c.id, before, limit)
    same = "id", "at_ms", "balance_cents", "currency", "reason", "wager", "game", "round", "rate"
    entries = [
        {
            **{key: getattr(row, key) for key in same},
            "cents": row.cents if row.target == wallet(player.id) else -row.cents,
            "table": row.table_id,
        }
        for row in rows
    ]
    return {"entries": entries, "next": following}
