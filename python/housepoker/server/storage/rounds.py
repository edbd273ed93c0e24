"""Finished rounds in the database."""

from __future__ import annotations

import json
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Row

from housepoker.games.family import family_of
from housepoker.games.records import Json
from housepoker.games.round import Round
from housepoker.ledger import schema
from housepoker.ledger.transaction import Statement, Transaction
from housepoker.server import fairness
from housepoker.server.storage.hosted_table import HostedTable
from housepoker.server.storage.rule_book import RuleBook
from housepoker.table import HistoryError, RoundHistory
from housepoker.table.codec import digest, load
from housepoker.table.storage.history import FORMAT

_ADD_ROUND = Statement.insert(schema.rounds)
_ADD_PLAY = Statement.insert(schema.plays)
TOTALS = [column.name for column in schema.plays.c if column.name.endswith(("cents", "hands"))]


def store(tx: Transaction, hosted: HostedTable, history: RoundHistory, at_ms: int) -> None:
    """The rules are stored once, by their fingerprint, and not with every round."""
    service, place = hosted.service, {"table_id": hosted.id, "number": history.round.number}
    row = {
        "at_ms": at_ms,
        "fingerprint": hosted.fingerprint,
        "commitment": fairness.commitment(service.server_seed),
        "server_seed": service.server_seed,
        "client_seeds": to_json(service.client_seeds).decode(),
        "history": to_json(history.body()).decode(),
    }
    tx.defer(_ADD_ROUND, place | row)
    for play in plays(history):
        tx.defer(_ADD_PLAY, place | play)


def plays(history: RoundHistory) -> list[dict[str, Any]]:
    """Each player's totals. A void round and a banker's hand say nothing of the house edge."""
    totals: dict[str, dict[str, Any]] = {}
    round_, sides = history.round, (*family_of(history.rules).side_wagers, "envy")
    for hand in round_.hands:
        owner = {"player_id": int(hand.player), "currency": hand.currency}
        play = totals.setdefault(hand.player, dict.fromkeys(TOTALS, 0) | owner)
        counts = round_.status == "settled" and hand.seat != round_.banker
        if counts:
            play["hands"] += 1
            play["ante_cents"] += hand.stakes_cents["ante"]
        for result in hand.results:
            part = "side_" if result.wager in sides else "main_"
            for prefix in ("", part) if counts else ("",):
                play[f"{prefix}staked_cents"] += result.stake_cents
                play[f"{prefix}net_cents"] += result.net_cents
    return list(totals.values())


def read(tx: Transaction, book: RuleBook, row: Row[Any]) -> RoundHistory:
    body = json.loads(row.history)
    round_ = load(Round, body["round"], "a stored round", HistoryError)
    return RoundHistory(book.rules(tx, row.fingerprint), body["tier"], round_)


def players(row: Row[Any]) -> set[int]:
    return {int(hand["player"]) for hand in json.loads(row.history)["round"]["hands"]}


def client_seeds(row: Row[Any]) -> dict[int, str]:
    return {int(seat): seed for seat, seed in json.loads(row.client_seeds).items()}


def export(tx: Transaction, book: RuleBook, row: Row[Any]) -> Json:
    rules = book.document(tx, row.fingerprint)
    history = {"format": FORMAT, **json.loads(row.history), "rules": rules}
    return {
        "format": fairness.FORMAT,
        "version": fairness.VERSION,
        "table": row.table_id,
        "game": rules["name"],
        "commitment": row.commitment,
        "server_seed": row.server_seed,
        "client_seeds": fairness.seeds_to_json(client_seeds(row)),
        "history": {**history, "sha256": digest(history)},
    }
