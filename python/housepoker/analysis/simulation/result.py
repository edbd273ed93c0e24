"""A simulation's result: a tally, priced."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from math import inf, isfinite, sqrt
from typing import Any

from housepoker.analysis.result import Counts, Result
from housepoker.analysis.simulation.job import CountedHand, Job, spelled
from housepoker.analysis.simulation.meter import Key
from housepoker.analysis.simulation.pricing import MAIN, price
from housepoker.analysis.simulation.tally import Run
from housepoker.games.meter import local_cents
from housepoker.money import display_amount, to_decimal

Z_95 = 1.959963984540054
"""The normal distribution's 97.5th percentile."""


@dataclass(frozen=True, slots=True)
class WagerSummary:
    """One wager by itself. Its edge is a fraction of its own stake."""

    name: str
    stake: Decimal
    house_edge: float
    standard_error: float
    net: Decimal


@dataclass(frozen=True, slots=True, repr=False)
class Simulation(Result):
    game: str
    strategy: str
    ante: Decimal
    banker: bool
    boxes: int
    seats: int
    rounds: int
    seed: int
    house_edge: float
    """The player's loss on all wagers, as a fraction of the antes or main stakes."""
    standard_error: float
    """Infinite (``null`` in JSON) after a single round."""
    confidence_interval: tuple[float, float]
    """For the house edge, at 95%, by the normal approximation."""
    element_of_risk: float
    """That loss over all money wagered, raises, fees and side bets included."""
    return_to_player: float
    """One less the element of risk."""
    standard_deviation: float
    """Of one round's net, in units of the round's antes."""
    net: Decimal
    outcomes: Counts
    """Of the main bet, one for each box."""
    wagers: tuple[WagerSummary, ...]
    meter: Decimal | None
    """The jackpot after the last round, if it was bet on."""
    top_ups: Decimal | None
    """What the house put into the meter."""
    seconds: float
    """Wall time playing rounds, without start-up or solving."""
    interrupted: bool
    notes: tuple[str, ...] = ()
    """What the figures assume."""
    reserve: Decimal | None = None
    """What the meter's reserve holds after the last round, if it has one."""

    @property
    def net_cents(self) -> int:
        return int(Fraction(self.net) * 100)

    def __repr__(self) -> str:
        return (
            f"<Simulation of {self.game}, {self.strategy}, {self.rounds:,} rounds, seed "
            f"{self.seed}: house edge {self.house_edge:.4%} ± {self.standard_error:.4%}>"
        )

    def summary(self) -> list[tuple[str, str]]:
        low, high = self.confidence_interval
        known = isfinite(self.standard_error)
        error = f" ± {self.standard_error:.4%} (standard error)" if known else ""
        # With side bets, the figure is not the one that `analyze` calls the house edge.
        edge = "House edge" if len(self.wagers) == 1 else "Edge with side bets"
        lines = [
            (edge, f"{self.house_edge:.4%}{error}"),
            ("95% interval", f"{low:.4%} to {high:.4%}" if known else "needs more rounds"),
            ("Element of risk", f"{self.element_of_risk:.4%}"),
            ("Return to player", f"{self.return_to_player:.4%} of all money wagered"),
            ("Standard deviation", f"{self.standard_deviation:.4f} a round"),
            ("Net", display_amount(self.net_cents, sign=True)),
        ]
        if self.meter is not None:
            lines.append(("Meter", f"{self.meter:,} at the end; the house put in {self.top_ups:,}"))
        if self.reserve is not None:
            lines.append(("Reserve", f"{self.reserve:,} at the end"))
        lines += [("Rounds", f"{self.rounds:,}"), ("Seed", str(self.seed))]
        return lines + [("Note", note) for note in self.notes]

    def rows(self) -> list[dict[str, Any]]:
        hands = self.rounds * self.boxes
        return [
            {"outcome": name, "count": count, "frequency": count / hands}
            for name, count in self.outcomes.items()
        ]


