"""Hands and comparisons in a dealer's words."""

from collections.abc import Callable
from functools import cache

from housepoker._core import HandValue
from housepoker.rules import sections
from housepoker.rules.values import RANK_NAMES, RANKS

_RUNS = ("straight", "straight_flush")
_MAKING = {"pair": 2, "two_pair": 4, "three_of_a_kind": 3, "four_of_a_kind": 4}
_TAKE_AN_ARTICLE = ("pair", "straight", "flush", "full house", "royal flush", "seven-card")


@cache
def rank_name(rank: str) -> str:
    return RANK_NAMES[RANKS.index(rank)]


def spoken(name: str) -> str:
    """A hand's name as it stands in a sentence: *a flush*, but *two pair*."""
    return f"a {name}" if name.startswith(_TAKE_AN_ARTICLE) else name


def spoken_line(line: str) -> str:
    """A pay table's line as it stands in a sentence."""
    return spoken(sections.line_name(line).lower())


def making_cards(value: HandValue, high_cards: int = 1) -> tuple[str, ...]:
    """The cards that make a hand what it is called, without its kickers."""
    count = high_cards if value.category == "high_card" else _MAKING.get(value.category, 5)
    return tuple(map(str, value.cards[:count]))


def deciding_ranks(higher: HandValue, lower: HandValue) -> tuple[str, str] | None:
    """The first ranks that differ, unless the categories or two runs decide by themselves."""
    if higher.category != lower.category or higher.category in _RUNS:
        return None
    for high, low in zip(higher.ranks, lower.ranks, strict=False):
        if high != low:
            return high, low
    return None


def why_higher(
    winner: str, higher: HandValue, lower: HandValue, name: Callable[[HandValue], str]
) -> str:
    """Why one hand beats another, with the deciding card."""
    verdict = f"{winner} wins with {spoken(name(higher))}, against {spoken(name(lower))}"
    ranks = deciding_ranks(higher, lower)
    if ranks is None:
        return verdict
    return f"{verdict}; the {rank_name(ranks[0])} decides, over the {rank_name(ranks[1])}"


def line_name(line: str) -> str:
    """A key in words, short enough for a label."""
    return line.replace("_", " ")


def label(key: str) -> str:
    return line_name(key).capitalize()


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
