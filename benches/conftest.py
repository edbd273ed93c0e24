"""Every benchmark compares the product with a peer or a yardstick, in one run, as a ratio."""

from pathlib import Path

import pytest

from benches import page
from benches.timing import run, seconds
from housepoker import _core

FIGURES = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--ompeval", help="a shared library around OMPEval; see docs/performance.md")
    parser.addoption("--update-docs", action="store_true", help="write the figures into the docs")


def pytest_configure(config):
    if _core.DEBUG_BUILD:
        raise pytest.UsageError("benchmarks need a release build")
    config.stash[FIGURES] = []


@pytest.fixture
def report(request):
    """`report(name, value, unit, at_least= or at_most=, note=)` adds a line to the summary."""

    def add(name, value, unit="×", *, at_least=None, at_most=None, note=""):
        met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
        target = f"≥ {at_least:g}" if at_least else f"≤ {at_most:g}" if at_most else ""
        figure = {"name": name, "value": value, "unit": unit, "target": target, "note": note}
        request.config.stash[FIGURES].append(
            figure | {"met": met, "at_least": at_least, "group": request.path.name}
        )

    return add


@pytest.fixture
def race(benchmark, report):
    """Times `ours` and `peer` in turns; each is a function and how many items it gets through."""

    def compare(name, ours, peer, *, at_least=None, rounds=9):
        peer_times = []
        benchmark.pedantic(
            ours[0],
            setup=lambda: peer_times.append(seconds(peer[0])),
            rounds=rounds,
            warmup_rounds=1,
        )
        our_rate, peer_rate = ours[1] / benchmark.stats["min"], peer[1] / min(peer_times)
        note = f"{our_rate / 1e6:,.1f} against {peer_rate / 1e6:,.1f} million a second"
        report(name, our_rate / peer_rate, at_least=at_least, note=note)

    return compare


@pytest.fixture
def report_time(report, deal_only):
    """Reports seconds. The target is the time that the yardstick takes for `millions` of deals."""

    def add(name, time, millions=None, note=""):
        rate = deal_only() / 1e6
        report(name, time, "s", at_most=millions and float(f"{millions / rate:.3g}"), note=note)

    return add


@pytest.fixture(scope="session")
def deal_only(tmp_path_factory):
    """`deal_only(deck, cards)` is the yardstick's deals a second, measured now, on one thread."""
    program = str(tmp_path_factory.mktemp("yardstick") / "deal_only")
    source = str(Path(__file__).with_name("deal_only.rs"))
    run("rustc", "--edition=2024", "-Copt-level=3", "-Ctarget-cpu=native", source, "-o", program)
    return lambda deck=53, cards=14: float(run(program, str(deck), str(cards)))


def pytest_terminal_summary(terminalreporter, config):
    figures = config.stash[FIGURES]
    terminalreporter.section("side by side")
    for figure in figures:
        verdict = "" if figure["met"] else "MISSED "
        terminalreporter.line(
            "{name:<62}{:>8} {unit:<14}{target:<8}".format(page.number(figure["value"]), **figure)
            + verdict
            + figure["note"],
            red=not figure["met"],
        )
    if config.getoption("--update-docs"):
        page.update(figures)
