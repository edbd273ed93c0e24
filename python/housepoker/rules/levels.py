"""A least hand, as a rule file names it: ``pair of fours``, ``queen high``, ``four aces``."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from housepoker.errors import suggest
from housepoker.hands import HandValue
from housepoker.rules.paytable import HAND_LINES
from housepoker.rules.values import RANK_NAMES, RANK_PLURALS, RANKS, read_rank, shown, word

_LOW = ("high_card", "pair")
ORDERS = {
    "five-card": tuple(reversed(HAND_LINES)),
    "four-card": (
        *(*_LOW, "two_pair", "straight", "flush"),
        *("three_of_a_kind", "straight_flush", "four_of_a_kind"),
    ),
    "three-card": (*_LOW, "flush", "straight", "three_of_a_kind", "straight_flush"),
}
"""Each ranking's categories, rising."""
SIZES = {"five-card": 5, "four-card": 4, "three-card": 3}

_BY_GROUPS = {
    (): "high_card",
    (2,): "pair",
    (2, 2): "two_pair",
    (3,): "three_of_a_kind",
    (4,): "four_of_a_kind",
}
_PHRASES = {
    "high_card": "{rank}_high",
    "pair": "pair_of_{ranks}",
    "two_pair": "{ranks}_up",
    "three_of_a_kind": "three_{ranks}",
    "straight": "{rank}_high_straight",
    "flush": "{rank}_high_flush",
    "full_house": "{ranks}_full",
    "four_of_a_kind": "four_{ranks}",
    "straight_flush": "{rank}_high_straight_flush",
}


class Level(NamedTuple):
    """The least hand of a category that has these leading ranks, from 0 for a two."""

    category: str
    ranks: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        if not self.ranks:
            return self.category
        rank = "_".join(RANK_NAMES[each] for each in self.ranks)
        return _PHRASES[self.category].format(rank=rank, ranks=RANK_PLURALS[self.ranks[0]])

    @property
    def words(self) -> str:
        if self.category == "high_card" and self.ranks:
            return f"{'-'.join(RANK_NAMES[each] for each in self.ranks)} high"
        return self.name.replace("_high_", "-high_").replace("_", " ")

    def height(self, ranking: str) -> tuple[int, tuple[int, ...]]:
        """A key that sorts levels, and hands among them."""
        return ORDERS[ranking].index(self.category), self.ranks


def level_of(value: HandValue) -> Level:
    return Level(value.category, tuple(map(RANKS.index, value.ranks)))


def level_of_part(cards: Sequence[str]) -> Level:
    """Of cards too few for a straight or a flush."""
    held = [RANKS.index(card[0]) for card in cards]
    ranks = sorted(held, key=lambda rank: (held.count(rank), rank), reverse=True)
    groups = tuple(held.count(rank) for rank in dict.fromkeys(ranks) if held.count(rank) > 1)
    return Level(_BY_GROUPS[groups], tuple(ranks))


@cache
def _by_name() -> dict[str, Level]:
    levels = [Level(category) for category in HAND_LINES]
    levels += (Level(category, (rank,)) for category in _PHRASES for rank in range(len(RANKS)))
    return {level.name: level for level in levels}


def _in_words(face: re.Match[str]) -> str:
    return (RANK_PLURALS if face[2] else RANK_NAMES)[read_rank(face[1])]


def read_level(value: object) -> Level:
    text = word(value[:80]) if isinstance(value, str) else ""
    text = re.sub("^an?_(?=pair|straight|flush|full|royal)|_or_better$", "", text)
    # The ranks may be faces, as in "pair of 4s".
    text = re.sub(r"(?<![a-z0-9])(10|[2-9tjqka])(s?)(?![a-z0-9])(?!_kind)", _in_words, text)
    if level := _by_name().get(text):
        return level
    try:
        ranks = tuple(map(read_rank, text.removesuffix("_high").split("_")))
    except ValueError:
        ranks = ()
    # One rank alone could mean a pair of it.
    if ranks and (len(ranks) > 1 or text.endswith("_high")):
        if list(ranks) == sorted(set(ranks), reverse=True):
            return Level("high_card", ranks)
        raise ValueError(f"{shown(value)} must name different ranks, the highest first")
    examples = 'with a rank, write as "pair of fours", "queen high" or "four aces"'
    raise ValueError(f"{shown(value)} is not a hand; {examples}; {suggest(text, HAND_LINES)}")
