"""The search for prices that fall in order and add up to an edge.

It knows no cards: a line is what each price would add to the bet's figures. A beam search prices
the lines from the commonest up, as one makes change with the largest coins first, and keeps the
partial tables that look best and can still reach the target.
"""

from dataclasses import dataclass
from functools import cached_property
from math import inf, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from housepoker.analysis.design.ladder import ODD

Floats: TypeAlias = NDArray[np.float64]
Rungs: TypeAlias = tuple[int, ...]
"""A table: for each line, best first, the place of its price on the ladder."""

MEAN, SQUARE, HITS = range(3)
_MISS = 1e5
"""More than the worst looks can cost, so that they give way to the target."""
_BEAM = 200
_WIDE_BEAMS = 20_000
"""Shared among the lines, when a narrow beam finds nothing plain."""
_TILTS = np.linspace(-8, 8, 65)
_CHANGE = 0.5
"""The cost of changing a price, in the style that keeps them."""
TOLERANCE = 0.001
"""An edge this near the target is on it."""
ANY = (0, inf)


class Figures(NamedTuple):
    edge: float
    deviation: float
    hit_rate: float


class Goal(NamedTuple):
    edge: float
    hit_rate: tuple[float, float]
    deviation: tuple[float, float]


class Style(NamedTuple):
    """A shape of table to stay near."""

    tilt: float = 0
    """The logarithm of how much the top prize grows against the lowest one."""
    keep: bool = False
    """Whether to change as few prices as will do."""


