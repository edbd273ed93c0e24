"""Running a simulation, a stretch of blocks at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator
from time import perf_counter
from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.analysis.play import Game, Play, StrategyName
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import Job, SideBets
from housepoker.analysis.simulation.result import Simulation, SimulationInterrupted, summarise
from housepoker.analysis.simulation.tally import Part, Tally
from housepoker.checks import thread_count, whole_number
from housepoker.money import Amount
from housepoker.rules import load_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_ROUNDS = 10**15
MAX_DEALT_ROUNDS = 10**8
"""The most rounds that `deal` returns at once."""

# Long enough that starting threads costs nothing, short enough for a prompt Ctrl-C.
_PART_SECONDS = 0.1


def simulate(
    game: Game,
    rounds: int | float | str = 10**8,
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
    progress: Progress | None = None,
) -> Simulation:
    """Play random rounds on every core, and report the house edge with its error.

    The same `seed` gives the same counts on any machine, with any `threads` and `simd`; without
    one, a seed is drawn and reported. `seats` fills a Pai Gow table, whose bank then rotates if
    the game has player banking. Ctrl-C raises `SimulationInterrupted`, which holds what was done.
    """
    job = Job.resolve(Play.resolve(game, strategy, ante, banker), boxes, seats, side_bets, meter)
    wanted = whole_number(rounds, "rounds", 1, MAX_ROUNDS)
    seed, threads = read_seed(seed), thread_count(threads)
    simulator = job.simulator(threads, progress and (lambda *_: progress(0, wanted)))
    tally, started = Tally.start(job), perf_counter()
    try:
        for part in _local_parts(simulator, seed, range(tally.rounds, wanted), threads, simd):
            tally = tally.then(job, part)
            if progress:
                progress(tally.rounds, wanted)
    except KeyboardInterrupt:
        if not tally.rounds:
            raise
        done = summarise(job, tally, seed, perf_counter() - started, interrupted=True)
        raise SimulationInterrupted(done) from None
    return summarise(job, tally, seed, perf_counter() - started)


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
    simulator: _core.Simulator, seed: int, rounds: range, threads: int, simd: str | None
) -> Iterator[Part]:
    blocks = min(threads, thread_count(None))
    while rounds:
        started, count = perf_counter(), min(len(rounds), blocks * _core.BLOCK_ROUNDS)
        yield Part.play(simulator, seed, rounds.start, count, min(threads, blocks), simd)
        rounds = rounds[count:]
        pace = _PART_SECONDS / max(perf_counter() - started, 1e-6)
        blocks = max(round(blocks * min(pace, 32)), min(threads, thread_count(None)))
