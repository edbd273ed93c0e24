"""Hand values, found by trying every five cards and every card for the joker."""

from functools import cache
from itertools import combinations
from typing import NamedTuple, TypedDict

from .cards import ACE, JOKER, RANK, Cards, one_suit, read

CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
    "five_aces",
)
COMPLETE = ("straight", "flush", "straight_flush", "royal_flush")
"""The categories that the joker may complete as any card."""


class Value(NamedTuple):
    """A hand's worth: the greater value wins.

    ``level`` indexes ``CATEGORIES``. ``ranks`` holds every card's rank in order of significance,
    so a front compares correctly with a back too.
    """

    level: int
    ranks: tuple[int, ...]

    @property
    def category(self) -> str:
        """The category's name."""
        return CATEGORIES[self.level]


class Ranking(TypedDict, total=False):
    """The options of ``evaluate`` that a Pai Gow table chooses."""

    wheel: str | None
    joker_in_flush: str


def evaluate(
    cards: Cards,
    *,
    pai_gow: bool = False,
    wheel: str | None = None,
    joker_in_flush: str = "highest",
) -> Value:
    """Return the value of two cards, or of the best five among five, six or seven.

    ``wheel`` ranks A-2-3-4-5 as the ``"lowest"`` straight or the ``"second"`` highest; the default
    is second in Pai Gow and lowest elsewhere. ``joker_in_flush`` is ``"highest"``, the highest rank
    that the flush lacks, or ``"ace"``, an ace even beside the natural one.
    """
    hand = read(cards, 2, 5, 6, 7)
    if wheel is None:
        wheel = "second" if pai_gow else "lowest"
    if wheel not in ("lowest", "second"):
        raise ValueError(f"unknown wheel {wheel!r}")
    if joker_in_flush not in ("highest", "ace"):
        raise ValueError(f"unknown joker_in_flush {joker_in_flush!r}")
    if JOKER in hand and not pai_gow:
        raise ValueError(f"{JOKER} is not in a 52-card deck")

    if len(hand) == 2:
        low, high = sorted(RANK[card] for card in hand)
        return Value(CATEGORIES.index("pair" if low == high else "high_card"), (high, low))
    return max(
        _five_cards(
            tuple(sorted(RANK[card] for card in five if card != JOKER)),
            one_suit(five),
            wheel,
            joker_in_flush,
        )
        for five in combinations(hand, 5)
    )


@cache
def _five_cards(naturals: tuple[int, ...], suited: bool, wheel: str, joker_in_flush: str) -> Value:
    """Value five natural ranks, or four and the joker."""
    if len(naturals) == 5:
        return _without_joker(naturals, suited, wheel)

    allowed = []
    for rank in range(2, ACE + 1):
        # All that matters of the joker's suit is whether it makes five of one suit.
        for flush in (False, True) if suited else (False,):
            value = _without_joker((*naturals, rank), flush, wheel)
            if value.category == "flush":
                may_be = rank == ACE if joker_in_flush == "ace" else rank not in naturals
            else:
                may_be = rank == ACE or value.category in COMPLETE
            if may_be:
                allowed.append(value)
    return max(allowed)


def _without_joker(five: tuple[int, ...], flush: bool, wheel: str) -> Value:
    ranks = tuple(sorted(five, key=lambda rank: (five.count(rank), rank), reverse=True))
    shape = sorted((five.count(rank) for rank in set(five)), reverse=True)
    is_wheel = ranks == (ACE, 5, 4, 3, 2)
    straight = is_wheel or (len(shape) == 5 and ranks[0] - ranks[4] == 4)
    if is_wheel and wheel == "lowest":
        ranks = (5, 4, 3, 2, 1)

    if shape == [5]:
        category = "five_aces"
    elif flush and ranks == (14, 13, 12, 11, 10):
        category = "royal_flush"
    elif flush and straight:
        category = "straight_flush"
    elif shape == [4, 1]:
        category = "four_of_a_kind"
    elif shape == [3, 2]:
        category = "full_house"
    elif flush:
        category = "flush"
    elif straight:
        category = "straight"
    elif shape == [3, 1, 1]:
        category = "three_of_a_kind"
    elif shape == [2, 2, 1]:
        category = "two_pair"
    elif shape == [2, 1, 1, 1]:
        category = "pair"
    else:
        category = "high_card"
    return Value(CATEGORIES.index(category), ranks)
