"""A wager's figures at one value of a rule."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from housepoker.analysis.exact.analysis import Analysis
    from housepoker.analysis.simulation import Simulation


@dataclass(frozen=True, kw_only=True)
class SweepPoint:
    """The figures at one value. Those that do not apply to the sweep are `None`."""

    value: float | Decimal | str | bool | None
    """A rate is a fraction of one, money is in whole units, and `None` is a rule that is off."""
    label: str
    by_value: float | Decimal | str | bool | None = None
    by_label: str | None = None
    """These two are the second rule's, in a sweep of two."""
    current: bool
    """Whether this is the game's own value, of both rules if there are two."""
    house_edge: float
    house_edge_exact: Fraction | None = None
    standard_error: float | None = None
    long_run_house_edge: float | None = None
    """An exact jackpot's, over the meter's life; `house_edge` is at one meter."""
    house_edge_with_envy: float | None = None
    return_to_player: float | None = None
    standard_deviation: float | None = None
    result: "Analysis | Simulation" = field(repr=False, compare=False)
    """All that `analyze` or `simulate` gives for these rules."""


FIGURES = (
    "house_edge",
    "standard_error",
    "long_run_house_edge",
    "house_edge_with_envy",
    "return_to_player",
    "standard_deviation",
)


def figures_of(points: Sequence[SweepPoint]) -> list[str]:
    """The names of the figures that the points have."""
    return [name for name in FIGURES if any(getattr(point, name) is not None for point in points)]
