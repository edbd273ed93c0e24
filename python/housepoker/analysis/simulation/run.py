"""Running a simulation, some blocks at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

from housepoker import _core
from housepoker.analysis.protection.leak import read_leak, refuse_with_leak
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Game, StrategyName, read_scenario
from housepoker.analysis.simulation.dealing import read_seed
from housepoker.analysis.simulation.errors import ClusterError
from housepoker.analysis.simulation.job import Job, SideBets, read_job
from housepoker.analysis.simulation.result import Simulation, SimulationInterrupted, summarise
from housepoker.analysis.simulation.tally import MAX_ROUNDS, Part, Run, Tally
from housepoker.checks import check_progress, check_simd, thread_count, whole_number
from housepoker.money import Amount

if TYPE_CHECKING:
    from housepoker.analysis.files import File
    from housepoker.analysis.simulation.checkpoint import Checkpoint
    from housepoker.analysis.simulation.connection import Cluster

# Long enough that starting threads costs nothing, short enough for a prompt Ctrl-C.
_PART_SECONDS = 0.1


def simulate(
    game: Game,
    rounds: int | float | str | None = None,
    seed: int | str | None = None,
    *,
    threads: int | None = None,
    strategy: StrategyName = None,
    ante: Amount | None = None,
    banker: bool = False,
    boxes: int = 1,
    seats: int | None = None,
    side_bets: SideBets = None,
    meter: Amount | None = None,
    exposed: int | None = None,
    exposed_board: int | None = None,
    shared: int | None = None,
    simd: str | None = None,
    cluster: Cluster | None = None,
    checkpoint: File | None = None,
    progress: Progress | None = None,
    solving: Progress | None = None,
) -> Simulation:
    """Play random rounds (usually 10^8), and report the house edge with its error.

    The same `seed` gives the same counts on any machine or `cluster` (a Dask scheduler's address,
    or a client), with any `threads` and `simd`; without one, a seed is drawn and reported. `seats`
    fills a table, whose bank then rotates if the game has player banking. Ctrl-C raises
    `SimulationInterrupted`, which holds what was done. A run goes on from its `checkpoint` file,
    which also supplies `rounds`, `seed` and `strategy` if they are not given. `progress` is told of
    the rounds played, and `solving` of the work on optimal play that comes before them.

    `exposed`, `exposed_board` and `shared` are as in `analyze`. Each decision is then valued as it
    comes, which is far slower, so by default only some seconds' worth of rounds are played.
    """
    check_simd(simd)
    check_progress(progress)
    check_progress(solving)
    scenario = read_scenario(game, strategy, ante, banker)
    job = read_job(scenario, boxes, seats, side_bets, meter)
    wanted = whole_number(job.default_rounds if rounds is None else rounds, "rounds", 1, MAX_ROUNDS)
    if (leak := read_leak(scenario.rules, exposed, exposed_board, shared)) is not None:
        from housepoker.analysis.protection.playing import simulate_leak
        from housepoker.analysis.protection.run import best_play

        refuse_with_leak(boxes=job.boxes > 1 or None, seats=seats, side_bet=job.side_bets or None)
        refuse_with_leak(simd=simd, cluster=cluster, checkpoint=checkpoint)
        asked, best = None if rounds is None else wanted, best_play(scenario, strategy)
        return simulate_leak(best, leak, asked, read_seed(seed), threads, progress)
    run, threads = Run(read_seed(seed), wanted, Tally.start(job)), thread_count(threads)
    store = None
    if checkpoint is not None:
        from housepoker.analysis.simulation.checkpoint import Checkpoint

        store = Checkpoint(checkpoint, job)
        given = (None if seed is None else run.seed, None if rounds is None else wanted)
        run = store.resume(*given, keep_strategy=strategy is None) or run
        job = store.job
    run = finish(job, run, threads, simd, cluster, store, progress, solving)
    return summarise(job, run.tally, run.seed, run.seconds)


def finish(
    job: Job[Any],
    run: Run,
    threads: int,
    simd: str | None = None,
    cluster: Cluster | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
    solving: Progress | None = None,
) -> Run:
    """Play the rounds that `run` still lacks."""
    report = progress or (lambda *_: None)
    done, wanted = run.tally.rounds, run.wanted
    # A last, short block is a part by itself, so that a checkpoint can stop just before it.
    whole = wanted - wanted % _core.BLOCK_ROUNDS if checkpoint else wanted

    def guess(first_round: int) -> int:
        return run.tally.guess_meter(job, first_round)

    try:
        with ExitStack() as stack:
            parts: Callable[[range], Iterator[Part]]
            if cluster is None:
                waiting = progress and (lambda *_: report(done, wanted))
                simulator = job.prepare(threads, solving or waiting)
                parts = partial(_local_parts, job, simulator, run.seed, guess, threads, simd)
            else:
                from housepoker.analysis.simulation.cluster import spread

                parts = stack.enter_context(spread(cluster, job, run.seed, guess, simd))
            if checkpoint:
                stack.callback(checkpoint.save)
            started = perf_counter() - run.seconds
            for rounds in (range(done, whole), range(whole, wanted)):
                for part in parts(rounds):
                    tally, before = run.tally.then(job, part), run
                    run = run._replace(tally=tally, seconds=perf_counter() - started)
                    if checkpoint:
                        checkpoint.reach(before if tally.rounds > whole else run)
                    report(tally.rounds, wanted)
    except (KeyboardInterrupt, ClusterError) as stop:
        if not run.tally.rounds:
            raise
        so_far = summarise(job, run.tally, run.seed, run.seconds, interrupted=True)
        if isinstance(stop, ClusterError):
            stop.result = so_far
            raise
        raise SimulationInterrupted(so_far) from None
    return run


def _local_parts(
    job: Job[Any],
    simulator: _core.Simulator,
    seed: int,
    guess: Callable[[int], int],
    threads: int,
    simd: str | None,
    rounds: range,
) -> Iterator[Part]:
    blocks = min(threads, thread_count(None))
    while rounds:
        started, now = perf_counter(), rounds[: blocks * _core.BLOCK_ROUNDS]
        yield Part.play(job, simulator, seed, now, guess(now.start), min(threads, blocks), simd)
        rounds = rounds[len(now) :]
        pace = _PART_SECONDS / max(perf_counter() - started, 1e-6)
        blocks = max(round(blocks * min(pace, 32)), min(threads, thread_count(None)))
