"""A player's card for a game of streets."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import cast

from housepoker import _core
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.strategy.conditions import Span
from housepoker.analysis.strategy.file import ListedRule
from housepoker.analysis.strategy.guide import ListGuide, RuleMove
from housepoker.families.streets.play import Streets
from housepoker.families.streets.playbook import play_name
from housepoker.families.streets.rules import StreetsRules
from housepoker.families.streets.scenario import StreetsScenario
from housepoker.families.streets.tree import FOLD, moves_of, tree_of
from housepoker.games.family import family_of
from housepoker.games.knowledge import Knowledge


class StreetsGuide(ListGuide[StreetsRules]):
    @staticmethod
    def terms(rules: StreetsRules) -> tuple[Hashable, ...]:
        cards = rules.player_cards, rules.dealer_cards, rules.dealer_up, rules.board_cards
        showdown = rules.order, rules.qualifier, rules.wins_with, rules.pushes_with
        return (cards, showdown, rules.street_order, *rules.opening.items()), rules.paytable

    def rule_of_thumb(self) -> Iterator[ListedRule]:
        """The strategy ``basic``. A rule is passed over if the hand may not make its move."""
        for (name, street), book in zip(
            self.rules.street_order, self.playbook.streets, strict=True
        ):
            moves = [move for move in moves_of(self.rules, street) if move.decision != FOLD]
            strong = (("hand", Span(street.basic, None)),) if street.basic else ()
            for move in moves[::-1] if strong else moves:
                if strong or play_name(move.decision) != book.otherwise:
                    yield ListedRule(name, strong, play_name(move.decision))
                if not move.needs:
                    break

    @cached_property
    def _by_rules(self) -> _core.StreetsByRules:
        return cast(StreetsScenario, read_scenario(self.rules, self.written)).by_rules

    def follow(self, known: Knowledge) -> RuleMove:
        tree, upcards = tree_of(self.rules), known.dealer[: self.rules.dealer_up]
        node = tree.node_after(known.earlier)
        place, edge = self._by_rules.follow(node, (known.cards, upcards, known.board, ()))
        offered = cast(Streets, family_of(self.rules)).offers(known)
        actions = {option.decision: option.action for option in offered}
        street, _, edges, _ = tree.nodes[node]
        return self.move(street, place, actions[edges[edge].decision])


GUIDE = StreetsGuide
