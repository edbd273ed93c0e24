"""Simulating a game of streets. A key starts with ``ending << 11 | band << 3 | result``."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.families.streets.core import problem_of
from housepoker.families.streets.scenario import StreetsScenario

# Laying best play out for look-up can take as long as some millions of rounds.
_simulator_of = lru_cache(maxsize=2)(_core.streets_simulator)


class StreetsJob(Job[StreetsScenario]):
    @property
    def cards(self) -> int:
        rules = self.scenario.rules
        return rules.player_cards + rules.dealer_cards + rules.board_cards

    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        scenario = self.scenario
        is_solved = scenario.optimal or scenario.strategy_file
        return _simulator_of(scenario.solve(threads, progress) if is_solved else scenario.game)

    def hands(self, key: Key) -> Iterator[CountedHand]:
        word = key[0]
        yield CountedHand(self.scenario.outcome_at(word >> 11, word >> 3 & 255, word & 7))

    @property
    def counted(self) -> Hashable:
        scenario = self.scenario
        if scenario.strategy_file:
            return scenario.rules, scenario.strategy_file
        problem, _ = problem_of(scenario.rules, scenario.ante_cents, basic=not scenario.optimal)
        folds = tuple(isinstance(nets, int) for nets in problem.nets)
        return problem if scenario.optimal else problem._replace(nets=folds)


SIMULATION = StreetsJob
