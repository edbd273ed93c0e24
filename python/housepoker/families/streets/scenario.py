"""The strategies of a game of streets, and the ways that its main wagers can end."""

from collections.abc import Iterator
from functools import cached_property, partial

from housepoker import _core
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import OPTIMAL, Priced
from housepoker.analysis.strategy.playbook import ListScenario
from housepoker.checks import thread_count
from housepoker.families.streets.core import Solver, problem_of, solver_of
from housepoker.families.streets.outcomes import Outcome, outcomes_of
from housepoker.families.streets.playbook import playbook_of, staked
from housepoker.families.streets.rules import StreetsRules
from housepoker.families.streets.tree import tree_of

# A solution takes up to tens of megabytes.
_by_file = Recent[_core.StreetsSolution](2)


class StreetsScenario(ListScenario[StreetsRules]):
    playbook_of = staticmethod(playbook_of)

    @classmethod
    def strategy_names(cls) -> tuple[str, ...]:
        return OPTIMAL, "basic"

    @cached_property
    def endings(self) -> dict[str, Outcome]:
        """What is behind each of the `outcomes`."""
        table = outcomes_of(self.rules, self.ante_cents)
        return {end.name: end for ending in table for band in ending for end in band}

    @cached_property
    def outcomes(self) -> dict[str, Priced]:
        found = {}
        for name, label, verdict, stakes in self.endings.values():
            cents = {wager: antes * self.ante_cents for wager, antes in stakes}
            found[name] = self.price(verdict, label, cents)._replace(outcome=name)
        return found

    def outcome_at(self, ending: int, band: int, result: int) -> str:
        """The name of what the core counts under these numbers."""
        return outcomes_of(self.rules, self.ante_cents)[ending][band][result].name

    def notes(self, *, takes_bank: bool = False) -> Iterator[str]:
        if (opening := sum(self.rules.opening.values())) > 1:
            yield f"The edge is per ante; the opening wagers come to {opening} antes."
        if self.strategy == "basic" and not any(s.basic for s in self.rules.streets.values()):
            yield "No street has a basic hand, so this player never folds, and stakes the least."
        yield from super().notes()

    @property
    def solver(self) -> Solver:
        basic = not (self.optimal or self.strategy_file)
        return solver_of(problem_of(self.rules, self.ante_cents, basic=basic)[0])

    @property
    def by_rules(self) -> _core.StreetsByRules:
        """The `strategy_file`, for the core."""
        stakes = [*map(staked, tree_of(self.rules).nodes)]
        return _core.StreetsByRules(self.game, stakes, self.lists)

    @property
    def game(self) -> _core.StreetsGame:
        return self.solver.game

    def solve(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.StreetsSolution:
        """The strategy's moves at these prices, and its counts."""
        if self.strategy_file:
            solve = partial(self.by_rules.solve, threads=thread_count(threads), progress=progress)
            return _by_file.get((self.rules, self.strategy_file), solve)
        return self.solver.solve(thread_count(threads), progress)


SCENARIO = StreetsScenario
