"""A fast, exact engine for house-banked poker.

Cards and hands load with the package. The rest loads on first use, so that importing is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from housepoker._core import Setting, __version__
from housepoker.cards import DECK, JOKER, PAI_GOW_DECK, Card, format_cards, parse_cards
from housepoker.errors import (
    CardError,
    FoulError,
    HousePokerError,
    InputError,
    InputTypeError,
    MissingExtraError,
    MoneyError,
    RulesError,
)
from housepoker.hands import CATEGORIES, HandValue, Ranking, evaluate

if TYPE_CHECKING:
    from housepoker.rules import load_rules
