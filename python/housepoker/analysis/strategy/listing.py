"""Searching for a strategy file, in any game that has a `Playbook`."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from math import hypot
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.strategy.conditions import (
    CARD_RANKS,
    CONDITIONS,
    HAND,
    Span,
    encoded,
    levels_of,
)
from housepoker.analysis.strategy.file import ListedRule, StrategyFile
from housepoker.analysis.strategy.playbook import ListScenario, Playbook, Street
from housepoker.analysis.strategy.run import Found, Strategist, curve_counts
from housepoker.analysis.strategy.search import (
    Candidate,
    Rule,
    Topic,
    Values,
    distinct_rows,
    grow_rules,
)

L = TypeVar("L", bound=ListScenario[Any])
Numbers: TypeAlias = NDArray[np.uint32]
Rows: TypeAlias = tuple[int, Numbers, Values]
"""As the core gives a street's survey: how many cells, their facts, and the moves' regrets."""
_Rule: TypeAlias = Rule[tuple[int, str]]
"""Its move is a street's number and a play."""

# In antes. A condition that gains less is not worth remembering.
_CONDITION_COST = 1e-5
# The second search weighs positions as the first one's rules come to them, and this much as best
# play does, so that better early rules would find later ones ready.
_BEST_PLAY_SHARE = 0.2
# A rule that only makes an exception to later ones is confusing, so it must gain far more.
_EXCEPTION_APPEAL = 0.2
_STEPS = 255
"""The most values of a fact that the search tells apart."""


class ListStrategist(Strategist[L]):
    @abstractmethod
    def survey(self, played: L, facts: list[list[str]], *, followed: bool) -> list[Rows]:
        """What each move gives up against best play, in antes, weighted by the chance that it comes
        up: under the rules of `played` if they are `followed`, or else under best play."""

    def find(self, most: int, progress: Progress | None) -> Found:
        book = self.scenario.playbook_of(self.scenario.rules)
        facts = [_searched(street) for street in book.streets]
        best = self.survey(self._played(self._file([])), facts, followed=False)
        found = self._search(book, facts, [(best, 1)], most, stage(progress, 0, 3))
        if len(book.streets) > 1:
            own = self.survey(self._played(found[-1][0]), facts, followed=True)
            shares = [(best, _BEST_PLAY_SHARE), (own, 1 - _BEST_PLAY_SHARE)]
            found = self._search(book, facts, shares, most, stage(progress, 1, 3))
        curve = dict(found[count] for count in curve_counts(len(found) - 1))
        if len(book.streets) > 1:
            # Each list comes to other positions than the survey's, so each is counted.
            steps = [stage(stage(progress, 2, 3), n, len(curve)) for n in range(len(curve))]
            counted = map(analyze_main_bet, map(self._played, curve), repeat(self.threads), steps)
            edges = [returns.house_edge for returns in counted]
            curve = {file: edges[0] - edge for file, edge in zip(curve, edges, strict=True)}
        # Early rules with none after them can do worse than no rule at all.
        file = max(curve, key=curve.__getitem__)
        gains = {len(f.rules): gain for f, gain in curve.items() if len(f.rules) <= len(file.rules)}
        card = book.card(file)
        return Found(file, card.rules, card.sentences, gains)

    def _played(self, file: StrategyFile) -> L:
        return replace(self.scenario, strategy=file.name, strategy_file=file)

    def _file(self, rules: Sequence[ListedRule]) -> StrategyFile:
        game = self.scenario.rules
        name, title = f"{game.name[:100]}-rules", f"Rules for {game.title[:100]}"
        return StrategyFile(name=name, title=title, rules=tuple(rules))

    def _search(
        self,
        book: Playbook,
        facts: list[list[str]],
        surveys: Sequence[tuple[list[Rows], float]],
        most: int,
        progress: Progress | None,
    ) -> list[tuple[StrategyFile, float]]:
        """Files of no rule, one rule and so on, each with its gain in the survey."""
        tables = [
            _Table.of(keys, len(street.plays), [(rows[n], share) for rows, share in surveys])
            for n, (street, keys) in enumerate(zip(book.streets, facts, strict=True))
        ]
        topics = [table.topic(n, book.streets[n]) for n, table in enumerate(tables)]

        def written(rule: _Rule) -> ListedRule:
            number, play = rule.play.move
            conditions = tuple(tables[number].spans(rule, book.categories))
            return ListedRule(book.streets[number].name if topics[1:] else None, conditions, play)

        lists = grow_rules(topics, most, _CONDITION_COST, self.threads, progress)
        return [(self._file([*map(written, _in_order(r, book))]), gain) for r, gain in lists]


def _in_order(rules: Sequence[_Rule], book: Playbook) -> list[_Rule]:
    """The greater move and then the better hand first, as far as that changes no decision."""

    def place(rule: _Rule) -> tuple[int, Sequence[tuple[int, int]]]:
        number, play = rule.play.move
        return list(book.streets[number].plays).index(play), rule.ranges

    def may_pass(later: _Rule, earlier: _Rule) -> bool:
        if later.play.move[0] != earlier.play.move[0] or place(later) <= place(earlier):
            return False
        return later.play is earlier.play or not (later.fits & earlier.fits).any()

    ordered: list[_Rule] = []
    for rule in rules:
        at = len(ordered)
        while at and may_pass(rule, ordered[at - 1]):
            at -= 1
        ordered.insert(at, rule)
    return ordered


