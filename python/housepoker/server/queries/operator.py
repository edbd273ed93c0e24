"""Queries for the operator, and the record of what operators did."""

from __future__ import annotations

import json
from math import sqrt
from typing import TYPE_CHECKING, Any

from sqlalchemy import Float, cast, func, select

from housepoker.games.meter import MICROCENTS
from housepoker.games.records import Json
from housepoker.ledger import schema
from housepoker.ledger.book import reserve_of
from housepoker.ledger.transaction import Transaction
from housepoker.rules import Rules
from housepoker.server.errors import Refusal
from housepoker.server.jobs import chat
from housepoker.server.jobs.seating import IS_FREE
from housepoker.server.queries import history, lobby
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.storage.store import Store

if TYPE_CHECKING:
    from housepoker import Analysis

_tables, _plays, _rounds, _reports = schema.tables, schema.plays, schema.rounds, schema.reports
_FIGURES = "house_edge", "element_of_risk", "return_to_player"
_SUMS = {
    "hands": "hands",
    "ante_cents": "ante_cents",
    "staked_cents": "main_staked_cents",
    "net_cents": "main_net_cents",
    "side_staked_cents": "side_staked_cents",
    "side_net_cents": "side_net_cents",
}


def note(store: Store, operator: Player, kind: str, detail: Json) -> None:
    row = {"at_ms": store.now_ms, "operator_id": operator.id, "detail": json.dumps(detail)}
    store.tx.write(schema.operations.insert().values(kind=kind, **row))


def tables(tx: Transaction) -> list[Json]:
    seated = lobby.seats_at(tx)
    last = select(func.max(_rounds.c.number)).where(_rounds.c.table_id == _tables.c.id)
    columns = (_tables.c[key] for key in ("id", "game", "tier", "room", "number", "in_play"))
    query = select(*columns, (func.coalesce(last.scalar_subquery(), 0) + 1).label("round"))
    return [
        {**row._asdict(), "players": lobby.players_json(seated[row.id])}
        for row in tx.rows(query.where(~IS_FREE).order_by(_tables.c.id))
    ]


def rates(tx: Transaction) -> list[Json]:
    query = select(schema.rates).order_by(schema.rates.c.base, schema.rates.c.quote)
    return [row._asdict() for row in tx.rows(query)]


def jackpots(tx: Transaction) -> list[Json]:
    rows = tx.rows(select(schema.jackpots).order_by("name"))
    cents = {row.name: row.microcents // MICROCENTS for row in rows}
    found = [row._asdict() for row in rows if row.status != schema.RESERVE]
    for jackpot in found:
        del jackpot["microcents"]
        name = jackpot["name"]
        jackpot |= {"cents": cents[name], "reserve_cents": cents.get(reserve_of(name))}
    return found


def reports(tx: Transaction, before: int | None, limit: int) -> Json:
    players = schema.players
    place = "game", "tier", "room", "number"
    query = (
        select(_reports, players.c.name, *(_tables.c[key] for key in place))
        .join(players, players.c.id == _reports.c.player_id)
        .join(_tables, _tables.c.id == _reports.c.table_id)
    )
    rows, following = history.page(tx, query, _reports.c.id, before, limit)
    same = "id", "at_ms", "round", "accused", "reason", "resolved", *place
    found = [
        {
            **{key: getattr(row, key) for key in same},
            "table": row.table_id,
            "reporter": row.name,
            "chat": chat.messages(tx, row.table_id, 0, row.at_ms),
        }
        for row in rows
    ]
    return {"reports": found, "next": following}


def resolve(store: Store, report_id: int) -> None:
    update = _reports.update().where(_reports.c.id == report_id).values(resolved=True)
    if not store.tx.write(update).rowcount:
        raise Refusal("not_found", "there is no such report")


def totals(tx: Transaction, book: RuleBook, currency: str) -> list[tuple[Rules, Json, float]]:
    """For each set of rules and currency: the sums, and the root of the antes' summed squares."""
    sums = (func.sum(_plays.c[column]).label(name) for name, column in _SUMS.items())
    squares = func.sum(cast(_plays.c.ante_cents, Float) * _plays.c.ante_cents / _plays.c.hands)
    keys = _rounds.c.fingerprint, _plays.c.currency
    query = select(*keys, *sums, squares.label("squares")).join(_plays, history.SAME_ROUND)
    played = tx.rows(query.where(_plays.c.hands > 0).group_by(*keys).order_by(*keys))
    found: list[dict[str, Any]] = [row._asdict() for row in played]
    offered = list(book.offered(tx).values())
    for fingerprint in set(offered) - {row.fingerprint for row in played}:
        nothing = dict.fromkeys((*_SUMS, "squares"), 0)
        found.append({"fingerprint": fingerprint, "currency": currency, **nothing})
    order = {fingerprint: position for position, fingerprint in enumerate(offered)}
    found.sort(key=lambda row: order.get(row["fingerprint"], len(order)))
    return [
        (
            book.rules(tx, row["fingerprint"]),
            {
                key: int(value) if key in _SUMS else value
                for key, value in row.items()
                if key != "squares"
            },
            sqrt(row["squares"]),
        )
        for row in found
    ]


def compare(rules: Rules, sums: Json, spread_cents: float, analysis: Analysis | None) -> Json:
    ante, staked, net = sums["ante_cents"], sums["staked_cents"], sums["net_cents"]
    actual = theory = error = None
    if analysis:
        figures = {name: float(getattr(analysis, name)) for name in _FIGURES}
        theory = {**figures, "strategy": analysis.strategy, "notes": analysis.notes}
    if ante:
        actual = dict(zip(_FIGURES, (-net / ante, -net / staked, 1 + net / staked), strict=True))
        error = analysis and analysis.standard_deviation * spread_cents / ante
    named = {"game": rules.name, "title": rules.title, **sums}
    return {**named, "actual": actual, "theoretical": theory, "standard_error": error}
