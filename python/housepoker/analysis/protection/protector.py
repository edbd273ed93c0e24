"""What a family supplies for game protection: best play with more knowledge than the rules give."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any, Generic, NamedTuple

import numpy as np

from housepoker._core import BLOCK_ROUNDS
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import S, Scenario
from housepoker.analysis.scoring.question import Codes, Floats
from housepoker.analysis.simulation.dealing import deal_rows
from housepoker.checks import thread_count
from housepoker.rules.registry import load_part


class Positions(NamedTuple):
    """Hands to be played, a row to each. Cards that nobody knows have no columns."""

    hand: Codes
    dealer: Codes
    """Cards that the dealer holds, any upcard last."""
    board: Codes
    """The shared cards that are face up, in the order dealt."""
    coming: Codes
    """The last cards of the board, known before they are turned."""
    seen: Codes
    """Cards that are neither the dealer's nor still to come."""
    earlier: tuple[str, ...] = ()
    """The decisions so far, which are the same in every row."""

    @property
    def groups(self) -> tuple[Codes, ...]:
        return self.hand, self.dealer, self.board, self.coming, self.seen


class BestPlay(NamedTuple):
    """Over every deal. Here and below, a net is of the main bet, in antes."""

    net: Fraction | float
    """The mean: a fraction if it is counted."""
    square: float
    """The mean of the net's square."""
    moves: Mapping[str, float]
    """The share of rounds in which each kind of move is made, by its name in words."""
    standard_error: float | None = None
    positions: int | None = None
    """How many were sampled."""

    @property
    def standard_deviation(self) -> float:
        return sqrt(max(self.square - float(self.net) ** 2, 0))


class Sampled(NamedTuple):
    """A number for each deal. Over all deals, its mean is that of `BestPlay`."""

    net: Floats
    square: Floats
    moves: Mapping[str, Floats]
    control: Floats
    """A number whose mean is the honest net, and which follows `net` as closely as can be. Best is
    the value, with all that is known, of playing as one would without it."""


class Valued(NamedTuple):
    moves: tuple[str, ...]
    values: Floats
    """By position and move: the expected net with best play after it, or NaN if it is illegal."""


@dataclass
class Protector(ABC, Generic[S]):
    """A family's ``PROTECTION`` part is a subclass. Leaks and cards come to it checked.

    Deals are rows of `Leak.width` cards. No answer may depend on the number of threads.
    """

    scenario: S
    threads: int

    @abstractmethod
    def count(self, leak: Leak, progress: Progress | None) -> BestPlay | None:
        """`None`, at once, if it would take two cores over a minute. Honest play is counted."""

    @abstractmethod
    def sample(self, leak: Leak, deals: Codes) -> Sampled:
        """For a leak that is not counted: the exact value of each deal's position."""

    @abstractmethod
    def play(self, leak: Leak, deals: Codes) -> Mapping[str, int]:
        """Play each deal out at best: how many end in each of the scenario's outcomes."""

    @abstractmethod
    def value(self, positions: Positions) -> Valued:
        """What advice gives, for many positions."""

    def admit(self, leak: Leak) -> None:
        """Refuse a leak that the family cannot value, before any work is done."""

    def notes(self) -> Iterator[str]:
        """What a reader should know of a sampled figure."""
        yield from ()

    def batch(self, leak: Leak) -> int:
        """How many deals to `sample` at once: about a second's work."""
        return 4096

    def rounds(self, leak: Leak) -> int:
        """The same for `play`."""
        return self.batch(leak)

    def batches(self, leak: Leak, size: int, seed: int) -> Iterator[Codes]:
        """The deals of a seed, without end, about `size` at a time."""
        layout, blocks = self.scenario.family.layout, max(size // BLOCK_ROUNDS, 1)
        for at in itertools.count(0, blocks):
            deals = deal_rows(layout.deck_size, leak.width(layout), blocks * BLOCK_ROUNDS, seed, at)
            yield from np.array_split(deals, max(len(deals) // size, 1))

    def positions(self, leak: Leak, deals: Codes) -> Positions:
        """What is known at the first decision of each deal. The dealer shows the last cards."""
        layout = self.scenario.family.layout
        board = layout.hand_cards + layout.dealer_cards
        others, shown = board + layout.board_cards, board + layout.streets[0]
        return Positions(
            deals[:, : layout.hand_cards],
            deals[:, board - layout.dealer_shows - leak.exposed : board],
            deals[:, board:shown],
            deals[:, others - leak.exposed_board : others],
            deals[:, others : others + leak.shared * layout.hand_cards],
        )


def protector_of(scenario: Scenario[Any], threads: int | None = None) -> Protector[Any]:
    kind: type[Protector[Any]] = load_part(scenario.rules.family, "protection")
    return kind(scenario, thread_count(threads))
