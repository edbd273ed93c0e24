"""Cards, and reading them from text."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from housepoker._core import Card, parse_cards
from housepoker.errors import InputTypeError

__all__ = ["DECK", "JOKER", "PAI_GOW_DECK", "Card", "Cards", "format_cards", "parse_cards"]

Cards: TypeAlias = str | Iterable[Card | str | SupportsIndex]
"""Cards as text (``"As Kd"``), or one by one as `Card`s, texts or codes."""

DECK = tuple(Card(code) for code in range(52))
JOKER = Card(52)
PAI_GOW_DECK = (*DECK, JOKER)


def format_cards(cards: Cards) -> str:
    """Cards, or their codes, as the text that `parse_cards` reads back: ``As Td Jk``."""
    if isinstance(cards, str):
        cards = parse_cards(cards)
    elif not isinstance(cards, Iterable):
        raise InputTypeError(f"expected cards, such as 'As Kd', not {type(cards).__name__}")
    return " ".join(str(Card(card)) for card in cards)
