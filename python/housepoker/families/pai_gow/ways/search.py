"""Finding rules that set hands better than a house way does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from housepoker.analysis.strategy.search import ANY, Candidate, Rule, Topic, Values, grow_rules
from housepoker.families.pai_gow.ways.description import holding_words
from housepoker.families.pai_gow.ways.schema import (
    FRONTS,
    HANDS,
    MAX_RULES,
    HouseWayFile,
    HouseWayRule,
)

TRIED = tuple(front for front in FRONTS if not ("sixth" in front or "seventh" in front))
"""The lowest singles go in front only to leave a complete hand, which another front says."""

# Of the stake. A condition that gains less is not worth remembering.
_CONDITION_COST = 1.5e-6
_FLAGS = ("joker", "complete", "straight", "flush")
_RANKS = ("set", "high_pair", "low_pair", "highest_single")
_TWO_CARDS = [(high, low) for high in range(13) for low in range(high)]
_TWO_CARDS += [(rank, rank) for rank in range(13)]


class Choices(NamedTuple):
    """By class of hand, as the core gives them for the fronts that are `TRIED`."""

    facts: Mapping[str, NDArray[np.uint8]]
    own: Values
    values: Values
    fronts: NDArray[np.uint8]


def better_rules(
    choices: Choices, most: int, stake_cents: int, threads: int
) -> tuple[list[HouseWayRule], list[float]]:
    """Rules to put before the way's own, and what lists of one, two and so on gain, in stakes."""
    topics = [_topic(choices, shape) for shape in range(len(HANDS))]
    lists = grow_rules(topics, most, _CONDITION_COST * stake_cents, threads)
    return [*map(_written, lists[-1][0])], [gain / stake_cents for _, gain in lists[1:]]


def _topic(choices: Choices, shape: int) -> Topic[tuple[str, str]]:
    rows = np.flatnonzero(choices.facts["hand"] == shape)
    hands = np.column_stack([choices.facts[key][rows] for key in (*_FLAGS, *_RANKS)])
    for column in hands.T[len(_FLAGS) :]:
        # A rule that names ranks asks that there be one, so it cannot take in "none".
        column *= column.all()
    if (hands[:, -2] == hands[:, -3]).all():
        hands[:, -2] = 0
    own, plays = choices.own[rows], []
    for number, front in enumerate(TRIED):
        values = choices.values[rows, number]
        if (values > own).any():
            facts = np.column_stack([hands, choices.fronts[rows, number]])
            plays.append(Candidate((HANDS[shape], front), facts, values))
    return Topic(own, plays)


def _written(rule: Rule[tuple[str, str]]) -> HouseWayRule:
    hand, front = rule.play.move
    asked: dict[str, Any] = {}
    for key, (low, high) in zip((*_FLAGS, *_RANKS, "", "keeps_complete"), rule.ranges, strict=True):
        if (low, high) == ANY:
            continue
        if key in _RANKS:
            asked[key] = sum(1 << rank for rank in range(13) if low <= rank + 1 <= high)
        elif key:
            asked[key] = bool(low)
        else:
            asked["front_at_least"] = _TWO_CARDS[low] if low else None
            asked["front_at_most"] = _TWO_CARDS[high] if high < len(_TWO_CARDS) else None
    unnamed = HouseWayRule(name="", hands=(hand,), fronts=(front,), **asked)
    return replace(unnamed, name=holding_words(unnamed).replace(";", ",")[:110].strip())


def with_rules(way: HouseWayFile, rules: Sequence[HouseWayRule], **about: str) -> HouseWayFile:
    """The way with these rules first, each under a name of its own."""
    taken, first = {rule.name.casefold() for rule in way.rules}, []
    for rule in rules[: MAX_RULES - len(way.rules)]:
        names = (rule.name, *(f"{rule.name} ({number})" for number in range(2, 2 * MAX_RULES)))
        first.append(replace(rule, name=next(n for n in names if n.casefold() not in taken)))
        taken.add(first[-1].name.casefold())
    return HouseWayFile.from_table(way.as_table() | about | {"rule": [*first, *way.rules]})
