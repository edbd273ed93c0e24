"""The state of a run: integers, which are exact for any number of rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from housepoker import _core
from housepoker.analysis.simulation.job import Job
from housepoker.analysis.simulation.meter import Key, RunningMeter, Stretch
from housepoker.games.meter import MICROCENTS, Fund

MAX_ROUNDS = 10**15


@dataclass(frozen=True, slots=True)
class Tally:
    """Rounds played. It never changes, so an interruption cannot leave it half updated."""

    rounds: int = 0
    counts: Counter[Key] = field(default_factory=Counter)
    meter_microcents: int = 0
    top_ups_microcents: int = 0
    prizes_cents: Counter[Key] = field(default_factory=Counter)
    """The jackpot prizes won in the rounds with each key, as `RunningMeter` keeps them."""
    prize_squares: int = 0
    """The sum of the squares of each round's prizes, for the variance."""
    reserve_microcents: int = 0

    @classmethod
    def start(cls, job: Job[Any]) -> Tally:
        return cls(meter_microcents=(job.meter_cents or 0) * MICROCENTS)

    def guess_meter(self, job: Job[Any], rounds: int) -> int:
        """The meter after this many rounds. Prizes are whole cents, so the rest is mostly right."""
        gain = job.jackpot.gain if job.jackpot else 0
        return self.meter_microcents + (rounds - self.rounds) * gain % MICROCENTS

    def then(self, job: Job[Any], part: Part) -> Tally:
        """This tally and the rounds that come next.

        They were played from a guess at the meter. So they are paid again, from the guess and from
        the truth, until the two meters meet, as they do when the whole jackpot is won. From there
        on the guess made no difference. A reserve never forgets, so its meter is run only here.
        """
        played, counts = part.tally, self.counts.copy()
        counts.update(played.counts)
        if not job.jackpot:
            return Tally(self.rounds + played.rounds, counts)
        fund, guess = Fund(self.meter_microcents, self.reserve_microcents), part.guess_microcents
        true = RunningMeter(job.jackpot, fund, part.seed, self.rounds)
        guessed = RunningMeter(job.jackpot, Fund(guess))
        meters = [true] if job.jackpot.rules.has_reserve else [true, guessed]
        for add, floor, key in part.stretches:
            if len(meters) > 1 and true.fund == guessed.fund:
                break
            for meter in meters:
                meter.follow(add, floor, key, job.claims(key) if key else ())
        prizes = self.prizes_cents.copy()
        prizes.update(played.prizes_cents)
        prizes.update(true.prizes_cents)
        prizes.subtract(guessed.prizes_cents)
        top_ups = played.top_ups_microcents + true.top_ups_microcents - guessed.top_ups_microcents
        return Tally(
            self.rounds + played.rounds,
            counts,
            played.meter_microcents + true.fund.meter - guessed.fund.meter,
            self.top_ups_microcents + top_ups,
            prizes,
            self.prize_squares + played.prize_squares + true.prize_squares - guessed.prize_squares,
            true.fund.reserve,
        )


class Part(NamedTuple):
    """Some of a run's rounds. Parts can be played anywhere, in any order."""

    tally: Tally
    """Of these rounds alone, had the meter stood at the guess before them."""
    guess_microcents: int
    stretches: Iterable[Stretch]
    seed: int

    @classmethod
    def play(
        cls,
        job: Job[Any],
        simulator: _core.Simulator,
        seed: int,
        rounds: range,
        guess_microcents: int,
        threads: int = 1,
        simd: str | None = None,
    ) -> Part:
        """`rounds` count from zero, and start with a block."""
        first_block = rounds.start // _core.BLOCK_ROUNDS
        found, stretches = simulator.run(seed, first_block, len(rounds), threads, simd)
        counts = Counter(dict(found))
        if not job.jackpot:
            return cls(Tally(len(rounds), counts), 0, (), seed)
        meter = RunningMeter(job.jackpot, Fund(guess_microcents))
        for add, floor, key in () if job.jackpot.rules.has_reserve else stretches:
            meter.follow(add, floor, key, job.claims(key) if key else ())
        for key in counts.keys() - {key for *_, key in stretches}:
            if cents := sum(claim.cents for claim in job.claims(key)):
                meter.note(key, cents, counts[key])
        paid = meter.fund.meter, meter.top_ups_microcents, meter.prizes_cents, meter.prize_squares
        return cls(Tally(len(rounds), counts, *paid), guess_microcents, stretches, seed)


class Run(NamedTuple):
    """A simulation, as far as it has got."""

    seed: int
    wanted: int
    """The rounds that it is to reach."""
    tally: Tally
    seconds: float = 0.0
