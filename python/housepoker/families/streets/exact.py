"""Counting every deal of a game of streets."""

from collections import Counter
from collections.abc import Iterator, Mapping

from housepoker._core import Matcher
from housepoker.analysis.exact.counting import DealCounter
from housepoker.families.streets.outcomes import outcomes_of
from housepoker.families.streets.scenario import StreetsScenario


class StreetsCounter(DealCounter[StreetsScenario]):
    def outcomes(self) -> dict[str, int]:
        """Those that happen: by the money staked, and then by the net, the greatest first."""
        scenario, deals = self.scenario, Counter[str]()
        if scenario.strategy_file:
            counted = scenario.solve(self.threads, self.progress).counts
        else:
            counted = scenario.solver.count(self.threads, self.progress)
        named = outcomes_of(scenario.rules, scenario.ante_cents)
        for ending, bands in zip(named, counted, strict=True):
            for band, counts in zip(ending, bands, strict=True):
                for outcome, count in zip(band, counts, strict=True):
                    deals[outcome.name] += count
        ends = [end for end in scenario.outcomes.values() if deals[end.outcome]]
        ends.sort(key=lambda end: (end.wagered_cents, end.net_cents))
        return {end.outcome: deals[end.outcome] for end in reversed(ends)}

    def lines(self, matcher: Matcher) -> Mapping[int, int] | None:
        return self.lines_of_lower_hand(matcher)

    def notes(self) -> Iterator[str]:
        if self.scenario.optimal:
            yield "Of two moves that are worth exactly the same, the one that stakes more is made."


EXACT = StreetsCounter