@dataclass(frozen=True)
class Search:
    goal: Goal
    ladder: Floats
    """Prices to 1, rising."""
    costs: Floats
    """By line and rung: how ill that price looks there; infinite where it is not allowed."""
    adds: Floats
    """By figure, line and rung: what it adds to the mean net, its square, and the hit rate."""
    rest: Floats
    """Those three figures of all other outcomes."""
    shape: Floats
    """By line: a price in the proportions that the table should have."""
    present: Rungs
    may_tie: tuple[bool, ...]
    """By line: whether it may well pay the same as the line below."""

    def tables(self, style: Style, *, thorough: bool = False) -> list[Rungs]:
        """The tables within the limits, best first: those on target, or else the nearest."""
        for width in (_BEAM, _WIDE_BEAMS // len(self.costs))[: 1 + thorough]:
            costs, found = self._beam(style, width)
            found = found[:_BEAM]
            if on_target := found[: (costs < _MISS).sum()]:
                found = on_target
                if self.is_plain(found[0]):
                    break
        return found

    def figures(self, table: Rungs) -> Figures:
        sums = self.rest + self.adds[:, range(len(table)), table].sum(axis=1)
        mean, square, hits = sums.tolist()
        return Figures(-mean, sqrt(max(square - mean**2, 0)), hits)

    def extremes(self) -> tuple[Figures, Figures]:
        """Of the meanest table that is in order, and of the most generous."""
        lowest, highest = _ends(self.costs < inf)
        meanest = np.maximum.accumulate(lowest[::-1])[::-1]
        return self.figures(tuple(meanest)), self.figures(tuple(np.minimum.accumulate(highest)))

    def miss(self, table: Rungs) -> float:
        """How far its edge is from the target, in tolerances."""
        return abs(self.figures(table).edge - self.goal.edge) / TOLERANCE

    def is_plain(self, table: Rungs) -> bool:
        """Whether it has only round prices, no new push, and no new tie."""
        ties = zip(table, table[1:], self.may_tie, strict=False)
        plain = (self.costs[range(len(table)), table] < ODD).all()
        return bool(plain) and all(upper > lower or may for upper, lower, may in ties)

    def are_unlike(self, one: Rungs, other: Rungs) -> bool:
        """Whether their prices differ by a quarter or so, on average."""
        return bool(np.abs(self._heights[[*one]] - self._heights[[*other]]).mean() > 0.2)

    @cached_property
    def _heights(self) -> Floats:
        return np.log1p(self.ladder)

    @cached_property
    def _reach(self) -> tuple[Floats, Floats]:
        """By figure, line and its rung: the least and most that the lines above it can add."""
        barred, found = np.isinf(self.costs), []
        for sign in (1, -1):
            bound = np.zeros_like(self.adds)
            for line in range(1, len(barred)):
                above = sign * self.adds[:, line - 1] + bound[:, line - 1]
                above[:, barred[line - 1]] = np.inf
                bound[:, line] = np.minimum.accumulate(above[:, ::-1], axis=1)[:, ::-1]
            found.append(sign * bound)
        return found[0], found[1]

    def _adds_at(self, figure: int, heights: Floats) -> Floats:
        """What each line adds at prices between the rungs. Lines are the last axis."""
        columns = zip(heights.T, self.adds[figure], strict=True)
        return np.array([np.interp(at, self._heights, adds) for at, adds in columns]).T

    @cached_property
    def _ideals(self) -> tuple[Floats, Floats]:
        """For each tilt that can meet the limits on deviation: heights with just the right edge."""
        shape, goal = np.log1p(self.shape), self.goal
        rise = (shape - shape.min()) / (np.ptp(shape) or 1)
        # A line stays among its plain prices, if it has any, and clear of the others' bounds.
        plain = self.costs < ODD
        lowest, highest = _ends(
            np.where(plain.any(axis=1, keepdims=True), plain, self.costs < np.inf)
        )
        least = np.maximum.accumulate(self._heights[lowest][::-1])[::-1]
        most = np.minimum.accumulate(self._heights[highest])
        low, high = np.full((2, len(_TILTS), 1), [[[-25.0]], [[25.0]]])
        for _ in range(22):
            lift = (low + high) / 2
            heights = np.clip(shape + _TILTS[:, None] * rise + lift, least, most)
            heights = np.minimum.accumulate(heights, axis=1)
            mean = self.rest[MEAN] + self._adds_at(MEAN, heights).sum(axis=1)
            short = mean[:, None] < -goal.edge
            low, high = np.where(short, lift, low), np.where(short, high, lift)
        square = self.rest[SQUARE] + self._adds_at(SQUARE, heights).sum(axis=1)
        deviation = np.sqrt(np.maximum(square - mean**2, 0))
        # A margin leaves room for rounding the prices.
        outside = _outside(deviation, deviation, 1.03 * goal.deviation[0], 0.97 * goal.deviation[1])
        within = outside <= outside.min()
        return _TILTS[within], heights[within]

    def _ideal(self, style: Style) -> Floats:
        tilts, heights = self._ideals
        centre = tilts[np.abs(tilts).argmin()]
        ideal: Floats = heights[np.abs(tilts - centre - style.tilt).argmin()]
        return ideal

    def _beam(self, style: Style, width: int) -> tuple[Floats, list[Rungs]]:
        """Costs, rising, and their tables."""
        ideal, (least, most) = self._ideal(style), self._reach
        costs = self.costs + (self._heights - ideal[:, None]) ** 2
        if style.keep:
            costs += _CHANGE * (np.arange(len(self.ladder)) != np.array(self.present)[:, None])
        wanted = self._adds_at(MEAN, ideal)
        is_free = (self.costs < ODD).sum(axis=1) > 1
        give = is_free * (self._adds_at(MEAN, ideal + 0.1) - wanted) / 0.1

        sums, spent = self.rest[:, None], np.zeros(1)
        tables = np.zeros((1, 0), np.intp)
        for line in reversed(range(len(costs))):
            below = tables[:, :1] if tables.size else np.full((1, 1), -1)
            usable = np.isfinite(costs[line] + least[MEAN, line])
            parent, rung = np.nonzero(usable & (np.arange(len(self.ladder)) >= below))
            tied = (rung == below[parent, 0]) & (not self.may_tie[line])
            spent = spent[parent] + costs[line, rung] + 2 * ODD * tied
            sums = sums[:, parent] + self.adds[:, line, rung]
            outlook = spent + self._penalty(sums + least[:, line, rung], sums + most[:, line, rung])
            gap = np.abs(sums[MEAN] + wanted[:line].sum() + self.goal.edge) / TOLERANCE
            if room := (give[:line] ** 2).sum() / TOLERANCE**2:
                # What moving the lines above off their ideals would cost, to close that gap.
                outlook += np.minimum(np.maximum(gap - 1, 0) ** 2 / room, ODD + np.log1p(gap))
            else:
                outlook += 0.1 * np.minimum(gap, 1) ** 2
            kept = np.flatnonzero(np.isfinite(outlook))
            if len(kept) > width:
                kept = outlook.argpartition(width)[:width]
            kept = kept[outlook[kept].argsort(kind="stable")]
            tables = np.column_stack((rung[kept], tables[parent[kept]]))
            sums, spent, outlook = sums[:, kept], spent[kept], outlook[kept]
            if not len(kept):
                break
        return outlook, [tuple(table) for table in tables.tolist()]

    def _penalty(self, least: Floats, most: Floats) -> Floats:
        """For tables whose figures must end between these; infinite outside the limits."""
        goal = self.goal
        miss = _outside(least[MEAN], most[MEAN], -goal.edge, -goal.edge) / TOLERANCE
        low, high = (np.sqrt(np.maximum(f[SQUARE] - f[MEAN] ** 2, 0)) for f in (least, most))
        breach = _outside(low, high, *goal.deviation)
        breach += _outside(least[HITS], most[HITS], *goal.hit_rate)
        return np.where(breach > 0, np.inf, (miss > 1) * (_MISS + 2 * ODD * miss))


def _ends(marked: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first and last marked place of each row."""
    return marked.argmax(axis=1), marked.shape[1] - 1 - marked[:, ::-1].argmax(axis=1)


def _outside(low: Floats, high: Floats, least: float, most: float) -> Floats:
    """How far each range lies from another."""
    return np.maximum(np.maximum(least - high, low - most), 0)
