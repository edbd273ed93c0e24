"""A game's streets and moves as a strategy file names them, and what a file means in that game."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike, fspath
from os.path import isfile
from typing import NamedTuple, TypeAlias

from housepoker.analysis.scenario import R, Scenario, StrategyName
from housepoker.analysis.strategy.card import PlainRule, RuleCard
from housepoker.analysis.strategy.conditions import CONDITIONS, HAND, View, encoded
from housepoker.analysis.strategy.file import ListedRule, StrategyFile, load_strategy
from housepoker.errors import RulesError, suggest
from housepoker.games.family import family_of
from housepoker.rules import Rules
from housepoker.rules.model import Document
from housepoker.rules.sections import listed
from housepoker.rules.values import shown

Lists: TypeAlias = list[tuple[list[tuple[list[tuple[str, int, int]], int]], int]]
"""As the core takes them: each street's rules with their moves, and its move when none fits."""


class Street(NamedTuple):
    name: str
    view: View
    plays: Mapping[str, str]
    """The moves in the core's order: each one's words, by its name in a file."""
    otherwise: str

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")

    @property
    def conditions(self) -> list[str]:
        return [key for key, condition in CONDITIONS.items() if condition.applies(self.view)]


class Playbook(NamedTuple):
    rules: Rules
    streets: Sequence[Street]

    def by_street(self, file: StrategyFile) -> list[list[ListedRule]]:
        """A rule that means nothing in this game is an error."""
        found: dict[str, list[ListedRule]] = {street.name: [] for street in self.streets}
        for number, rule in enumerate(file.rules, 1):
            for key, problem in self._faults(rule):
                raise RulesError(f"strategy {file.name!r}: rule[{number}].{key}: {problem}")
            found[rule.street or self.streets[0].name].append(rule)
        return list(found.values())

    def _faults(self, rule: ListedRule) -> Iterator[tuple[str, str]]:
        game, streets = self.rules.name, {street.name: street for street in self.streets}
        if rule.street and rule.street not in streets:
            fix = suggest(rule.street, streets)
            yield "street", f"{game} has no street {shown(rule.street)}; {fix}"
        street, categories = streets.get(rule.street or "", self.streets[0]), self.categories
        if rule.play not in street.plays:
            move, fix = shown(rule.play), suggest(rule.play, street.plays)
            yield "play", f"{game} has no move {move} on the street {street.name}; {fix}"
        for key, span in rule.conditions:
            if key not in street.conditions:
                fix = f"a rule there can ask about {listed(street.conditions)}"
                yield key, f"means nothing on the street {street.name} of {game}; {fix}"
            for level in filter(None, span if CONDITIONS[key].scale is HAND else ()):
                if level.category not in categories or len(level.ranks) > self.rules.ranking.size:
                    yield key, f"{game} has no such hand as {level.words}"
            low, high = encoded(span, categories)
            if low > high:
                yield key, "no hand fits this; put the lower end first"

    @property
    def categories(self) -> tuple[str, ...]:
        return self.rules.ranking.categories

    def for_core(self, file: StrategyFile) -> Lists:
        lists: Lists = []
        for street, rules in zip(self.streets, self.by_street(file), strict=True):
            place = list(street.plays).index
            coded = [(self._encoded(rule), place(rule.play)) for rule in rules]
            lists.append((coded, place(street.otherwise)))
        return lists

    def _encoded(self, rule: ListedRule) -> list[tuple[str, int, int]]:
        return [(key, *encoded(span, self.categories)) for key, span in rule.conditions]

    def plain(self, street: Street, rule: ListedRule | None) -> PlainRule:
        """A rule in words; or what is done when there is none."""
        asked = rule.conditions if rule else ()
        when = "; ".join(CONDITIONS[key].words(span, street.view) for key, span in asked)
        when = when or ("any other hand" if rule else "no rule fits")
        start = f"{street.title}: " * (len(self.streets) > 1)
        return PlainRule(start + when, street.plays[rule.play if rule else street.otherwise])

    def card(self, file: StrategyFile) -> RuleCard:
        """The rules street by street, with the terms that they use."""
        lists = zip(self.streets, self.by_street(file), strict=True)
        rules = [self.plain(street, rule) for street, each in lists for rule in each]
        titles: dict[str, list[str]] = {}
        for street in self.streets:
            titles.setdefault(street.plays[street.otherwise].lower(), []).append(street.title)
        last = [
            f"{play} ({', '.join(at)})" if titles.keys() - {play} else play
            for play, at in titles.items()
        ]
        asked = {key for rule in file.rules for key, _ in rule.conditions}
        terms = dict.fromkeys(c.term for key, c in CONDITIONS.items() if c.term and key in asked)
        sentences = [f"Use the first rule that fits. If none does, {listed(last)}.", *terms]
        if (view := self.streets[-1].view).board:
            among = "your own" if view.has_dealer else "yours and the board's"
            sentences.append(f"Hands and draws include the board. High cards are among {among}.")
        if family_of(self.rules).layout.draws > 1:
            sentences.append("These rules exchange one card at most; more is sometimes better.")
        return RuleCard("Strategy card", self.rules.title, sentences, rules)


class ListScenario(Scenario[R]):
    """The scenario of a family whose strategies may be strategy files."""

    file_kind = StrategyFile

    @staticmethod
    @abstractmethod
    def playbook_of(rules: R) -> Playbook: ...

    @classmethod
    def read_strategy(cls, rules: R, given: StrategyName) -> tuple[str, Document | None]:
        if isinstance(given, PathLike) or (isinstance(given, str) and cls._is_path(given)):
            given = load_strategy(fspath(given))
        if not isinstance(given, StrategyFile):
            return super().read_strategy(rules, given)
        cls.playbook_of(rules).by_street(given)
        return given.name, given

    @classmethod
    def _is_path(cls, text: str) -> bool:
        is_word = re.fullmatch(r"[\w\s-]*", text)
        return text not in cls.strategy_names() and (not is_word or isfile(text))  # noqa: PTH113

    @cached_property
    def lists(self) -> Lists:
        """Of the `strategy_file`."""
        assert isinstance(self.strategy_file, StrategyFile)
        return self.playbook_of(self.rules).for_core(self.strategy_file)
