"""Every setting of one hand, ranked by its exact value against all that the dealer could hold."""

from collections.abc import Sequence
from typing import NamedTuple

from housepoker import _core
from housepoker.cards import Cards
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES, pai_gow_net
from housepoker.families.pai_gow.rules import PaiGowRules


class RankedSetting(NamedTuple):
    setting: _core.Setting
    counts: Sequence[int]
    """The dealer's hands against which it wins, pushes and loses."""
    total_cents: int
    """The net over all those hands."""
    house_way: bool


def rank_settings(
    rules: PaiGowRules, hand: Cards, dealer: Cards, seen: Cards, stake_cents: int, *, banker: bool
) -> list[RankedSetting]:
    """The legal settings, best first; of equals, the house way's and then the higher front.

    The dealer holds the cards `dealer` and none of those `seen`.
    """
    nets = [pai_gow_net(rules, outcome, stake_cents) for outcome in PAI_GOW_OUTCOMES]
    by_the_way = rules.way.set(hand)
    ranked = []
    showdown = banker, rules.push_on_dealer_high
    for setting, counts in rules.way.oppose(hand, dealer, seen, showdown):
        total = sum(count * net for count, net in zip(counts, nets, strict=True))
        ranked.append(RankedSetting(setting, counts, total, setting == by_the_way))
    return sorted(ranked, key=_merit, reverse=True)


def _merit(ranked: RankedSetting) -> tuple[int, bool, int, int]:
    front, back = ranked.setting.front_value, ranked.setting.back_value
    return ranked.total_cents, ranked.house_way, front.strength, back.strength
