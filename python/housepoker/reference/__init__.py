"""A second implementation of the games, in plain Python, to check the first against."""

from .cards import DECK, JOKER
from .evaluation import CATEGORIES, Value, evaluate
from .house_ways import HOUSE_WAYS, house_way
from .setting import Setting, is_foul, legal_settings, settings, values

__all__ = [
    "CATEGORIES",
    "DECK",
    "HOUSE_WAYS",
    "JOKER",
    "Setting",
    "Value",
    "evaluate",
    "house_way",
    "is_foul",
    "legal_settings",
    "settings",
    "values",
]
