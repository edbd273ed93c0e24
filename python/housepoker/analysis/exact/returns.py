"""A wager's return table, and the figures that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, Self

from housepoker.analysis.result import Counts, Result
from housepoker.analysis.scenario import Priced
from housepoker.money import to_decimal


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
    net_cents: int = field(repr=False)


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
    stake_cents: int = field(repr=False)

    @classmethod
    def of(
        cls, prices: Mapping[str, Priced], deals: Mapping[str, int], stake_cents: int, **own: Any
    ) -> Self:
        """Price the deals. Sums are in integers, so each figure rounds only once."""
        lines = [(prices[name], count) for name, count in deals.items() if count]
        total = sum(deals.values())
        staked = total * stake_cents
        net = sum(count * line.net_cents for line, count in lines)
        squares = sum(count * line.net_cents**2 for line, count in lines)
        wagered = sum(count * line.wagered_cents for line, count in lines)
        table = tuple(
            ReturnLine(
                outcome=line.outcome,
                label=line.label,
                exchanged=line.exchanged,
                combinations=count,
                probability=count / total,
                net=to_decimal(line.net_cents),
                wagered=to_decimal(line.wagered_cents),
                pays=line.net_cents / stake_cents,
                contribution=count * line.net_cents / staked,
                net_cents=line.net_cents,
            )
            for line, count in lines
        )
        return cls(
            house_edge=-net / staked,
            house_edge_exact=Fraction(-net, staked),
            element_of_risk=-net / wagered,
            return_to_player=(wagered + net) / wagered,
            standard_deviation=sqrt((squares * total - net**2) / staked**2),
            hit_rate=sum(count for line, count in lines if line.net_cents > 0) / total,
            average_wager=wagered / staked,
            combinations=total,
            outcomes=Counts(deals),
            return_table=table,
            stake_cents=stake_cents,
            **own,
        )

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


def money(cents: float | Fraction) -> Decimal:
    """An average or a threshold, to the nearest cent."""
    return to_decimal(round(cents))


def stakes(number: float) -> str:
    """A net in stakes, for people: ``+201``, ``+0.95``, ``0``."""
    return f"{number:+,.4f}".rstrip("0").rstrip(".") if number else "0"
