"""Jobs that open rooms, seat players, and keep the door of a reserved table."""

from __future__ import annotations

from sqlalchemy import exists, func, select

from housepoker.ledger import schema
from housepoker.rules import PaiGowRules
from housepoker.server import play
from housepoker.server.errors import Refusal
from housepoker.server.floor import Floor, has_jackpot
from housepoker.server.hosted import Admission, Hosted, Player, Service, deck_for
from housepoker.server.recording import is_outdated, record
from housepoker.table import Leave, Table

TABLES_IN_A_ROOM = 6
MAX_TABLES_A_PLAYER = 4
MAX_ADMISSIONS = 100

_tables, _seats = schema.tables, schema.seats
IS_FREE = ~exists().where(_seats.c.table_id == _tables.c.id)


def free_table(floor: Floor, game: str, tier: int) -> int:
    """The first table where nobody sits; if there is none, a new room opens."""
    here = _tables.c.game == game, _tables.c.tier == tier
    first = select(_tables.c.id).where(*here, IS_FREE).order_by(_tables.c.room, _tables.c.number)
    if found := floor.tx.scalar(first.limit(1)):
        return int(found)
    room = (floor.tx.scalar(select(func.max(_tables.c.room)).where(*here)) or 0) + 1
    fingerprint = floor.rule_book.find(floor.tx, game, tier)
    rules = floor.rule_book.rules(floor.tx, fingerprint)
    meter = floor.meter(game) if has_jackpot(rules) else None
    ids = []
    for number in range(1, TABLES_IN_A_ROOM + 1):
        service, place = Service(), {"game": game, "tier": tier, "room": room, "number": number}
        table = Table(rules, tier=tier, meter=meter, deck=deck_for(0, service))
        new = Hosted(0, game, tier, room, number, fingerprint, None, None, service, table)
        ids.append(floor.tx.add(_tables.insert().values(**place, **new.columns())))
    return ids[0]


def sit_anywhere(
    floor: Floor, player: Player, game: str, tier: int, *, reserve: bool, alone: bool
) -> Hosted:
    rules = floor.rule_book.game(floor.tx, game, tier)
    floor.store_tables()
    sitters = _tables.join(_seats).join(schema.players)
    here = (
        select(_tables.c.id)
        .select_from(sitters)
        .where(_tables.c.game == game, _tables.c.tier == tier)
    )
    for row in floor.tx.rows(here.where(_seats.c.player_id == player.id).order_by(_tables.c.id)):
        hosted = floor.table(row.id)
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
        if isinstance(rules, PaiGowRules) and rules.player_banking:
            company = company.where(schema.players.c.currency == player.currency)
        company = company.where(_tables.c.fingerprint == floor.offered(game))
        found = floor.tx.scalar(company.order_by(_tables.c.id).limit(1))
    return sit(floor, player, found or free_table(floor, game, tier), None, reserve=reserve)


def sit(floor: Floor, player: Player, table_id: int, seat: int | None, *, reserve: bool) -> Hosted:
    hosted = floor.table(table_id)
    table, service = hosted.table, hosted.service
    if hosted.seat_of(player):
        if _is_leaving(hosted, player):
            raise Refusal("refused", "you have left this table: come back when the round ends")
        return hosted
    if not hosted.may_enter(player):
        raise Refusal("reserved", "this table is reserved: ask its opener to join")
    floor.rule_book.find(floor.tx, hosted.game, hosted.tier)
    if is_outdated(floor, hosted):
        play.renew(floor, hosted)
    if not table.free_seats:
        raise Refusal("table_full", "every seat at this table is taken")
    if reserve and service.seated:
        raise Refusal("refused", "only the first to sit at a table can reserve it")
    taken = select(func.count()).where(_seats.c.player_id == player.id)
    if floor.tx.scalar(taken) >= MAX_TABLES_A_PLAYER:
        message = f"you sit at {MAX_TABLES_A_PLAYER} tables, which is the limit: leave one first"
        raise Refusal("too_many_tables", message)

    seat = seat or table.free_seats[0]
    balance, currency = floor.balance(player), player.currency
    events = table.sit(
        seat, str(player.id), balance_cents=balance, currency=currency, name=player.name
    )
    if not service.seated:
        service.opened_ms = floor.now_ms
        hosted.opener_id = player.id if reserve else None
    service.seated[seat] = player
    floor.tx.write(_seats.insert().values(table_id=hosted.id, seat=seat, player_id=player.id))
    record(floor, hosted, events)
    floor.news.lobby = True
    free_table(floor, hosted.game, hosted.tier)
    return hosted


def _is_leaving(hosted: Hosted, player: Player) -> bool:
    seat = hosted.seat_of(player)
    return any(s.seat == seat and s.status == "leaving" for s in hosted.table.view().seats)


def leave(floor: Floor, player: Player, table_id: int) -> None:
    hosted = floor.table(table_id)
    seat = hosted.seat_of(player)
    if seat and not _is_leaving(hosted, player):
        record(floor, hosted, hosted.table.apply(seat, Leave()))


def ask_to_join(floor: Floor, player: Player, table_id: int) -> Admission:
    """A refusal stands until the opener changes it or the reservation ends."""
    hosted = floor.table(table_id)
    admissions = hosted.service.admissions
    if hosted.may_enter(player):
        return "admitted"
    if answer := hosted.admission(player):
        return answer
    if len(admissions) >= MAX_ADMISSIONS:
        raise Refusal("refused", "too many have asked to join this table")
    admissions[player.id] = player.name, "asked"
    floor.changed(hosted)
    return "asked"


def answer(floor: Floor, opener: Player, table_id: int, player_id: int, *, admit: bool) -> Hosted:
    hosted = floor.table(table_id)
    admissions = hosted.service.admissions
    if hosted.opener_id != opener.id:
        raise Refusal("forbidden", "only the table's opener admits or refuses")
    if player_id not in admissions:
        raise Refusal("not_found", "that player has not asked to join")
    status: Admission = "admitted" if admit else "refused"
    admissions[player_id] = admissions[player_id][0], status
    floor.changed(hosted)
    message = {"type": "admission", "table": table_id, "status": status}
    floor.news.personal.append((player_id, message))
    return hosted
