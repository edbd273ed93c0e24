"""A side bet at one stake: what each set of lines is worth to the player and to the house."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from housepoker.analysis.exact.line_counts import LineCounts
from housepoker.analysis.exact.long_run import Odds, long_run
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import analyze_side_bet, nets_of
from housepoker.games.side_bets import SideBet
from housepoker.money import display_amount


@dataclass(frozen=True)
class Staked:
    bet: SideBet
    counts: LineCounts
    stake_cents: int
    meter_cents: int
    main: Returns

    @cached_property
    def chances(self) -> dict[frozenset[str], float]:
        return self.counts.chances()

    @property
    def is_shared(self) -> bool:
        """Whether it is the same for every seat."""
        return not (self.bet.fold_forfeits or self.bet.matcher.reads & {"player", "loser"})

    def envy(self) -> list[int]:
        """What a hand earns each other seat. This and the nets are in the order of `chances`."""
        prizes = self.bet.envy_cents if self.bet.earns_envy(self.stake_cents) else {}
        return [max((prizes.get(line, 0) for line in held), default=0) for held in self.chances]

    def player_nets(self) -> list[int]:
        bet, stake = self.bet, self.stake_cents
        nets = nets_of(bet, stake, self.meter_cents)
        return [nets[line] if (line := bet.best(held, stake)) else -stake for held in self.chances]

    def house_nets(self, seats: int) -> list[float]:
        kept = [self.stake_cents - self._paid(held) - self._set_aside for held in self.chances]
        return [net - (seats - 1) * envy for net, envy in zip(kept, self.envy(), strict=True)]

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
        own = analyze_side_bet(self.bet, self.counts, self.stake_cents, 0, self.meter_cents)
        run = long_run(Odds(own), self.main)
        cost = (run.contribution + run.house_prizes + run.seeding_cost) * self.stake_cents
        return cost - sum(chance * self._paid(held) for held, chance in self.chances.items())

    def notes(self, *, house: bool) -> Iterator[str]:
        if not self.counts.exact:
            yield f"The chances of {self.bet.title} are simulated, since it cannot be counted."
        if (meter := self.bet.rules.meter) and house:
            yield (
                "The meter is money set aside. The house pays its seed when it is won, and its "
                "contributions and other top-ups at their long-run rate."
            )
        elif meter:
            lucky = ", and must-hit-by is left out" * bool(meter.must_hit_by_cents)
            yield f"The meter stays at {display_amount(self.meter_cents)}{lucky}."
