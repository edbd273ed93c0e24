"""A game's card with no search, and the rule on it that decides a hand."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, NamedTuple

from housepoker.analysis.scenario import R, read_scenario
from housepoker.analysis.strategy.card import PlainRule, RuleCard
from housepoker.analysis.strategy.file import SHIPPED, ListedRule, StrategyFile
from housepoker.analysis.strategy.playbook import Playbook
from housepoker.games.actions import Decision
from housepoker.games.knowledge import Knowledge
from housepoker.rules import Rules, load_rules
from housepoker.rules.model import Document
from housepoker.rules.registry import find_part, load_part


class RuleMove(NamedTuple):
    number: int | None
    """The rule's place on the card, from 1; `None` if none fits, and `rule` says what then."""
    rule: PlainRule
    decision: Decision


@dataclass(frozen=True)
class Guide(ABC, Generic[R]):
    """A family's ``GUIDE`` part is a subclass. With no `file`, it has the game's rule of thumb."""

    rules: R
    file: Document | None

    @staticmethod
    @abstractmethod
    def terms(rules: R) -> tuple[Hashable, ...]:
        """What a strategy depends on, the weightiest first.

        One game's strategy serves another if they agree in the first of these.
        """

    @property
    @abstractmethod
    def card(self) -> RuleCard: ...

    @abstractmethod
    def follow(self, known: Knowledge) -> RuleMove:
        """The first rule that fits the hand that a seat must now play, and its legal move."""


class ListGuide(Guide[R]):
    """For a family whose strategies are strategy files."""

    @abstractmethod
    def rule_of_thumb(self) -> Iterable[ListedRule]:
        """For a game that is like no preset."""

    @cached_property
    def playbook(self) -> Playbook:
        book: Playbook = load_part(self.rules.family, "scenario").playbook_of(self.rules)
        return book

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
            otherwise = self.playbook.plain(self.playbook.streets[street], None)
            return RuleMove(None, otherwise, decision)
        place += sum(self._lengths[:street])
        return RuleMove(place + 1, self.card.rules[place], decision)


@lru_cache(maxsize=64)
def guide_of(rules: Rules) -> Guide[Any] | None:
    """By the shipped strategy of the preset that is most like this game, if any is like it.

    `None` if the game's family has no cards.
    """
    kind: type[Guide[Any]] | None = find_part(rules.family, "guide")
    if kind is None:
        return None

    def likeness(path: Path) -> int:
        if (preset := load_rules(path.stem)).family != rules.family:
            return 0
        pairs = zip(kind.terms(preset), kind.terms(rules), strict=True)
        return sum(takewhile(bool, (theirs == ours for theirs, ours in pairs)))

    paths = sorted(SHIPPED.glob("*.toml"), key=lambda path: path.stem)
    nearest = max(filter(likeness, paths), key=likeness, default=None)
    return kind(rules, read_scenario(rules, nearest).strategy_file if nearest else None)
