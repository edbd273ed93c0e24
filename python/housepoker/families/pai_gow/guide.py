"""A Pai Gow player's card: a house way, or two rules where the dealer's cards are seen."""

from collections.abc import Hashable
from functools import cached_property

from housepoker import _core
from housepoker.analysis.strategy.card import PlainRule, RuleCard
from housepoker.analysis.strategy.guide import Guide, RuleMove
from housepoker.families.pai_gow.actions import SetHand
from housepoker.families.pai_gow.best_play import rank_settings
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.families.pai_gow.ways.card import plain_rules
from housepoker.families.pai_gow.ways.description import TERMS
from housepoker.families.pai_gow.ways.loading import compile_house_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.games.knowledge import Knowledge

_FACE_UP = (
    PlainRule("some setting beats both of the dealer's hands", "Play it."),
    PlainRule("some setting beats one of them", "Play it, for the push."),
)
_NO_MATTER = PlainRule("no setting changes the result", "Play any.")


class PaiGowGuide(Guide[PaiGowRules]):
    @staticmethod
    def terms(rules: PaiGowRules) -> tuple[Hashable, ...]:
        dealer = rules.house_way.rules, rules.wheel, rules.joker_in_flush, rules.dealer_face_up
        return dealer, rules.push_on_dealer_high, rules.commission

    @property
    def _written(self) -> HouseWayFile:
        return self.file if isinstance(self.file, HouseWayFile) else self.rules.house_way

    @cached_property
    def _way(self) -> _core.HouseWay:
        return compile_house_way(self._written, self.rules.ranking)

    @cached_property
    def card(self) -> RuleCard:
        title, first = self.rules.title, "Use the first rule that fits."
        if self.rules.dealer_face_up:
            return RuleCard("Strategy card", title, [f"{first} A tie is the dealer's."], _FACE_UP)
        about = self._written.description if self.file else "These are the dealer's own rules."
        said = plain_rules(self._written, self._way)
        return RuleCard("Strategy card", title, (first, about, *TERMS), said)

    def follow(self, known: Knowledge) -> RuleMove:
        number: int | None
        if self.rules.dealer_face_up:
            ranked = rank_settings(
                self.rules, known.cards, known.dealer, (), known.stake_cents, banker=False
            )
            setting, (wins, pushes, _) = ranked[0][:2]
            # Against a hand that pushes the round, every setting is a push.
            can_lose = any(each.counts[2] for each in ranked)
            number = 1 if wins else 2 if pushes and can_lose else None
        else:
            setting = self._way.set(known.cards)
            number = [rule.name for rule in self._written.rules].index(str(setting.rule)) + 1
        rule = self.card.rules[number - 1] if number else _NO_MATTER
        return RuleMove(number, rule, SetHand(tuple(map(str, setting.front))))


GUIDE = PaiGowGuide
