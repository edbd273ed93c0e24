"""Finding a short list of rules, of which the first that fits decides."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from housepoker import _core
from housepoker.analysis.result import Progress

K = TypeVar("K", bound=Hashable)
Values: TypeAlias = NDArray[np.float64]
Ranges: TypeAlias = Sequence[tuple[int, int]]

ANY = (0, 255)
"""The range that asks nothing."""
PLAIN = (1.0, 1.0, 2**0.5)
"""How hard it is to remember a range with a lower end, with an upper end, and with both."""
_CAUTION = 20


def distinct_rows(facts: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The different rows of facts, and which of them each position has."""
    width = facts.shape[1]
    rows = np.ascontiguousarray(facts).view(f"V{width}").ravel()
    different, which = np.unique(rows, return_inverse=True)
    return different.view(np.uint8).reshape(-1, width), which


class Candidate(Generic[K]):
    """A move in each of some positions: what a rule can ask there, and what the move is worth.

    `facts` has a row of small numbers for each position, and a rule asks for a range of each.
    `values` are weighted by the positions' chances, and not a number where the move is illegal.
    Each fact's `efforts` are as in `PLAIN`. A new rule competes with its gain times the `appeal`.
    """

    def __init__(
        self,
        move: K,
        facts: NDArray[np.uint8],
        values: Values,
        efforts: Sequence[Sequence[float]] = (),
        appeal: float = 1,
    ) -> None:
        self.appeal = appeal
        self.move, self.facts, self.efforts = move, facts, efforts or [PLAIN] * facts.shape[1]
        self.values = np.nan_to_num(values, nan=-np.nansum(np.abs(values)) - 1)

    @cached_property
    def cells(self) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        return distinct_rows(self.facts)


@dataclass(frozen=True, eq=False)
class Rule(Generic[K]):
    play: Candidate[K]
    ranges: Ranges

    @cached_property
    def fits(self) -> NDArray[np.bool_]:
        cells, which = self.play.cells
        fitting = np.ones(len(cells), np.bool_)
        for column, (low, high) in zip(cells.T, self.ranges, strict=True):
            if (low, high) != ANY:
                fitting &= (low <= column) & (column <= high)
        return fitting[which]

    @cached_property
    def effort(self) -> float:
        """To remember it, and each of its conditions."""
        ends = ((low > ANY[0]) + 2 * (high < ANY[1]) for low, high in self.ranges)
        return 1 + sum(each[n - 1] for each, n in zip(self.play.efforts, ends, strict=True) if n)


class Topic(NamedTuple, Generic[K]):
    """Positions that no other topic's rules can fit. `usual` is their worth with no rule."""

    usual: Values
    plays: Sequence[Candidate[K]]

    def worth(self, rules: Sequence[Rule[K]]) -> Values:
        values = self.usual
        for rule in reversed(rules):
            values = np.where(rule.fits, rule.play.values, values)
        return values


def grow_rules(
    topics: Sequence[Topic[K]],
    most: int,
    condition_cost: float,
    threads: int,
    progress: Progress | None = None,
) -> list[tuple[list[Rule[K]], float]]:
    """Lists of no rule, one rule and so on up to `most`, each with its gain.

    A rule, and each of its conditions, must gain `condition_cost` to be kept.
    """
    growers = [_Grower(topic, condition_cost, threads) for topic in topics if topic.plays]
    lists: list[list[Rule[K]]] = [[] for _ in growers]
    offers = [grower.one_more([]) for grower in growers]
    found: list[tuple[list[Rule[K]], float]] = [([], 0.0)]
    while growers:
        gains = [
            grower.score(offer) - grower.score(rules)
            for grower, offer, rules in zip(growers, offers, lists, strict=True)
        ]
        chosen = int(np.argmax(gains))
        lists[chosen] = offers[chosen]
        together = [rule for rules in lists for rule in rules]
        if gains[chosen] <= condition_cost / 100 or len(together) > most:
            break
        gain = sum(grower.gain(rules) for grower, rules in zip(growers, lists, strict=True))
        # A new rule may have made others needless.
        found[len(together) :] = [(together, gain)]
        if progress:
            progress(len(together), most)
        offers[chosen] = growers[chosen].one_more(lists[chosen])
    return found


class _Grower(NamedTuple, Generic[K]):
    topic: Topic[K]
    condition_cost: float
    threads: int

    def gain(self, rules: list[Rule[K]]) -> float:
        return float((self.topic.worth(rules) - self.topic.usual).sum())

    def score(self, rules: list[Rule[K]]) -> float:
        return self.gain(rules) - self.condition_cost * sum(rule.effort for rule in rules)

    def fitted(
        self, before: list[Rule[K]], old: Rule[K], after: list[Rule[K]], caution: float = 1
    ) -> list[Rule[K]]:
        """The list with the best rule for this move in this place. Losses count `caution` times."""
        play, gains = old.play, old.play.values - self.topic.worth(after)
        for earlier in before:
            gains[earlier.fits] = 0
        cells, which = play.cells
        sums = np.bincount(which, gains, len(cells)).astype(np.float64)
        sums[sums < 0] *= caution
        costs = [[self.condition_cost * effort for effort in each] for each in play.efforts]
        matter, start = sums != 0, old.ranges or None
        found = _core.best_rule(cells[matter], sums[matter], costs, start, self.threads)
        return [*before, Rule(play, found[0]), *after]

    def one_more(self, rules: list[Rule[K]]) -> list[Rule[K]]:
        """The best new rule goes last, first or beside a narrowed one; then all are refitted."""
        new = [Rule(play, ()) for play in self.topic.plays]
        tried = [(self.fitted(rules, rule, []), rule.play) for rule in new]
        tried += ((self.fitted([], rule, rules), rule.play) for rule in new if rules)
        for at, rule in enumerate(rules):
            # Two rules may do the work of one that takes in too much.
            *before, narrower = self.fitted(rules[:at], rule, rules[at + 1 :], _CAUTION)[: at + 1]
            if narrower.ranges != rule.ranges:
                both = self.fitted([*before, narrower], Rule(rule.play, ()), rules[at + 1 :])
                tried.append((both, rule.play))
        now = self.score(rules)
        best, _ = max(tried, key=lambda offer: (self.score(offer[0]) - now) * offer[1].appeal)
        for at in [*range(1, len(best)), 0] * bool(rules):
            best = max(best, self.fitted(best[:at], best[at], best[at + 1 :]), key=self.score)
        for rule in best:
            best = max(best, [other for other in best if other is not rule], key=self.score)
        return best
