"""A side bet at one stake: what each set of lines is worth to the player and to the house."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from housepoker.analysis.exact.line_counts import line_counts
from housepoker.analysis.exact.progressive import analyze_progressive
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import analyze_side_bet
from housepoker.analysis.scenario import Scenario
from housepoker.games.meter import MICROCENTS, local_cents
from housepoker.games.side_bets import SideBet, best_line
from housepoker.money import display_amount


@dataclass(frozen=True)
class Staked:
    scenario: Scenario[Any]
    main: Returns
    bet: SideBet
    stake_cents: int
    meter_cents: int
    seats: int
    threads: int

    @cached_property
    def chances(self) -> dict[frozenset[str], float]:
        counts = line_counts(self.scenario, self.bet.name, self.threads)
        deals = counts.deals
        return {held: count / deals for held, count in counts.sets.items() if count}

    @property
    def is_shared(self) -> bool:
        """Whether it is the same for every seat."""
        return not (self.bet.fold_forfeits or self.bet.matcher.reads & {"player", "loser"})

    @property
    def earns_envy(self) -> bool:
        return self.bet.earns_envy(self.stake_cents)

    def envy(self, held: frozenset[str]) -> int:
        """What a hand with these lines earns each other seat."""
        line = self.earns_envy and best_line(self.bet.envy_cents, held)
        return self.bet.envy_cents[line] if line else 0

    def player_net(self, held: frozenset[str]) -> int:
        line = self.bet.best(held, self.stake_cents)
        share = (line and self.bet.lines[line].share) or 0
        prize = local_cents(self.meter_cents * MICROCENTS, share)
        return self.bet.net_cents(line, self.stake_cents) + prize

    def house_net(self, held: frozenset[str]) -> float:
        envied = (self.seats - 1) * self.envy(held)
        return self.stake_cents - self._paid(held) - self._set_aside - envied

    def _paid(self, held: frozenset[str]) -> int:
        """What leaves the house's own money at once. A meter is money already set aside."""
        name, meter = self.bet.best(held, self.stake_cents), self.bet.rules.meter
        if name is None:
            return 0
        line = self.bet.lines[name]
        if meter and line.share:
            return meter.seed_cents * (line.share == 1)
        if meter and line.pays is None and meter.prizes_from_meter:
            return 0
        return self.stake_cents + self.bet.net_cents(name, self.stake_cents)

    @cached_property
    def _set_aside(self) -> float:
        """Of each bet: what makes the house's average cost that of the meter's long run."""
        if not self.bet.rules.meter:
            return 0
        counts = line_counts(self.scenario, self.bet.name, self.threads)
        own = analyze_side_bet(self.bet, counts, self.stake_cents, 0)
        run = analyze_progressive(self.bet, own, self.main, self.meter_cents).long_run
        cost = (run.contribution + run.house_prizes + run.seeding_cost) * self.stake_cents
        return cost - sum(chance * self._paid(held) for held, chance in self.chances.items())

    def notes(self, *, house: bool) -> Iterator[str]:
        if not line_counts(self.scenario, self.bet.name, self.threads).exact:
            yield f"The chances of {self.bet.title} are simulated, since it cannot be counted."
        if (meter := self.bet.rules.meter) and house:
            yield (
                "The meter is money set aside. The house pays its seed when it is won, and its "
                "contributions and other top-ups at their long-run rate."
            )
        elif meter:
            lucky = ", and must-hit-by is left out" * bool(meter.must_hit_by_cents)
            yield f"The meter stays at {display_amount(self.meter_cents)}{lucky}."
