"""A sweep's result: a wager's figures at each value of one rule, or each pair of values of two."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from housepoker.analysis.files import File, writable, write_whole
from housepoker.analysis.result import Result, jsonable
from housepoker.analysis.sweep.point import SweepPoint, figures_of
from housepoker.errors import InputError
from housepoker.extras import needs_extra

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, kw_only=True)
class Sweep(Result):
    game: str
    key: str
    by: str | None = None
    """The second rule. The points then run through its values for each value of `key`."""
    columns: int = field(default=1, repr=False)
    wager: str
    """``main``, or the side bet that the key belongs to. The figures are this wager's."""
    strategy: str
    ante: Decimal | None
    side_bet: Decimal | None
    """The side bet's stake. This and `ante` are `None` where they differ between the points."""
    banker: bool
    rounds: int | None
    """At each value; `None` if the sweep is exact."""
    seed: int | None
    points: tuple[SweepPoint, ...]
    notes: tuple[str, ...]

    @property
    def terms(self) -> str:
        """What was asked, in a line."""
        method = "simulated" if "standard_error" in self.figures else "exact"
        if self.rounds is not None:
            method = f"{self.rounds:,} rounds, seed {self.seed}"
        stake = [] if self.ante is None else [f"stake {self.ante:,}"]
        stake += [] if self.side_bet is None else [f"{self.wager} bet {self.side_bet:,}"]
        return ", ".join([self.game, self.strategy, *stake, *["banking"] * self.banker, method])

    @property
    def keys(self) -> list[str]:
        return [self.key, self.by] if self.by else [self.key]

    def grid(self) -> list[tuple[SweepPoint, ...]]:
        """The points in rows: one for each value of `key`, with a column for each of `by`."""
        width = self.columns
        return [self.points[at : at + width] for at in range(0, len(self.points), width)]

    @property
    def figures(self) -> list[str]:
        """The names of the figures that the points have."""
        return figures_of(self.points)

    def summary(self) -> list[tuple[str, str]]:
        asked = [("Rule", " and ".join(self.keys)), ("Wager", self.wager), ("Game", self.terms)]
        return asked + [("Note", note) for note in self.notes]

    def rows(self) -> list[dict[str, Any]]:
        figures = self.figures
        return [
            {k: float(v) if isinstance(v, Decimal) else v for k, v in self._values(point).items()}
            | {name: getattr(point, name) for name in figures}
            for point in self.points
        ]

    def _values(self, point: SweepPoint) -> dict[str, object]:
        return dict(zip(self.keys, (point.value, point.by_value), strict=False))

    def to_csv(self) -> str:
        """`rows` for a spreadsheet. A rule that is off is an empty cell."""
        text, figures = io.StringIO(), self.figures
        # Quoting all text keeps a semicolon in a name from starting a cell where that separates.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow([*self.keys, *figures])
        for point in self.points:
            numbers = (jsonable(getattr(point, name)) for name in figures)
            writer.writerow([*map(_inert, self._values(point).values()), *numbers])
        return text.getvalue()

    def plot(self) -> Figure:
        """The house edge against the rule, or a heat map over two, as a Matplotlib figure."""
        with needs_extra("report", "A plot"):
            from housepoker.analysis.sweep.plot import draw
        return draw(self.grid(), self.terms, self.key, self.by, self.wager)

    def save(self, file: File) -> None:
        """Write the table to a ``.csv`` file, or the plot to a ``.png`` or ``.svg`` file."""
        saver(file)(self)


def saver(file: File) -> Callable[[Sweep], None]:
    """A function that writes a sweep to `file`. Whatever would stop it is found out now."""
    path = writable(file, "the sweep's file")
    kind = Path(file).suffix.lower().removeprefix(".")
    if kind == "csv":
        return lambda sweep: write_whole(path, sweep.to_csv().encode())
    if kind not in ("png", "svg"):
        raise InputError(
            f"cannot tell what to write to {file}: end its name with .png, .svg or .csv"
        )
    with needs_extra("report", "A plot"):
        from housepoker.analysis.sweep.plot import render
    return lambda sweep: write_whole(path, render(sweep.plot(), kind))


def _inert(value: object) -> object:
    """A house way's name is a user's text, which a spreadsheet must not take for a formula."""
    is_formula = isinstance(value, str) and value[0] in "=+-@\uff1d\uff0b\uff0d\uff20"
    return f"'{value}" if is_formula else value
