"""The distribution of a session's result, from that of one round."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, gcd, log, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from housepoker.analysis.exact.returns import Returns
from housepoker.errors import InputError

Floats: TypeAlias = NDArray[np.float64]

NEGLIGIBLE = 1e-14
"""The probability that is left out at either end of a distribution."""
MAX_POINTS = 1 << 22
_ROUNDING = 1e-12
"""More than a transform's rounding error in a cumulative probability, over short sessions."""


@dataclass(frozen=True)
class Spread:
    """A distribution of amounts: ``chances[i]`` is that of ``(first + i) * unit`` cents."""

    unit: Fraction
    first: int
    chances: Floats
    exact: bool
    """Whether floating point is its only source of error."""

    @cached_property
    def _cumulative(self) -> Floats:
        return np.maximum.accumulate(np.clip(np.cumsum(self.chances), 0, 1))

    def at_most(self, cents: int) -> float:
        index = floor(cents / self.unit) - self.first
        if index >= len(self.chances) - 1:
            return 1.0
        return 0.0 if index < 0 else float(self._cumulative[index])

    def below(self, cents: int) -> float:
        return self.at_most(cents - 1)

    def quantile(self, level: float) -> int:
        """The least amount, in cents, that is not exceeded with at least this probability."""
        index = int(np.searchsorted(self._cumulative, level - _ROUNDING))
        return round((self.first + min(index, len(self.chances) - 1)) * self.unit)


@dataclass(frozen=True)
class Walk:
    """One round: with ``chances[i]`` it moves the balance by ``steps[i] * unit`` cents."""

    stake: int
    unit: Fraction
    steps: NDArray[np.int64]
    chances: Floats
    exact: bool = True

    @classmethod
    def of(cls, counts: Iterable[tuple[int, int]], stake: int) -> "Walk":
        """From nets in cents, each with its count."""
        nets, weights = zip(*((net, count) for net, count in counts if count), strict=True)
        unit = gcd(*nets) or stake
        chances = np.array([weight / sum(weights) for weight in weights])
        return cls(stake, Fraction(unit), np.array([net // unit for net in nets]), chances)

    @classmethod
    def of_returns(cls, returns: Returns) -> "Walk":
        counts = ((line.net_cents, line.combinations) for line in returns.return_table)
        return cls.of(counts, returns.stake_cents)

    @property
    def mean(self) -> float:
        return float(self.steps @ self.chances)

    @property
    def deviation_cents(self) -> float:
        return float(self.unit) * sqrt((self.steps - self.mean) ** 2 @ self.chances)

    def mirrored(self) -> "Walk":
        return Walk(self.stake, self.unit, -self.steps, self.chances, self.exact)

    def within(self, span: float, points: int) -> "Walk":
        """This walk, on a coarser lattice if `span` units would not fit into `points`.

        Whole stakes stay on that lattice; any other net is split so that its mean is kept.
        """
        if span <= points:
            return self
        parts = floor(self.stake / self.unit * points / span)
        if not parts:
            raise InputError(
                "the results of this session lie too far apart to compute: "
                "ask for fewer rounds, or cap the greatest prize with max_payout"
            )
        unit = Fraction(self.stake, parts)
        below, over = zip(*(divmod(int(n) * self.unit / unit, 1) for n in self.steps), strict=True)
        steps, split = np.array(below), np.array(over, dtype=float)
        chances = np.concatenate([self.chances * (1 - split), self.chances * split])
        used = chances > 0
        return Walk(self.stake, unit, np.append(steps, steps + 1)[used], chances[used], False)

    @cached_property
    def cumulants(self) -> tuple[Floats, Floats]:
        """Tilts over many magnitudes, and the logarithm of the mean of ``exp(tilt * step)``."""
        tilts = np.geomspace(1e-9, 1e9, 1200) / max(int(np.abs(self.steps).max()), 1)
        return tilts, np.logaddexp.reduce(np.outer(tilts, self.steps) + np.log(self.chances), 1)

    def reach(self, rounds: int, *, on_the_way: bool = False) -> int:
        """A total that the walk exceeds with negligible probability, by Chernoff's bound."""
        tilts, cumulants = self.cumulants
        growth = np.maximum(cumulants, 0) if on_the_way else cumulants
        bound = ceil(((rounds * growth - log(NEGLIGIBLE)) / tilts).min())
        certain = rounds * int(self.steps.max())
        return min(bound, max(certain, 0) if on_the_way else certain)

    def span(self, rounds: int) -> int:
        """How many lattice points hold all but a negligible part of the total."""
        return self.reach(rounds) + self.mirrored().reach(rounds) + 1

    def wrapped(self, size: int) -> Floats:
        """The chances on a circle of `size` points, as a discrete Fourier transform sees them."""
        return np.bincount(self.steps % size, self.chances, size).astype(np.float64)


def transform_size(points: float) -> int:
    """A power of two that holds this many points."""
    return 1 << max(ceil(points) - 1, 1).bit_length()


def total(walk: Walk, rounds: int) -> Spread:
    """The net after `rounds`: one round's distribution, convolved with itself."""
    walk = walk.within(walk.span(rounds), MAX_POINTS * 15 // 16)
    first, points = -walk.mirrored().reach(rounds), walk.span(rounds)
    size = transform_size(points)
    transform = np.fft.rfft(walk.wrapped(size))
    # Only a few frequencies survive a high power, and the rest would be slow to underflow.
    alive = np.abs(transform) > 1e-30 ** (1 / rounds)
    powered = np.zeros_like(transform)
    powered[alive] = (transform[alive] / transform[0].real) ** rounds
    circle = np.fft.irfft(powered, size)
    return Spread(walk.unit, first, np.roll(circle, -first % size)[:points], walk.exact)
