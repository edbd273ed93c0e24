"""The exact returns of a side bet with a pay table, and what envy adds to it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import Any, SupportsIndex

from housepoker.analysis.exact.line_counts import LineCounts
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.result import jsonable
from housepoker.analysis.scenario import Priced, rounding_notes
from housepoker.games.meter import MICROCENTS, local_cents
from housepoker.games.side_bets import SideBet, best_line
from housepoker.money import to_decimal
from housepoker.rules.schema import JACKPOT, PROGRESSIVE
from housepoker.rules.sections import line_name
from housepoker.rules.side_bets import LOSS


@dataclass(frozen=True)
class EnvyLine:
    """A hand at another seat that earns an envy prize."""

    outcome: str
    label: str
    combinations: int
    probability: float
    prize: Decimal


@dataclass(frozen=True)
class Envy:
    """What envy prizes add to a side bet."""

    other_seats: int
    return_per_seat: float
    """From each other seat, as a fraction of the stake; zero below the threshold."""
    house_edge: float
    """Of the bet with envy."""
    house_edge_exact: Fraction | None
    lines: tuple[EnvyLine, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class SideBetReturns(Returns):
    """What a side bet returns, by the hands that it is judged on. Its figures are before envy."""

    name: str
    stake: Decimal
    envy: Envy | None = None
    house_edge_exact: Fraction | None  # type: ignore[assignment]
    """`None` if the bet could not be counted. Its `combinations` are then simulated rounds."""
    standard_error: float | None = None
    """Of a simulated house edge."""
    notes: tuple[str, ...] = ()
    bet: SideBet = field(repr=False, compare=False)
    counts: LineCounts = field(repr=False, compare=False)

    @property
    def title(self) -> str:
        return self.bet.rules.title or f"{line_name(self.name)} bet"

    @property
    def side_bets(self) -> "SideBetList":
        """Itself, so that the analysis of one bet reads as that of a game does."""
        return SideBetList([self])

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"side_bets": self.side_bets.to_dict()}

    def __str__(self) -> str:
        return "\n\n".join((super().__str__(), *self.notes))

    def summary(self) -> list[tuple[str, str]]:
        # With no raise, the element of risk is the edge.
        facts = [fact for fact in super().summary() if fact[0] != "Element of risk"]
        if self.standard_error is not None:
            edge = f"{self.house_edge:.4%} ± {self.standard_error:.4%} (standard error)"
            facts[:2] = [("House edge", edge), ("Simulated", f"{self.combinations:,} rounds")]
        if envy := self.envy:
            worth = f"{envy.return_per_seat:.4%} of a bet of {self.stake:,}"
            facts.append(("Envy for each other seat", worth))
            if envy.other_seats:
                label = f"Edge with envy, {envy.other_seats + 1} players"
                facts.append((label, f"{envy.house_edge:.4%}"))
        return facts


class SideBetList(tuple[SideBetReturns, ...]):
    """A game's side bets in order. A name serves as an index too."""

    __slots__ = ()

    def __getitem__(self, index: str | SupportsIndex | slice) -> Any:
        if isinstance(index, str):
            return {bet.name: bet for bet in self}[index]
        return super().__getitem__(index)

    def __contains__(self, item: object) -> bool:
        return any(item in (bet, bet.name) for bet in self)

    def to_dict(self) -> dict[str, Any]:
        return {bet.name: jsonable(bet) for bet in self}


def nets_of(bet: SideBet, stake_cents: int, meter_cents: int = 0) -> dict[str, int]:
    """What each line that pays its holder wins, as a table would pay it."""
    meter = meter_cents * MICROCENTS
    return {
        name: bet.net_cents(name, stake_cents) + local_cents(meter, line.share or 0)
        for name, line in bet.lines.items()
        if line.has_prize
    }


def usual_stake(bet: SideBet) -> int:
    """The least that earns envy, if the limits allow one; else the minimum."""
    earns_envy = bet.envy_cents and bet.envy_threshold_cents in bet.limits
    return bet.envy_threshold_cents if earns_envy else bet.limits.minimum_cents


def analyze_side_bet(
    bet: SideBet, counts: LineCounts, stake: int, other_seats: int, meter_cents: int
) -> SideBetReturns:
    """Price the counts as if they were exact; `as_simulated` labels those that are not."""
    nets = nets_of(bet, stake, meter_cents)
    prices = {line: Priced(line, bet.label(line), net, stake) for line, net in nets.items()}
    own = SideBetReturns.of(
        prices | {LOSS: Priced(LOSS, "Any other hand", -stake, stake)},
        _by_line(nets, partial(bet.best, stake_cents=stake), counts),
        stake,
        name=JACKPOT if bet.name == PROGRESSIVE else bet.name,
        stake=to_decimal(stake),
        notes=tuple(_notes(bet, stake)),
        bet=bet,
        counts=counts,
    )
    return replace(own, envy=_envy(own, other_seats)) if bet.envy_cents else own


def _envy(own: SideBetReturns, other_seats: int) -> Envy:
    """Unseen, another seat's cards are any hand, so the seats' averages simply add up."""
    bet, stake, total = own.bet, own.stake_cents, own.combinations
    hands = _by_line(bet.envy_cents, partial(best_line, bet.envy_cents), own.counts)
    prizes = sum(hands[line] * cents for line, cents in bet.envy_cents.items())
    per_seat = Fraction(prizes if bet.earns_envy(stake) else 0, total * stake)
    edge = (own.house_edge_exact or 0) - other_seats * per_seat
    lines = tuple(
        EnvyLine(line, bet.label(line), hands[line], hands[line] / total, to_decimal(cents))
        for line, cents in bet.envy_cents.items()
    )
    return Envy(other_seats, float(per_seat), float(edge), edge, lines)


def as_simulated(returns: SideBetReturns) -> SideBetReturns:
    note = "This bet cannot be counted, so its figures are simulated; `simulate` plays more rounds."
    missed = [line for line, rounds in returns.outcomes.items() if not rounds and line != LOSS]
    unseen = f"No round paid {', '.join(missed)}, so the standard error leaves that out."
    return replace(
        returns,
        house_edge_exact=None,
        standard_error=returns.standard_deviation / sqrt(returns.combinations),
        envy=returns.envy and replace(returns.envy, house_edge_exact=None),
        notes=(note, *[unseen] * bool(missed), *returns.notes),
    )


def _notes(bet: SideBet, stake_cents: int) -> Iterator[str]:
    yield from rounding_notes(bet.paytable.values(), stake_cents)
    if bet.fold_forfeits and bet.envy_cents:
        yield "The edge with envy supposes that your own folds cost no envy prize."


def _by_line(
    lines: Iterable[str], best: Callable[[frozenset[str]], str | None], counts: LineCounts
) -> dict[str, int]:
    deals = dict.fromkeys((*lines, LOSS), 0)
    for held, count in counts.sets.items():
        deals[best(held) or LOSS] += count
    return deals
