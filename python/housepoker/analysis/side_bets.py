"""The exact returns of the side bets that have a pay table: bonus, Fortune and insurance."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache

from housepoker import _core
from housepoker.analysis.exact.returns import Priced, Returns, figures
from housepoker.games.side_bets import best_line, side_bet_net
from housepoker.money import to_decimal
from housepoker.rules import Bonus, Fortune, Insurance
from housepoker.rules.sections import line_name

LOSS = "loss"
"""The outcome of a side bet whose hand is on no line of the pay table."""

MAX_OTHER_SEATS = 5
"""The deck holds seven hands: the dealer's, the player's and five more."""


@dataclass(frozen=True, kw_only=True, repr=False)
class SideBet(Returns):
    """What a side bet returns, by the hands that it is judged on."""

    name: str
    stake: Decimal

    def summary(self) -> list[tuple[str, str]]:
        # With no raise, the element of risk is the edge.
        return [fact for fact in super().summary() if fact[0] != "Element of risk"]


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
    """What envy prizes add to a Fortune bet."""

    other_seats: int
    return_per_seat: float
    """From each other seat, as a fraction of the stake; zero below the threshold."""
    house_edge: float
    """Of the Fortune bet with envy."""
    house_edge_exact: Fraction
    lines: tuple[EnvyLine, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class FortuneBet(SideBet):
    """The Fortune bet. Its own figures are before envy."""

    envy: Envy | None

    def summary(self) -> list[tuple[str, str]]:
        facts = super().summary()
        if envy := self.envy:
            worth = f"{envy.return_per_seat:.4%} of a bet of {self.stake:,}"
            facts.append(("Envy for each other seat", worth))
            if envy.other_seats:
                label = f"Edge with envy, {envy.other_seats + 1} players"
                facts.append((label, f"{envy.house_edge:.4%}"))
        return facts


def analyze_bonus(bonus: Bonus, hands: Mapping[str, int], stake_cents: int | None) -> SideBet:
    """`hands` counts the five-card hands by category."""
    stake = stake_cents or bonus.limits.minimum_cents
    lines = _priced(bonus.paytable, hands, stake)
    return SideBet(name="bonus", stake=to_decimal(stake), **figures(lines, stake))


def analyze_insurance(insurance: Insurance, stake_cents: int | None) -> SideBet:
    stake = stake_cents or insurance.limits.minimum_cents
    lines = _priced(insurance.paytable, _hands_by_line(insurance.paytable), stake)
    return SideBet(name="insurance", stake=to_decimal(stake), **figures(lines, stake))


def analyze_fortune(fortune: Fortune, stake_cents: int | None, other_seats: int) -> FortuneBet:
    """The default stake is the least that earns envy, if the limits allow one."""
    threshold = fortune.envy_threshold_cents
    earns_envy = fortune.envy_cents and threshold in fortune.limits
    stake = stake_cents or (threshold if earns_envy else fortune.limits.minimum_cents)
    own = figures(_priced(fortune.paytable, _hands_by_line(fortune.paytable), stake), stake)
    if not fortune.envy_cents:
        return FortuneBet(name="fortune", stake=to_decimal(stake), envy=None, **own)

    # Unseen, another seat's cards are any seven, so the seats' averages simply add up.
    hands, total = _hands_by_line(fortune.envy_cents), own["combinations"]
    prizes = sum(hands[line] * cents for line, cents in fortune.envy_cents.items())
    per_seat = Fraction(prizes if stake >= threshold else 0, total * stake)
    edge = own["house_edge_exact"] - other_seats * per_seat
    lines = tuple(
        EnvyLine(
            outcome=line,
            label=line_name(line),
            combinations=hands[line],
            probability=hands[line] / total,
            prize=to_decimal(cents),
        )
        for line, cents in fortune.envy_cents.items()
    )
    envy = Envy(
        other_seats=other_seats,
        return_per_seat=float(per_seat),
        house_edge=float(edge),
        house_edge_exact=edge,
        lines=lines,
    )
    return FortuneBet(name="fortune", stake=to_decimal(stake), envy=envy, **own)


def _priced(paytable: Mapping[str, int], hands: Mapping[str, int], stake: int) -> list[Priced]:
    paying = [
        Priced(line, line_name(line), hands[line], side_bet_net(paytable, line, stake), stake)
        for line in paytable
    ]
    others = sum(count for line, count in hands.items() if line not in paytable)
    lost = side_bet_net(paytable, None, stake)
    return [*paying, Priced(LOSS, "Any other hand", others, lost, stake)]


def _hands_by_line(paytable: Mapping[str, int]) -> Counter[str]:
    """The seven-card hands, each under the line that pays it most."""
    hands = Counter[str]()
    for held, count in _holdings():
        hands[best_line(paytable, held) or LOSS] += count
    return hands


@cache
def _holdings() -> list[tuple[list[str], int]]:
    return [
        ([line for bit, line in enumerate(_core.PAI_GOW_LINES) if mask >> bit & 1], count)
        for mask, count in _core.count_pai_gow_lines().items()
    ]
