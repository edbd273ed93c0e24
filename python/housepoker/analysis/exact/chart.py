"""A strategy as a chart: what is done with each kind of hand, column by column."""

from dataclasses import dataclass
from typing import Any, Literal

from housepoker.analysis.result import Result


@dataclass(frozen=True)
class Cell:
    tone: Literal["stop", "go", "other"]
    """How to colour it: giving up, playing on, or anything else."""
    letter: str
    """In lower case if the strategy analysed plays some of these hands otherwise."""
    shares: tuple[tuple[str, float], ...]
    """The actions that it takes, each with its share of the hands."""


@dataclass(frozen=True)
class ChartRow:
    hand: str
    cells: tuple[Cell | None, ...]
    """`None` where no deal fits."""


@dataclass(frozen=True, repr=False)
class StrategyChart(Result):
    """The first decision for every hand, strongest first."""

    against: str
    """What the columns are, such as ``the upcard``."""
    columns: tuple[str, ...]
    lines: tuple[ChartRow, ...]
    legend: str
    house_edge: float
    """Of a player who follows the letters."""

    def __repr__(self) -> str:
        return f"<StrategyChart of {len(self.lines)} hands>"

    def summary(self) -> list[tuple[str, str]]:
        return [("House edge by this chart", f"{self.house_edge:.4%}")]

    def rows(self) -> list[dict[str, Any]]:
        letters = ([cell.letter if cell else "" for cell in line.cells] for line in self.lines)
        return [
            {"hand": line.hand} | dict(zip(self.columns, row, strict=True))
            for line, row in zip(self.lines, letters, strict=True)
        ]