def _searched(street: Street) -> list[str]:
    """Single cards' ranks are left out where the hand's own ranks, or its outs, say as much."""
    view = street.view
    asks_ranks = view.to_come and view.own < 5
    return [key for key in street.conditions if asks_ranks or key not in CARD_RANKS]


class _Table(NamedTuple):
    """A street's survey, with each fact's values numbered in steps."""

    keys: Sequence[str]
    steps: Sequence[Sequence[Numbers]]
    """By fact and step, the values."""
    cells: NDArray[np.uint8]
    regrets: Values

    @classmethod
    def of(cls, keys: Sequence[str], moves: int, surveys: Sequence[tuple[Rows, float]]) -> "_Table":
        facts = np.vstack([rows.reshape(n, len(keys)) for (n, rows, _), _ in surveys])
        regrets = np.vstack([rows.reshape(n, moves) * share for (n, _, rows), share in surveys])
        steps, cells = [], np.zeros(facts.shape, np.uint8)
        for place, column in enumerate(facts.T):
            values = np.unique(column)
            cuts = _cuts(values, column, regrets)
            steps.append(np.split(values, cuts))
            cells[:, place] = np.searchsorted(values[cuts], column, side="right")
        different, which = distinct_rows(cells)
        return cls(keys, steps, different, _sums(which, regrets))

    def topic(self, number: int, street: Street) -> Topic[tuple[int, str]]:
        values = dict(zip(street.plays, -self.regrets.T, strict=True))
        best = np.fmax.reduce(-self.regrets, axis=1)
        useful = (play for play in values if (values[play] == best).any())
        ends = (CONDITIONS[key].effort for key in self.keys)
        efforts = [(low, high, hypot(low, high)) for low, high in ends]
        appeals = dict.fromkeys(values, 1.0) | {street.otherwise: _EXCEPTION_APPEAL}
        plays = [Candidate((number, p), self.cells, values[p], efforts, appeals[p]) for p in useful]
        return Topic(values[street.otherwise], plays)

    def spans(self, rule: Rule[Any], categories: tuple[str, ...]) -> Iterator[tuple[str, Span]]:
        for key, steps, (low, high) in zip(self.keys, self.steps, rule.ranges, strict=True):
            scale, high = CONDITIONS[key].scale, min(high, len(steps) - 1)
            if (low, high) == (0, len(steps) - 1):
                continue
            least, most = int(steps[low][0]), int(steps[high][-1])
            below = int(steps[low - 1][-1]) if low else None
            above = int(steps[high + 1][0]) if steps[high + 1 :] else None
            if scale is HAND:
                yield key, _hands(below, least, most, above, categories)
            elif least == most:
                yield key, Span(least, least)
            else:
                yield key, Span(None if below is None else least, None if above is None else most)


def _hands(
    below: int | None, least: int, most: int, above: int | None, categories: tuple[str, ...]
) -> Span:
    """The shortest names that take in the hands from `least` to `most`, and no neighbour."""

    def is_enough(span: Span, *, lower: bool = True, upper: bool = True) -> bool:
        low, high = encoded(span, categories)
        starts = (-1 if below is None else below) < low <= least
        ends = most <= high < (2**32 if above is None else above)
        return (starts or not lower) and (ends or not upper)

    lows, highs = levels_of(least, categories), levels_of(most, categories)
    for level in lows:
        if is_enough(Span(level, level)):
            return Span(level, level)
    low = next(end for end in (None, *lows) if is_enough(Span(end, None), upper=False))
    # "Ace high or worse" is plainer than "high card or worse".
    highs = highs[not most >> 20 :]
    return Span(low, next(end for end in (None, *highs) if is_enough(Span(None, end), lower=False)))


def _sums(groups: NDArray[np.intp], regrets: Values) -> Values:
    return np.column_stack([np.bincount(groups, column) for column in regrets.T]).astype(np.float64)


def _cuts(values: Numbers, column: Numbers, regrets: Values) -> NDArray[np.intp]:
    """The places in `values` at which a step starts.

    Only hands have too many values. They are told apart where it costs most to make one move with
    all that start with the same ranks.
    """
    if len(values) <= _STEPS:
        return np.arange(1, len(values))
    stakes = np.full(len(values) - 1, np.inf)
    own = np.fmin.reduce(regrets, axis=1)
    for shift in (16, 12, 8, 4):
        starts, groups = np.unique(column >> shift, return_inverse=True)
        cost = np.fmin.reduce(_sums(groups, regrets), axis=1) - np.bincount(groups, own)
        inside = values[1:] >> shift == values[:-1] >> shift
        stakes[inside] = cost[np.searchsorted(starts, values[1:][inside] >> shift)]
    dearest = np.argsort(-stakes, kind="stable")[: _STEPS - 1]
    return np.sort(dearest[stakes[dearest] > 1e-12]) + 1
