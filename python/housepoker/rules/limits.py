"""The limits of a wager."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from housepoker.rules.faults import BadKeyError
from housepoker.rules.fields import Cents
from housepoker.rules.model import Key, Model


@dataclass(frozen=True, kw_only=True, eq=False)
class Limits(Model):
    """The least and the most that may be staked."""

    minimum_cents: Cents
    maximum_cents: Cents

    @classmethod
    def from_table(cls, table: object) -> Self:
        if isinstance(table, list | tuple) and len(table) == 2:
            table = {"minimum": table[0], "maximum": table[1]}
        if not isinstance(table, Mapping | Limits):
            raise ValueError("must be a minimum and a maximum, as in [1, 100]")
        return super().from_table(table)

    def __post_init__(self) -> None:
        if self.minimum_cents > self.maximum_cents:
            raise BadKeyError("minimum", "is above the maximum; lower it, or raise the maximum")

    def __contains__(self, cents: int) -> bool:
        return self.minimum_cents <= cents <= self.maximum_cents


LimitsField = Annotated[Limits, Key(Limits.from_table)]
