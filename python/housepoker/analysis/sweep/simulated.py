"""Simulating a game at each value of a rule, on the same deals."""

from collections.abc import Hashable, Sequence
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


def simulate_each(
    jobs: Sequence[Job[Any]],
    rounds: object,
    seed: object,
    cluster: "Cluster | None",
    threads: int,
    progress: Progress | None,
) -> list[Simulation]:
    """Jobs that differ only in a price share one run, whose counts are priced for each."""
    start = Run(read_seed(seed), whole_number(rounds, "rounds", 1, MAX_ROUNDS), Tally())
    distinct = {job.identity: job for job in jobs}
    runs: dict[Hashable, Run] = {}
    with ExitStack() as stack:
        if cluster is not None:
            from housepoker.analysis.simulation.connection import connected

            cluster = stack.enter_context(connected(cluster))
        for number, (counted, job) in enumerate(distinct.items()):
            run, report = (
                start._replace(tally=Tally.start(job)),
                stage(progress, number, len(distinct)),
            )
            # Part of one value's run is no result of the sweep.
            try:
                runs[counted] = finish(job, run, threads, cluster=cluster, progress=report)
            except SimulationInterrupted:
                raise KeyboardInterrupt from None
            except ClusterError as error:
                error.result = None
                raise
    found = ((job, runs[job.identity]) for job in jobs)
    return [summarise(job, run.tally, run.seed, run.seconds) for job, run in found]
