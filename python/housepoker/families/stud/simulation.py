"""Simulating stud. A key has a number for each box: its outcome's place in `STUD_OUTCOMES`, plus
16 if it bought a card."""

from collections.abc import Hashable, Iterator

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.families.stud.payouts import AFTER_EXCHANGE, RAISE_ANTES, STUD_OUTCOMES
from housepoker.families.stud.scenario import IN_TURN, StudScenario

_BOUGHT, _CATEGORY = 16, 32


class StudJob(Job[StudScenario]):
    @property
    def cards(self) -> int:
        buys = self.scenario.optimal and self.scenario.fee_cents is not None
        return 5 + (5 + buys) * self.boxes

    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        scenario = self.scenario
        if scenario.strategy == IN_TURN and self.boxes > 1:
            return scenario.player.simulator(self.boxes)
        strategy = scenario.solve(threads, progress) if scenario.optimal else scenario.strategy
        return _core.stud_simulator(strategy, self.boxes)

    def hands(self, key: Key) -> Iterator[CountedHand]:
        return map(self._hand, key[: self.boxes])

    @property
    def counted(self) -> Hashable:
        scenario = self.scenario
        prices = (*scenario.nets.values(), scenario.fee_cents) if scenario.optimal else None
        return scenario.strategy, prices, self.boxes

    def read_first_format(self, key: Key) -> tuple[Key, list[list[str]]]:
        """A box's number also had 32 times the category that it was dealt, which names its line."""
        lines: list[list[str]] = [[_core.CATEGORIES[box // _CATEGORY]] for box in key[: self.boxes]]
        return tuple(box % _CATEGORY for box in key), lines

    def _hand(self, box: int) -> CountedHand:
        outcome, bought = STUD_OUTCOMES[box % _BOUGHT], bool(box & _BOUGHT)
        ante = self.scenario.ante_cents
        stakes = {"ante": ante}
        if bought:
            stakes["exchange"] = self.scenario.fee_cents or 0
        if outcome != "fold":
            stakes["raise"] = RAISE_ANTES * ante
        return CountedHand(outcome + AFTER_EXCHANGE * bought, tuple(stakes.items()))


SIMULATION = StudJob
