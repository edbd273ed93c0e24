"""Writing down what a table did: postings, the meter, seats, the round, and the next deadline."""

from __future__ import annotations

from sqlalchemy import bindparam

from housepoker.ledger import schema
from housepoker.ledger.book import Entry, meter_account
from housepoker.ledger.transaction import Statement
from housepoker.server import fairness, rounds
from housepoker.server.floor import Floor
from housepoker.server.hosted import Hosted
from housepoker.table import Event, MeterChanged, RoundEnded, SeatLeft, Transfer

RULE_CHANGE_MS = 3000
"""How long the last round stays on show before a table takes up new rules."""

_MOVE_METER = Statement.insert(schema.meter_moves)
_SET_METER = Statement(
    schema.jackpots.update()
    .where(schema.jackpots.c.name == bindparam("jackpot"))
    .values(microcents=bindparam("after_microcents"))
)


def record(floor: Floor, hosted: Hosted, events: list[Event]) -> None:
    """Call this after every call that changes the table."""
    floor.changed(hosted)
    told, service = floor.news.tables[hosted.id], hosted.service
    for event in events:
        if isinstance(event, Transfer):
            _post(floor, hosted, event)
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
            record_meter(floor, hosted.game, before, after, "round", (hosted.id, round_.number))
        elif isinstance(event, RoundEnded):
            rounds.store(floor.tx, hosted, hosted.table.history[-1], floor.now_ms)
            service.server_seed, service.client_seeds = fairness.new_server_seed(), {}
            floor.news.rounds += 1
        elif isinstance(event, SeatLeft):
            _vacate(floor, hosted, event.seat)
    if not hosted.in_play and service.client_seeds.keys() - service.seated.keys():
        # Only here, since a seat that leaves may set off a deal that its seed is part of.
        seeds = service.client_seeds.items()
        service.client_seeds = {seat: seed for seat, seed in seeds if seat in service.seated}
    set_deadline(floor, hosted)


def record_meter(
    floor: Floor,
    jackpot: str,
    before: int,
    after: int,
    reason: str,
    round_: tuple[int, int] | tuple[None, None] = (None, None),
) -> None:
    move = {"jackpot": jackpot, "before_microcents": before, "after_microcents": after}
    floor.tx.defer(_SET_METER, move)
    floor.tx.defer(
        _MOVE_METER, {**move, "reason": reason, "table_id": round_[0], "round": round_[1]}
    )
    if jackpot not in floor.news.meters:
        floor.news.meters.append(jackpot)


def is_outdated(floor: Floor, hosted: Hosted) -> bool:
    """Whether the table has to change its rules, or close, before its next round."""
    return not hosted.in_play and floor.offered(hosted.game) != hosted.fingerprint


def set_deadline(floor: Floor, hosted: Hosted) -> None:
    service, settings, waiting = hosted.service, floor.settings, hosted.table.waiting
    if not service.seated:
        service.turn = hosted.deadline_ms = None
    elif is_outdated(floor, hosted):
        service.turn, hosted.deadline_ms = None, floor.now_ms + RULE_CHANGE_MS
    elif not waiting.timed:
        service.turn, hosted.deadline_ms = None, floor.now_ms + round(settings.idle_seconds * 1000)
    elif service.turn != waiting.turn:
        # Betting takes less thought than a hand, and holds up others.
        service.turn_ms = round(settings.turn_seconds * (1000 if hosted.in_play else 500))
        service.turn, hosted.deadline_ms = waiting.turn, floor.now_ms + service.turn_ms


def _post(floor: Floor, hosted: Hosted, move: Transfer) -> None:
    source = meter_account(hosted.game) if move.source == "meter" else move.source
    target = meter_account(hosted.game) if move.target == "meter" else move.target
    why = move.reason, move.wager, hosted.id, move.round, move.rate
    floor.post(Entry(source, target, move.cents, move.currency, *why))


def _vacate(floor: Floor, hosted: Hosted, seat: int) -> None:
    service, seats = hosted.service, schema.seats
    player = service.seated.pop(seat)
    service.misses.pop(seat, None)
    floor.tx.write(seats.delete().where(seats.c.table_id == hosted.id, seats.c.seat == seat))
    floor.news.lobby = True
    if not service.seated:
        hosted.opener_id, service.admissions = None, {}
    elif hosted.opener_id == player.id:
        hosted.opener_id = service.seated[min(service.seated)].id
