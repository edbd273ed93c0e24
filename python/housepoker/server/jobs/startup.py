"""The job that a server runs as it starts."""

import json
import secrets

from sqlalchemy import select

from housepoker.ledger import schema
from housepoker.server.jobs import jackpots, play, seating
from housepoker.server.jobs.recording import is_outdated
from housepoker.server.storage import rule_book
from housepoker.server.storage.store import Store


def open_casino(store: Store) -> str:
    """Return a name that tells this casino from others, the same in all its processes."""
    games, tables = store.settings.games, schema.tables
    rule_book.offer(store.tx, games)
    store.changes.everything = True
    jackpots.set_starting_rates(store)
    for rules in games:
        if rules.meter:
            jackpots.open_jackpot(store, rules)
        for tier in range(len(rules.limits)):
            seating.free_table(store, rules.name, tier)
    current = [rules.fingerprint for rules in games]
    for hosted in store.sound_tables(
        select(tables.c.id).where(tables.c.fingerprint.not_in(current))
    ):
        if is_outdated(store, hosted):
            play.renew(store, hosted)
    log = schema.operations
    if first := store.tx.scalar(select(log.c.detail).where(log.c.kind == "casino_opened")):
        return str(json.loads(first)["name"])
    name = secrets.token_hex(4)
    opened = {"kind": "casino_opened", "detail": json.dumps({"name": name})}
    store.tx.write(log.insert().values(at_ms=store.now_ms, operator_id=0, **opened))
    return name
