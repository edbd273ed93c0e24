"""The value of a hand."""

from housepoker._core import CATEGORIES, HandValue, Ranking, evaluate

__all__ = ["CATEGORIES", "HandValue", "Ranking", "evaluate"]
