"""The card of a game whose strategies are strategy files."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property

from housepoker.analysis.scenario import R
from housepoker.analysis.strategy.card import RuleCard
from housepoker.analysis.strategy.file import ListedRule, StrategyFile
from housepoker.analysis.strategy.guide import Guide, RuleMove
from housepoker.analysis.strategy.playbook import Playbook
from housepoker.games.actions import Decision


class ListGuide(Guide[R]):
    @property
    @abstractmethod
    def playbook(self) -> Playbook: ...

    @abstractmethod
    def rule_of_thumb(self) -> Iterable[ListedRule]:
        """For a game that is like no preset."""

    @cached_property
    def written(self) -> StrategyFile:
        if isinstance(self.file, StrategyFile):
            return self.file
        return StrategyFile(name="basic", title="Rule of thumb", rules=tuple(self.rule_of_thumb()))

    @cached_property
    def card(self) -> RuleCard:
        return self.playbook.card(self.written)

    @cached_property
    def _lengths(self) -> list[int]:
        return [*map(len, self.playbook.by_street(self.written))]

    def move(self, street: int, place: int | None, decision: Decision) -> RuleMove:
        """For the rule at this place among its street's."""
        if place is None:
            return RuleMove(
                None, self.playbook.plain(self.playbook.streets[street], None), decision
            )
        place += sum(self._lengths[:street])
        return RuleMove(place + 1, self.card.rules[place], decision)
