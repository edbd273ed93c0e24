"""The ways to set seven Pai Gow cards as a front and a back."""

from itertools import combinations
from typing import NamedTuple, Unpack

from .cards import Cards, read
from .evaluation import Ranking, Value, evaluate


class Setting(NamedTuple):
    """Two cards in front and five behind."""

    front: tuple[str, ...]
    back: tuple[str, ...]


def settings(cards: Cards) -> list[Setting]:
    """Return all 21 settings of seven cards, fouls included."""
    hand = read(cards, 7)
    return [
        Setting(front, tuple(card for card in hand if card not in front))
        for front in combinations(hand, 2)
    ]


def values(front: Cards, back: Cards, **ranking: Unpack[Ranking]) -> tuple[Value, Value]:
    """Return the Pai Gow values of a front and a back."""
    return (
        evaluate(read(front, 2), pai_gow=True, **ranking),
        evaluate(read(back, 5), pai_gow=True, **ranking),
    )


def is_foul(front: Cards, back: Cards, **ranking: Unpack[Ranking]) -> bool:
    """Tell whether the front outranks the back."""
    front_value, back_value = values(front, back, **ranking)
    # A front that equals the back's best two cards is the shorter tuple, and so the lower.
    return front_value > back_value


def legal_settings(cards: Cards, **ranking: Unpack[Ranking]) -> list[Setting]:
    """Return the settings that are not fouls."""
    return [setting for setting in settings(cards) if not is_foul(*setting, **ranking)]
