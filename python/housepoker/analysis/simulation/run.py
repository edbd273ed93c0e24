"""Running a simulation, a stretch of blocks at a time."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import (
    Game,
    StrategyName,
    read_scenario,
)
from housepoker.analysis.simulation.errors import ClusterError
from housepoker.analysis.simulation.job import Job, SideBets
from housepoker.analysis.simulation.result import Simulation, SimulationInterrupted, summarise
from housepoker.analysis.simulation.tally import MAX_ROUNDS, Part, Run, Tally
from housepoker.checks import check_progress, check_simd, thread_count, whole_number
from housepoker.money import Amount
from housepoker.rules import load_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from housepoker.analysis.files import File
    from housepoker.analysis.simulation.checkpoint import Checkpoint
    from housepoker.analysis.simulation.connection import Cluster

DEFAULT_ROUNDS = 10**8
MAX_DEALT_ROUNDS = 10**8
"""The most rounds that `deal` returns at once."""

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
    simd: str | None = None,
    cluster: Cluster | None = None,
    checkpoint: File | None = None,
    progress: Progress | None = None,
    solving: Progress | None = None,
) -> Simulation:
    """Play random rounds (by default 10^8), and report the house edge with its error.

    The same `seed` gives the same counts on any machine or `cluster` (a Dask scheduler's address,
    or a client), with any `threads` and `simd`; without one, a seed is drawn and reported. `seats`
    fills a Pai Gow table, whose bank then rotates if the game has player banking. Ctrl-C raises
    `SimulationInterrupted`, which holds what was done. A run goes on from its `checkpoint` file,
    which also supplies `rounds` and `seed` if they are not given. `progress` is told of the rounds
    played, and `solving` of the work on optimal play that comes before them.
    """
    check_simd(simd)
    check_progress(progress)
    check_progress(solving)
    job = Job.resolve(read_scenario(game, strategy, ante, banker), boxes, seats, side_bets, meter)
    wanted = DEFAULT_ROUNDS if rounds is None else whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    run, threads = Run(read_seed(seed), wanted, Tally.start(job)), thread_count(threads)
    store = None
    if checkpoint is not None:
        from housepoker.analysis.simulation.checkpoint import Checkpoint

        store = Checkpoint(checkpoint, job)
        given = (None if seed is None else run.seed, None if rounds is None else wanted)
        run = store.resume(*given) or run
    run = finish(job, run, threads, simd, cluster, store, progress, solving)
    return summarise(job, run.tally, run.seed, run.seconds)


def finish(
    job: Job,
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
    try:
        with ExitStack() as stack:
            parts: Callable[[range], Iterator[Part]]
            if cluster is None:
                waiting = progress and (lambda *_: report(done, wanted))
                simulator = job.simulator(threads, solving or waiting)
                parts = partial(_local_parts, simulator, run.seed, threads, simd)
            else:
                from housepoker.analysis.simulation.cluster import spread

                parts = stack.enter_context(spread(cluster, job, run.seed, simd))
            if checkpoint:
                stack.callback(checkpoint.save)
            started = perf_counter() - run.seconds
            for stretch in (range(done, whole), range(whole, wanted)):
                for part in parts(stretch):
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


def deal(
    game: Game,
    rounds: int | float | str,
    seed: int | None = None,
    *,
    cards: int | None = None,
    first_block: int = 0,
    simd: str | None = None,
) -> NDArray[np.uint8]:
    """The rounds that `simulate` plays with this seed, a row to a round.

    A row is the player's cards and then the dealer's; in stud the last is the upcard. `cards`
    asks for another number of cards a round. `first_block` skips that many blocks of
    `BLOCK_ROUNDS` rounds.
    """
    import numpy as np

    check_simd(simd)
    joker = load_rules(game).family == "pai-gow"
    usual = 14 if joker else 10
    width = usual if cards is None else whole_number(cards, "cards", 1, 52 + joker)
    deals = np.empty((whole_number(rounds, "rounds", 1, MAX_DEALT_ROUNDS), width), np.uint8)
    block = whole_number(first_block, "first_block", 0, MAX_ROUNDS // _core.BLOCK_ROUNDS)
    _core.deal_into(deals, joker, read_seed(seed), block, simd)
    return deals


def read_seed(seed: object) -> int:
    """The seed given, or a fresh one of 48 bits, which every JSON reader holds exactly."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    return whole_number(seed, "the seed", 0, 2**64 - 1)


def _local_parts(
    simulator: _core.Simulator, seed: int, threads: int, simd: str | None, rounds: range
) -> Iterator[Part]:
    blocks = min(threads, thread_count(None))
    while rounds:
        started, count = perf_counter(), min(len(rounds), blocks * _core.BLOCK_ROUNDS)
        yield Part.play(simulator, seed, rounds.start, count, min(threads, blocks), simd)
        rounds = rounds[count:]
        pace = _PART_SECONDS / max(perf_counter() - started, 1e-6)
        blocks = max(round(blocks * min(pace, 32)), min(threads, thread_count(None)))
