"""Where a progressive meter spends its time, in the long run.

The meter is a Markov chain: it gains a contribution at each bet, and prizes knock it down to no
less than a floor. It is solved here on a grid that is fine near the floor and widens above it.

The chain is sparse, and plain Python solves it in less time than numpy takes to import.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import asinh, inf, sinh
from typing import NamedTuple, TypeVar

NODES = 320
RESTART = -1
"""A state between a win of the whole meter and its new start, which takes no time."""
_TAIL = 40
"""The grid reaches this many times the meter's typical growth; e to the minus this lies beyond."""
_NEVER = 1e-30
"""A chance for each bet that counts as none."""

Moves = defaultdict[int, float]
"""The chance of going to each node."""
_Number = TypeVar("_Number", float, Fraction)


def hit_chance(added: _Number, room: _Number) -> _Number:
    """A bet wins a meter that must hit with the chance of its part of the way that is left."""
    return added / max(room, added)


class Draw(NamedTuple):
    """A prize that the meter pays: ``fixed + share * meter``."""

    probability: float
    fixed: float
    share: float


class Chain(NamedTuple):
    """A meter's rules, for one bet at a time. Some draw takes a share, or the meter must hit."""

    draws: tuple[Draw, ...]
    contribution: float
    seed: float
    floor: float
    reserve: float = 0
    """What each bet adds to the reserve."""
    ceiling: float = inf
    must_hit: bool = False

    def shown(self, meter: float) -> float:
        """At the showdown, the meter that stood here before the bet."""
        return min(meter + self.contribution, self.ceiling)

    def luck(self, meter: float) -> float:
        """The chance that a bet on this meter hits by must-hit-by."""
        return hit_chance(self.contribution, self.ceiling - meter) if self.must_hit else 0

    def kept(self, meter: float) -> float:
        """All that a bet on this meter adds to the reserve."""
        return self.reserve + max(meter + self.contribution - self.ceiling, 0)

    def prizes(self, meter: float) -> Iterator[tuple[float, float | None]]:
        """Each chance, with what it leaves of the meter; `None` if the whole is won."""
        luck, shown = self.luck(meter), self.shown(meter)
        yield luck, None
        yield (1 - luck) * (1 - sum([draw.probability for draw in self.draws])), shown
        for probability, fixed, share in self.draws:
            yield (1 - luck) * probability, None if share == 1 else shown * (1 - share) - fixed

    def top_up(self, meter: float) -> float:
        """What the house adds at the floor after a bet on this meter, on average."""
        falls = ((chance, left) for chance, left in self.prizes(meter) if left is not None)
        return sum(chance * max(self.floor - left, 0) for chance, left in falls)


class Steady(NamedTuple):
    """The meter just before a bet, over its whole life."""

    meters: Sequence[float]
    weights: Sequence[float]
    """The share of bets at each of `meters`. A few are slightly negative."""
    reseeding: float
    """What the house adds at each restart, on average."""
    reserve_grows: bool
    """Whether the reserve gains more than restarts can ever take from it."""

    def mean(self, of: Callable[[float], float]) -> float:
        return sum(weight * of(meter) for meter, weight in zip(*self[:2], strict=True))

    def percentile(self, fraction: float) -> float:
        meters, shares = self._distribution()
        return _interpolate(shares, meters, fraction)

    def above(self, meter: float) -> float:
        meters, shares = self._distribution()
        return 1 - _interpolate(meters, shares, meter)

    def _distribution(self) -> tuple[list[float], list[float]]:
        """Meters, and the share of bets at or below each. A capped meter waits at the last node."""
        first, *_, last = self.meters
        between = [(low + high) / 2 for low, high in pairwise(self.meters[:-1])]
        shares = accumulate(accumulate(self.weights, initial=0.0), max)
        return [first, *between, last, last], [min(share, 1) for share in shares]


def _interpolate(xs: Sequence[float], ys: Sequence[float], x: float) -> float:
    after = bisect_left(xs, x)
    if not 0 < after < len(xs):
        return ys[-1 if after else 0]
    part = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
    return ys[after - 1] + part * (ys[after] - ys[after - 1])


