"""Counting every deal of Pai Gow."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial

from housepoker._core import Matcher
from housepoker.analysis.exact.counting import DealCounter
from housepoker.analysis.recent import Recent
from housepoker.families.pai_gow.scenario import PaiGowScenario

# These counts hold at any price, so a change of commission or stake costs nothing.
_counts = Recent[tuple[int, int, int]](256)
_lines = Recent[Mapping[int, int]](32)


class PaiGowCounter(DealCounter[PaiGowScenario]):
    counts_both_hands = True

    def outcomes(self) -> dict[str, int]:
        scenario = self.scenario
        if not scenario.optimal:
            counts = _counts.get((self._dealer, scenario.strategy_file), self._by_way)
        elif scenario.rules.dealer_face_up:
            counts = self.face_up()
        else:
            counts = scenario.solve(self.threads, self.progress).counts
        return dict(zip(scenario.outcomes, counts, strict=True))

    def _by_way(self) -> tuple[int, int, int]:
        dealer, way = self.scenario.dealer, self.scenario.player_way
        return dealer.count(way, threads=self.threads, progress=self.progress)

    def face_up(self) -> tuple[int, int, int]:
        """The outcomes of best play with all the dealer's cards seen."""
        count = self.scenario.dealer.count_face_up
        return _counts.get(
            self._dealer, partial(count, threads=self.threads, progress=self.progress)
        )

    @property
    def _dealer(self) -> Hashable:
        rules = self.scenario.rules
        return rules.house_way, rules.wheel, rules.joker_in_flush, self.scenario.showdown

    def lines(self, matcher: Matcher) -> Mapping[int, int] | None:
        scenario = self.scenario
        way = None if scenario.optimal or "loser" not in matcher.reads else scenario.player_way
        count = partial(scenario.dealer.count_lines, threads=self.threads, progress=self.progress)
        key = matcher, self._dealer, way and scenario.strategy_file
        return _lines.get(key, lambda: count(matcher, way) or {})

    def notes(self) -> Iterator[str]:
        if self.scenario.banker:
            yield "The player banks against the dealer alone."


EXACT = PaiGowCounter