def standard_error(count: int, total: Fraction, squares: Fraction) -> float:
    """Of the mean of `count` values, from their sum and the sum of their squares."""
    if count < 2:
        return inf
    return sqrt(max(count * squares - total**2, Fraction(0)) / ((count - 1) * count**2))


def edge_and_error(rounds: int, stake: int, net: int, squares: int) -> tuple[float, float]:
    """From the sum of the rounds' nets and that of their squares, all in cents."""
    error = standard_error(rounds, Fraction(net, stake), Fraction(squares, stake**2))
    return -net / (stake * rounds), error


def summarise(
    job: Job[Any], run: Run, hands: Callable[[Key], Iterable[CountedHand]] | None = None
) -> Simulation:
    """Price a run of one round or more. `hands` reads its keys, if they are not the job's."""
    scenario, tally, rounds, total = job.scenario, run.tally, run.tally.rounds, ""
    outcomes, priced = dict.fromkeys(scenario.outcomes, 0), cache(partial(price, job))
    sums: Counter[str] = Counter()
    squares: Counter[str] = Counter()
    placed: Counter[str] = Counter()
    wagered, with_prizes = 0, (total, job.jackpot.bet.name) if job.jackpot else ()
    for key, count in tally.counts.items():
        nets: Counter[str] = Counter()
        for hand in map(priced, (hands or job.counted_hands)(key)):
            outcomes[hand.outcome] += count
            wagered += hand.wagered_cents * count
            nets.update(hand.nets_cents)
        for name, net in (*nets.items(), (total, nets.total())):
            # A prize p turns a net n into n + p, and so n² into n² + 2np + p².
            prizes = tally.prizes_cents[key] if name in with_prizes else 0
            placed[name] += count
            sums[name] += net * count + prizes
            squares[name] += net * net * count + 2 * net * prizes
    for name in with_prizes:
        # Must-hit-by owes nothing to the cards, so the rounds that win it are taken as average.
        lucky = tally.prizes_cents[()]
        squares[name] += tally.prize_squares + 2 * lucky * sums[name] // rounds
        sums[name] += lucky

    def figures(name: str, stake_cents: int) -> tuple[float, float]:
        return edge_and_error(placed[name], stake_cents * job.boxes, sums[name], squares[name])

    def shown(microcents: int) -> Decimal | None:
        return to_decimal(local_cents(microcents)) if job.jackpot else None

    edge, error = figures(total, scenario.ante_cents)
    wagers = tuple(
        WagerSummary(
            spelled(name), to_decimal(stake), *figures(name, stake), to_decimal(sums[name])
        )
        for name, stake in ((MAIN, scenario.ante_cents), *job.side_bets)
    )
    alone = "Only the first seat feeds the meter and wins from it; the others' hands earn envy."
    shared = [alone] if job.jackpot and job.seats > 1 else []
    has_reserve = job.jackpot and job.jackpot.rules.has_reserve
    return Simulation(
        game=scenario.rules.name,
        strategy=scenario.strategy,
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        boxes=job.boxes,
        seats=job.seats,
        rounds=rounds,
        seed=run.seed,
        house_edge=edge,
        standard_error=error,
        confidence_interval=(edge - Z_95 * error, edge + Z_95 * error),
        element_of_risk=-sums[total] / wagered,
        return_to_player=(wagered + sums[total]) / wagered,
        standard_deviation=error * sqrt(rounds) if rounds > 1 else 0.0,
        net=to_decimal(sums[total]),
        outcomes=Counts(outcomes),
        wagers=wagers,
        meter=shown(tally.meter_microcents),
        top_ups=shown(tally.top_ups_microcents),
        reserve=shown(tally.reserve_microcents) if has_reserve else None,
        seconds=run.seconds,
        interrupted=False,
        notes=(*scenario.notes(takes_bank=job.rotating_bank), *shared),
    )
