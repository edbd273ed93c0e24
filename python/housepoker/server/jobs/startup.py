"""The job that a server runs as it starts."""

from sqlalchemy import select

from housepoker.ledger import schema
from housepoker.rules import StudRules
from housepoker.server.jobs import jackpots, play, seating
from housepoker.server.jobs.recording import is_outdated
from housepoker.server.storage import rule_book
from housepoker.server.storage.store import Store


def open_casino(store: Store) -> None:
    games, tables = store.settings.games, schema.tables
    rule_book.offer(store.tx, games)
    store.changes.everything = True
    jackpots.set_starting_rates(store)
    for rules in games:
        if isinstance(rules, StudRules) and rules.jackpot:
            jackpots.open_jackpot(store, rules)
        for tier in range(len(rules.limits)):
            seating.free_table(store, rules.name, tier)
    current = [rules.fingerprint for rules in games]
    for row in store.tx.rows(select(tables.c.id).where(tables.c.fingerprint.not_in(current))):
        hosted = store.table(row.id)
        if is_outdated(store, hosted):
            play.renew(store, hosted)
