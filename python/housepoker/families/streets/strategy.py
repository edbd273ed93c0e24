"""Plain rules for a game of streets."""

from functools import cached_property

from housepoker import _core
from housepoker.analysis.strategy.listing import ListStrategist, Rows
from housepoker.families.streets.core import problem_of
from housepoker.families.streets.scenario import StreetsScenario


class StreetsStrategist(ListStrategist[StreetsScenario]):
    @property
    def usual_rules(self) -> int:
        return 30 if len(self.scenario.rules.streets) > 1 else 20

    @cached_property
    def _valuation(self) -> _core.StreetsValuation:
        return _core.StreetsValuation(self.scenario.solve(self.threads), self.threads)

    def survey(
        self, played: StreetsScenario, facts: list[list[str]], *, followed: bool
    ) -> list[Rows]:
        antes = problem_of(played.rules, played.ante_cents)[1] / played.ante_cents
        found = played.by_rules.survey(self._valuation, facts, followed, self.threads)
        return [(count, cells, units * antes) for count, cells, units in found]


STRATEGY = StreetsStrategist
