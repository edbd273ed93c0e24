"""The designer's result: pay tables, each with its figures."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from housepoker.analysis.result import Result
from housepoker.rules import Rules


@dataclass(frozen=True, kw_only=True)
class DesignedTable:
    """One pay table. Its figures are those that `analyze` gives for `rules`."""

    pays: dict[str, int | str]
    """By line, best first, as a rule file takes them."""
    house_edge: float
    house_edge_exact: Fraction | None
    on_target: bool
    """Whether the edge is within 0.1 points of the target."""
    hit_rate: float
    standard_deviation: float
    house_edge_with_envy: float | None
    """At a full table, if the bet earns envy there."""
    changes: int
    """How many prices differ from the game's own."""
    toml: str
    """The section of a rule file that has these prices."""
    rules: Rules = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Design(Result):
    game: str
    wager: str
    target_edge: float
    stake: Decimal
    strategy: str | None
    """For a table of the main bet."""
    on_target: bool
    """Whether the tables are within 0.1 points of the target; if not, they are the nearest."""
    tables: tuple[DesignedTable, ...]
    """Best first."""
    notes: tuple[str, ...]

    @property
    def terms(self) -> str:
        """What was asked, in a line."""
        method = "exact" if self.tables[0].house_edge_exact is not None else "simulated"
        return ", ".join(filter(None, (self.game, self.strategy, f"stake {self.stake:,}", method)))

    def __repr__(self) -> str:
        edges = ", ".join(f"{table.house_edge:.3%}" for table in self.tables)
        return f"<Design of {self.wager} in {self.game}: {edges}>"

    def summary(self) -> list[tuple[str, str]]:
        asked = [("Wager", self.wager), ("Target", f"{self.target_edge:.4%}"), ("Game", self.terms)]
        return [*asked, *(("Note", note) for note in self.notes)]

    def rows(self) -> list[dict[str, Any]]:
        figures = ("house_edge", "hit_rate", "standard_deviation")
        return [table.pays | {n: getattr(table, n) for n in figures} for table in self.tables]
