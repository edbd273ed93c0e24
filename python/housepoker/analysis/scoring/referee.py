"""Many rounds at once, in arrays: what the player sees, may do, and gets for it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from housepoker.analysis.scenario import Scenario
from housepoker.cards import Card, format_cards
from housepoker.errors import InputError

Codes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Sight: TypeAlias = dict[str, Codes]
"""All that the player may see, a row to a round: ``hand``, and by the game ``upcard``,
``discard`` or ``dealer``."""

UNFINISHED = -1
"""In place of an outcome: the player has another decision to make."""
NO_DISCARD = 52


@dataclass(frozen=True, slots=True)
class Deals:
    """Rounds in play, hidden cards and all."""

    cards: Codes
    """Rows as `deal` gives them. An exchange swaps the discard with the row's last card."""
    exchanged: Flags

    @classmethod
    def fresh(cls, cards: Codes) -> Self:
        return cls(cards, np.zeros(len(cards), np.bool_))

    def take(self, rows: Indices) -> Self:
        return type(self)(self.cards[rows], self.exchanged[rows])

    def put(self, rows: Indices, deals: Self) -> None:
        self.cards[rows], self.exchanged[rows] = deals.cards, deals.exchanged


class Referee(ABC):
    """A game's rules over arrays. Masks and values come from a `Sight`, so they cannot leak."""

    hand_size: int
    deck_size: int
    actions: int
    width: int
    """The cards in a deal."""
    nets_cents: dict[str, int]
    """The net of each outcome, in the order that `advance` numbers them."""

    def __init__(self, play: Scenario[Any], threads: int) -> None:
        self.play, self.threads = play, threads

    @abstractmethod
    def sight(self, deals: Deals) -> Sight:
        """New arrays, which share no memory with the deals."""

    @abstractmethod
    def legal(self, sight: Sight) -> Flags:
        """For each round, whether each action may be taken."""

    @abstractmethod
    def values(self, sight: Sight) -> Floats:
        """Each action's expected net in cents, with best play after it. An illegal one forfeits."""

    @abstractmethod
    def advance(self, deals: Deals, actions: Indices) -> Indices:
        """Take the actions, and give each round's outcome. An illegal one forfeits the stake."""

    @abstractmethod
    def dealer_hands(self, deals: Deals) -> Codes:
        """The dealer's cards as the showdown shows them."""

    @abstractmethod
    def name_action(self, hand: Codes, action: int) -> str: ...

    @abstractmethod
    def refusal(self, hand: Codes, action: int, where: str) -> InputError:
        """The error that explains an illegal action."""

    def regrets(self, sight: Sight) -> Floats:
        """What each action gives up against the best one, as a fraction of the stake."""
        values = self.values(sight)
        regrets: Floats = (values.max(axis=1, keepdims=True) - values) / self.play.ante_cents
        return regrets


def to_cards(codes: Codes) -> tuple[Card, ...]:
    return tuple(Card(code) for code in np.ravel(codes).tolist())


def to_text(codes: Codes) -> str:
    return format_cards(to_cards(codes))


def describe(sight: Sight, row: int) -> str:
    """One round as its player sees it: ``As Kd 7h 4c 2d, upcard 9s``."""
    parts = [to_text(sight["hand"][row])]
    if "upcard" in sight:
        parts.append(f"upcard {to_text(sight['upcard'][row])}")
    if "discard" in sight and sight["discard"][row] != NO_DISCARD:
        parts.append(f"discard {to_text(sight['discard'][row])}")
    if "dealer" in sight:
        dealer = sight["dealer"][row]
        parts.append(f"dealer {to_text(dealer[:2])} / {to_text(dealer[2:])}")
    return ", ".join(parts)
