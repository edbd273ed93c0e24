"""The base of what a seat can do, and the moves that many games share."""

from dataclasses import dataclass
from typing import ClassVar

from housepoker.games.records import Tagged


class Action(Tagged):
    """The base of the actions. A ``box`` of `None` is the seat's first, or the one in play."""

    __slots__ = ()


class Decision(Action):
    """A move with cards in play."""

    __slots__ = ()
    typed_as: ClassVar[tuple[str, ...]] = ()
    """What players type for it, the usual word first, if its type and its label are not all."""

    @property
    def picked(self) -> tuple[str, ...]:
        """The cards of the hand that the move names."""
        return ()


@dataclass(frozen=True, slots=True)
class Fold(Decision):
    type = "fold"
    typed_as = ("fold", "surrender")
    box: int | None = None


@dataclass(frozen=True, slots=True)
class Raise(Decision):
    type = "raise"
    typed_as = ("raise", "call")
    box: int | None = None
