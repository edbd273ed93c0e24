"""Jobs for chat and reports."""

from __future__ import annotations

from sqlalchemy import func, select

from housepoker.games.records import Json
from housepoker.ledger import schema
from housepoker.ledger.transaction import Transaction
from housepoker.server.errors import Refusal
from housepoker.server.storage.hosted_table import Player
from housepoker.server.storage.store import Store

MAX_CHAT = 200
MAX_REPORT = 500
CHAT_SHOWN = 50

_chat = schema.chat


def say(store: Store, player: Player, table_id: int, text: str) -> Json:
    hosted = store.table(table_id)
    name = hosted.service.seated[hosted.own_seat(player)].name
    if hosted.in_play:
        raise Refusal("chat_closed", "chat is closed until this hand ends")
    said = {"name": name, "text": text, "at_ms": store.now_ms}
    new_id = store.tx.add(_chat.insert().values(table_id=table_id, player_id=player.id, **said))
    message = {"id": new_id, "table": table_id, **said}
    store.changes.chat.append(message)
    return message


def messages(tx: Transaction, table_id: int, since_ms: int, until_ms: int) -> list[Json]:
    columns = _chat.c.id, _chat.c.table_id.label("table"), _chat.c.name, _chat.c.text, _chat.c.at_ms
    query = select(*columns).where(_chat.c.table_id == table_id, _chat.c.at_ms <= until_ms)
    rows = tx.rows(query.order_by(_chat.c.id.desc()).limit(CHAT_SHOWN))
    return [row._asdict() for row in reversed(rows) if row.at_ms >= since_ms]


def recent(store: Store, player: Player, table_id: int) -> list[Json]:
    """What an earlier party said, perhaps at a reserved table, is not for the next one."""
    hosted = store.table(table_id)
    hosted.check_watch(player)
    if not hosted.service.seated:
        return []
    return messages(store.tx, table_id, hosted.service.opened_ms, store.now_ms)


def report(store: Store, player: Player, table_id: int, reason: str, accused: str | None) -> int:
    hosted, plays = store.table(table_id), schema.plays
    # It is about the round in play, or else the last one that the player was there for.
    number = hosted.table.round_number - (not hosted.in_play)
    if not hosted.seat_of(player):
        own = plays.c.player_id == player.id, plays.c.table_id == table_id
        number = store.tx.scalar(select(func.max(plays.c.number)).where(*own))
    if number is None:
        raise Refusal("not_seated", "you can report only a table where you sit or have played")
    where = {"table_id": table_id, "round": number, "at_ms": store.now_ms}
    what = {"player_id": player.id, "reason": reason, "accused": accused, "resolved": False}
    return store.tx.add(schema.reports.insert().values(**where, **what))
