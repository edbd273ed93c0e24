"""Setting one Pai Gow hand."""

from os import PathLike
from typing import TypeAlias

from housepoker._core import FRONTS, Setting, settings
from housepoker.cards import Cards
from housepoker.hands import Ranking
from housepoker.rules import HouseWayFile, compile_house_way

__all__ = ["FRONTS", "Setting", "Way", "house_way", "settings"]

Way: TypeAlias = str | PathLike[str] | HouseWayFile
"""A shipped house way's name, the path of a house-way file, or one that is loaded already."""


def house_way(cards: Cards, way: Way = "classic", ranking: str | Ranking = "pai-gow") -> Setting:
    """Seven cards set as the dealer would set them. The setting's `rule` says why."""
    return compile_house_way(way, ranking).set(cards)
