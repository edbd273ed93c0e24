"""Stud's own move."""

from dataclasses import dataclass

from housepoker.cards import Cards, parse_cards
from housepoker.games.actions import Decision


@dataclass(frozen=True, slots=True)
class Exchange(Decision):
    """Pay the fee, and swap this card for the next in the deck."""

    type = "exchange"
    typed_as = ("exchange", "swap", "discard")
    card: str
    box: int | None = None

    def __post_init__(self) -> None:
        cards: Cards = self.card if isinstance(self.card, str) else [self.card]
        object.__setattr__(self, "card", str(parse_cards(cards, count=1)[0]))

    @property
    def picked(self) -> tuple[str, ...]:
        return (self.card,)
