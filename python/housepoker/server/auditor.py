"""The audit: replay every round, and hold it against the ledger, the meters and the tables."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, bindparam, func, select

from housepoker.errors import HousePokerError
from housepoker.games.meter import MICROCENTS
from housepoker.ledger import schema
from housepoker.ledger.book import HOUSE, Account, felt, meter_account, reserve_of, wallet
from housepoker.ledger.database import LONG_SECONDS, Database
from housepoker.ledger.errors import DatabaseError
from housepoker.ledger.reconciliation import (
    Findings,
    check_meters,
    check_postings,
    check_types,
    in_order,
)
from housepoker.ledger.transaction import Transaction
from housepoker.server import fairness
from housepoker.server.storage import rounds
from housepoker.server.storage.hosted_table import HostedTable
from housepoker.server.storage.rule_book import RuleBook
from housepoker.server.storage.store import read_table
from housepoker.table import RoundHistory

Progress = Callable[[int, int], None]
Sums = Counter[Account]

_ROUND = select(schema.rounds).where(
    schema.rounds.c.table_id == bindparam("table"), schema.rounds.c.number == bindparam("number")
)


@dataclass(frozen=True, slots=True)
class Audit:
    clean: bool
    rounds: int
    rounds_in_play: int
    entries: int
    accounts: int
    jackpots: int
    problem_count: int
    problems: list[str]


def audit(database: Database, progress: Progress | None = None) -> Audit:
    """It reads one moment of the database, so servers may go on playing."""
    database.check_known()
    with database.read(LONG_SECONDS) as tx:
        auditor = _Auditor(tx, progress)
        findings = auditor.findings
        if database.is_sqlite:
            check_types(tx, findings)
        if not findings.count:
            with auditor.about("the ledger"):
                auditor.run()
    counts = auditor.replayed, auditor.in_play, auditor.entries, auditor.accounts, auditor.jackpots
    return Audit(not findings.count, *counts, findings.count, findings.listed)


class _Auditor:
    """Follows the entries in order, keeping only each table's present round in memory."""

    def __init__(self, tx: Transaction, progress: Progress | None) -> None:
        self.tx, self.progress = tx, progress
        self.findings, self.book = Findings(), RuleBook()
        self.total = tx.scalar(select(func.count()).select_from(schema.rounds))
        self.replayed = self.in_play = self.entries = self.accounts = self.jackpots = 0
        self.posted: dict[int, tuple[int, Sums]] = {}
        self.plays: dict[int, Counter[str]] = defaultdict(Counter)
        self.meter_moves: Counter[str] = Counter()
        """By jackpot: a sum of hashes, which comes back to zero if both sides have the same."""

    def run(self) -> None:
        tx, findings = self.tx, self.findings
        self.entries, sums = check_postings(tx, findings, self._take_entry)
        self.accounts = len(sums)
        for row in in_order(tx, schema.tables):
            self._check_table(row)
        for table_id in self.posted:
            findings.add(f"there are postings for table {table_id}, which does not exist")
        if self.replayed != self.total:
            findings.add(f"{self.total} rounds are stored, but {self.replayed} have postings")
        self._check_plays()
        self.jackpots = check_meters(tx, findings, sums, self._take_meter_move)
        for name in (name for name, rest in self.meter_moves.items() if rest):
            findings.add(f"the moves of the {name} meter are not those of its rounds")

    @contextmanager
    def about(self, place: str) -> Iterator[None]:
        """Damaged rows can fail in any way, and each way is a finding."""
        try:
            yield
        except DatabaseError:
            raise
        except HousePokerError as error:
            self.findings.add(f"{place}: {error}")
        except (ValueError, LookupError, TypeError, AssertionError):
            self.findings.add(f"{place}: its record cannot be read")

    def _take_entry(self, entry: Row[Any]) -> None:
        number, sums = self.posted.get(entry.table_id) or (entry.round, Counter())
        if entry.round < number:
            self.findings.add(f"entry {entry.id} belongs to a round that had ended")
            return
        if entry.round > number:
            self._check_round(entry.table_id, number, sums)
            sums = Counter()
        sums[entry.source, entry.currency] -= entry.cents
        sums[entry.target, entry.currency] += entry.cents
        self.posted[entry.table_id] = entry.round, sums

    def _take_meter_move(self, move: Row[Any]) -> None:
        change = move.table_id, move.round, move.before_microcents, move.after_microcents
        self.meter_moves[move.jackpot] -= hash(change)

    def _check_round(self, table_id: int, number: int, posted: Sums) -> None:
        place = f"table {table_id}, round {number}"
        row = self.tx.connection.execute(_ROUND, {"table": table_id, "number": number}).first()
        if row is None:
            self.findings.add(f"{place}: it has postings, but no history")
            return
        self.replayed += 1
        if self.progress:
            self.progress(self.replayed, self.total)
        with self.about(place):
            history = rounds.read(self.tx, self.book, row)
            round_ = history.round
            if round_.number != number:
                self.findings.add(f"{place}: its history is another round's")
            self._compare(place, posted, _results(history))
            for play in rounds.plays(history):
                self.plays[play["player_id"]].update({key: play[key] for key in rounds.TOTALS})
            for name, moved in _meter_moves(history).items():
                self.meter_moves[name] += hash((table_id, number, *moved))
            history.verify()
            fairness.check_seeds(history, row.commitment, row.server_seed, rounds.client_seeds(row))

    def _check_table(self, row: Row[Any]) -> None:
        number, posted = self.posted.pop(row.id, (None, Counter[Account]()))
        with self.about(f"table {row.id}"):
            hosted = read_table(self.tx, self.book, row)
            coming = hosted.table.round_number
            self.in_play += hosted.in_play
            if number is not None and number != coming:
                self._check_round(row.id, number, posted)
                posted = Counter()
            self._compare(f"table {row.id}, round {coming} (open)", posted, _on_the_felt(hosted))
            stored = select(func.count()).where(schema.rounds.c.table_id == row.id)
            if self.tx.scalar(stored) != coming - 1:
                self.findings.add(f"table {row.id}: not all of its {coming - 1} rounds are stored")
            seats = self.tx.rows(select(schema.seats).where(schema.seats.c.table_id == row.id))
            if {seat.seat: str(seat.player_id) for seat in seats} != hosted.table.players:
                self.findings.add(f"table {row.id}: the lobby has other players at it")

    def _compare(self, place: str, posted: Sums, due: Sums) -> None:
        # The house is the other side of all the rest, so it is right when they are.
        for account in sorted(posted.keys() | due.keys()):
            if account[0] != HOUSE and posted[account] != due[account]:
                self.findings.add(
                    f"{place}: {account[0]} was posted {posted[account]:+} cents "
                    f"of {account[1]}, and is due {due[account]:+}"
                )

    def _check_plays(self) -> None:
        plays = schema.plays
        sums = (func.sum(plays.c[key]).label(key) for key in rounds.TOTALS)
        stored = {
            row.player_id: Counter({key: int(getattr(row, key)) for key in rounds.TOTALS})
            for row in self.tx.rows(select(plays.c.player_id, *sums).group_by(plays.c.player_id))
        }
        for player_id in sorted(stored.keys() | self.plays.keys()):
            if stored.get(player_id) != self.plays.get(player_id):
                self.findings.add(
                    f"the game history of player {player_id} is not that of the rounds"
                )


