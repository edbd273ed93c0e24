"""Finding a short list of rules, of which the first that fits decides."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from housepoker import _core

K = TypeVar("K", bound=Hashable)
Values: TypeAlias = NDArray[np.float64]
Ranges: TypeAlias = Sequence[tuple[int, int]]

ANY = (0, 255)
"""The range that asks nothing."""


class Play(Generic[K]):
    """A move in each of some positions: what a rule can ask there, and what the move is worth.

    `facts` has a row of small numbers for each position, and a rule asks for a range of each.
    `values` are weighted by the positions' chances, and not a number where the move is illegal.
    """

    def __init__(self, move: K, facts: NDArray[np.uint8], values: Values) -> None:
        self.move, self.facts = move, facts
        self.values = np.nan_to_num(values, nan=-np.nansum(np.abs(values)) - 1)

    @cached_property
    def cells(self) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """The different rows of facts, and which of them each position has."""
        width = self.facts.shape[1]
        rows = np.ascontiguousarray(self.facts).view(f"V{width}").ravel()
        different, which = np.unique(rows, return_inverse=True)
        return different.view(np.uint8).reshape(-1, width), which


class Rule(NamedTuple, Generic[K]):
    play: Play[K]
    ranges: Ranges

    def fits(self) -> NDArray[np.bool_]:
        cells, which = self.play.cells
        low, high = np.array(self.ranges).T
        fitting: NDArray[np.bool_] = np.all((low <= cells) & (cells <= high), axis=1)[which]
        return fitting


class Topic(NamedTuple, Generic[K]):
    """Positions that no other topic's rules can fit. `usual` is their worth with no rule."""

    usual: Values
    plays: Sequence[Play[K]]

    def worth(self, rules: Sequence[Rule[K]]) -> Values:
        values = self.usual
        for rule in reversed(rules):
            values = np.where(rule.fits(), rule.play.values, values)
        return values


def grow_rules(
    topics: Sequence[Topic[K]], most: int, condition_cost: float, threads: int
) -> list[tuple[list[Rule[K]], float]]:
    """Lists of no rule, one rule and so on up to `most`, each with its gain.

    A rule, and each of its conditions, must gain `condition_cost` to be kept.
    """

    def fitted(topic: Topic[K], rules: list[Rule[K]], at: int, play: Play[K]) -> Rule[K]:
        gains = play.values - topic.worth(rules[at + 1 :])
        for earlier in rules[:at]:
            gains[earlier.fits()] = 0
        cells, which = play.cells
        start = rules[at].ranges if rules[at].play is play and rules[at].ranges else None
        sums = np.bincount(which, gains, len(cells)).astype(np.float64)
        return Rule(play, _core.best_rule(cells, sums, condition_cost, start, threads)[0])

    def score(topic: Topic[K], rules: list[Rule[K]]) -> float:
        conditions = len(rules) + sum(each != ANY for rule in rules for each in rule.ranges)
        return float((topic.worth(rules) - topic.usual).sum()) - condition_cost * conditions

    def one_more(topic: Topic[K], rules: list[Rule[K]]) -> list[Rule[K]]:
        """The best new rule goes first; then each is fitted again, given the others."""
        tried = ([fitted(topic, [Rule(p, ()), *rules], 0, p), *rules] for p in topic.plays)
        best = max(tried, key=lambda longer: score(topic, longer))
        for at in [*range(1, len(best)), 0] * bool(rules):
            again = [*best[:at], fitted(topic, best, at, best[at].play), *best[at + 1 :]]
            best = max(best, again, key=lambda longer: score(topic, longer))
        for rule in best:
            without = [other for other in best if other is not rule]
            best = max(best, without, key=lambda kept: score(topic, kept))
        return best

    topics = [topic for topic in topics if topic.plays]
    lists: list[list[Rule[K]]] = [[] for _ in topics]
    offers = [one_more(topic, []) for topic in topics]
    found: list[tuple[list[Rule[K]], float]] = [([], 0.0)]
    while topics:
        gains = [
            score(topic, offer) - score(topic, rules)
            for topic, offer, rules in zip(topics, offers, lists, strict=True)
        ]
        chosen = int(np.argmax(gains))
        lists[chosen] = offers[chosen]
        together = [rule for rules in lists for rule in rules]
        if gains[chosen] <= condition_cost / 100 or len(together) > most:
            break
        pairs = zip(topics, lists, strict=True)
        gain = sum(float((topic.worth(rules) - topic.usual).sum()) for topic, rules in pairs)
        # A new rule may have made others needless.
        found[len(together) :] = [(together, gain)]
        offers[chosen] = one_more(topics[chosen], lists[chosen])
    return found
