"""Simulating Pai Gow.

A key is the first seat's outcome; 1 if it banked; and 16 for each seat that beat that bank and 1
for each that lost to it.
"""

from collections.abc import Hashable, Iterator

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.games.results import OPPOSITE

_FIRST_FORMAT_LINES = (
    *("seven_card_straight_flush", "royal_match", "seven_card_straight_flush_with_joker"),
    *("five_aces", "royal_flush", "straight_flush", "four_of_a_kind", "full_house", "flush"),
    *("three_of_a_kind", "straight"),
    *(f"{rank}_high" for rank in ("nine", "ten", "jack", "queen", "king", "ace")),
)


class PaiGowJob(Job[PaiGowScenario]):
    seats_matter = True

    @property
    def cards(self) -> int:
        return 7 + 7 * self.seats

    def simulator(self, threads: int, progress: Progress | None = None) -> _core.Simulator:
        scenario = self.scenario
        player: _core.HouseWay | _core.PaiGowSolution | None = None
        if not scenario.optimal:
            player = scenario.player_way
        elif not scenario.rules.dealer_face_up:
            player = scenario.solve(threads, progress)
        return _core.pai_gow_simulator(player, scenario.rules.way, scenario.showdown, self._seating)

    def hands(self, key: Key) -> Iterator[CountedHand]:
        number, banked, other_seats, *_ = key
        outcome = PAI_GOW_OUTCOMES[number]
        if banked:
            won, lost = divmod(other_seats, 16)
            others = ["win"] * won + ["loss"] * lost + ["push"] * (self.seats - 1 - won - lost)
            yield CountedHand(outcome, opponents=(OPPOSITE[outcome], *others))
        else:
            yield CountedHand(outcome)

    @property
    def counted(self) -> Hashable:
        scenario, rules = self.scenario, self.scenario.rules
        solved = scenario.optimal and not rules.dealer_face_up
        prices = tuple(scenario.nets.values()) if solved else None
        setting = scenario.strategy_file, rules.house_way, rules.wheel, rules.joker_in_flush
        return prices, setting, scenario.showdown, self._seating

    def read_first_format(self, key: Key) -> tuple[Key, list[list[str]]]:
        """The last five numbers were masks of lines: the first seat's, and the others', rising."""
        masks = key[3], *key[len(key) + 1 - self.seats :]
        lines = [[n for bit, n in enumerate(_FIRST_FORMAT_LINES) if m >> bit & 1] for m in masks]
        return (*key[:3], 0, 0, 0, 0, 0), lines

    @property
    def _seating(self) -> tuple[int, int]:
        return self.seats, self.scenario.rules.seats * self.rotating_bank


SIMULATION = PaiGowJob
