"""How a strategy did: in money, and against best play."""

from dataclasses import dataclass
from decimal import Decimal
from math import isfinite
from typing import Any

from housepoker.analysis.result import Counts, Result
from housepoker.cards import Card


@dataclass(frozen=True, slots=True)
class Mistake:
    """A decision that gave something up."""

    round: int
    """Counted from one."""
    cards: tuple[Card, ...]
    seen: str
    """The cards and all else that the player saw, as text."""
    played: str
    best: str
    regret: float
    """The expected net of `best` less that of `played`, as a fraction of the stake."""

    def row(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("round", "seen", "played", "best", "regret")}


@dataclass(frozen=True, slots=True)
class Score(Result):
    game: str
    strategy: str
    """The function's name."""
    ante: Decimal
    banker: bool
    rounds: int
    seed: int
    house_edge: float
    """What these rounds lost, luck and all, as a fraction of the antes or main stakes."""
    standard_error: float
    """Infinite (``null`` in JSON) after a single round."""
    net: Decimal
    outcomes: Counts
    loss: float
    """What the strategy adds to the house edge of best play: the mean exact regret of a round."""
    loss_standard_error: float
    """It comes from which hands were dealt, and not from how they fared."""
    decisions: int
    """Every move made: a round has more than one after an exchange, or with several streets."""
    mistakes: int
    mistake_rate: float
    """The share of decisions that were worse than the best, by however little."""
    dearest_mistakes: tuple[Mistake, ...]
    """The greatest regret first."""
    seconds: float
    """Wall time, with the strategy's own and any solving."""

    def summary(self) -> list[tuple[str, str]]:
        return [
            ("House edge", _with_error(self.house_edge, self.standard_error)),
            ("Loss against best play", _with_error(self.loss, self.loss_standard_error)),
            ("Mistakes", f"{self.mistakes:,} in {self.decisions:,} ({self.mistake_rate:.3%})"),
            ("Rounds", f"{self.rounds:,}"),
            ("Seed", str(self.seed)),
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [mistake.row() for mistake in self.dearest_mistakes]

    def __str__(self) -> str:
        lines = [f"{label}: {text}" for label, text in self.summary()]
        for each in self.dearest_mistakes:
            lines.append(f"{each.regret:.4f}  {each.seen}: {each.played}; best is {each.best}")
        return "\n".join(lines)


def _with_error(value: float, error: float) -> str:
    return f"{value:.4%} ± {error:.4%}" if isfinite(error) else f"{value:.4%}"
