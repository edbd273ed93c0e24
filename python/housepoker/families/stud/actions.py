"""Stud's own move."""

from collections.abc import Iterable
from dataclasses import dataclass

from housepoker.cards import parse_cards
from housepoker.errors import CardError
from housepoker.games.actions import Decision


@dataclass(frozen=True, slots=True)
class Exchange(Decision):
    """Pay the fee, and swap these cards for the next in the deck."""

    type = "exchange"
    typed_as = ("exchange", "swap", "discard")
    card: str
    """One card, or several with spaces between. They are kept highest first."""
    box: int | None = None

    def __post_init__(self) -> None:
        given = self.card if isinstance(self.card, Iterable) else [self.card]
        if not (cards := sorted(parse_cards(given), reverse=True)):
            raise CardError("an exchange needs a card to give up")
        object.__setattr__(self, "card", " ".join(map(str, cards)))

    @property
    def picked(self) -> tuple[str, ...]:
        return tuple(self.card.split())
