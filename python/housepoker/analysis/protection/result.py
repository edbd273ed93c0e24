"""A game's edge with some knowledge that its rules do not give, beside its honest edge."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.result import Result

_SURE = 3
"""Standard errors from zero, beyond which the sign of a sampled edge is taken as known."""


@dataclass(frozen=True, slots=True)
class MoveShare:
    """The share of rounds that are played in some way."""

    move: str
    honest: float
    informed: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Protection(Result):
    """Best play of the main bet with cards exposed or shared. Figures are per ante."""

    game: str
    ante: Decimal
    banker: bool
    exposed: int
    exposed_board: int
    shared: int
    box: int
    """Which of the player's boxes the figures are for, from 1."""
    house_edge: float
    """Negative when the player is ahead."""
    house_edge_exact: Fraction | None
    """`None` if the figure is sampled."""
    standard_error: float | None
    """`None` if the figure is counted, as are `positions` and `seed`."""
    positions: int | None
    seed: int | None
    standard_deviation: float
    honest_house_edge: float
    """At best play with no more than the rules show."""
    honest_house_edge_exact: Fraction
    honest_standard_deviation: float
    moves: tuple[MoveShare, ...]
    notes: tuple[str, ...] = ()
    terms: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    @property
    def knowledge(self) -> str:
        """What the player knows, in words."""
        return Leak(self.exposed, self.exposed_board, self.shared, self.box - 1).label

    @property
    def gain(self) -> float:
        """What the knowledge is worth."""
        return self.honest_house_edge - self.house_edge

    @property
    def beats_game(self) -> bool | None:
        """Whether the player is ahead; `None` if a sample is too small to tell."""
        if self.standard_error and abs(self.house_edge) < _SURE * self.standard_error:
            return None
        return self.house_edge < 0

    @property
    def verdict(self) -> str:
        return {True: "yes", False: "no", None: "too close to tell"}[self.beats_game]

    def __repr__(self) -> str:
        error = "" if self.standard_error is None else f" ± {self.standard_error:.4%}"
        edge = f"house edge {self.house_edge:.4%}{error}"
        return f"<Protection of {self.game}, knowing {self.knowledge}: {edge}>"

    def __str__(self) -> str:
        return "\n\n".join((super().__str__(), *self.notes))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"gain": self.gain, "beats_game": self.beats_game}

    def summary(self) -> list[tuple[str, str]]:
        error, how = "", ("Exactly", str(self.house_edge_exact))
        if self.standard_error is not None:
            error = f" ± {self.standard_error:.4%} (standard error)"
            how = "Sampled", f"{self.positions:,} positions, each valued exactly; seed {self.seed}"
        deviations = f"{self.standard_deviation:,.4f}; honest {self.honest_standard_deviation:,.4f}"
        return [
            *self.terms,
            ("Player knows", self.knowledge),
            ("House edge", f"{self.house_edge:.4%}{error}"),
            how,
            ("Honest edge", f"{self.honest_house_edge:.4%}"),
            ("Player gains", f"{100 * self.gain:.4f} points"),
            ("Beats the game", self.verdict),
            ("Standard deviation", deviations),
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [{"move": m.move, "honest": m.honest, "informed": m.informed} for m in self.moves]
