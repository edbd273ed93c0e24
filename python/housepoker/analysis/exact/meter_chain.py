"""What a progressive meter costs the house in top-ups, in the long run.

The meter is a Markov chain: it gains a contribution at each bet, and prizes knock it down to no
less than a floor. Its balance gives every long-run figure but one, the top-ups at that floor.
Those depend on where the meter spends its time, which is solved here on a grid that is fine near
the floor and widens above it.

The chain is sparse, and plain Python solves it in less time than numpy takes to import.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import asinh, sinh
from typing import NamedTuple

NODES = 320
_TAIL = 40
"""The grid reaches this many times the meter's typical growth; e to the minus this lies beyond."""
_RESTART = -1
"""A state between a win of the whole meter and the seed, which takes no time."""
_NEVER = 1e-30
"""A chance for each bet that counts as none."""


class Draw(NamedTuple):
    """A prize that the meter pays: ``fixed + share * meter``."""

    probability: float
    fixed: float
    share: float


class _State:
    """Where the meter goes next, and the bets and top-ups on the way, on average."""

    def __init__(self, bets: float) -> None:
        self.moves = defaultdict[int, float](float)
        self.bets, self.top_ups = bets, 0.0


@lru_cache(maxsize=64)
def top_ups(
    draws: tuple[Draw, ...], contribution: float, seed: float, floor: float, nodes: int = NODES
) -> float:
    """The average that the house adds at each bet to keep the meter at `floor`.

    Restarting at `seed`, after a share of 1, is not counted. Some draw must take a share.
    """
    meters = _grid(draws, contribution, seed, floor, nodes)
    states = {_RESTART: _State(bets=0)}
    states[_RESTART].moves.update(_spread(meters, seed))
    no_prize = Draw(1 - sum(draw.probability for draw in draws), 0, 0)
    for node, meter in enumerate(meters):
        state = states[node] = _State(bets=1)
        for probability, fixed, share in (no_prize, *draws):
            if share == 1:
                state.moves[_RESTART] += probability
                continue
            left = (meter + contribution) * (1 - share) - fixed
            state.top_ups += probability * max(floor - left, 0)
            for target, weight in _spread(meters, left):
                state.moves[target] += probability * weight
    last = _reduce(states)
    return max(last.top_ups / last.bets, 0.0)


def _reduce(states: dict[int, _State]) -> _State:
    """Fold each state, from the top, into those that lead to it, until one only leads to itself.

    This is Grassmann, Taksar and Heyman's state reduction. The meter climbs in small steps, so
    few states lead up to any one.
    """
    sources = defaultdict[int, set[int]](set)
    for node, state in states.items():
        for target in state.moves:
            sources[target].add(node)
    for node, state in reversed(states.items()):
        state.moves.pop(node, None)
        leaving = sum(state.moves.values())
        if abs(leaving) <= _NEVER * abs(state.bets):
            break
        below = [source for source in sources[node] if source < node]
        for source in below:
            before = states[source]
            moves, visits = before.moves, before.moves.pop(node) / leaving
            before.bets += visits * state.bets
            before.top_ups += visits * state.top_ups
            for target, chance in state.moves.items():
                moves[target] += visits * chance
        for target in state.moves:
            sources[target].update(below)
    return state


def _grid(
    draws: Sequence[Draw], contribution: float, seed: float, floor: float, nodes: int
) -> list[float]:
    """Meters from the floor up: evenly spaced below the smallest prize, geometric beyond."""
    drain = sum(draw.probability * draw.share for draw in draws)
    falls = [d.fixed + d.share * floor for d in draws if d.share < 1 and (d.fixed or floor)]
    top = seed - floor + _TAIL * contribution / drain + max(falls, default=1.0)
    scale = min([*falls, top])
    step = asinh(top / scale) / (nodes - 1)
    return [floor + scale * sinh(step * node) for node in range(nodes)]


def _spread(meters: Sequence[float], target: float) -> Iterator[tuple[int, float]]:
    """A move as weights on three nodes, so that its mean and its variance are both kept."""
    target = min(max(target, meters[0]), meters[-1])
    first = min(bisect_right(meters, target) - 1, len(meters) - 3)
    for own, one, other in ((0, 1, 2), (1, 0, 2), (2, 0, 1)):
        node, a, b = meters[first + own], meters[first + one], meters[first + other]
        if weight := (target - a) * (target - b) / ((node - a) * (node - b)):
            yield first + own, weight
