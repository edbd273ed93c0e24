"""Counting every deal of stud."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.analysis.exact.counting import DealCounter
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.recent import Recent
from housepoker.families.stud.payouts import STUD_OUTCOMES, after_exchange
from housepoker.families.stud.scenario import StudScenario

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart

# A fixed strategy's counts hold at any price, so a change of price or stake costs nothing.
_tallies = Recent[_core.StudTally](8)


class StudCounter(DealCounter[StudScenario]):
    @property
    def has_chart(self) -> bool:
        """A chart has no way to say which of several cards to give up, nor which a file names."""
        return self.scenario.most_draws < (1 if self.scenario.strategy_file else 2)

    @cached_property
    def _tally(self) -> _core.StudTally:
        if self.scenario.optimal:
            return self.scenario.solve(self.threads, self.progress).tally
        if file := self.scenario.strategy_file:
            count = partial(self.scenario.by_rules.count, threads=self.threads)
            key = file, self.scenario.most_draws
            return _tallies.get(key, lambda: count(progress=self.progress))
        name = self.scenario.strategy
        return _tallies.get(
            name, lambda: _core.count_stud(name, threads=self.threads, progress=self.progress)
        )

    def outcomes(self) -> dict[str, int]:
        """Best first; those after an exchange follow the others, the fewest cards first."""
        prices = self.scenario.outcomes
        if self.scenario.most_draws > 1:
            by_cards = self.scenario.solve_draws(self.threads, self.progress).tally
        else:
            by_cards = [self._tally.stood, self._tally.exchanged][: 1 + self.scenario.most_draws]
        found: dict[str, int] = {}
        for cards, counts in enumerate(by_cards):
            names = (after_exchange(outcome, cards) for outcome in STUD_OUTCOMES)
            order = sorted(zip(names, counts, strict=True), key=lambda n: prices[n[0]].net_cents)
            found.update(reversed(order))
        return found

    def lines(self, matcher: _core.Matcher) -> Mapping[int, int] | None:
        if self.scenario.rules.exchange:
            return None
        return self.lines_of_lower_hand(matcher)

    def chart(self) -> "StrategyChart":
        from housepoker.families.stud.chart import best_chart, fixed_chart

        scenario = self.scenario
        if scenario.optimal:
            return best_chart(scenario, self.threads)
        main = Returns.of(scenario.outcomes, self.outcomes(), scenario.ante_cents)
        return fixed_chart(self._tally, main.house_edge)

    def notes(self) -> Iterator[str]:
        if self.scenario.rules.boxes > 1:
            yield (
                "The figures are for one box, with no other box's cards seen. The second box is "
                "played after the first is seen, which lowers its edge: see analyze --box 2."
            )
        if (most := self.scenario.most_draws) > 1:
            yield f"A combination is a deal and the order of the deck's next {most} cards."


EXACT = StudCounter
