"""Simulations that serve another analysis, which has no use for a part of a run."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from housepoker.analysis.result import Progress, stage
from housepoker.analysis.simulation.dealing import read_seed
from housepoker.analysis.simulation.errors import ClusterError
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.result import Simulation, SimulationInterrupted, summarise
from housepoker.analysis.simulation.run import finish
from housepoker.analysis.simulation.tally import MAX_ROUNDS, Run, Tally
from housepoker.checks import whole_number

if TYPE_CHECKING:
    from housepoker.analysis.simulation.connection import Cluster


def play_out(
    job: Job[Any],
    rounds: int,
    seed: int,
    threads: int,
    progress: Progress | None,
    cluster: "Cluster | None" = None,
) -> Run:
    run = Run(seed, rounds, Tally.start(job))
    try:
        return finish(job, run, threads, cluster=cluster, progress=progress)
    except SimulationInterrupted:
        raise KeyboardInterrupt from None
    except ClusterError as error:
        error.result = None
        raise


def simulate_each(
    jobs: Sequence[Job[Any]],
    rounds: object,
    seed: object,
    threads: int,
    progress: Progress | None,
    cluster: "Cluster | None",
) -> list[Simulation]:
    """On the same deals. Jobs that differ only in a price share one run, priced for each."""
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
    found = ((job, runs[job.identity]) for job in jobs)
    return [summarise(job, run.tally, run.seed, run.seconds) for job, run in found]