def _meter_moves(history: RoundHistory) -> dict[str, tuple[int, int]]:
    """The jackpot and its reserve, before the round and after it, if it was bet on."""
    round_, game, moves = history.round, history.rules.name, {}
    if round_.meter_after_microcents is not None:
        moves[game] = round_.meter_before_microcents or 0, round_.meter_after_microcents
    if round_.reserve_microcents:
        moves[reserve_of(game)] = round_.reserve_microcents
    return moves


def _results(history: RoundHistory) -> Sums:
    round_ = history.round
    due: Sums = Counter()
    for hand in round_.hands:
        due[wallet(int(hand.player)), hand.currency] = history.net_cents(hand.player)
    for name, (before, after) in _meter_moves(history).items():
        meter = meter_account(name), round_.meter_currency or ""
        due[meter] = after // MICROCENTS - before // MICROCENTS
    return due


def _on_the_felt(hosted: HostedTable) -> Sums:
    view = hosted.table.view()
    held = [(seat.seat, False, stake.cents) for seat in view.seats for stake in seat.stakes]
    if view.round and hosted.in_play:
        for hand in view.round.hands:
            banks = hand.seat == view.round.banker
            cents = view.round.cover_cents if banks else sum(hand.stakes_cents.values())
            held.append((hand.seat, banks, cents))
    due: Sums = Counter()
    for seat, is_cover, cents in held:
        player = hosted.service.seated[seat]
        due[felt(player.id)[is_cover], player.currency] += cents
        due[wallet(player.id), player.currency] -= cents
    return due
