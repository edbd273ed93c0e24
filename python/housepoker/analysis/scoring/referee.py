"""Many rounds at once, in arrays: what the player sees, may do, and gets for it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self

import numpy as np

from housepoker.analysis.scenario import S, Scenario
from housepoker.analysis.scoring.question import Codes, Flags, Floats, Indices, Question, Sight
from housepoker.cards import Card, format_cards
from housepoker.errors import InputError
from housepoker.rules.registry import load_part

UNFINISHED = -1
"""In place of an outcome: the player has another decision to make."""


@dataclass(frozen=True, slots=True)
class Deals:
    """Rounds in play, hidden cards and all."""

    cards: Codes
    """Rows as `deal` gives them, the player's cards first."""
    stages: Indices
    """What the player has done so far, as the family numbers it; zero at the deal."""

    @classmethod
    def fresh(cls, cards: Codes) -> Self:
        return cls(cards, np.zeros(len(cards), np.intp))

    def take(self, rows: Indices | Flags) -> Self:
        return type(self)(self.cards[rows], self.stages[rows])

    def put(self, rows: Indices, deals: Self) -> None:
        self.cards[rows], self.stages[rows] = deals.cards, deals.stages


class Referee(ABC, Generic[S]):
    """A family's ``SCORING`` part. Masks and values come from a `Sight`, so they cannot leak."""

    environments: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    """Gymnasium ids, each with its default ``game`` and its ``kind``."""
    may_lack: ClassVar[tuple[str, ...]] = ()
    """The parts of a sight in which the deck's size stands for a card that is not there yet."""

    kind: str
    """Games of one kind have the same actions."""
    actions: int
    width: int
    """The cards in a deal."""
    arguments: tuple[tuple[str, ...], ...]
    """The parts of the sight that each of a user's functions takes. The first function makes the
    first decision, and the last makes all the rest."""
    nets_cents: dict[str, int]
    """The net of each outcome, in the order that `advance` numbers them."""

    def __init__(self, scenario: S, threads: int, functions: int | None) -> None:
        """`functions` is how many a user gave, or `None` for a player who may do anything."""
        self.scenario, self.threads = scenario, threads
        layout = scenario.family.layout
        self.hand_size, self.deck_size = layout.hand_cards, layout.deck_size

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
    def read_actions(self, answer: object, question: Question) -> Indices:
        """An action for each row, from any form that a user's function may return."""

    @abstractmethod
    def name_action(self, hand: Codes, action: int) -> str: ...

    @abstractmethod
    def refusal(self, hand: Codes, action: int, where: str) -> InputError:
        """The error that explains an illegal action."""

    @abstractmethod
    def dealer_hands(self, deals: Deals) -> Codes:
        """The dealer's cards as the showdown shows them."""

    def codes(self, part: str) -> int:
        """How many values an entry in this part of a sight can have."""
        return self.deck_size + (part in self.may_lack)

    def dealer_text(self, cards: Codes) -> str:
        return to_text(cards)

    def fees_cents(self, deals: Deals) -> Indices | int:
        """What each round has cost already, however it ends."""
        return 0

    def regrets(self, sight: Sight) -> Floats:
        """What each action gives up against the best one, as a fraction of the stake."""
        values = self.values(sight)
        regrets: Floats = (values.max(axis=1, keepdims=True) - values) / self.scenario.ante_cents
        return regrets

    def describe(self, sight: Sight, row: int) -> str:
        """One round as its player sees it: ``As Kd 7h 4c 2d, upcard 9s``."""
        parts = []
        for name, column in sight.items():
            if len(cards := np.extract(column[row] < self.deck_size, column[row])):
                text = self.dealer_text(cards) if name == "dealer" else to_text(cards)
                parts.append(text if name == "hand" else f"{name} {text}")
        return ", ".join(parts)


def referee_of(scenario: Scenario[Any], threads: int, functions: int | None = None) -> Referee[Any]:
    kind: type[Referee[Any]] = load_part(scenario.rules.family, "scoring")
    return kind(scenario, threads, functions)


def to_cards(codes: Codes) -> tuple[Card, ...]:
    return tuple(Card(code) for code in np.ravel(codes).tolist())


def to_text(codes: Codes) -> str:
    return format_cards(to_cards(codes))
