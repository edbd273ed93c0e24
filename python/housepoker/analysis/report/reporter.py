"""What a family supplies for a PAR sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, ClassVar, Generic, NamedTuple

from housepoker.analysis.exact.returns import ReturnLine, Returns
from housepoker.analysis.report.cells import Sheet
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import S
from housepoker.rules.paths import walk


class Column(NamedTuple):
    heading: str
    style: str | None = None
    """Of a number, as Python formats it: ``,.2f``. Else it holds text, or groups of cards."""
    summed: bool = False
    bars: bool = False


class Topic(NamedTuple):
    """A table with words around it, for the page and the workbook. `None` is an empty cell."""

    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    notes: Sequence[str]
    facts: Sequence[tuple[str, str]] = ()


class Curve(NamedTuple):
    """The house edge at several values of a rate."""

    label: str
    edges: dict[float, float]
    own: float
    caption: str


@dataclass(frozen=True)
class Reporter(ABC, Generic[S]):
    """A family's ``REPORT`` part is a subclass."""

    scenario: S

    main_wager: ClassVar[str] = "Main bet"

    @abstractmethod
    def formulas(self, sheet: Sheet, lines: Sequence[ReturnLine]) -> tuple[str, list[str]]:
        """Write the main bet's inputs. Returns the stake's address, and each line's net."""

    def method(self) -> Iterable[str]:
        """Paragraphs on how the hands are played."""
        return ()

    @property
    def rounding(self) -> str:
        """How the main bet's payouts are rounded, in a sentence."""
        if self.rounding_period > 1:
            return "The main bet's winnings are rounded down to the cent."
        return "The main bet always wins whole cents, so nothing is rounded."

    @property
    def rounding_period(self) -> int:
        """The step, in cents, between antes whose payouts are rounded alike."""
        rules = self.scenario.rules
        apart = ("side_bets", "jackpot", *rules.all_side_bets)
        held = (value for path, value in walk(rules) if path[0] not in apart)
        return lcm(*(value.denominator for value in held if isinstance(value, Fraction)))

    def curve(self, main: Returns) -> Curve | None:
        return None

    @property
    def has_audit(self) -> bool:
        return False

    def audit(self, threads: int, progress: Progress | None) -> Topic:
        """What the strategy gives up, rule by rule."""
        raise NotImplementedError
