"""A wager's return table, and the figures that follow from it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple, TypedDict

from housepoker.analysis.result import Counts, Result
from housepoker.families.stud.payouts import AFTER_EXCHANGE
from housepoker.money import to_decimal


class Priced(NamedTuple):
    """One outcome, counted and priced."""

    outcome: str
    label: str
    combinations: int
    net_cents: int
    wagered_cents: int
    exchanged: bool = False


@dataclass(frozen=True, kw_only=True)
class ReturnLine:
    """One row of a return table."""

    outcome: str
    label: str
    exchanged: bool
    """Whether a card was bought; its fee is then part of `net` and `wagered`."""
    combinations: int
    probability: float
    net: Decimal
    """In money, at the stake analysed."""
    wagered: Decimal
    pays: float
    """The net in stakes."""
    contribution: float
    """To the expected net, in stakes."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Returns(Result):
    """What one wager returns. Edges and deviations are fractions of its stake."""

    house_edge: float
    house_edge_exact: Fraction
    element_of_risk: float
    """The expected loss over all money wagered, raises and fees included."""
    return_to_player: float
    """One less the element of risk."""
    standard_deviation: float
    hit_rate: float
    """The share of rounds that end with a gain."""
    average_wager: float
    combinations: int
    outcomes: Counts
    return_table: tuple[ReturnLine, ...]
    priced: tuple[Priced, ...] = field(repr=False)
    stake_cents: int = field(repr=False)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: house edge {self.house_edge:.4%}>"

    def summary(self) -> list[tuple[str, str]]:
        return [
            ("House edge", f"{self.house_edge:.4%}"),
            ("Exactly", str(self.house_edge_exact)),
            ("Element of risk", f"{self.element_of_risk:.4%}"),
            ("Return to player", f"{self.return_to_player:.4%}"),
            ("Standard deviation", f"{self.standard_deviation:,.4f}"),
            ("Hit rate", f"{self.hit_rate:.4%}"),
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "outcome": line.label,
                "pays": line.pays,
                "combinations": line.combinations,
                "probability": line.probability,
                "contribution": line.contribution,
            }
            for line in self.return_table
        ]


class Figures(TypedDict):
    """The fields of `Returns`."""

    house_edge: float
    house_edge_exact: Fraction
    element_of_risk: float
    return_to_player: float
    standard_deviation: float
    hit_rate: float
    average_wager: float
    combinations: int
    outcomes: Counts
    return_table: tuple[ReturnLine, ...]
    priced: tuple[Priced, ...]
    stake_cents: int


def figures(lines: Iterable[Priced], stake_cents: int) -> Figures:
    """Everything that follows from the lines. Sums are in integers, so each rounds only once."""
    priced = tuple(lines)
    total = sum(line.combinations for line in priced)
    staked = total * stake_cents
    net = sum(line.combinations * line.net_cents for line in priced)
    squares = sum(line.combinations * line.net_cents**2 for line in priced)
    wagered = sum(line.combinations * line.wagered_cents for line in priced)
    outcomes = Counter[str]()
    for line in priced:
        outcomes[line.outcome + AFTER_EXCHANGE * line.exchanged] += line.combinations
    table = tuple(
        ReturnLine(
            outcome=line.outcome,
            label=line.label,
            exchanged=line.exchanged,
            combinations=line.combinations,
            probability=line.combinations / total,
            net=to_decimal(line.net_cents),
            wagered=to_decimal(line.wagered_cents),
            pays=line.net_cents / stake_cents,
            contribution=line.combinations * line.net_cents / staked,
        )
        for line in priced
        if line.combinations
    )
    return Figures(
        house_edge=-net / staked,
        house_edge_exact=Fraction(-net, staked),
        element_of_risk=-net / wagered,
        return_to_player=(wagered + net) / wagered,
        standard_deviation=sqrt((squares * total - net**2) / staked**2),
        hit_rate=sum(line.combinations for line in priced if line.net_cents > 0) / total,
        average_wager=wagered / staked,
        combinations=total,
        outcomes=Counts(outcomes),
        return_table=table,
        priced=tuple(line for line in priced if line.combinations),
        stake_cents=stake_cents,
    )


def money(cents: float | Fraction) -> Decimal:
    """An average or a threshold, to the nearest cent."""
    return to_decimal(round(cents))


def stakes(number: float) -> str:
    """A net in stakes, for people: ``+201``, ``+0.95``, ``0``."""
    return f"{number:+,.4f}".rstrip("0").rstrip(".") if number else "0"
