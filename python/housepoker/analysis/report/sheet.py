"""What a PAR sheet holds, whichever way it is written out."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

from housepoker import __version__
from housepoker.analysis.bankroll.distribution import Walk, total
from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import SideBetReturns, nets_of
from housepoker.analysis.report.reporter import Column, Reporter, Topic
from housepoker.analysis.report.stakes import returns_by_stake
from housepoker.errors import InputError
from housepoker.money import display_amount, to_decimal
from housepoker.rules import Limits, Rules, Section, describe
from housepoker.rules.sections import line_name, listed, rounding_of, span

BAND_ROUNDS = tuple(10**power for power in range(2, 8))
CONFIDENCES = (0.9, 0.95, 0.99)
BANDS_NOTE = (
    "The house's win on a wager, as a share of its stakes (for the main bet, the antes), lies "
    "within these bounds with the stated probability. They are quantiles of the exact "
    "distribution, so they show the skew that a normal approximation hides."
)
DENOMINATORS = {
    "house_edge": "Expected loss, per ante",
    "element_of_risk": "That loss, per all money wagered",
    "return_to_player": "Paid back, per all money wagered",
    "standard_deviation": "Of one round, in antes",
    "hit_rate": "Rounds that gain, of all rounds",
}
_VOLATILITY_NOTE = (
    "The volatility index is the standard deviation times the normal quantile for a confidence. "
    "By the normal approximation, the house's win after n rounds is the edge ± index / √n."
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
    particulars: tuple[tuple[str, str], ...] = ()
    """The author, the client, the date and the revision, as far as they are given."""
    confirmation: Topic | None = None
    changes: Topic | None = None
    protection: Topic | None = None

    @property
    def rules(self) -> Rules:
        rules: Rules = self.analysis.play.rules
        return rules

    @property
    def provenance(self) -> str:
        return f"housepoker {__version__}; rules fingerprint (SHA-256) {self.rules.fingerprint}"

    @property
    def seats(self) -> int:
        """Envy may be asked for at a larger table than the file's, and the sheet then follows."""
        envied = (bet.envy.other_seats + 1 for bet in self.analysis.side_bets if bet.envy)
        return max([self.rules.seats, *envied])

    @property
    def sections(self) -> tuple[Section, ...]:
        return describe(replace(self.rules, seats=self.seats))

    @property
    def conditions(self) -> list[tuple[str, str]]:
        """What a reader of the headline figures must know."""
        play, cap = self.analysis.play, self.rules.max_payout_cents
        capped = "None: a hand wins its full price at any stake."
        if cap:
            binds = "limits the best hands" if cap in play.nets.values() else "is not reached"
            capped = (
                f"A hand wins at most {display_amount(cap)} on the main bet, which {binds} at the "
                f"stake analysed, {self.analysis.ante:,}."
            )
        odd = [b.title for b in play.family.side_bets if rounding_of(b.paytable.values())]
        sides = f" Wins on {listed(odd, 'and')} are rounded down to the cent." if odd else ""
        wagered = f"The ante is the main stake, {self.analysis.ante:,}, and all the money wagered."
        if (average := self.analysis.average_wager) != 1:
            wagered = (
                f"The ante is {self.analysis.ante:,}. All money wagered adds the other bets and "
                f"fees that stay on the table, and averages {average:.4f} antes a round."
            )
        wagered += " Side bets have figures of their own." * bool(self.analysis.side_bets)
        return [("Cap", capped), ("Rounding", self.reporter.rounding + sides), ("Stakes", wagered)]

    @cached_property
    def wagers(self) -> list[tuple[str, Returns]]:
        """Each wager's figures, the main bet's first, under a title that gives their terms."""

        def title(bet: SideBetReturns) -> str:
            meter = getattr(bet, "meter", None)
            terms = (
                meter is not None and f"at a meter of {meter:,}",
                bet.envy and "before envy",
                bet.house_edge_exact is None and "simulated",
            )
            return ", ".join(term for term in (bet.title, *terms) if isinstance(term, str))

        sides = ((title(bet), bet) for bet in self.analysis.side_bets)
        return [(self.reporter.main_wager, self.analysis), *sides]

    @cached_property
    def bands(self) -> list[tuple[str, tuple[Band, ...]]]:
        return [(title, tuple(bands(returns, BAND_ROUNDS))) for title, returns in self.wagers]

    @property
    def volatility(self) -> Topic:
        quantiles = [NormalDist().inv_cdf((1 + level) / 2) for level in CONFIDENCES]
        columns = (
            *(Column("Wager"), Column("House edge", ".4%"), Column("Standard deviation", ",.4f")),
            *(Column(f"Index, {level:.0%}", ",.4f") for level in CONFIDENCES),
        )
        figures = ((title, own.house_edge, own.standard_deviation) for title, own in self.wagers)
        rows = [(*row, *(z * row[-1] for z in quantiles)) for row in figures]
        return Topic("Volatility", "Volatility index", columns, rows, [_VOLATILITY_NOTE])

    @cached_property
    def stakes(self) -> Topic:
        return returns_by_stake(self.analysis, self.reporter)

    @property
    def liability(self) -> Topic:
        main, sides, envy = [], [], 0
        for limits in self.rules.limits:
            nets = replace(self.analysis.play, ante_cents=limits.maximum_cents).nets
            main.append(_greatest(self.reporter.main_wager, limits, self.analysis, nets))
        for own in self.analysis.side_bets:
            if (bet := own.bet).rules.meter:
                continue
            # A fixed prize gains most on the least stake.
            ends = bet.limits.maximum_cents, bet.limits.minimum_cents
            nets = max((nets_of(bet, stake) for stake in ends), key=lambda n: max(n.values()))
            sides.append(_greatest(bet.title, bet.limits, own, nets, bet.label))
            envy += max(bet.envy_cents.values(), default=0)
        rows = [
            (wager, span(limits), outcome, to_decimal(cents), one_in)
            for wager, limits, outcome, cents, one_in in main + sides
        ]
        notes = list(self._liability_notes(max(main, key=lambda each: each.cents), sides, envy))
        return Topic("Liability", "Greatest liability", _LIABILITY_COLUMNS, rows, notes)

    def _liability_notes(self, main: Liability, sides: list[Liability], envy: int) -> Iterator[str]:
        rules = self.rules
        hands = min(self.seats * rules.boxes, max(rules.table_boxes, self.seats))
        each = main.cents + sum(max(side.cents, 0) for side in sides) + (hands - 1) * envy
        apart = ", jackpot prizes apart" if rules.meter else ""
        crowded = " One deck may not hold all those hands at once." if hands > 1 else ""
        yield (
            f"At limits of {span(main.limits)}, with {hands} hand{'s' if hands > 1 else ''} in "
            f"play and every bet at its costliest, a round cannot cost the house more than "
            f"{display_amount(hands * each)}{apart}.{crowded}"
        )
        if (meter := rules.meter) and (bet := self.analysis.play.family.progressive):
            stake, ceiling = bet.limits.maximum_cents, meter.ceiling_cents
            fixed = max(nets_of(bet, stake).values(), default=-stake) + stake
            most = f"stops at {display_amount(ceiling)}, and" if ceiling else "has no ceiling, but"
            yield (
                f"The meter {most} it is money already set aside. The house's own stake in it is "
                f"{'at most ' * meter.has_reserve}the seed, {display_amount(meter.seed_cents)}, at "
                f"each restart; the greatest fixed prize is {display_amount(fixed)}."
            )

    @property
    def method(self) -> Iterator[str]:
        analysis = self.analysis
        yield (
            f"The main bet is counted over all {analysis.combinations:,} equally likely deals from "
            "one freshly shuffled deck, with the player's cards removed from those that the dealer "
            "can hold. The counts are integers, and the code that settles a live round prices "
            "them, caps and rounding included."
        )
        if sampled := [bet.title for bet in analysis.side_bets if bet.house_edge_exact is None]:
            yield f"The figures of {listed(sampled, 'and')} are simulated; all others are counted."
        yield from self.reporter.method()
        yield (
            "The house edge is the expected loss over the ante or main stake, and the element of "
            "risk that loss over all money wagered. Return to player is one less the element of "
            "risk. The hit rate is the share of rounds that end with a gain."
        )
        if jackpot := analysis.jackpot:
            yield (
                "Over time the jackpot pays out what goes into it. Top-ups, percentiles and a "
                "reserve are solved numerically from the meter's stationary distribution; the "
                f"return moves by {jackpot.long_run.error:.5%} of a bet on a grid half as fine."
            )
        yield "This sheet is a calculation, not a certification."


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


def _greatest(
    wager: str,
    limits: Limits,
    returns: Returns,
    nets: Mapping[str, int],
    label: Callable[[str], str] = line_name,
) -> Liability:
    top = max(nets, key=nets.__getitem__)
    most = nets[top]
    best = [line for line in returns.return_table if nets.get(line.outcome) == most]
    if not best:
        return Liability(wager, limits, f"{label(top)}, by another strategy", most, None)
    several = len({line.outcome for line in best}) > 1
    outcome = f"{best[0].label}, and others that pay alike" if several else best[0].label
    one_in = returns.combinations / sum(line.combinations for line in best)
    return Liability(wager, limits, outcome, most, one_in)
