"""Jobs that play: a seat's action, a wait that runs out, and a void round."""

from __future__ import annotations

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from sqlalchemy import select

from housepoker.errors import HousePokerError
from housepoker.games.family import family_of
from housepoker.ledger import schema
from housepoker.server.errors import Refusal
from housepoker.server.jobs.recording import is_outdated, record
from housepoker.server.storage import aids
from housepoker.server.storage.action_log import ActionKey, Done
from housepoker.server.storage.hosted_table import HostedTable, Player
from housepoker.server.storage.store import Store
from housepoker.table import Action, Decided, Decision, Leave

MAX_MISSES = 2
MAX_NOTICES = 20


class Order(NamedTuple):
    """An action as a client sent it."""

    table_id: int
    id: str
    token: str
    action: Action
    client_seed: str | None

    def digest(self) -> str:
        return blake2b(f"{self.token}{_fields(self.action)}".encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=4096)
def _fields(action: Action) -> str:
    return str(sorted(action.to_json().items()))


class Receipt(NamedTuple):
    id: str
    repeat: bool
    version: int
    """Of the table, just after the action."""
    hosted: HostedTable


def act(store: Store, player: Player, order: Order) -> Receipt:
    hosted, digest = store.table(order.table_id), order.digest()
    key = ActionKey(player.id, order.id)
    if done := store.actions.recall(key):
        if (done.table_id, done.digest) != (hosted.id, digest):
            raise Refusal("id_reused", "you have used this id for another action")
        return Receipt(order.id, True, done.version, hosted)

    table, service, seat = hosted.table, hosted.service, hosted.own_seat(player)
    if order.token != table.token(seat):
        raise Refusal("stale", "the table has moved on since you chose that")
    if is_outdated(store, hosted) and not isinstance(order.action, Leave):
        raise Refusal("rules_changed", "this table is changing its rules: one moment")
    seeds, number = service.client_seeds, table.round_number
    if order.client_seed and not hosted.in_play:
        # Before the action, which may be the one that deals.
        service.client_seeds = {**seeds, seat: order.client_seed}
    try:
        events = table.apply(seat, order.action)
    except HousePokerError:
        service.client_seeds = seeds
        raise
    service.misses.pop(seat, None)
    service.notices.pop(player.id, None)
    record(store, hosted, events)
    # A history keeps the move that was made, and not that the house was asked to choose it.
    kind = order.action.type
    commands = family_of(table.rules).layout.commands if isinstance(order.action, Decision) else ()
    if any(each.for_you and each.type == kind for each in commands):
        box = next(event.box for event in events if isinstance(event, Decided))
        aids.note(store.tx, aids.Place(player.id, hosted.id, number), box, None, kind)
    store.actions.remember(key, Done(hosted.id, table.version, digest))
    return Receipt(order.id, False, table.version, hosted)


def overdue(store: Store) -> list[int]:
    tables = schema.tables
    query = select(tables.c.id).where(tables.c.deadline_ms <= store.now_ms)
    return [row.id for row in store.tx.rows(query)]


def time_out(store: Store, table_id: int) -> bool:
    """Do what is due at the table, unless a player or another process came first."""
    hosted = store.table(table_id)
    table, service = hosted.table, hosted.service
    if hosted.deadline_ms is None or hosted.deadline_ms > store.now_ms:
        return False
    if is_outdated(store, hosted):
        renew(store, hosted)
    elif service.turn is None:
        finished = " The house finished your hand." if hosted.in_play else ""
        _clear(store, hosted, "idle", f"nothing happened at the table for too long.{finished}")
    else:
        waiting, between_rounds = table.waiting, not hosted.in_play
        # If the same wait is still on afterwards, it gets a new deadline.
        service.turn = None
        for seat in waiting.seats:
            if table.waiting.turn != waiting.turn or seat not in table.waiting.seats:
                continue
            if between_rounds:
                service.misses[seat] = service.misses.get(seat, 0) + 1
            if between_rounds and service.misses[seat] >= MAX_MISSES:
                _stand_up(store, hosted, seat, "missed_turns", "time ran out twice in a row.")
                continue
            done = "you sit this round out" if between_rounds else "the house finished your hand"
            _tell(store, hosted, service.seated[seat], "timed_out", f"Time ran out, so {done}.")
            record(store, hosted, table.act_for(seat))
        record(store, hosted, [])
    return True


def renew(store: Store, hosted: HostedTable) -> None:
    """Between rounds, take up the game's present rules; if it is gone, send everyone away."""
    fingerprint = store.offered(hosted.game)
    rules = store.rule_book.rules(store.tx, fingerprint) if fingerprint else None
    if not fingerprint or not rules or hosted.tier >= len(rules.limits):
        _clear(store, hosted, "table_closed", "this table has closed.")
        return
    meter = store.meter(hosted.game) if rules.meter else None
    try:
        events = hosted.table.change_rules(rules, tier=hosted.tier, meter=meter)
    except HousePokerError:
        # These players do not fit the new rules: too many of them, or in mixed currencies.
        _clear(store, hosted, "rules_changed", "the table's rules have changed.")
        events = hosted.table.change_rules(rules, tier=hosted.tier, meter=meter)
    hosted.fingerprint = fingerprint
    record(store, hosted, events)


def _tell(store: Store, hosted: HostedTable, player: Player, reason: str, text: str) -> None:
    """At once, and in the table's state for a player who comes back later."""
    store.changed(hosted)
    others = [told for told in hosted.service.notices.items() if told[0] != player.id]
    hosted.service.notices = dict([*others, (player.id, text)][-MAX_NOTICES:])
    message = {"type": "notice", "table": hosted.id, "reason": reason, "text": text}
    store.changes.personal.append((player.id, message))


def _stand_up(store: Store, hosted: HostedTable, seat: int, reason: str, why: str) -> None:
    _tell(store, hosted, hosted.service.seated[seat], reason, f"You were stood up, since {why}")
    record(store, hosted, hosted.table.apply(seat, Leave()))


def _clear(store: Store, hosted: HostedTable, reason: str, why: str) -> None:
    # Those who are ready go first, or the last of the others to leave would set off a deal.
    waiting = hosted.table.waiting.seats
    for seat in sorted(hosted.service.seated, key=lambda seat: seat in waiting):
        _stand_up(store, hosted, seat, reason, why)


def void(
    store: Store, table_id: int, number: int, offenders: list[int], reason: str
) -> HostedTable:
    hosted = store.table(table_id)
    if not hosted.in_play or hosted.table.round_number != number:
        raise Refusal("stale", f"round {number} is not in play at this table")
    events = hosted.table.void(offenders, reason)
    for seat in {hand.seat for hand in hosted.table.history[-1].round.hands}:
        stakes = "You forfeit your stakes" if seat in offenders else "Your stakes are returned"
        text = f"Round {number} is void. {stakes}. The reason: {reason}"
        _tell(store, hosted, hosted.service.seated[seat], "void", text)
    record(store, hosted, events)
    return hosted
