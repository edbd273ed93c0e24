"""Jobs for jackpots and exchange rates. A jackpot has its game's name."""

from __future__ import annotations

from sqlalchemy import select

from housepoker.errors import RulesError
from housepoker.ledger import schema
from housepoker.ledger.book import HOUSE, Entry, meter_account, reserve_of
from housepoker.rules import Rules
from housepoker.server.errors import Refusal
from housepoker.server.jobs.recording import record_meter, record_reserve
from housepoker.server.storage.store import Store
from housepoker.table import Meter, TableError

# These keep a meter's microcents well within 64 bits.
MAX_RATE = 100_000
MAX_SEED_CENTS = 10**11

STARTING_RATES = {
    ("EUR", "USD"): "1.10",
    ("EUR", "GBP"): "0.85",
    ("USD", "EUR"): "0.90",
    ("USD", "GBP"): "0.80",
    ("GBP", "USD"): "1.25",
    ("GBP", "EUR"): "1.20",
}
"""Round numbers, so that a new casino's jackpots are open to all until the operator sets rates."""

_jackpots, _rates = schema.jackpots, schema.rates


def set_starting_rates(store: Store) -> None:
    if not store.tx.row(select(_rates)):
        for (base, quote), rate in STARTING_RATES.items():
            store.tx.write(_rates.insert().values(base=base, quote=quote, rate=rate))


def open_jackpot(store: Store, rules: Rules) -> None:
    """The house puts in the seed, unless the game has its jackpot already."""
    assert rules.meter
    if max(rules.meter.seed_cents, rules.meter.ceiling_cents or 0) > MAX_SEED_CENTS:
        raise RulesError(
            f"{rules.name}: a hosted jackpot's seed is at most {MAX_SEED_CENTS // 100:,}, "
            "as are its cap and must_hit_by"
        )
    rows = {row.name: row for row in store.tx.rows(select(_jackpots))}
    if row := rows.get(rules.name):
        currency = row.currency
        if rules.meter.currency not in (None, currency):
            raise RulesError(
                f"the jackpot of {rules.name} is kept in {currency}, and cannot change to "
                f"{rules.meter.currency}: give the game another name, and discontinue this one"
            )
    else:
        meter = Meter.start(rules, store.settings.currencies[0])
        currency = meter.currency
        _open(store, rules.name, currency, "open")
        record_meter(store, rules.name, 0, meter.microcents, "seed")
        if meter.cents:
            store.post(Entry(HOUSE, meter_account(rules.name), meter.cents, currency, "seed"))
    if rules.meter.has_reserve and reserve_of(rules.name) not in rows:
        _open(store, reserve_of(rules.name), currency, schema.RESERVE)


def _open(store: Store, name: str, currency: str, status: str) -> None:
    new = {"name": name, "currency": currency, "status": status, "microcents": 0}
    store.tx.write(_jackpots.insert().values(new))


def set_rate(store: Store, base: str, quote: str, rate: str) -> None:
    try:
        Meter(0, base).set_rate(quote, rate)
    except TableError as error:
        raise Refusal("invalid", str(error)) from None
    if not 1 / MAX_RATE <= float(rate) <= MAX_RATE:
        raise Refusal("invalid", f"a rate is from {1 / MAX_RATE:.5f} to {MAX_RATE}")
    store.tx.write(_rates.delete().where(_rates.c.base == base, _rates.c.quote == quote))
    store.tx.write(_rates.insert().values(base=base, quote=quote, rate=rate))
    for row in store.tx.rows(select(_jackpots.c.name).where(_jackpots.c.currency == base)):
        store.reread_meter(row.name)


def discontinue(store: Store, name: str, notice: str, successor: str) -> None:
    shown = select(_jackpots).where(_jackpots.c.status != schema.RESERVE)
    rows = {row.name: row for row in store.tx.rows(shown)}
    if name not in rows or successor not in rows:
        raise Refusal("not_found", "there is no such jackpot")
    if rows[name].status != "open":
        raise Refusal("refused", "this jackpot is already discontinued")
    if successor == name or rows[successor].status != "open":
        raise Refusal("refused", "the meter must move to another jackpot that is still open")
    if any(row.status == "closing" and row.successor == name for row in rows.values()):
        raise Refusal("refused", "another meter is about to move into this one: try again shortly")
    old, new = store.meter(name), store.meter(successor)
    if not old.rate(new.currency) and not new.rate(old.currency):
        raise Refusal("refused", f"set a rate between {old.currency} and {new.currency} first")
    closing = {"status": "closing", "notice": notice, "successor": successor}
    store.tx.write(_jackpots.update().where(_jackpots.c.name == name).values(closing))
    store.reread_meter(name)
    seated = select(schema.tables.c.id).join(schema.seats).where(schema.tables.c.game == name)
    for row in store.tx.rows(seated.distinct()):
        store.changes.tables.setdefault(row.id, []).append(
            (None, {"type": "notice", "text": notice})
        )
    close_when_settled(store, name)


def closing(store: Store) -> list[str]:
    query = select(_jackpots.c.name).where(_jackpots.c.status == "closing")
    return [row.name for row in store.tx.rows(query)]


def close_when_settled(store: Store, name: str) -> None:
    """Move a discontinued meter to its successor, once no bet on it is in play."""
    row = store.tx.row(select(_jackpots).where(_jackpots.c.name == name))
    if not row or row.status != "closing":
        return
    playing = select(schema.tables.c.id).where(
        schema.tables.c.game == name, schema.tables.c.in_play
    )
    if any(hosted.table.progressive_in_play for hosted in store.sound_tables(playing)):
        return
    store.tx.write(_jackpots.update().where(_jackpots.c.name == name).values(status="closed"))
    old, new = store.meter(name), store.meter(row.successor)
    left, kept, held = (Meter(microcents) for microcents in (*old.fund, new.microcents))
    old.move_to(new)
    record_meter(store, name, left.microcents, 0, "discontinued")
    if kept.microcents:
        record_reserve(store, name, kept.microcents, 0, "discontinued")
    record_meter(store, row.successor, held.microcents, new.microcents, "inherited")
    # The house changes the money; the rate is units of the one for one unit of the other.
    rate = (
        None if old.currency == new.currency else old.rate(new.currency) or new.rate(old.currency)
    )
    for entry in (
        Entry(meter_account(name), HOUSE, left.cents, old.currency, "discontinued"),
        Entry(meter_account(reserve_of(name)), HOUSE, kept.cents, old.currency, "discontinued"),
        Entry(
            HOUSE, meter_account(row.successor), new.cents - held.cents, new.currency, "inherited"
        ),
    ):
        if entry.cents:
            store.post(entry._replace(rate=rate))
