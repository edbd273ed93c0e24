"""A bet with a meter, over the meter's whole life."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

from housepoker.analysis.exact.meter_chain import NODES, Chain, Draw, Steady, hit_chance, solve
from housepoker.analysis.exact.returns import Returns, money
from housepoker.analysis.exact.side_bets import SideBetReturns
from housepoker.games.meter import MICROCENTS, contribution
from housepoker.rules.side_bets import LOSS

PERCENTILES = (5, 25, 50, 75, 95, 99)


@dataclass(frozen=True, kw_only=True)
class MeterPrize:
    """A prize that is a share of the meter."""

    outcome: str
    label: str
    share: float
    cycle: float
    """The bets from one such win to the next, on average."""
    average_win: Decimal


@dataclass(frozen=True)
class Percentile:
    """This percentage of bets are decided at this meter or a lower one."""

    percent: int
    meter: Decimal


@dataclass(frozen=True, kw_only=True)
class LongRun:
    """The bet over the meter's whole life. Returns and costs are fractions of the bet.

    ``return_to_player`` is ``contribution + house_prizes + seeding_cost - unpaid``.
    """

    return_to_player: float
    house_edge: float
    contribution: float
    """To the meter and to its reserve."""
    house_prizes: float
    """Odds and fixed prizes that the house pays, not the meter."""
    seeding_cost: float
    """All that the house puts into the meter: `restart_cost` and `top_up_cost`."""
    restart_cost: float
    top_up_cost: float
    unpaid: float
    """What piles up for ever, in a meter that nobody can win or a reserve behind a cap."""
    error: float
    """How far the return moves on a grid half as fine; zero where it is exact."""
    cycle: float | None
    """The bets from one win of the whole meter to the next, on average."""
    average_win: Decimal | None
    """What a win of the whole meter pays, on average."""
    prizes: tuple[MeterPrize, ...]
    percentiles: tuple[Percentile, ...]
    """Of the meter at the showdown. There are none if nobody can win a share of it."""
    advantage_share: float
    """Of all bets, those made at a meter where the bet returns more than it costs."""
    prizes_outrun_contributions: bool
    """Whether, even at its seed, the meter pays out more than bets put in."""
    combined_return: float
    """Of all money wagered, for a player who makes this bet beside every ante."""


class Odds:
    """What one bet adds to a meter and takes from it, on average and in cents."""

    def __init__(self, own: SideBetReturns) -> None:
        bet, stake = own.bet, own.stake_cents
        assert bet.rules.meter
        self.bet, self.rules, self.stake = bet, bet.rules.meter, stake
        wins = {line: count for line, count in own.outcomes.items() if count and line != LOSS}
        self.chances = {line: Fraction(count, own.combinations) for line, count in wins.items()}
        self.added, self.kept = (Fraction(n, MICROCENTS) for n in contribution(self.rules, stake))
        self.shares = {name: share for name in wins if (share := bet.lines[name].share)}
        sums = {name: bet.net_cents(name, stake) + stake for name in wins}
        self.drawn = {
            name: cents
            for name, cents in sums.items()
            if cents and bet.claim(name) and self.rules.prizes_from_meter
        }
        """The fixed prizes that come from the meter."""
        self.fixed = self._mean(sums)
        """All prizes but shares, with the stakes that are returned."""
        self.from_house = self.fixed - self._mean(self.drawn)
        self.drain = self._mean(self.shares)
        """The part of the meter that a bet wins by its cards."""
        self.whole = self._mean({name: share == 1 for name, share in self.shares.items()})

    def _mean(self, by_line: Mapping[str, Fraction | int]) -> Fraction:
        return sum((self.chances[name] * value for name, value in by_line.items()), Fraction(0))

    @property
    def paid_at_seed(self) -> Fraction:
        """What the meter pays while it stands at its seed."""
        return self.fixed - self.from_house + self.drain * self.rules.seed_cents

    @cached_property
    def chain(self) -> Chain:
        rules = self.rules
        draws = [Draw(float(self.chances[n]), 0, float(part)) for n, part in self.shares.items()]
        draws += [Draw(float(self.chances[n]), cents, 0.0) for n, cents in self.drawn.items()]
        return Chain(
            tuple(draws),
            float(self.added),
            rules.seed_cents,
            rules.seed_cents if rules.top_up else 0,
            float(self.kept),
            rules.ceiling_cents or inf,
            bool(rules.must_hit_by_cents),
        )

    def lucky(self, meter_cents: Fraction) -> Fraction:
        """What must-hit-by pays a bet whose showdown has this meter."""
        if not (limit := self.rules.must_hit_by_cents):
            return Fraction()
        return meter_cents * hit_chance(self.added, limit - meter_cents + self.added)

    @cached_property
    def break_even(self) -> Fraction | float | None:
        """The meter at which the bet returns its cost, if the meter can get there."""
        lacking, ceiling = max(self.stake - self.fixed, Fraction(0)), self.chain.ceiling
        if not self.chain.must_hit or not lacking:
            reachable = self.drain and lacking / self.drain <= ceiling
            return lacking / self.drain if reachable else 0 if self.chain.must_hit else None
        low, high = 0.0, ceiling
        for _ in range(64):
            middle = (low + high) / 2
            enough = self.drain * middle + self.lucky(Fraction(middle)) >= lacking
            low, high = (low, middle) if enough else (middle, high)
        return high if high < ceiling else None


class _Flows(NamedTuple):
    """Averages for each bet, in cents."""

    paid: float
    restarts: float
    top_ups: float
    meter: float
    """At the showdown."""
    wins: float
    """The chance that the whole meter is won."""
    won: float
    """What it then pays."""


def long_run(odds: Odds, main: Returns) -> LongRun:
    """The figures of a meter that takes one bet at a time."""
    bet, stake, put_in = odds.bet, odds.stake, odds.added + odds.kept
    error, advantage, percentiles = 0.0, float(odds.fixed > stake), []
    if odds.chain.must_hit or (odds.whole if odds.rules.has_reserve else odds.drain):
        steady = solve(odds.chain)
        flows = _flows(odds, steady)
        if flows.top_ups or odds.rules.has_reserve:
            error = abs(flows.paid - _flows(odds, solve(odds.chain, NODES // 2)).paid)
        if (even := odds.break_even) is not None and not advantage:
            advantage = steady.above(float(even - odds.added))
        for percent in PERCENTILES:
            meter = odds.chain.shown(steady.percentile(percent / 100))
            percentiles.append(Percentile(percent, money(meter)))
        unpaid = float(put_in + odds.from_house) + flows.restarts - flows.paid
        unpaid = unpaid + flows.top_ups if steady.reserve_grows else 0.0
    else:
        # Nobody wins the meter: it grows for ever, or the house makes up what it lacks.
        lacking = float(odds.fixed - odds.from_house - odds.added)
        flows = _Flows(float(odds.fixed), 0, max(lacking, 0), 0, 0, 0)
        unpaid = max(-lacking, 0) + float(odds.kept)
    prizes = tuple(
        MeterPrize(
            outcome=line,
            label=bet.label(line),
            share=float(share),
            cycle=float(1 / odds.chances[line]),
            average_win=money(flows.meter * share),
        )
        for line, share in odds.shares.items()
    )
    cycle = average_win = None
    if flows.wins:
        cycle = 1 / flows.wins if odds.chain.must_hit else float(1 / odds.whole)
        average_win = money(flows.won)
    wagered = main.average_wager * main.stake_cents
    return LongRun(
        return_to_player=flows.paid / stake,
        house_edge=1 - flows.paid / stake,
        contribution=float(put_in / stake),
        house_prizes=float(odds.from_house / stake),
        seeding_cost=(flows.restarts + flows.top_ups) / stake,
        restart_cost=flows.restarts / stake,
        top_up_cost=flows.top_ups / stake,
        unpaid=unpaid / stake,
        error=error / stake,
        cycle=cycle,
        average_win=average_win,
        prizes=prizes,
        percentiles=tuple(percentiles),
        advantage_share=advantage,
        prizes_outrun_contributions=odds.paid_at_seed > put_in,
        combined_return=(main.return_to_player * wagered + flows.paid) / (wagered + stake),
    )


def _flows(odds: Odds, steady: Steady) -> _Flows:
    """Over time the meter pays out what goes in, unless its reserve grows without limit."""
    chain, whole = odds.chain, float(odds.whole)
    top_ups, luck = max(steady.mean(chain.top_up), 0), steady.mean(chain.luck)
    wins = whole + luck * (1 - whole)
    restarts = wins * steady.reseeding if luck else float(odds.whole * Fraction(steady.reseeding))
    paid = float(odds.added + odds.kept + odds.from_house + Fraction(restarts)) + top_ups
    if not odds.rules.has_reserve:
        meter = max(paid - float(odds.fixed), 0) / float(odds.drain)
        return _Flows(paid, restarts, top_ups, meter, wins, meter)
    meter = steady.mean(chain.shown)
    if steady.reserve_grows:
        paid = float(odds.fixed) + float(odds.drain) * meter
    lucky = steady.mean(lambda before: chain.luck(before) * chain.shown(before))
    won = (whole * meter + lucky * (1 - whole)) / wins
    return _Flows(paid, restarts, top_ups, meter, wins, won)
