"""Counting every deal of stud."""

from collections.abc import Iterator
from functools import cached_property
from math import comb
from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.analysis.exact.counting import DealCounter
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.recent import Recent
from housepoker.families.stud.scenario import StudScenario
from housepoker.rules.schema import PROGRESSIVE

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart

_HANDS = comb(52, 5)

# A fixed strategy's counts hold at any price, so a change of price or stake costs nothing.
_tallies = Recent[_core.StudTally](8)


class StudCounter(DealCounter[StudScenario]):
    has_chart = True

    @cached_property
    def _tally(self) -> _core.StudTally:
        if self.scenario.optimal:
            return self.scenario.solve(self.threads, self.progress).tally
        name = self.scenario.strategy
        return _tallies.get(
            name, lambda: _core.count_stud(name, threads=self.threads, progress=self.progress)
        )

    @cached_property
    def _plays(self) -> dict[str, tuple[int, int, int]]:
        """Deals folded, raised and exchanged, by the category of the first five cards."""
        return {str(category): plays for category, plays in self._tally.first_hands.items()}

    def outcomes(self) -> dict[str, int]:
        """Best first; those after an exchange follow the others."""
        prices = self.scenario.outcomes
        counts = zip(prices, (*self._tally.stood, *self._tally.exchanged), strict=False)
        order = sorted(counts, key=lambda n: (not prices[n[0]].exchanged, prices[n[0]].net_cents))
        return dict(reversed(order))

    def holdings(self, bet: str) -> list[tuple[list[str], int]]:
        if bet == PROGRESSIVE and any(folded for folded, _, _ in self._forfeitable()):
            alive = [([line], sum(plays[1:])) for line, plays in self._plays.items()]
            return [*alive, ([], sum(folded for folded, _, _ in self._plays.values()))]
        deals_per_hand = self._tally.deals // _HANDS
        return [([line], sum(plays) // deals_per_hand) for line, plays in self._plays.items()]

    def _forfeitable(self) -> list[tuple[int, int, int]]:
        """How the hands are played that win a jackpot prize unless they are folded."""
        jackpot = self.scenario.rules.jackpot
        if not jackpot or not jackpot.fold_forfeits:
            return []
        return [self._plays[line] for line in (*jackpot.meter_shares, *jackpot.fixed_prizes)]

    def chart(self) -> "StrategyChart":
        from housepoker.families.stud.chart import best_chart, fixed_chart

        scenario = self.scenario
        if scenario.optimal:
            return best_chart(scenario, self.threads)
        main = Returns.of(scenario.outcomes, self.outcomes(), scenario.ante_cents)
        return fixed_chart(self._tally, main.house_edge)

    def notes(self) -> Iterator[str]:
        if self.scenario.rules.boxes > 1:
            yield "The figures are for one box, with no other box's cards seen."
        if any(folded for folded, _, _ in self._forfeitable()):
            yield "The strategy ignores the jackpot, and folds some hands that win it."
        if any(exchanged for _, _, exchanged in self._forfeitable()):
            yield "A jackpot hand that buys a card is taken to keep its prize by raising."


EXACT = StudCounter
