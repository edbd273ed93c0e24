"""One-seat Pai Gow rounds through the full table, beside pygow-poker's own simulation."""

import contextlib
import gc
import json
import random
import runpy
import sys
from importlib.metadata import distribution
from statistics import median
from time import process_time

from housepoker.table import Bet, Deal, SetHouseWay, Table, events_for

ROUND = (Bet.of(15), Deal(), SetHouseWay())


def new_table():
    table = Table("pai-gow")
    table.sit(1, "ann", balance_cents=10**12)
    return table


def seconds_a_round(table, rounds):
    start = process_time()
    for _ in range(rounds):
        for action in ROUND:
            table.apply(1, action)
    return (process_time() - start) / rounds


class Silent:
    """Stands in for rich's console and tables, so that the peer is timed without its printing."""

    def __init__(self, *arguments, **options):
        pass

    add_column = add_row = print = __init__


def peer_seconds_a_round(monkeypatch, rounds):
    # The peer is a script, with a name that cannot be imported, which asks how many rounds to play.
    folder = distribution("pygow-poker").locate_file("pygow-poker")
    with monkeypatch.context() as patch:
        patch.syspath_prepend(folder)
        for name in ("rich.print", "rich.table.Table", "rich.console.Console"):
            patch.setattr(name, Silent)
        started = []

        def ask(prompt):
            started.append(process_time())
            return str(rounds)

        # It fails on a few hands with the joker; only a run that finishes is counted.
        for _ in range(20):
            with contextlib.suppress(LookupError, TypeError, ValueError):
                played = runpy.run_path(str(folder / "__init__.py"), {"input": ask})["r"]
                return (process_time() - started[-1]) / played
    raise RuntimeError("pygow-poker did not finish a run")


def test_rounds_against_pygow_poker(monkeypatch, report):
    random.seed(1)
    table = new_table()
    runs = [
        (seconds_a_round(table, 2000), peer_seconds_a_round(monkeypatch, 300)) for _ in range(7)
    ]
    ours, peer = (median(times) for times in zip(*runs, strict=True))
    note = f"{ours * 1e6:.0f} against {peer * 1e6:.0f} µs a round"
    report("Pai Gow table rounds, against pygow-poker", peer / ours, at_least=3, note=note)


def test_an_old_table_is_no_slower_and_no_larger(report):
    def blocks():
        gc.collect()
        return sys.getallocatedblocks()

    old = new_table()
    seconds_a_round(old, 1000)
    before = blocks()
    seconds_a_round(old, 100_000)
    grown = blocks() - before
    ratio = median(
        seconds_a_round(old, 1000) / seconds_a_round(new_table(), 1000) for _ in range(9)
    )
    report("table after 100,000 rounds: time against a new one", ratio, at_most=1.1)
    report("table after 100,000 rounds: memory gained", grown, "blocks", at_most=500)


def test_an_action_as_a_stateless_host_makes_it(report):
    """Restore, apply, save, and write the seat's events and view."""
    table = new_table()
    rules, row, rounds = table.rules, json.dumps(table.save(with_rules=False)), 300
    table.view(1).to_json()
    start = process_time()
    for action in ROUND * rounds:
        table = Table.restore(row, rules=rules)
        events = [event.to_json() for event in events_for(table.apply(1, action), 1)]
        row = json.dumps(table.save(with_rules=False))
        json.dumps([events, table.view(1).to_json()])
    seconds = (process_time() - start) / (rounds * len(ROUND))
    note = f"a saved state of {len(row):,} bytes"
    report("table action with restore, save and view", seconds * 1e6, "µs", note=note)
    assert table.round_number == rounds + 1