@lru_cache(maxsize=64)
def solve(chain: Chain, nodes: int = NODES) -> Steady:
    meters = _grid(chain, nodes)
    moves = {node: Moves(float) for node in (RESTART, *range(nodes))}
    for node, meter in enumerate(meters):
        for chance, left in chain.prizes(meter):
            for target, weight in [(RESTART, 1)] if left is None else _spread(meters, left):
                moves[node][target] += chance * weight
    reserves, grows = [(0.0, 1.0)], False
    if chain.reserve or (chain.ceiling < inf and not chain.must_hit):
        from housepoker.analysis.exact.reserve_chain import reserves_at_restart

        kept, limits = [*map(chain.kept, meters)], (chain.seed, chain.ceiling, chain.must_hit)
        reserves, grows = reserves_at_restart(meters, moves, kept, *limits)
    for reserve, chance in reserves:
        for target, weight in _spread(meters, max(reserve, chain.seed)):
            moves[RESTART][target] += chance * weight
    visits = _visits(moves)
    weights = [visits[node] for node in range(nodes)]
    reseeding = sum(chance * max(chain.seed - reserve, 0) for reserve, chance in reserves)
    bets = sum(weights)
    return Steady(meters, [weight / bets for weight in weights], reseeding, grows)


def _visits(moves: dict[int, Moves]) -> defaultdict[int, float]:
    """How often each state is visited, in proportion.

    This is Grassmann, Taksar and Heyman's state reduction: fold each state, from the top, into
    those that lead to it, until one only leads to itself. The meter climbs in small steps, so few
    states lead up to any one.
    """
    sources = defaultdict[int, set[int]](set)
    for node, targets in moves.items():
        for target in targets:
            sources[target].add(node)
    folded: list[tuple[int, int, float]] = []
    for node, onward in reversed(moves.items()):
        onward.pop(node, None)
        leaving = sum(onward.values())
        if abs(leaving) <= _NEVER:
            break
        below = [source for source in sources[node] if source < node]
        for source in below:
            before = moves[source]
            times = before.pop(node) / leaving
            folded.append((source, node, times))
            for target, chance in onward.items():
                before[target] += times * chance
        for target in onward:
            sources[target].update(below)
    visits = defaultdict(float, {node: 1.0})
    for source, node, times in reversed(folded):
        visits[node] += visits[source] * times
    return visits


def _grid(chain: Chain, nodes: int) -> list[float]:
    """Meters from the floor up: evenly spaced below the smallest prize, geometric beyond."""
    draws, floor = chain.draws, chain.floor
    drain = sum(draw.probability * draw.share for draw in draws)
    whole = sum(draw.probability for draw in draws if draw.share == 1)
    growth = chain.contribution / drain if drain else inf
    if chain.reserve:
        growth += chain.reserve / whole if whole else inf
    falls = [d.fixed + d.share * floor for d in draws if d.share < 1 and (d.fixed or floor)]
    if not falls and not any(0 < draw.share < 1 for draw in draws):
        floor = chain.seed
    top = min(chain.seed + _TAIL * growth + max(falls, default=1.0), chain.ceiling) - floor
    scale = min([*falls, top]) if falls else min(growth or top, top) / 10
    step = asinh(top / scale) / (nodes - 1)
    return [*(floor + scale * sinh(step * node) for node in range(nodes - 1)), floor + top]


def _spread(meters: Sequence[float], target: float) -> Iterable[tuple[int, float]]:
    """A move as weights on three nodes, so that its mean and its variance are both kept."""
    last = len(meters) - 1
    if not meters[0] < target < meters[last]:
        return [(0 if target <= meters[0] else last, 1.0)]
    first = bisect_right(meters, target) - 1
    a, b = meters[first], meters[first + 1]
    weights = [(target - b) / (a - b), (target - a) / (b - a)]
    if first + 1 < last:
        c = meters[first + 2]
        weights[0] *= (target - c) / (a - c)
        weights[1] *= (target - c) / (b - c)
        weights.append((target - a) / (c - a) * ((target - b) / (c - b)))
    return enumerate(weights if target > a else [1.0], first)
