"""Counting every deal of Pai Gow."""

from collections.abc import Iterator

from housepoker.analysis.exact.counting import DealCounter
from housepoker.analysis.recent import Recent
from housepoker.families.pai_gow.scenario import PaiGowScenario

# These counts hold at any price, so a change of commission or stake costs nothing.
_counts = Recent[tuple[int, int, int]](256)


class PaiGowCounter(DealCounter[PaiGowScenario]):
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

    def notes(self) -> Iterator[str]:
        if self.scenario.banker:
            yield "The player banks against the dealer alone."


EXACT = PaiGowCounter
