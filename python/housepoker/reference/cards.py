"""Cards as plain strings: ``"As"``, ``"Td"`` and the joker, ``"Jk"``."""

from collections.abc import Iterable

Cards = str | Iterable[str]
"""Several cards: a collection of them, or one string with spaces between them."""

TEN, JACK, QUEEN, KING, ACE = 10, 11, 12, 13, 14
JOKER = "Jk"
DECK = tuple(letter + suit for letter in "23456789TJQKA" for suit in "cdhs")

RANK = {card: "23456789TJQKA".index(card[0]) + 2 for card in DECK} | {JOKER: ACE}
"""Each card's rank, 2 to 14. The joker is an ace unless a rule makes it something else."""


def read(cards: Cards, *sizes: int) -> tuple[str, ...]:
    """Return the cards as a tuple, checking that they are real, distinct and of a given count."""
    hand = tuple(cards.split() if isinstance(cards, str) else cards)
    for card in hand:
        if card not in RANK:
            raise ValueError(f"unknown card {card!r}")
        if hand.count(card) > 1:
            raise ValueError(f"repeated card {card}")
    if len(hand) not in sizes:
        raise ValueError(f"expected {' or '.join(map(str, sizes))} cards, got {len(hand)}")
    return hand


def one_suit(cards: Iterable[str]) -> bool:
    """Tell whether the natural cards, all but the joker, share a suit."""
    return len({card[1] for card in cards if card != JOKER}) == 1
