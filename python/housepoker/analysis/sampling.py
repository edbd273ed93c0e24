"""Simulating several games on the same deals."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from housepoker.analysis.result import Progress, stage
from housepoker.analysis.simulation.dealing import read_seed
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.result import Simulation, summarise
from housepoker.analysis.simulation.run import play_out
from housepoker.analysis.simulation.tally import MAX_ROUNDS
from housepoker.checks import whole_number

if TYPE_CHECKING:
    from housepoker.analysis.simulation.connection import Cluster


def simulate_each(
    jobs: Sequence[Job[Any]],
    rounds: object,
    seed: object,
    threads: int,
    progress: Progress | None,
    cluster: "Cluster | None",
) -> list[Simulation]:
    """Jobs that differ only in a price share one run, priced for each."""
    seed, rounds = read_seed(seed), whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    distinct = {job.identity: job for job in jobs}
    with ExitStack() as stack:
        if cluster is not None:
            from housepoker.analysis.simulation.connection import connected

            cluster = stack.enter_context(connected(cluster))
        runs = {
            key: play_out(job, rounds, seed, threads, stage(progress, n, len(distinct)), cluster)
            for n, (key, job) in enumerate(distinct.items())
        }
    return [summarise(job, runs[job.identity]) for job in jobs]
