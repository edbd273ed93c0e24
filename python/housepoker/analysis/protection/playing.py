"""Dealing rounds and playing them with a leak, as a check on its analysis."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import log10, sqrt
from time import perf_counter
from typing import Any

from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.protection.sampler import batches
from housepoker.analysis.result import Counts, Progress
from housepoker.analysis.scenario import Scenario
from housepoker.analysis.simulation.pricing import MAIN
from housepoker.analysis.simulation.result import (
    Z_95,
    Simulation,
    SimulationInterrupted,
    WagerSummary,
    standard_error,
)
from housepoker.money import to_decimal

_BATCHES = 30
"""Unless the rounds are given, the greatest power of ten within so many batches is played."""
_MOST_BY_DEFAULT = 10**7


def simulate_leak(
    scenario: Scenario[Any],
    leak: Leak,
    rounds: int | None,
    seed: int,
    threads: int | None,
    progress: Progress | None,
) -> Simulation:
    protector = protector_of(scenario, threads, progress)
    size = protector.rounds(leak)
    wanted = rounds or min(10 ** int(log10(_BATCHES * size)), _MOST_BY_DEFAULT)
    counts, started = Counter[str](), perf_counter()

    def result() -> Simulation:
        return _summarise(scenario, leak, counts, wanted, seed, perf_counter() - started)

    try:
        for deals in batches(protector, leak, size, seed):
            counts = counts + Counter(protector.play(leak, deals[: wanted - counts.total()]))
            if progress:
                progress(counts.total(), wanted)
            if counts.total() == wanted:
                break
    except KeyboardInterrupt:
        if not counts:
            raise
        raise SimulationInterrupted(result()) from None
    return result()


def _summarise(
    scenario: Scenario[Any],
    leak: Leak,
    counts: Mapping[str, int],
    wanted: int,
    seed: int,
    seconds: float,
) -> Simulation:
    ends = [(scenario.outcomes[name], count) for name, count in counts.items()]
    rounds, ante = sum(counts.values()), scenario.ante_cents
    net = sum(end.net_cents * count for end, count in ends)
    squares = sum(end.net_cents**2 * count for end, count in ends)
    wagered = sum(end.wagered_cents * count for end, count in ends)
    edge = -net / (ante * rounds)
    error = standard_error(rounds, Fraction(net, ante), Fraction(squares, ante**2))
    return Simulation(
        game=scenario.rules.name,
        strategy=scenario.strategy,
        ante=to_decimal(ante),
        banker=scenario.banker,
        boxes=1,
        seats=1,
        rounds=rounds,
        seed=seed,
        house_edge=edge,
        standard_error=error,
        confidence_interval=(edge - Z_95 * error, edge + Z_95 * error),
        element_of_risk=-net / wagered,
        return_to_player=(wagered + net) / wagered,
        standard_deviation=error * sqrt(rounds) if rounds > 1 else 0.0,
        net=to_decimal(net),
        outcomes=Counts(dict.fromkeys(scenario.outcomes, 0) | dict(counts)),
        wagers=(WagerSummary(MAIN, to_decimal(ante), edge, error, to_decimal(net)),),
        meter=None,
        top_ups=None,
        seconds=seconds,
        interrupted=rounds < wanted,
        notes=(f"The player knows {leak.label}.", *scenario.notes()),
    )
