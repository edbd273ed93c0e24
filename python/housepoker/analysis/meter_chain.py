"""What a progressive meter costs the house in top-ups, in the long run.

The meter is a Markov chain: it gains a contribution at each bet, and prizes knock it down to no
less than a floor. Its balance gives every long-run figure but one, the top-ups at that floor.
Those depend on where the meter spends its time, which is solved here on a grid that is fine near
the floor and widens above it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NODES = 320
_TAIL = 40
"""The grid reaches this many times the meter's typical growth; e to the minus this lies beyond."""


class Draw(NamedTuple):
    """A prize that the meter pays: ``fixed + share * meter``."""

    probability: float
    fixed: float
    share: float


@lru_cache(maxsize=64)
def top_ups(
    draws: tuple[Draw, ...], contribution: float, seed: float, floor: float, nodes: int = NODES
) -> float:
    """The average that the house adds at each bet to keep the meter at `floor`.

    Restarting at `seed`, after a share of 1, is not counted. Some draw must take a share.
    """
    meters = floor + _grid(draws, contribution, seed, floor, nodes)
    grown = meters + contribution
    moves = np.zeros((nodes, nodes))
    _add_moves(moves, meters, grown, 1 - sum(draw.probability for draw in draws))
    shortfall = np.zeros(nodes)
    for probability, fixed, share in draws:
        left = np.full(nodes, seed) if share == 1 else grown * (1 - share) - fixed
        shortfall += probability * np.maximum(floor - left, 0)
        _add_moves(moves, meters, left, probability)
    # One balance equation follows from the others; in its place, the weights add up to 1.
    balance = moves.T - np.eye(nodes)
    balance[0] = 1
    weights = np.linalg.solve(balance, np.eye(nodes)[0])
    return max(float(weights @ shortfall), 0.0)


def _grid(
    draws: Sequence[Draw], contribution: float, seed: float, floor: float, nodes: int
) -> NDArray[np.float64]:
    """Heights above the floor: evenly spaced below the smallest prize, geometric beyond."""
    drain = sum(draw.probability * draw.share for draw in draws)
    falls = [d.fixed + d.share * floor for d in draws if d.share < 1 and (d.fixed or floor)]
    top = seed - floor + _TAIL * contribution / drain + max(falls, default=1.0)
    scale = min([*falls, top])
    heights: NDArray[np.float64] = scale * np.sinh(np.linspace(0, np.arcsinh(top / scale), nodes))
    return heights


def _add_moves(
    moves: NDArray[np.float64],
    meters: NDArray[np.float64],
    targets: NDArray[np.float64],
    probability: float,
) -> None:
    """Spread each move over three nodes, so that its mean and its variance are both kept."""
    targets = np.clip(targets, meters[0], meters[-1])
    first = np.minimum(np.searchsorted(meters, targets, side="right") - 1, len(meters) - 3)
    for own, one, other in ((0, 1, 2), (1, 0, 2), (2, 0, 1)):
        node, a, b = meters[first + own], meters[first + one], meters[first + other]
        weight = (targets - a) * (targets - b) / ((node - a) * (node - b))
        moves[np.arange(len(meters)), first + own] += probability * weight
