"""Simulating stud. A key has a number for each box: its outcome's place in `STUD_OUTCOMES`, plus
16 if it bought a card, plus, with side bets, 32 times the category that it was dealt."""

from collections.abc import Hashable, Iterator
from itertools import product

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.families.stud.payouts import AFTER_EXCHANGE, RAISE_ANTES, STUD_OUTCOMES
from housepoker.families.stud.scenario import StudScenario

_BOUGHT, _CATEGORY = 16, 32


class StudJob(Job[StudScenario]):
    @property
    def cards(self) -> int:
        buys = self.scenario.optimal and self.scenario.fee_cents is not None
        return 5 + (5 + buys) * self.boxes

    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        scenario, meter = self.scenario, None
        strategy = scenario.solve(threads, progress) if scenario.optimal else scenario.strategy
        if jackpot := self.jackpot:
            steps = {}
            for outcome, bought, line in product(
                range(len(STUD_OUTCOMES)), (0, _BOUGHT), jackpot.bet.lines
            ):
                box = outcome + bought + _CATEGORY * _core.CATEGORIES.index(line)
                if claim := self._hand(box).claim:
                    steps[box] = jackpot.step(claim)
            meter = jackpot.gain, steps
        return _core.stud_simulator(strategy, self.boxes, bool(self.side_bets), meter)

    def hands(self, key: Key) -> Iterator[CountedHand]:
        return map(self._hand, key[: self.boxes])

    @property
    def counted(self) -> Hashable:
        scenario = self.scenario
        prices = (*scenario.nets.values(), scenario.fee_cents) if scenario.optimal else None
        table = self.boxes, bool(self.side_bets), self.jackpot, self.meter_cents
        return scenario.strategy, prices, table

    def _hand(self, box: int) -> CountedHand:
        outcome, bought = STUD_OUTCOMES[box % _BOUGHT], bool(box & _BOUGHT)
        ante, dealt = self.scenario.ante_cents, _core.CATEGORIES[box // _CATEGORY]
        stakes = {"ante": ante}
        if bought:
            stakes["exchange"] = self.scenario.fee_cents or 0
        if outcome != "fold":
            stakes["raise"] = RAISE_ANTES * ante
        bet = self.jackpot.bet if self.jackpot else None
        alive = bet and dealt in bet.lines and (outcome != "fold" or not bet.fold_forfeits)
        name = outcome + AFTER_EXCHANGE * bought
        return CountedHand(name, tuple(stakes.items()), (dealt,), claim=dealt if alive else None)


SIMULATION = StudJob
