"""What a PAR sheet holds, whichever way it is written out."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from housepoker import __version__
from housepoker.analysis.bankroll.distribution import Walk, total
from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.line_counts import line_counts
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import LOSS, Holdings, SideBetReturns, nets_of
from housepoker.analysis.report.reporter import Column, Reporter, Topic
from housepoker.errors import InputError
from housepoker.games.family import family_of
from housepoker.games.side_bets import SideBet
from housepoker.money import display_amount, to_decimal
from housepoker.rules import Limits, Rules, Section, describe
from housepoker.rules.sections import line_name, span

BAND_ROUNDS = tuple(10**power for power in range(2, 8))
CONFIDENCES = (0.9, 0.95, 0.99)
BANDS_NOTE = (
    "The house's win on the main bet, as a share of the antes or main stakes, lies within these "
    "bounds with the stated probability. They are quantiles of the exact distribution, so they "
    "show the skew that a normal approximation hides."
)


class Band(NamedTuple):
    """The house's win over a number of rounds, as a fraction of the stakes."""

    rounds: int
    bounds: tuple[tuple[float, float], ...]
    """The least and the most, for each of `CONFIDENCES`."""
    chance_of_loss: float


class Liability(NamedTuple):
    """The most that one wager can win."""

    wager: str
    limits: Limits
    outcome: str
    cents: int
    one_in: float | None
    """`None` if the strategy analysed never comes to it."""


_LIABILITY_COLUMNS = (
    Column("Wager"),
    Column("Limits"),
    Column("Outcome"),
    Column("Greatest win", ",.2f"),
    Column("One in", ",.1f"),
)


@dataclass(frozen=True)
class ParSheet:
    analysis: Analysis
    reporter: Reporter[Any]
    audit: Topic | None

    @property
    def rules(self) -> Rules:
        rules: Rules = self.analysis.play.rules
        return rules

    @property
    def provenance(self) -> str:
        return f"housepoker {__version__}; rules fingerprint (SHA-256) {self.rules.fingerprint}"

    @cached_property
    def side_bets(self) -> list[tuple[SideBet, SideBetReturns, Holdings]]:
        """Those without a meter."""
        return [
            (bet, returns, line_counts(self.analysis.play, bet.name).sets.items())
            for bet in family_of(self.rules).side_bets
            if not bet.rules.meter and (returns := self.analysis.side_bet(bet.name))
        ]

    @property
    def seats(self) -> int:
        """Envy may be asked for at a larger table than the file's, and the sheet then follows."""
        envied = (bet.envy.other_seats + 1 for bet in self.analysis.side_bets if bet.envy)
        return max([self.rules.seats, *envied])

    @property
    def sections(self) -> tuple[Section, ...]:
        return describe(replace(self.rules, seats=self.seats))

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return tuple(bands(self.analysis, BAND_ROUNDS))

    @property
    def liability(self) -> Topic:
        main, sides = [], []
        for limits in self.rules.limits:
            nets = replace(self.analysis.play, ante_cents=limits.maximum_cents).nets
            main.append(_greatest(self.reporter.main_wager, limits, self.analysis, nets))
        for bet, returns, _ in self.side_bets:
            stake = bet.limits.maximum_cents
            nets = nets_of(bet, stake) | {LOSS: -stake}
            sides.append(_greatest(line_name(bet.name), bet.limits, returns, nets))
        rows = [
            (wager, span(limits), outcome, to_decimal(cents), one_in)
            for wager, limits, outcome, cents, one_in in main + sides
        ]
        notes = list(self._liability_notes(max(main, key=lambda each: each.cents), sides))
        return Topic("Liability", "Greatest liability", _LIABILITY_COLUMNS, rows, notes)

    def _liability_notes(self, main: Liability, sides: list[Liability]) -> Iterator[str]:
        rules = self.rules
        hands = min(self.seats * rules.boxes, max(rules.table_boxes, self.seats))
        envy = sum(max(bet.envy_cents.values(), default=0) for bet, _, _ in self.side_bets)
        each = main.cents + sum(max(side.cents, 0) for side in sides) + (hands - 1) * envy
        apart = ", jackpot prizes apart" if rules.meter else ""
        crowded = " One deck may not hold all those hands at once." if hands > 1 else ""
        yield (
            f"At limits of {span(main.limits)}, with {hands} hand{'s' if hands > 1 else ''} in "
            f"play and every bet at its maximum, a round cannot cost the house more than "
            f"{display_amount(hands * each)}{apart}.{crowded}"
        )
        if (meter := rules.meter) and (bet := family_of(rules).progressive):
            stake, ceiling = bet.limits.maximum_cents, meter.ceiling_cents
            fixed = max(nets_of(bet, stake).values(), default=-stake) + stake
            most = f"stops at {display_amount(ceiling)}, and" if ceiling else "has no ceiling, but"
            yield (
                f"The meter {most} it is money already set aside. The house's own stake in it is "
                f"{'at most ' * meter.has_reserve}the seed, {display_amount(meter.seed_cents)}, at "
                f"each restart; the greatest fixed prize is {display_amount(fixed)}."
            )

    @property
    def method(self) -> list[str]:
        return list(_method(self.analysis, self.reporter))


def bands(returns: Returns, lengths: tuple[int, ...]) -> Iterator[Band]:
    house = Walk.of_returns(returns).mirrored()
    # Prizes in the millions put the longer sessions out of reach; the sheet then stops short.
    with suppress(InputError):
        for rounds in lengths:
            win, staked = total(house, rounds), rounds * returns.stake_cents
            bounds = tuple(
                (win.quantile((1 - level) / 2) / staked, win.quantile((1 + level) / 2) / staked)
                for level in CONFIDENCES
            )
            yield Band(rounds, bounds, win.below(0))


def _greatest(wager: str, limits: Limits, returns: Returns, nets: Mapping[str, int]) -> Liability:
    top = max(nets, key=nets.__getitem__)
    most = nets[top]
    best = [line for line in returns.return_table if nets[line.outcome] == most]
    if not best:
        return Liability(wager, limits, f"{line_name(top)}, by another strategy", most, None)
    several = len({line.outcome for line in best}) > 1
    outcome = f"{best[0].label}, and others that pay alike" if several else best[0].label
    one_in = returns.combinations / sum(line.combinations for line in best)
    return Liability(wager, limits, outcome, most, one_in)


def _method(analysis: Analysis, reporter: Reporter[Any]) -> Iterator[str]:
    yield (
        f"Nothing here is simulated. The main bet is counted over all {analysis.combinations:,} "
        "equally likely deals from one freshly shuffled deck, with the player's cards removed "
        "from those that the dealer can hold. The counts are integers, and the code that settles "
        "a live round prices them, caps and rounding included."
    )
    yield from reporter.method()
    yield (
        "The house edge is the expected loss over the ante or main stake, and the element of risk "
        "that loss over all money wagered. Return to player is one less the element of risk. The "
        "hit rate is the share of rounds that end with a gain."
    )
    if analysis.jackpot:
        yield (
            "Over time the jackpot pays out what goes into it. Top-ups, percentiles and a "
            "reserve are solved numerically from the meter's stationary distribution; the return "
            f"moves by {analysis.jackpot.long_run.error:.5%} of a bet on a grid half as fine."
        )
    yield "This sheet is a calculation, not a certification."
