"""The state of a run: integers, which are exact for any number of rounds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from housepoker import _core
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.pricing import Key, claims
from housepoker.games.meter import MICROCENTS, Claim, contribution, pay_claims

MAX_ROUNDS = 10**15


class Part(NamedTuple):
    """The core's counts for a stretch of rounds. Parts can be played anywhere, in any order."""

    rounds: int
    counts: list[tuple[list[int], int]]
    hits: list[tuple[int, list[int]]]
    """The number and key of each round with a jackpot hand."""

    @classmethod
    def play(
        cls,
        simulator: _core.Simulator,
        seed: int,
        first_round: int,
        rounds: int,
        threads: int = 1,
        simd: str | None = None,
    ) -> Part:
        """`first_round` counts from zero, and is the first of a block."""
        first_block = first_round // _core.BLOCK_ROUNDS
        return cls(rounds, *simulator.run(seed, first_block, rounds, threads, simd))


@dataclass(frozen=True, slots=True)
class Tally:
    """All rounds so far. It never changes, so an interruption cannot leave it half updated."""

    rounds: int = 0
    counts: Counter[Key] = field(default_factory=Counter)
    meter_microcents: int = 0
    top_ups_microcents: int = 0
    prizes_cents: Counter[Key] = field(default_factory=Counter)
    """The jackpot prizes won in the rounds with each key."""
    prize_squares: int = 0
    """The sum of the squares of each round's prizes, for the variance."""

    @classmethod
    def start(cls, job: Job) -> Tally:
        return cls(meter_microcents=(job.meter_cents or 0) * MICROCENTS)

    def then(self, job: Job, part: Part) -> Tally:
        """This tally and the rounds that come next. One meter runs over their hits in order."""
        counts = self.counts.copy()
        for parts, count in part.counts:
            counts[tuple(parts)] += count
        rounds, jackpot = self.rounds + part.rounds, job.jackpot
        if jackpot is None:
            return Tally(rounds, counts)

        meter, top_ups = self.meter_microcents, self.top_ups_microcents
        prizes, squares = self.prizes_cents.copy(), self.prize_squares
        each_round, paid_in = contribution(jackpot) * job.boxes, self.rounds
        claimed: dict[Key, list[Claim]] = {}
        for number, parts in part.hits:
            key = tuple(parts)
            if key not in claimed:
                claimed[key] = claims(job, key)
            meter += (number + 1 - paid_in) * each_round
            meter, paid = pay_claims(jackpot, meter, claimed[key])
            paid_in, won = number + 1, sum(prize.cents for prize in paid)
            top_ups += sum(prize.top_up for prize in paid)
            prizes[key] += won
            squares += won * won
        meter += (rounds - paid_in) * each_round
        return Tally(rounds, counts, meter, top_ups, prizes, squares)


class Run(NamedTuple):
    """A simulation, as far as it has got."""

    seed: int
    wanted: int
    """The rounds that it is to reach."""
    tally: Tally
    seconds: float = 0.0
