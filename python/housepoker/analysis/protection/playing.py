"""Dealing rounds and playing them with a leak, as a check on its analysis."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from math import log10
from time import perf_counter
from typing import Any

from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.analysis.simulation.result import Simulation, summarise
from housepoker.analysis.simulation.tally import Run, Tally

_BATCHES = 30
"""Unless the rounds are given, the greatest power of ten within so many batches is played."""
_MOST_BY_DEFAULT = 10**7


def play_leak(
    scenario: Scenario[Any],
    leak: Leak,
    rounds: int | None,
    seed: int,
    threads: int | None,
    progress: Progress | None,
) -> Generator[Run, None, None]:
    """The run after each batch. A round's key is its place among the scenario's outcomes."""
    protector = protector_of(scenario, threads)
    size = protector.rounds(leak)
    wanted = rounds or min(10 ** int(log10(_BATCHES * size)), _MOST_BY_DEFAULT)
    keys = {name: (place,) for place, name in enumerate(scenario.outcomes)}
    counts, started = Counter[Key](), perf_counter()
    batches = protector.batches(leak, size, seed)
    while left := wanted - counts.total():
        played = protector.play(leak, next(batches)[:left])
        counts = counts + Counter({keys[name]: count for name, count in played.items()})
        yield Run(seed, wanted, Tally(counts.total(), counts), perf_counter() - started)
        if progress:
            progress(counts.total(), wanted)


def summarise_leak(job: Job[Any], leak: Leak, run: Run) -> Simulation:
    names = list(job.scenario.outcomes)
    result = summarise(job, run, lambda key: [CountedHand(names[key[0]])])
    return replace(result, notes=(f"The player knows {leak.label}.", *result.notes))
