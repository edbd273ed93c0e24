"""Jobs that open rooms, seat players, and keep the door of a reserved table."""

from __future__ import annotations

from sqlalchemy import exists, func, select

from housepoker.ledger import schema
from housepoker.server.errors import Refusal
from housepoker.server.jobs import play
from housepoker.server.jobs.recording import is_outdated, record
from housepoker.server.storage.hosted_table import Admission, HostedTable, Player, Service, deck_for
from housepoker.server.storage.store import Store
from housepoker.table import Leave, Table

TABLES_IN_A_ROOM = 6
MAX_TABLES_A_PLAYER = 4
MAX_ADMISSIONS = 100

_tables, _seats = schema.tables, schema.seats
IS_FREE = ~exists().where(_seats.c.table_id == _tables.c.id)


def free_table(store: Store, game: str, tier: int) -> int:
    """The first table where nobody sits; if there is none, a new room opens."""
    here = _tables.c.game == game, _tables.c.tier == tier
    first = select(_tables.c.id).where(*here, IS_FREE).order_by(_tables.c.room, _tables.c.number)
    if found := next(store.sound_tables(first), None):
        return found.id
    room = (store.tx.scalar(select(func.max(_tables.c.room)).where(*here)) or 0) + 1
    fingerprint = store.rule_book.find(store.tx, game, tier)
    rules = store.rule_book.rules(store.tx, fingerprint)
    meter = store.meter(game) if rules.meter else None
    ids = []
    for number in range(1, TABLES_IN_A_ROOM + 1):
        service, place = Service(), {"game": game, "tier": tier, "room": room, "number": number}
        table = Table(rules, tier=tier, meter=meter, deck=deck_for(0, service))
        new = HostedTable(0, game, tier, room, number, fingerprint, None, None, service, table)
        ids.append(store.tx.add(_tables.insert().values(**place, **new.columns())))
    return ids[0]


def sit_anywhere(
    store: Store, player: Player, game: str, tier: int, *, reserve: bool, alone: bool
) -> HostedTable:
    rules = store.rule_book.game(store.tx, game, tier)
    sitters = _tables.join(_seats).join(schema.players)
    here = (
        select(_tables.c.id)
        .select_from(sitters)
        .where(_tables.c.game == game, _tables.c.tier == tier)
        .order_by(_tables.c.id)
    )
    for hosted in store.sound_tables(here.where(_seats.c.player_id == player.id)):
        if not _is_leaving(hosted, player) and (
            hosted.opener_id == player.id
            if reserve
            else not alone or len(hosted.service.seated) == 1
        ):
            return hosted
    found = None
    if not reserve and not alone and rules.seats > 1:
        company = (
            here.where(_tables.c.opener_id.is_(None))
            .group_by(_tables.c.id)
            .having(func.count() < rules.seats)
            .having(func.count().filter(_seats.c.player_id == player.id) == 0)
        )
        if rules.player_banking:
            company = company.where(schema.players.c.currency == player.currency)
        company = company.where(_tables.c.fingerprint == store.offered(game))
        found = next(store.sound_tables(company), None)
    table_id = found.id if found else free_table(store, game, tier)
    return sit(store, player, table_id, None, reserve=reserve)


def sit(
    store: Store, player: Player, table_id: int, seat: int | None, *, reserve: bool
) -> HostedTable:
    hosted = store.table(table_id)
    table, service = hosted.table, hosted.service
    if hosted.seat_of(player):
        if _is_leaving(hosted, player):
            raise Refusal("refused", "you have left this table: come back when the round ends")
        return hosted
    if not hosted.may_enter(player):
        raise Refusal("reserved", "this table is reserved: ask its opener to join")
    store.rule_book.find(store.tx, hosted.game, hosted.tier)
    if is_outdated(store, hosted):
        play.renew(store, hosted)
    if not table.free_seats:
        raise Refusal("table_full", "every seat at this table is taken")
    if reserve and service.seated:
        raise Refusal("refused", "only the first to sit at a table can reserve it")
    taken = select(func.count()).where(_seats.c.player_id == player.id)
    if store.tx.scalar(taken) >= MAX_TABLES_A_PLAYER:
        message = f"you sit at {MAX_TABLES_A_PLAYER} tables, which is the limit: leave one first"
        raise Refusal("too_many_tables", message)

    seat = seat or table.free_seats[0]
    balance, currency = store.balance(player), player.currency
    events = table.sit(
        seat, str(player.id), balance_cents=balance, currency=currency, name=player.name
    )
    if not service.seated:
        service.opened_ms = store.now_ms
        hosted.opener_id = player.id if reserve else None
    service.seated[seat] = player
    service.notices.pop(player.id, None)
    store.tx.write(_seats.insert().values(table_id=hosted.id, seat=seat, player_id=player.id))
    record(store, hosted, events)
    store.changes.lobby = True
    free_table(store, hosted.game, hosted.tier)
    return hosted


def _is_leaving(hosted: HostedTable, player: Player) -> bool:
    seat = hosted.seat_of(player)
    return any(s.seat == seat and s.status == "leaving" for s in hosted.table.view().seats)


def leave(store: Store, player: Player, table_id: int) -> None:
    hosted = store.table(table_id)
    seat = hosted.seat_of(player)
    if seat and not _is_leaving(hosted, player):
        record(store, hosted, hosted.table.apply(seat, Leave()))


def ask_to_join(store: Store, player: Player, table_id: int) -> Admission:
    """A refusal stands until the opener changes it or the reservation ends."""
    hosted = store.table(table_id)
    admissions = hosted.service.admissions
    if hosted.may_enter(player):
        return "admitted"
    if answer := hosted.admission(player):
        return answer
    if len(admissions) >= MAX_ADMISSIONS:
        raise Refusal("refused", "too many have asked to join this table")
    admissions[player.id] = player.name, "asked"
    store.changed(hosted)
    return "asked"


def answer(
    store: Store, opener: Player, table_id: int, player_id: int, *, admit: bool
) -> HostedTable:
    hosted = store.table(table_id)
    admissions = hosted.service.admissions
    if hosted.opener_id != opener.id:
        raise Refusal("forbidden", "only the table's opener admits or refuses")
    if player_id not in admissions:
        raise Refusal("not_found", "that player has not asked to join")
    status: Admission = "admitted" if admit else "refused"
    admissions[player_id] = admissions[player_id][0], status
    store.changed(hosted)
    message = {"type": "admission", "table": table_id, "status": status}
    store.changes.personal.append((player_id, message))
    return hosted
