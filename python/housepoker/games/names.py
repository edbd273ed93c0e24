"""Hands and comparisons in a dealer's words."""

from collections.abc import Callable
from functools import cache

from housepoker._core import HandValue, deciding_ranks
from housepoker._core import deciding_cards as deciding_cards
from housepoker._core import hand_name as hand_name
from housepoker._core import making_cards as making_cards
from housepoker.games.layout import Rank
from housepoker.rules.sections import line_name
from housepoker.rules.values import RANK_NAMES, RANKS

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


def why_higher(
    winner: str, higher: HandValue, lower: HandValue, name: Callable[[HandValue], str]
) -> str:
    """Why one hand beats another, with the deciding card."""
    verdict = f"{winner} wins with {spoken(name(higher))}, against {spoken(name(lower))}"
    ranks = deciding_ranks(higher, lower)
    return f"{verdict}; the {ranks[0]} decides, over the {ranks[1]}" if ranks else verdict


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
