"""Queries for the lobby. They read seats and rooms, and never a table's cards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Row, func, or_, select

from housepoker.games.family import family_of
from housepoker.games.records import Json, dump
from housepoker.ledger import schema
from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules, describe
from housepoker.server.errors import Refusal
from housepoker.server.jobs.seating import IS_FREE
from housepoker.server.realtime.hub import meter_json
from housepoker.server.settings import now_ms
from housepoker.server.storage.hosted_table import SERVICE, Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.storage.store import read_meter

PRESENT_MS = 90_000
"""How long after their last call players stay in the guest book."""

_tables, _seats, _players = schema.tables, schema.seats, schema.players


def games(tx: Transaction, book: RuleBook, currency: str) -> list[Json]:
    counted = select(_tables.c.game, func.count().label("seated")).join(_seats)
    seated = {row.game: row.seated for row in tx.rows(counted.group_by(_tables.c.game))}
    offered = (book.rules(tx, fingerprint) for fingerprint in book.offered(tx).values())
    return [
        {
            "name": rules.name,
            "title": rules.title,
            "description": rules.description,
            "family": rules.family,
            "layout": dump(family_of(rules).layout),
            "category": family_of(rules).category,
            "showpieces": family_of(rules).showpieces,
            "seats": rules.seats,
            "player_banking": rules.player_banking,
            "players": seated.get(rules.name, 0),
            "tiers": [
                {
                    "tier": n,
                    "minimum_cents": tier.minimum_cents,
                    "maximum_cents": tier.maximum_cents,
                }
                for n, tier in enumerate(rules.limits)
            ],
            "meter": meter_json(read_meter(tx, rules.name), currency) if rules.meter else None,
        }
        for rules in offered
    ]


def rules_json(rules: Rules) -> Json:
    sections = [section.to_dict() for section in describe(rules)]
    return {
        "name": rules.name,
        "title": rules.title,
        "rules": rules.to_dict(),
        "sections": sections,
        "rankings": family_of(rules).ranks(),
    }


def seats_at(tx: Transaction, *where: ColumnElement[bool]) -> dict[int, list[Row[Any]]]:
    """Who sits at each of the tables that match."""
    columns = _seats.c.table_id, _seats.c.seat, _players.c.id, _players.c.name, _players.c.currency
    query = select(*columns).select_from(_seats).join(_players).join(_tables).where(*where)
    found = defaultdict(list)
    for row in tx.rows(query.order_by(_seats.c.seat)):
        found[row.table_id].append(row)
    return found


def players_json(rows: Sequence[Row[Any]]) -> list[Json]:
    return [{"seat": row.seat, "name": row.name, "currency": row.currency} for row in rows]


def room(
    tx: Transaction, book: RuleBook, player: Player | None, game: str, tier: int, number: int
) -> Json:
    rules = book.game(tx, game, tier)
    of_tier = _tables.c.game == game, _tables.c.tier == tier
    here = *of_tier, _tables.c.room == number
    columns = (_tables.c[key] for key in ("id", "number", "in_play", "opener_id", "service"))
    rows = tx.rows(select(*columns).where(*here).order_by(_tables.c.number))
    if not rows:
        raise Refusal("not_found", "there is no such room")
    seated = seats_at(tx, *here)
    return {
        "game": game,
        "tier": tier,
        "room": number,
        "rooms": tx.scalar(select(func.max(_tables.c.room)).where(*of_tier)),
        "next_free_room": tx.scalar(select(func.min(_tables.c.room)).where(*of_tier, IS_FREE)),
        "tables": [_table_json(row, seated[row.id], rules.seats, player) for row in rows],
    }


def _table_json(row: Row[Any], seated: list[Row[Any]], seats: int, player: Player | None) -> Json:
    status = "free" if not seated else "full" if len(seated) >= seats else "taken"
    asked = None
    if row.opener_id:
        status = "reserved"
        # One damaged table must not hide its room.
        with suppress(ValidationError):
            asked = SERVICE.validate_json(row.service).admissions.get(player.id) if player else None
    return {
        "id": row.id,
        "number": row.number,
        "status": status,
        "seat_count": seats,
        "players": players_json(seated),
        "in_play": row.in_play,
        "opener": next((sitter.name for sitter in seated if sitter.id == row.opener_id), None),
        "your_seat": next((s.seat for s in seated if player and s.id == player.id), None),
        "admission": asked[1] if asked else None,
    }


def guest_book(tx: Transaction, caller: Player, after: int, limit: int) -> Json:
    seen = select(_players.c.id).where(
        or_(_players.c.seen_ms > now_ms() - PRESENT_MS, _players.c.id == caller.id)
    )
    present = _players.c.id.in_(seen.correlate(None).union(select(_seats.c.player_id)))
    query = select(_players.c.id, _players.c.name).where(present, _players.c.id > after)
    rows = tx.rows(query.order_by(_players.c.id).limit(limit + 1))
    names = {row.id: row.name for row in rows[:limit]}
    playing = defaultdict(list)
    sits = select(_seats.c.player_id, _tables.c.game).join(_tables).distinct()
    for seat in tx.rows(sits.where(_seats.c.player_id.in_(names)).order_by(_tables.c.game)):
        playing[seat.player_id].append(seat.game)
    return {
        "total": tx.scalar(select(func.count()).select_from(_players).where(present)),
        "next": rows[limit - 1].id if len(rows) > limit else None,
        "guests": [{"name": name, "games": playing[key]} for key, name in names.items()],
    }
