"""Writing down what a table did: postings, the meter, seats, the round, and the next deadline."""

from __future__ import annotations

from sqlalchemy import bindparam

from housepoker.ledger import schema
from housepoker.ledger.book import Entry, meter_account, reserve_of
from housepoker.ledger.transaction import Statement
from housepoker.server import fairness
from housepoker.server.storage import rounds
from housepoker.server.storage.hosted_table import HostedTable
from housepoker.server.storage.store import Store
from housepoker.table import Event, MeterChanged, RoundEnded, SeatLeft, Transfer

RULE_CHANGE_MS = 3000
"""How long the last round stays on show before a table takes up new rules."""

_Place = tuple[int, int] | tuple[None, None]
"""A table, and a round's number."""

_MOVE_METER = Statement.insert(schema.meter_moves)
_SET_METER = Statement(
    schema.jackpots.update()
    .where(schema.jackpots.c.name == bindparam("jackpot"))
    .values(microcents=bindparam("after_microcents"))
)


def record(store: Store, hosted: HostedTable, events: list[Event]) -> None:
    """Call this after every call that changes the table."""
    store.changed(hosted)
    told, service = store.changes.tables[hosted.id], hosted.service
    for event in events:
        if isinstance(event, Transfer):
            _post(store, hosted, event)
            continue
        if event.seen_by(None):
            told.append((None, event.to_json()))
        else:
            # By player, since someone else may have the seat by the time this is sent.
            entitled = (player for seat, player in service.seated.items() if event.seen_by(seat))
            told.extend((player.id, event.to_json()) for player in entitled)
        if isinstance(event, MeterChanged):
            round_ = hosted.table.history[-1].round
            assert round_.meter_before_microcents is not None
            before, after = round_.meter_before_microcents, event.microcents
            record_meter(store, hosted.game, before, after, "round", (hosted.id, round_.number))
            if kept := round_.reserve_microcents:
                record_reserve(store, hosted.game, *kept, "round", (hosted.id, round_.number))
        elif isinstance(event, RoundEnded):
            rounds.store(store.tx, hosted, hosted.table.history[-1], store.now_ms)
            service.server_seed, service.client_seeds = fairness.new_server_seed(), {}
            store.changes.rounds += 1
        elif isinstance(event, SeatLeft):
            _vacate(store, hosted, event.seat)
    if not hosted.in_play and service.client_seeds.keys() - service.seated.keys():
        # Only here, since a seat that leaves may set off a deal that its seed is part of.
        seeds = service.client_seeds.items()
        service.client_seeds = {seat: seed for seat, seed in seeds if seat in service.seated}
    set_deadline(store, hosted)


def record_meter(
    store: Store, jackpot: str, before: int, after: int, reason: str, round_: _Place = (None, None)
) -> None:
    _move_meter(store, jackpot, before, after, reason, round_)
    if jackpot not in store.changes.meters:
        store.changes.meters.append(jackpot)


def record_reserve(
    store: Store, jackpot: str, before: int, after: int, reason: str, round_: _Place = (None, None)
) -> None:
    """It moves only with its meter, so others are told by `record_meter`."""
    _move_meter(store, reserve_of(jackpot), before, after, reason, round_)


def _move_meter(
    store: Store, name: str, before: int, after: int, reason: str, round_: _Place
) -> None:
    move = {"jackpot": name, "before_microcents": before, "after_microcents": after}
    store.tx.defer(_SET_METER, move)
    store.tx.defer(
        _MOVE_METER, {**move, "reason": reason, "table_id": round_[0], "round": round_[1]}
    )


def is_outdated(store: Store, hosted: HostedTable) -> bool:
    """Whether the table has to change its rules, or close, before its next round."""
    return not hosted.in_play and store.offered(hosted.game) != hosted.fingerprint


def set_deadline(store: Store, hosted: HostedTable) -> None:
    service, settings, waiting = hosted.service, store.settings, hosted.table.waiting
    if not service.seated:
        service.turn = hosted.deadline_ms = None
    elif is_outdated(store, hosted):
        service.turn, hosted.deadline_ms = None, store.now_ms + RULE_CHANGE_MS
    elif not waiting.timed or len(service.seated) == 1:
        # Nobody is held up.
        service.turn, hosted.deadline_ms = None, store.now_ms + round(settings.idle_seconds * 1000)
    elif service.turn != waiting.turn:
        # Betting takes less thought than a hand, and holds up others.
        service.turn_ms = round(settings.turn_seconds * (1000 if hosted.in_play else 500))
        service.turn, hosted.deadline_ms = waiting.turn, store.now_ms + service.turn_ms


def _post(store: Store, hosted: HostedTable, move: Transfer) -> None:
    meters = {"meter": hosted.game, "reserve": reserve_of(hosted.game)}
    source, target = (
        meter_account(meters[end]) if end in meters else end for end in (move.source, move.target)
    )
    why = move.reason, move.wager, hosted.id, move.round, move.rate
    store.post(Entry(source, target, move.cents, move.currency, *why))


def _vacate(store: Store, hosted: HostedTable, seat: int) -> None:
    service, seats = hosted.service, schema.seats
    player = service.seated.pop(seat)
    service.misses.pop(seat, None)
    store.tx.write(seats.delete().where(seats.c.table_id == hosted.id, seats.c.seat == seat))
    store.changes.lobby = True
    if not service.seated:
        hosted.opener_id, service.admissions = None, {}
    elif hosted.opener_id == player.id:
        hosted.opener_id = service.seated[min(service.seated)].id
