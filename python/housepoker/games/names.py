"""Hands and comparisons in a dealer's words."""

from collections.abc import Callable
from functools import cache

from housepoker._core import HandValue
from housepoker.games.layout import Rank
from housepoker.rules.sections import line_name
from housepoker.rules.values import RANK_NAMES, RANKS

_RUNS = ("straight", "straight_flush")
_MAKING = {"pair": 2, "two_pair": 4, "three_of_a_kind": 3, "four_of_a_kind": 4}
_TAKE_AN_ARTICLE = ("pair", "straight", "flush", "full house", "royal flush", "seven-card")

POKER_RANKS = tuple(
    Rank(name, tuple(cards.split()), note)
    for name, cards, note in (
        ("Royal flush", "As Ks Qs Js Ts", "Ten to ace, in one suit"),
        ("Straight flush", "9h 8h 7h 6h 5h", "Five in a row, in one suit"),
        ("Four of a kind", "Qs Qh Qd Qc 4s", "All four of one rank"),
        ("Full house", "8s 8h 8d Kc Kd", "Three of a kind and a pair"),
        ("Flush", "Kd Jd 8d 6d 3d", "Five of one suit"),
        ("Straight", "Tc 9d 8s 7h 6c", "Five in a row; an ace is high or low"),
        ("Three of a kind", "7s 7h 7c Kd 2s", "Three of one rank"),
        ("Two pair", "Js Jd 5h 5c 9s", "The higher pair counts first"),
        ("Pair", "Th Tc As 8d 3c", "Of equal pairs, the other cards decide"),
        ("High card", "Ah Qc 9d 6s 4h", "The highest card, then the next"),
    )
)


@cache
def rank_name(rank: str) -> str:
    return RANK_NAMES[RANKS.index(rank)]


def spoken(name: str) -> str:
    """A hand's name as it stands in a sentence: *a flush*, but *two pair*."""
    return f"a {name}" if name.startswith(_TAKE_AN_ARTICLE) else name


def spoken_line(line: str) -> str:
    """A pay table's line as it stands in a sentence."""
    return spoken(line_name(line).lower())


def making_cards(value: HandValue, high_cards: int = 2) -> tuple[str, ...]:
    """The cards that make a hand what it is called, without its kickers."""
    count = high_cards if value.category == "high_card" else _MAKING.get(value.category, 5)
    return tuple(map(str, value.cards[:count]))


def _deciding_place(one: HandValue, other: HandValue) -> int | None:
    """Where the ranks first differ, unless the categories or two runs decide by themselves."""
    if one.category != other.category or one.category in _RUNS:
        return None
    for place, (mine, theirs) in enumerate(zip(one.ranks, other.ranks, strict=False)):
        if mine != theirs:
            return place
    return None


def deciding_cards(one: HandValue, other: HandValue) -> tuple[str, ...]:
    place = _deciding_place(one, other)
    return () if place is None else (str(one.cards[place]), str(other.cards[place]))


def why_higher(
    winner: str, higher: HandValue, lower: HandValue, name: Callable[[HandValue], str]
) -> str:
    """Why one hand beats another, with the deciding card."""
    verdict = f"{winner} wins with {spoken(name(higher))}, against {spoken(name(lower))}"
    place = _deciding_place(higher, lower)
    if place is None:
        return verdict
    high, low = rank_name(higher.ranks[place]), rank_name(lower.ranks[place])
    return f"{verdict}; the {high} decides, over the {low}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
