"""What a meter's reserve holds each time that the whole meter is won.

From one win to the next, the reserve gains a sum whose distribution depends only on where the
meter started. The reserve in turn gives the next start, and keeps what the ceiling leaves over. So
the reserve at each win is a Markov chain of its own.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

_DOUBLINGS = 12
_TAIL = 40
_DEEPEST = 1e4
"""The greatest reserve that is told apart, in the gains of the best cycles."""

Floats = NDArray[np.float64]


def reserves_at_restart(
    meters: Sequence[float],
    moves: Mapping[int, Mapping[int, float]],
    added: Sequence[float],
    seed: float,
    ceiling: float,
    must_hit: bool,
) -> tuple[list[tuple[float, float]], bool]:
    """Reserves with their chances, and whether the reserve grows without limit.

    `moves` are the meter's, between the nodes `meters`. What they lack of 1 ends the cycle.
    `added` is what a bet at each node adds to the reserve.
    """
    size = len(meters)
    leaving = np.eye(size) - [[moves[a].get(b, 0) for b in range(size)] for a in range(size)]
    kept = np.array(added)
    means = np.linalg.solve(leaving, kept)
    if means.max() <= 0:
        return [(0.0, 1.0)], False
    if means[-1] >= ceiling and not must_hit:
        return [(ceiling, 1.0)], True
    gains, chances = _gains(leaving, kept, _TAIL * means.max(), size // 2)
    reserves = np.append(0, np.geomspace(gains[1], _DEEPEST * means.max(), 2 * size))
    steps = np.empty((len(reserves), len(reserves)))
    for row, reserve in zip(steps, reserves, strict=True):
        start = min(max(reserve, seed), ceiling)
        (node,), (part,) = _places(np.array(meters), np.array([start]))
        weights = chances[:, node] * (1 - part) + chances[:, node + 1] * part
        below, parts = _places(reserves, max(reserve - ceiling, 0) + gains)
        row[:] = np.bincount(below, weights * (1 - parts), len(row))
        row += np.bincount(below + 1, weights * parts, len(row))
    # The steady state's equations, with one replaced by "the chances add up to 1".
    equations = steps.T - np.eye(len(reserves))
    equations[0] = 1
    steady = np.linalg.solve(equations, np.eye(len(reserves))[0])
    return [*zip(reserves.tolist(), steady.tolist(), strict=True)], False


def _gains(leaving: Floats, kept: Floats, most: float, steps: int) -> tuple[Floats, Floats]:
    """Sums that the reserve may gain in a cycle, and the chance of each from each node.

    The chance of gaining more than a sum follows a linear equation in that sum, which is stepped
    implicitly: that keeps the mean exact, and holds where a node adds nothing.
    """
    widths = most / steps / 2.0 ** np.arange(_DOUBLINGS, 0, -1)
    beyond = [np.ones(len(kept))]
    for width in widths:
        rates = np.diag(kept / width)
        step = np.linalg.solve(leaving + rates, rates)
        for _ in range(steps):
            beyond.append(step @ beyond[-1])
    gains = np.append(0, np.repeat(widths, steps).cumsum())
    return gains, -np.diff(beyond, axis=0, append=0)


def _places(grid: Floats, values: Floats) -> tuple[NDArray[np.intp], Floats]:
    """For each value, the node below it, and how far it lies toward the next."""
    places = np.interp(values, grid, np.arange(len(grid)))
    below = np.minimum(places.astype(np.intp), len(grid) - 2)
    return below, places - below
