"""What a family supplies for a PAR sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from housepoker.analysis.exact.counting import S
from housepoker.analysis.exact.returns import ReturnLine, Returns
from housepoker.analysis.report.cells import Sheet
from housepoker.analysis.result import Progress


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

    def curve(self, main: Returns) -> Curve | None:
        return None

    @property
    def has_audit(self) -> bool:
        return False

    def audit(self, threads: int, progress: Progress | None) -> Topic:
        """What the strategy gives up, rule by rule."""
        raise NotImplementedError
