"""What a family supplies for game protection: best play with more knowledge than the rules give."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from housepoker.analysis.protection.leak import Leak, Positions
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario
from housepoker.checks import check_progress, thread_count
from housepoker.rules.registry import load_part

if TYPE_CHECKING:
    from housepoker.analysis.scoring.question import Codes, Floats

S = TypeVar("S", bound=Scenario[Any])


class Counted(NamedTuple):
    """Best play over every deal. Here and below, a net is of the main bet, in antes."""

    net: Fraction
    """The mean."""
    square: float
    """The mean of the net's square."""
    moves: Mapping[str, float]
    """The share of rounds in which each kind of move is made, by its name in words."""


class Sampled(NamedTuple):
    """A number for each deal. Over all deals, its mean is that of `Counted`."""

    net: "Floats"
    square: "Floats"
    moves: Mapping[str, "Floats"]
    control: "Floats"
    """A number whose mean is the honest net, and which follows `net` as closely as can be. Best is
    the value, with all that is known, of playing as one would without it."""


class Valued(NamedTuple):
    moves: tuple[str, ...]
    values: "Floats"
    """By position and move: the expected net with best play after it, or NaN if it is illegal."""


@dataclass
class Protector(ABC, Generic[S]):
    """A family's ``PROTECTION`` part is a subclass. Leaks and cards come to it checked.

    Deals are rows of `Leak.width` cards. No answer may depend on the number of threads.
    """

    scenario: S
    threads: int

    @abstractmethod
    def count(self, leak: Leak, progress: Progress | None) -> Counted | None:
        """`None`, at once, if it would take two cores over a minute. Honest play is counted."""

    @abstractmethod
    def sample(self, leak: Leak, deals: "Codes") -> Sampled:
        """For a leak that is not counted: the exact value of each deal's position."""

    @abstractmethod
    def play(self, leak: Leak, deals: "Codes") -> Mapping[str, int]:
        """Play each deal out at best: how many end in each of the scenario's outcomes."""

    @abstractmethod
    def value(self, positions: Positions) -> Valued:
        """What advice gives, for many positions."""

    def admit(self, leak: Leak) -> None:
        """Refuse a leak that the family cannot value, before any work is done."""

    def notes(self) -> Iterator[str]:
        """What a reader should know of a sampled figure."""
        yield from ()

    def batch(self, leak: Leak) -> int:
        """How many deals to `sample` at once: about a second's work."""
        return 4096

    def rounds(self, leak: Leak) -> int:
        """The same for `play`."""
        return self.batch(leak)


def protector_of(
    scenario: Scenario[Any], threads: int | None = None, progress: Progress | None = None
) -> Protector[Any]:
    check_progress(progress)
    kind: type[Protector[Any]] = load_part(scenario.rules.family, "protection")
    return kind(scenario, thread_count(threads))
