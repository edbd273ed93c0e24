"""What a family supplies for exact analysis: counts, which this package then prices."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from housepoker import _core
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import S, Scenario
from housepoker.checks import check_progress, thread_count
from housepoker.rules.registry import load_part

if TYPE_CHECKING:
    from housepoker.analysis.exact.chart import StrategyChart

_lower_hands = Recent[Mapping[tuple[str, int] | None, int]](8)


@dataclass
class DealCounter(ABC, Generic[S]):
    """A family's ``EXACT`` part is a subclass. Nothing is counted until it is asked for."""

    scenario: S
    threads: int
    progress: Progress | None

    counts_both_hands: ClassVar[bool] = False
    """Whether `lines` should also count a bet on both hands, having a quicker way."""

    @abstractmethod
    def outcomes(self) -> Mapping[str, int]:
        """The deals that end in each of the scenario's outcomes, in the order to show them."""

    def lines(self, matcher: _core.Matcher) -> Mapping[int, int] | None:
        """For a side bet on the loser, or on the dealer's hand as set: the deals by the mask of the
        lines that fit. Without them, the bet is simulated. Any other bet needs no help."""
        return None

    def lines_of_lower_hand(self, matcher: _core.Matcher) -> Mapping[int, int] | None:
        """`lines`, where the loser is simply the lower of the two hands as they were dealt."""
        if matcher.held_by_loser("high_card", 0) is None:
            return None
        layout, masks = self.scenario.family.layout, Counter[int]()
        sizes = layout.hand_cards, layout.dealer_cards, layout.board_cards
        deal = self.scenario.rules.ranking, *sizes
        count = partial(_core.count_lower_hands, threads=self.threads, progress=self.progress)
        for hand, deals in _lower_hands.get(deal, lambda: count(*deal)).items():
            masks[(hand and matcher.held_by_loser(*hand)) or 0] += deals
        return masks

    @property
    def has_chart(self) -> bool:
        return False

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
