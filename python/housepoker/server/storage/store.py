"""The casino as a transaction sees it. Every job works through the store, one at a time.

The store remembers tables, meters and balances between transactions, but the database is the only
truth: each transaction first reads what other processes have done and drops what they changed,
and a rollback drops everything.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Row, Select, bindparam, select

from housepoker.ledger import feed, schema
from housepoker.ledger.book import Book, Entry, reserve_of, wallet
from housepoker.ledger.transaction import Statement, Transaction
from housepoker.server.errors import Refusal
from housepoker.server.logs import log
from housepoker.server.settings import Settings, now_ms
from housepoker.server.storage import hosted_table
from housepoker.server.storage.action_log import ActionKey, ActionLog
from housepoker.server.storage.changes import Changes
from housepoker.server.storage.hosted_table import SERVICE, HostedTable, Player
from housepoker.server.storage.rule_book import RuleBook
from housepoker.table import Meter, StateError, Table, TableError

MAX_REMEMBERED_TABLES = 10_000
MAX_REMEMBERED_BALANCES = 200_000

_CHANGING = ("fingerprint", "state", "service", "in_play", "opener_id", "deadline_ms")
_STORE_TABLE = Statement(
    schema.tables.update()
    .where(schema.tables.c.id == bindparam("table"))
    .values({name: bindparam(name) for name in _CHANGING})
)


def read_meter(tx: Transaction, game: str) -> Meter:
    row = tx.row(select(schema.jackpots).where(schema.jackpots.c.name == game))
    assert row, "a game's jackpot is opened with the game"
    rates = tx.rows(select(schema.rates).where(schema.rates.c.base == row.currency))
    kept = select(schema.jackpots.c.microcents).where(schema.jackpots.c.name == reserve_of(game))
    by_quote = {rate.quote: rate.rate for rate in rates}
    return Meter(row.microcents, row.currency, by_quote, row.notice, tx.scalar(kept) or 0)


def read_table(tx: Transaction, book: RuleBook, row: Row[tuple[object, ...]]) -> HostedTable:
    try:
        service = SERVICE.validate_json(row.service)
    except ValidationError:
        raise StateError("the seeds and seats that are kept beside the table are damaged") from None
    rules = book.rules(tx, row.fingerprint)
    as_stored = rules.fingerprint == row.fingerprint
    table = Table.restore(
        row.state,
        rules=rules if as_stored else book.document(tx, row.fingerprint),
        deck=hosted_table.deck_for(row.id, service),
        keep_rounds=1,
    )
    place = row.id, row.game, row.tier, row.room, row.number
    # Rules that this release writes differently are saved under their new fingerprint.
    return HostedTable(*place, row.fingerprint, row.opener_id, row.deadline_ms, service, table)


class Store:
    tx: Transaction
    actions: ActionLog

    def __init__(self, settings: Settings, rule_book: RuleBook) -> None:
        self.settings = settings
        self.rule_book = rule_book
        self.now_ms = 0
        self.changes = Changes()
        """What this transaction does."""
        self.heard = Changes()
        """What other processes did since the last one."""
        self._sequence: int | None = None
        self._pending_sequence = 0
        self._drop_all()

    def begin(self, tx: Transaction) -> None:
        self.tx, self.now_ms = tx, now_ms()
        self.changes, self.heard, self.actions = Changes(), Changes(), ActionLog(tx)
        self._pending_sequence, notes = feed.read(tx, self._sequence)
        self.heard.everything, self.heard.from_others = notes is None, bool(notes)
        for note in notes or ():
            self.heard.add_note(note)
        if (
            self.heard.everything
            or len(self._tables) > MAX_REMEMBERED_TABLES
            or len(self.book.balances) > MAX_REMEMBERED_BALANCES
        ):
            self._drop_all()
        for table_id in self.heard.tables:
            self._tables.pop(table_id, None)
        for game in self.heard.meters:
            self._meters.pop(game, None)
        for name, currency in self.heard.accounts:
            self.book.forget((name, currency))

    def read_ahead(self, keys: list[ActionKey]) -> None:
        self.actions.read(keys)

    def finish(self) -> None:
        self.flush_tables()
        self.changes.accounts = self.book.store(self.tx)
        if note := self.changes.to_note():
            self._pending_sequence += 1
            feed.append(self.tx, self._pending_sequence, note)

    def committed(self) -> Callable[[], None]:
        self._sequence = self._pending_sequence
        return lambda: None

    def forget(self) -> None:
        self._drop_all()

    def _drop_all(self) -> None:
        self.book = Book()
        self._tables: dict[int, HostedTable] = {}
        self._meters: dict[str, Meter] = {}
        self._offered: dict[str, str] | None = None
        self._unstored: set[HostedTable] = set()

    def offered(self, game: str) -> str | None:
        """The fingerprint of the rules that the game's next rounds are to have."""
        if self._offered is None:
            self._offered = self.rule_book.offered(self.tx)
        return self._offered.get(game)

    def meter(self, game: str) -> Meter:
        if game not in self._meters:
            self._meters[game] = read_meter(self.tx, game)
        return self._meters[game]

    def reread_meter(self, game: str) -> None:
        self._meters.pop(game, None)
        self.changes.meters.append(game)

    def balance(self, player: Player) -> int:
        return self.book.balance(self.tx, wallet(player.id), player.currency)

    def post(self, entry: Entry) -> None:
        self.book.post(self.tx, entry, self.now_ms)

    def table(self, table_id: int) -> HostedTable:
        """With its players' wallets and its meter as they stand now."""
        hosted = self._tables.get(table_id)
        if hosted is None:
            row = self.tx.row(select(schema.tables).where(schema.tables.c.id == table_id))
            if row is None:
                raise Refusal("not_found", "there is no such table")
            hosted = self._tables[table_id] = read_table(self.tx, self.rule_book, row)
        for seat, player in hosted.service.seated.items():
            try:
                hosted.table.set_balance(seat, cents=self.balance(player))
            except TableError as error:
                raise StateError(f"seat {seat}: {error}") from None
        if hosted.table.meter is not None:
            hosted.table.meter = self.meter(hosted.game)
        return hosted

    def sound_tables(self, ids: Select[Any]) -> Iterator[HostedTable]:
        """Those that a query names, but for any that are damaged: the others must play on."""
        self.flush_tables()
        for row in self.tx.rows(ids):
            try:
                hosted = self.table(row.id)
            except StateError:
                log("table_damaged", logging.ERROR, table=row.id)
            else:
                yield hosted

    def changed(self, hosted: HostedTable) -> None:
        self.tx.changes += 1
        self._unstored.add(hosted)
        self.changes.tables.setdefault(hosted.id, [])

    def flush_tables(self) -> None:
        """Call this before a query on the tables' rows."""
        for hosted in self._unstored:
            self.tx.defer(_STORE_TABLE, {"table": hosted.id, **hosted.columns()})
        self._unstored.clear()
