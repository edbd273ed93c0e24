"""The exact returns of a side bet with a pay table, and what envy adds to it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.scenario import Priced
from housepoker.games.side_bets import SideBet, best_line
from housepoker.money import to_decimal
from housepoker.rules.sections import line_name

Holdings: TypeAlias = Iterable[tuple[Collection[str], int]]

LOSS = "loss"
"""The outcome of a side bet whose hand is on no line of the pay table."""


@dataclass(frozen=True, kw_only=True)
class EnvyLine:
    """A hand at another seat that earns an envy prize."""

    outcome: str
    label: str
    combinations: int
    probability: float
    prize: Decimal


@dataclass(frozen=True, kw_only=True)
class Envy:
    """What envy prizes add to a side bet."""

    other_seats: int
    return_per_seat: float
    """From each other seat, as a fraction of the stake; zero below the threshold."""
    house_edge: float
    """Of the bet with envy."""
    house_edge_exact: Fraction
    lines: tuple[EnvyLine, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class SideBetReturns(Returns):
    """What a side bet returns, by the hands that it is judged on. Its figures are before envy."""

    name: str
    stake: Decimal
    envy: Envy | None = None

    @property
    def title(self) -> str:
        return f"{line_name(self.name)} bet"

    def summary(self) -> list[tuple[str, str]]:
        # With no raise, the element of risk is the edge.
        facts = [fact for fact in super().summary() if fact[0] != "Element of risk"]
        if envy := self.envy:
            worth = f"{envy.return_per_seat:.4%} of a bet of {self.stake:,}"
            facts.append(("Envy for each other seat", worth))
            if envy.other_seats:
                label = f"Edge with envy, {envy.other_seats + 1} players"
                facts.append((label, f"{envy.house_edge:.4%}"))
        return facts


def nets_of(bet: SideBet, stake_cents: int) -> dict[str, int]:
    """What each line wins, as a table would pay it."""
    paying = (name for name, line in bet.lines.items() if line.has_prize)
    return {line: bet.net_cents(line, stake_cents) for line in paying}


def usual_stake(bet: SideBet) -> int:
    """The least that earns envy, if the limits allow one; else the minimum."""
    earns_envy = bet.envy_cents and bet.envy_threshold_cents in bet.limits
    return bet.envy_threshold_cents if earns_envy else bet.limits.minimum_cents


def prices_of(nets_cents: Mapping[str, int], stake: int) -> dict[str, Priced]:
    """The lines of a pay table, and the loss on any other hand."""
    prices = {line: Priced(line, line_name(line), net, stake) for line, net in nets_cents.items()}
    return prices | {LOSS: Priced(LOSS, "Any other hand", -stake, stake)}


def analyze_side_bet(
    bet: SideBet, holdings: Holdings, stake_cents: int | None, other_seats: int
) -> SideBetReturns:
    stake, holdings = stake_cents or usual_stake(bet), list(holdings)
    prices = prices_of(nets_of(bet, stake), stake)
    hands = dict.fromkeys(prices, 0)
    for held, count in holdings:
        hands[bet.best(held, stake) or LOSS] += count
    own = SideBetReturns.of(prices, hands, stake, name=bet.name, stake=to_decimal(stake))
    if not bet.envy_cents:
        return own

    # Unseen, another seat's cards are any hand, so the seats' averages simply add up.
    hands, total = _by_best_line(bet.envy_cents, holdings), own.combinations
    prizes = sum(hands[line] * cents for line, cents in bet.envy_cents.items())
    per_seat = Fraction(prizes if bet.earns_envy(stake) else 0, total * stake)
    edge = own.house_edge_exact - other_seats * per_seat
    lines = tuple(
        EnvyLine(
            outcome=line,
            label=line_name(line),
            combinations=hands[line],
            probability=hands[line] / total,
            prize=to_decimal(cents),
        )
        for line, cents in bet.envy_cents.items()
    )
    envy = Envy(
        other_seats=other_seats,
        return_per_seat=float(per_seat),
        house_edge=float(edge),
        house_edge_exact=edge,
        lines=lines,
    )
    return replace(own, envy=envy)


def _by_best_line(paytable: Mapping[str, int], holdings: Holdings) -> dict[str, int]:
    hands = dict.fromkeys((*paytable, LOSS), 0)
    for held, count in holdings:
        hands[best_line(paytable, held) or LOSS] += count
    return hands
