"""Pricing a group of Pai Gow hands that the core has counted under two strategies."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TypeAlias

from housepoker import _core
from housepoker.cards import Card, format_cards
from housepoker.families.pai_gow.scenario import PaiGowScenario

_Counts: TypeAlias = tuple[int, int, int]

HANDS = comb(53, 7)
DEALS = HANDS * comb(46, 7)


@dataclass(frozen=True)
class ValuedSetting:
    front: tuple[Card, ...]
    back: tuple[Card, ...]
    ev: float

    def __str__(self) -> str:
        return f"{format_cards(self.front)} / {format_cards(self.back)}"


@dataclass(frozen=True)
class Example:
    """One hand, set in two ways. In an audit the first is the house way's, the second the best."""

    first: ValuedSetting
    second: ValuedSetting
    gain: float
    """Of the second over the first, in stakes."""


def value_of(scenario: PaiGowScenario, counts: _Counts, deals: int) -> Fraction:
    """What these wins, pushes and losses add to the expected net, in stakes."""
    net = sum(count * cents for count, cents in zip(counts, scenario.nets.values(), strict=True))
    return Fraction(net, deals * scenario.ante_cents)


def gain_of(scenario: PaiGowScenario, group: _core.PaiGowContrast) -> Fraction:
    return value_of(scenario, group.second, DEALS) - value_of(scenario, group.first, DEALS)


def examples_of(scenario: PaiGowScenario, group: _core.PaiGowContrast) -> tuple[Example, ...]:
    def valued(setting: _core.Setting, counts: _Counts) -> ValuedSetting:
        return ValuedSetting(
            setting.front, setting.back, float(value_of(scenario, counts, sum(counts)))
        )

    pairs = (
        (valued(a, a_counts), valued(b, b_counts)) for a, a_counts, b, b_counts in group.examples
    )
    return tuple(Example(first, second, second.ev - first.ev) for first, second in pairs)
