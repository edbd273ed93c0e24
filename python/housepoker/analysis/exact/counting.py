"""What a family supplies for exact analysis: counts, which this package then prices."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario
from housepoker.checks import check_progress, thread_count
from housepoker.rules.registry import load_part

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart

S = TypeVar("S", bound=Scenario[Any])


@dataclass
class DealCounter(ABC, Generic[S]):
    """A family's ``EXACT`` part is a subclass. Nothing is counted until it is asked for."""

    scenario: S
    threads: int
    progress: Progress | None

    has_chart: ClassVar[bool] = False

    @abstractmethod
    def outcomes(self) -> Mapping[str, int]:
        """The deals that end in each of the scenario's outcomes, in the order to show them."""

    def losing_hands(self) -> Mapping[tuple[str, int] | None, int]:
        """Deals by the category and leading rank (0 is a two) of the hand that loses the showdown;
        `None` has the ties. Without these, a side bet on the loser is simulated."""
        return {}

    def chart(self) -> "StrategyChart":
        raise NotImplementedError

    def notes(self) -> Iterable[str]:
        """What these counts assume, beyond the scenario's notes."""
        return ()


def counter_of(
    scenario: Scenario[Any], threads: int | None = None, progress: Progress | None = None
) -> DealCounter[Any]:
    check_progress(progress)
    kind: type[DealCounter[Any]] = load_part(scenario.rules.family, "exact")
    return kind(scenario, thread_count(threads), progress)
