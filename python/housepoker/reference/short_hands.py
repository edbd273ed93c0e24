"""The best hand among any number of cards, by the five-, four- or three-card ranking."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple, Unpack

from .cards import ACE, DECK, JOKER, RANK, Cards, read
from .evaluation import CATEGORIES, COMPLETE, Ranking, evaluate

_Cards = tuple[str, ...]

ORDERS = {
    "three-card": ("high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush"),
    "four-card": (
        *("high_card", "pair", "two_pair", "straight", "flush"),
        *("three_of_a_kind", "straight_flush", "four_of_a_kind"),
    ),
    "five-card": CATEGORIES,
}
SIZES = {"three-card": 3, "four-card": 4, "five-card": 5}
_BY_GROUPS = {(4,): "four_of_a_kind", (3,): "three_of_a_kind", (2, 2): "two_pair", (2,): "pair"}


class Made(NamedTuple):
    """A hand's worth under one ranking: the greater wins."""

    level: int
    ranks: tuple[int, ...]
    category: str


def best_hand(
    cards: Cards, ranking: str = "five-card", *, pai_gow: bool = False, **options: Unpack[Ranking]
) -> Made:
    """Return the best of any number of cards. Too few for the ranking make no straight or flush."""
    hand = read(cards, *range(1, 15))
    if min(len(hand), SIZES[ranking]) == 5:
        value = max(evaluate(five, pai_gow=pai_gow, **options) for five in combinations(hand, 5))
        return Made(*value, value.category)
    return max(
        _with_joker(some, ranking) for some in combinations(hand, min(len(hand), SIZES[ranking]))
    )


def is_run(ranks: Collection[int]) -> bool:
    """Tell whether the ranks follow one another, with an ace high or low."""
    low = {1 if rank == ACE else rank for rank in ranks}
    return any(len(run) == len(ranks) == max(run) - min(run) + 1 for run in (set(ranks), low))


def stand_ins(cards: _Cards, allowed: Collection[str]) -> Iterator[_Cards]:
    """Yield the cards, with the joker as each of the allowed."""
    for card in allowed if JOKER in cards else [JOKER]:
        yield tuple(card if each == JOKER else each for each in cards)


def _with_joker(cards: _Cards, ranking: str) -> Made:
    """The joker is an ace, or any card that completes a straight or a flush."""
    allowed = []
    for card, natural in zip(DECK, stand_ins(cards, DECK), strict=False):
        made = _natural(natural, ranking)
        if JOKER not in cards or (
            card not in cards if made.category in COMPLETE else RANK[card] == ACE
        ):
            allowed.append(made)
    return max(allowed)


def _natural(cards: _Cards, ranking: str) -> Made:
    plain = [RANK[card] for card in cards]
    ranks = sorted(plain, key=lambda rank: (plain.count(rank), rank), reverse=True)
    groups = sorted((count for count in Counter(plain).values() if count > 1), reverse=True)
    category = _BY_GROUPS.get(tuple(groups), "high_card")
    if len(cards) == SIZES[ranking]:
        flush, straight = len({card[1] for card in cards}) == 1, is_run(ranks)
        category = "_".join(["straight"] * straight + ["flush"] * flush) or category
        if straight and ranks[0] == ACE and ranks[-1] == 2:
            ranks = [*ranks[1:], 1]
    return Made(ORDERS[ranking].index(category), tuple(ranks), category)
