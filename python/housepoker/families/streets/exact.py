"""Counting every deal of a game of streets."""

from collections import Counter
from collections.abc import Iterator

from housepoker.analysis.exact.counting import DealCounter
from housepoker.families.streets.levels import ORDERS, Level
from housepoker.families.streets.outcomes import outcomes_of
from housepoker.families.streets.scenario import StreetsScenario
from housepoker.rules.values import RANKS


class StreetsCounter(DealCounter[StreetsScenario]):
    def outcomes(self) -> dict[str, int]:
        """Those that happen: by the money staked, and then by the net, the greatest first."""
        scenario, deals = self.scenario, Counter[str]()
        counted = scenario.solve(self.threads, self.progress).counts
        named = outcomes_of(scenario.rules, scenario.ante_cents)
        for ending, bands in zip(named, counted, strict=True):
            for band, counts in zip(ending, bands, strict=True):
                for outcome, count in zip(band, counts, strict=True):
                    deals[outcome.name] += count
        ends = [end for end in scenario.outcomes.values() if deals[end.outcome]]
        ends.sort(key=lambda end: (end.wagered_cents, end.net_cents))
        return {end.outcome: deals[end.outcome] for end in reversed(ends)}

    def losing_hands(self) -> dict[tuple[str, int] | None, int]:
        """Deals by the losing hand's category and leading rank, if nobody folds. `None`: ties."""
        order = ORDERS[self.scenario.rules.order]
        hands = [(category, rank) for category in order for rank in range(len(RANKS))]
        levels = [Level(category, (rank,)) for category, rank in hands]
        count = self.scenario.game.losing_hands
        deals, lost = count(levels, threads=self.threads, progress=self.progress)
        found = {hand: count for hand, count in zip(hands, lost, strict=True) if count}
        return {**found, None: deals - sum(lost)}

    def notes(self) -> Iterator[str]:
        if self.scenario.optimal:
            yield "Of two moves that are worth exactly the same, the one that stakes more is made."


EXACT = StreetsCounter
