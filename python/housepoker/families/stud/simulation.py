"""Simulating stud. A key has a number for each box: its outcome's place in `STUD_OUTCOMES`, plus
16 for each card that it bought."""

from collections.abc import Hashable, Iterator

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.families.stud.payouts import STUD_OUTCOMES, after_exchange
from housepoker.families.stud.rules import HAND_CARDS
from housepoker.families.stud.scenario import IN_TURN, StudScenario

_BOUGHT, _CATEGORY = 16, 32


class StudJob(Job[StudScenario]):
    @property
    def cards(self) -> int:
        return 5 + (5 + self.scenario.most_draws) * self.boxes

    @property
    def _in_turn(self) -> bool:
        return self.scenario.strategy == IN_TURN and self.boxes > 1

    @property
    def default_rounds(self) -> int:
        """A later box is valued as it comes, which takes microseconds and not nanoseconds; a
        file's rules are read a round at a time."""
        if self.scenario.strategy_file:
            return 10**7
        return 10**6 if self._in_turn else super().default_rounds

    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        scenario = self.scenario
        if scenario.strategy_file:
            return scenario.by_rules.simulator(self.boxes)
        if self._in_turn:
            return scenario.player.simulator(scenario.solve(threads, progress), self.boxes)
        if scenario.most_draws > 1:
            return _core.stud_simulator(scenario.solve_draws(threads, progress), self.boxes)
        strategy = scenario.solve(threads, progress) if scenario.optimal else scenario.strategy
        return _core.stud_simulator(strategy, self.boxes)

    def hands(self, key: Key) -> Iterator[CountedHand]:
        for box in key[: self.boxes]:
            yield CountedHand(after_exchange(STUD_OUTCOMES[box % _BOUGHT], box // _BOUGHT))

    @property
    def counted(self) -> Hashable:
        scenario = self.scenario
        terms = (
            *scenario.nets.values(),
            scenario.fees_cents,
            scenario.rules.forces_raise(HAND_CARDS),
        )
        method = scenario.strategy_file or scenario.strategy, scenario.most_draws
        return method, terms if scenario.optimal else None, self.boxes

    def read_first_format(self, key: Key) -> tuple[Key, list[list[str]]]:
        """A box's number also had 32 times the category that it was dealt, which names its line."""
        lines: list[list[str]] = [[_core.CATEGORIES[box // _CATEGORY]] for box in key[: self.boxes]]
        return tuple(box % _CATEGORY for box in key), lines


SIMULATION = StudJob
