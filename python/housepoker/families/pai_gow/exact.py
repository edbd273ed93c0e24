"""Counting every deal of Pai Gow."""

from collections.abc import Iterator, Mapping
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
        scenario, rules = self.scenario, self.scenario.rules
        if scenario.optimal and not rules.dealer_face_up:
            counts = scenario.solve(self.threads, self.progress).counts
        else:
            dealer = rules.house_way, rules.wheel, rules.joker_in_flush, scenario.showdown
            counts = _counts.get((dealer, scenario.strategy_file), self._count)
        return dict(zip(scenario.outcomes, counts, strict=True))

    def _count(self) -> tuple[int, int, int]:
        dealer = self.scenario.dealer
        if self.scenario.optimal:
            return dealer.count_face_up(threads=self.threads, progress=self.progress)
        return dealer.count(self.scenario.player_way, threads=self.threads, progress=self.progress)

    def lines(self, matcher: Matcher) -> Mapping[int, int] | None:
        scenario, rules = self.scenario, self.scenario.rules
        way = None if scenario.optimal or "loser" not in matcher.reads else scenario.player_way
        dealer = rules.house_way, rules.wheel, rules.joker_in_flush, scenario.showdown
        count = partial(scenario.dealer.count_lines, threads=self.threads, progress=self.progress)
        key = matcher, dealer, way and scenario.strategy_file
        return _lines.get(key, lambda: count(matcher, way) or {})

    def notes(self) -> Iterator[str]:
        if self.scenario.banker:
            yield "The player banks against the dealer alone."


EXACT = PaiGowCounter
