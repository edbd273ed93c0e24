"""Setting many Pai Gow hands at once, in NumPy arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housepoker import _core
from housepoker.arrays import as_hands, filled
from housepoker.checks import thread_count
from housepoker.families.pai_gow.setting import Way
from housepoker.families.pai_gow.ways.loading import compile_house_way
from housepoker.hands import Ranking


class SettingStrengths(NamedTuple):
    """Arrays of shape ``(n, 21)``. Setting ``k`` has the cards at ``FRONTS[k]`` in front."""

    front: NDArray[np.uint32]
    back: NDArray[np.uint32]
    foul: NDArray[np.bool_]


def house_way_many(
    cards: ArrayLike,
    way: Way = "classic",
    ranking: str | Ranking = "pai-gow",
    threads: int | None = 1,
    *,
    out: NDArray[Any] | None = None,
    simd: str | None = None,
) -> NDArray[np.uint8]:
    """Each row of seven cards set by a house way: columns 0–1 are the front, and 2–6 the back."""
    hands, count = as_hands(cards, 7), thread_count(threads)
    compiled = compile_house_way(way, ranking)
    return filled(
        out,
        hands,
        hands.shape,
        np.uint8,
        lambda settings: _core.house_way_into(hands, settings, compiled, count, simd),
    )


def settings_many(
    cards: ArrayLike, ranking: str | Ranking = "pai-gow", threads: int | None = 1
) -> SettingStrengths:
    """The strengths of the front and the back in all 21 settings of each row of seven cards."""
    hands = as_hands(cards, 7)
    strengths = np.empty((len(hands), len(_core.FRONTS), 2), np.uint32)
    _core.settings_into(hands, strengths, ranking, thread_count(threads))
    front, back = strengths[..., 0], strengths[..., 1]
    return SettingStrengths(front, back, front > back)


def foul_many(
    cards: ArrayLike, ranking: str | Ranking = "pai-gow", threads: int | None = 1
) -> NDArray[np.bool_]:
    """Whether each row, read as two front cards and then five back cards, is a foul."""
    hands = as_hands(cards, 7)
    fouls = np.zeros(len(hands), np.bool_)
    _core.fouls_into(hands, fouls, ranking, thread_count(threads))
    return fouls
