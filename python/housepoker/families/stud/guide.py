"""A stud player's card."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from housepoker import _core
from housepoker.analysis.strategy.card import PlainRule
from housepoker.analysis.strategy.file import ListedRule
from housepoker.analysis.strategy.guide import ListGuide, RuleMove
from housepoker.families.stud.actions import Exchange
from housepoker.families.stud.payouts import exchange_fees
from housepoker.families.stud.rules import StudRules
from housepoker.games.actions import Fold, Raise
from housepoker.games.knowledge import Knowledge


class StudGuide(ListGuide[StudRules]):
    @staticmethod
    def terms(rules: StudRules) -> tuple[Hashable, ...]:
        return exchange_fees(rules, 100)[:1], rules.paytable

    def rule_of_thumb(self) -> Iterator[ListedRule]:
        for street in self.playbook.streets:
            rule = {"street": street.name, "hand": "A-K-J-8-3 or better", "play": "raise"}
            yield ListedRule.from_table(rule)

    @cached_property
    def _by_rules(self) -> _core.StudByRules:
        return _core.StudByRules(self.playbook.for_core(self.written))

    def follow(self, known: Knowledge) -> RuleMove:
        if self.rules.forces_raise(len((known.discard or "").split())):
            return RuleMove(None, PlainRule("after exchanging five", "Raise, as you must"), Raise())
        place, raises, discard = self._by_rules.follow(
            known.cards, known.dealer[-1], known.discard or ()
        )
        decision = Exchange(discard) if discard else Raise() if raises else Fold()
        return self.move(1 if known.discard else 0, place, decision)


GUIDE = StudGuide
