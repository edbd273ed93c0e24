"""Running a simulation, some blocks at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING, Any

from housepoker import _core
from housepoker.analysis.protection.leak import read_leak, refuse_with_leak
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Game, StrategyName, read_scenario
from housepoker.analysis.simulation.dealing import read_seed
from housepoker.analysis.simulation.errors import ClusterError, SimulationInterrupted
from housepoker.analysis.simulation.job import Job, read_job
from housepoker.analysis.simulation.result import Simulation, summarise
from housepoker.analysis.simulation.tally import MAX_ROUNDS, Part, Run, Tally
from housepoker.checks import check_progress, check_simd, thread_count, whole_number
from housepoker.games.family import SideBets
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
    asked = None if rounds is None else whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    if (leak := read_leak(scenario.rules, exposed, exposed_board, shared)) is not None:
        from housepoker.analysis.protection.playing import play_leak, summarise_leak
        from housepoker.analysis.protection.run import best_play

        refuse_with_leak(boxes=job.boxes > 1 or None, seats=seats, side_bet=job.side_bets or None)
        refuse_with_leak(simd=simd, cluster=cluster, checkpoint=checkpoint)
        job = replace(job, scenario=best_play(scenario, strategy))
        runs = play_leak(job.scenario, leak, asked, read_seed(seed), threads, progress)
        return _result(runs, partial(summarise_leak, job, leak))
    run = Run(read_seed(seed), asked or job.default_rounds, Tally.start(job))
    threads, store = thread_count(threads), None
    if checkpoint is not None:
        from housepoker.analysis.simulation.checkpoint import Checkpoint

        store = Checkpoint(checkpoint, job)
        given = None if seed is None else run.seed
        run = store.resume(given, asked, keep_strategy=strategy is None) or run
        job = store.job
    runs = _play(job, run, threads, simd, cluster, store, progress, solving)
    return _result(runs, partial(summarise, job), run)


def play_out(
    job: Job[Any],
    rounds: int,
    seed: int,
    threads: int,
    progress: Progress | None = None,
    cluster: Cluster | None = None,
) -> Run:
    """For another analysis, which has no use for a part of a run."""
    start = Run(seed, rounds, Tally.start(job))
    with closing(_play(job, start, threads, cluster=cluster, progress=progress)) as runs:
        return deque(runs, maxlen=1).pop()


def _result(
    runs: Generator[Run, None, None], priced: Callable[[Run], Simulation], run: Run | None = None
) -> Simulation:
    """Of the last of `runs`, which go on from `run`. A stop takes along what was done by then."""
    try:
        with closing(runs):
            for later in runs:
                run = later
    except (KeyboardInterrupt, ClusterError) as stop:
        if not (run and run.tally.rounds):
            raise
        so_far = replace(priced(run), interrupted=True)
        if isinstance(stop, ClusterError):
            stop.result = so_far
            raise
        raise SimulationInterrupted(so_far) from None
    assert run
    return priced(run)


def _play(
    job: Job[Any],
    run: Run,
    threads: int,
    simd: str | None = None,
    cluster: Cluster | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
    solving: Progress | None = None,
) -> Generator[Run, None, None]:
    """The run after each part of the rounds that it still lacks."""
    done, wanted = run.tally.rounds, run.wanted
    # A last, short block is a part by itself, so that a checkpoint can stop just before it.
    whole = wanted - wanted % _core.BLOCK_ROUNDS if checkpoint else wanted

    def guess(first_round: int) -> int:
        return run.tally.guess_meter(job, first_round)

    with ExitStack() as stack:
        parts: Callable[[range], Iterator[Part]]
        if cluster is None:
            waiting = progress and (lambda *_: progress(done, wanted))
            simulator = job.prepare(threads, solving or waiting)
            play = partial(Part.play, job, simulator, run.seed, simd=simd)
            parts = partial(_local_parts, play, guess, threads)
        else:
            from housepoker.analysis.simulation.cluster import spread

            parts = stack.enter_context(spread(cluster, job, run.seed, guess, simd))
        if checkpoint:
            stack.callback(checkpoint.save)
        started = perf_counter() - run.seconds
        for part in chain(parts(range(done, whole)), parts(range(whole, wanted))):
            tally, before = run.tally.then(job, part), run
            run = run._replace(tally=tally, seconds=perf_counter() - started)
            yield run
            if checkpoint:
                checkpoint.reach(before if tally.rounds > whole else run)
            if progress:
                progress(tally.rounds, wanted)


def _local_parts(
    play: Callable[..., Part], guess: Callable[[int], int], threads: int, rounds: range
) -> Iterator[Part]:
    blocks = least = min(threads, thread_count(None))
    while rounds:
        started, now = perf_counter(), rounds[: blocks * _core.BLOCK_ROUNDS]
        yield play(now, guess(now.start), min(threads, blocks))
        rounds = rounds[len(now) :]
        pace = _PART_SECONDS / max(perf_counter() - started, 1e-6)
        blocks = max(round(blocks * min(pace, 32)), least)
