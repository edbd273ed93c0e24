"""A hand that is to be played, and the moves that it has."""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from housepoker.games.actions import Decision


class Turn(NamedTuple):
    """All that the legal moves may depend on. It holds no card that the player cannot see."""

    box: int
    cards: tuple[str, ...]
    ante_cents: int
    earlier: tuple[str, ...]
    """This hand's decisions so far."""
    street: int
    board: tuple[str, ...]
    picked: tuple[str, ...] | None = None
    """The cards that one action names, when only that action is being looked for."""

    def picks(self, count: int) -> Iterable[tuple[str, ...]]:
        """The ways to pick so many cards of the hand."""
        if self.picked is None:
            return combinations(self.cards, count)
        return (self.picked,) if len(self.picked) == count else ()


class Option(NamedTuple):
    """A legal move. Two options of one turn differ in `decision` or in `cards`."""

    action: Decision
    decision: str
    """What events and histories call it. A hand that says ``fold`` is out of the round."""
    cards: tuple[str, ...] = ()
    wager: str | None = None
    cents: int = 0
    """What it adds to the stake of `wager`."""
    reserve_cents: int = 0
    """What the player must have left after that, for a raise."""
    draws: int = 0
    """It swaps `cards` for so many from the deck."""
    final: bool = True
    """Whether it ends the hand's turn on this street."""
    label: str | None = None
