"""Checks on the books alone: postings against balances, and meters against their moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Integer, Row, Table, Text, func, inspect, or_, select

from housepoker.games.meter import MICROCENTS
from housepoker.ledger import schema
from housepoker.ledger.book import CASHIER, HOUSE, Account, meter_account, wallet_owner
from housepoker.ledger.transaction import Transaction
from housepoker.money import format_amount

MAX_LISTED = 100
_PAGE = 5000
# Away from the tables, money moves only for these reasons, between these kinds of account.
_OFF_TABLE = {
    "welcome": (CASHIER, "wallet"),
    "refill": (CASHIER, "wallet"),
    "seed": (HOUSE, "meter"),
    "discontinued": ("meter", HOUSE),
    "inherited": (HOUSE, "meter"),
}


@dataclass
class Findings:
    """Every problem is counted, and the first are kept."""

    count: int = 0
    listed: list[str] = field(default_factory=list)

    def add(self, problem: str) -> None:
        self.count += 1
        if len(self.listed) < MAX_LISTED:
            self.listed.append(problem)


def in_order(tx: Transaction, table: Table) -> Iterator[Row[Any]]:
    """Every row by id, a page at a time."""
    query = select(table).order_by(table.c.id).limit(_PAGE)
    rows = tx.rows(query)
    while rows:
        yield from rows
        rows = tx.rows(query.where(table.c.id > rows[-1].id))


def check_types(tx: Transaction, findings: Findings) -> None:
    """SQLite lets any column hold any value."""
    present = inspect(tx.connection).get_table_names()  # An earlier release's has fewer.
    for table in (each for each in schema.metadata.sorted_tables if each.name in present):
        wrong = {
            column: func.typeof(column).not_in((kind, "null"))
            for column in table.c
            for kinds, kind in ((Integer, "integer"), (Text, "text"))
            if isinstance(column.type, kinds)
        }
        query = select(*table.primary_key, *wrong.values()).where(or_(*wrong.values()))
        for row in tx.rows(query.limit(MAX_LISTED)):
            key, flags = row[: -len(wrong)], row[-len(wrong) :]
            for column in (column for column, flag in zip(wrong, flags, strict=True) if flag):
                due = "text" if isinstance(column.type, Text) else "a whole number"
                findings.add(f"{table.name} {' '.join(map(str, key))}: {column.name} is not {due}")


def check_postings(
    tx: Transaction, findings: Findings, at_table: Callable[[Row[Any]], None]
) -> tuple[int, Counter[Account]]:
    """Add up every entry; return their number and the sums. `at_table` gets those of rounds."""
    sums: Counter[Account] = Counter()
    count = 0
    for entry in in_order(tx, schema.entries):
        count += 1
        owner = after = None
        for name, change in ((entry.source, -entry.cents), (entry.target, entry.cents)):
            sums[name, entry.currency] += change
            held = sums[name, entry.currency]
            if change < 0 and held < 0 and name not in (HOUSE, CASHIER):
                findings.add(f"entry {entry.id} overdraws {name}")
            if wallet_owner(name):
                owner, after = wallet_owner(name), held
        if (entry.player_id, entry.balance_cents) != (owner, after):
            findings.add(f"entry {entry.id} shows a balance that the entries do not add up to")
        kinds = entry.source.partition(":")[0], entry.target.partition(":")[0]
        if entry.table_id is not None and entry.round is not None:
            at_table(entry)
        elif _OFF_TABLE.get(entry.reason) != kinds:
            findings.add(f"entry {entry.id} moves money outside any round")
    stored = {(row.name, row.currency): row.cents for row in tx.rows(select(schema.accounts))}
    for account in sorted(stored.keys() | sums.keys()):
        if stored.get(account, 0) != sums[account]:
            findings.add(
                f"{account[0]} holds {format_amount(stored.get(account, 0))} {account[1]}, "
                f"but its postings come to {format_amount(sums[account])}"
            )
    return count, sums


def check_meters(
    tx: Transaction,
    findings: Findings,
    sums: Counter[Account],
    in_round: Callable[[Row[Any]], None],
) -> int:
    """Return the number of jackpots. `in_round` gets each move that a round made."""
    reached: Counter[str] = Counter()
    for move in in_order(tx, schema.meter_moves):
        if move.before_microcents != reached[move.jackpot]:
            findings.add(f"move {move.id} of the {move.jackpot} meter does not follow the last one")
        reached[move.jackpot] = move.after_microcents
        if move.reason == "round":
            in_round(move)
    jackpots = tx.rows(select(schema.jackpots))
    for jackpot in jackpots:
        if jackpot.microcents != reached[jackpot.name]:
            findings.add(f"the {jackpot.name} meter is not where its moves lead")
        if jackpot.microcents // MICROCENTS != sums[meter_account(jackpot.name), jackpot.currency]:
            findings.add(f"the {jackpot.name} meter is not what its postings come to")
    return sum(jackpot.status != schema.RESERVE for jackpot in jackpots)
