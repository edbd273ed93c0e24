"""What a seat knows when it must play a hand: all that a hint may use."""

from typing import NamedTuple


class Knowledge(NamedTuple):
    cards: tuple[str, ...]
    dealer: tuple[str, ...]
    """The dealer's cards that are face up."""
    seen: tuple[str, ...]
    """The cards of this seat's earlier boxes, their discards included."""
    discard: str | None
    """The cards that this hand has given up, with spaces between."""
    banker: bool
    stake_cents: int
    board: tuple[str, ...] = ()
    """The shared cards that are face up."""
    earlier: tuple[str, ...] = ()
    """This hand's decisions so far."""

    @property
    def discards(self) -> list[str]:
        return (self.discard or "").split()
