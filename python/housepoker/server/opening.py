"""The job that a server runs as it starts."""

from sqlalchemy import select

from housepoker.ledger import schema
from housepoker.rules import StudRules
from housepoker.server import catalogue, jackpots, play, seating
from housepoker.server.floor import Floor
from housepoker.server.recording import is_outdated


def open_casino(floor: Floor) -> None:
    games, tables = floor.settings.games, schema.tables
    catalogue.offer(floor.tx, games)
    floor.news.everything = True
    jackpots.set_starting_rates(floor)
    for rules in games:
        if isinstance(rules, StudRules) and rules.jackpot:
            jackpots.open_jackpot(floor, rules)
        for tier in range(len(rules.limits)):
            seating.free_table(floor, rules.name, tier)
    current = [rules.fingerprint for rules in games]
    for row in floor.tx.rows(select(tables.c.id).where(tables.c.fingerprint.not_in(current))):
        hosted = floor.table(row.id)
        if is_outdated(floor, hosted):
            play.renew(floor, hosted)
