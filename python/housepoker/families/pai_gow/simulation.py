"""Simulating Pai Gow.

A key is the first seat's outcome; 1 if it banked; 16 for each seat that beat that bank and 1 for
each that lost to it; its side-bet lines, as bits; and the envied lines of each other seat.
"""

from collections.abc import Hashable, Iterator
from functools import cache

from housepoker import _core
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.analysis.simulation.meter import Key
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.games.family import family_of
from housepoker.games.results import OPPOSITE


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
        number, banked, other_seats, lines, *others_lines = key
        outcome, stakes = PAI_GOW_OUTCOMES[number], (("ante", self.scenario.ante_cents),)
        if banked:
            won, lost = divmod(other_seats, 16)
            others = ["win"] * won + ["loss"] * lost + ["push"] * (self.seats - 1 - won - lost)
            yield CountedHand(outcome, stakes, opponents=(OPPOSITE[outcome], *others))
        else:
            yield CountedHand(outcome, stakes, _named(lines), tuple(map(_named, others_lines)))

    @property
    def counted(self) -> Hashable:
        scenario, rules = self.scenario, self.scenario.rules
        solved = scenario.optimal and not rules.dealer_face_up
        prices = tuple(scenario.nets.values()) if solved else None
        setting = scenario.strategy_file, rules.house_way, rules.wheel, rules.joker_in_flush
        return prices, setting, scenario.showdown, self._seating

    @property
    def _seating(self) -> tuple[int, int, bool, tuple[str, ...]]:
        rules, stakes = self.scenario.rules, dict(self.side_bets)
        bets = [bet for bet in family_of(rules).side_bets if bet.name in stakes]
        envied = tuple(
            line for bet in bets if bet.earns_envy(stakes[bet.name]) for line in bet.envy_cents
        )
        return self.seats, rules.seats * self.rotating_bank, bool(self.side_bets), envied


@cache
def _named(lines: int) -> tuple[str, ...]:
    return tuple(line for bit, line in enumerate(_core.PAI_GOW_LINES) if lines >> bit & 1)


SIMULATION = PaiGowJob
