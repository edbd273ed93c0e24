"""How a game is dealt and shown: all that a client needs to lay out a table it has never seen."""

from dataclasses import dataclass
from typing import TypeVar

from housepoker.games.records import record

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Group:
    """A part of a hand that is compared by itself."""

    group: str
    label: str
    size: int
    start: int = 0
    """The place of its first card in a hand that is arranged."""
    place: str = ""
    """Where it lies, as a dealer says it: *behind*."""


@dataclass(frozen=True, slots=True)
class Spot:
    """A place for chips."""

    wager: str
    label: str
    placed: bool
    """Whether it is bet on before the deal."""
    results: tuple[str, ...]
    """The wagers whose chips and results lie here."""


@dataclass(frozen=True, slots=True)
class Command:
    """A control for one type of decision."""

    type: str
    label: str
    keys: tuple[str, ...]
    help: str
    main: bool = False
    pick: int = 0
    """How many cards of the hand the player picks for it."""
    pick_key: str | None = None
    """The key of the action that takes those cards."""
    pick_group: str | None = None
    """The group that they go to; without one, they are discarded."""
    for_you: str | None = None
    """What to say afterwards, if this leaves the choice to the house."""
    pick_least: int | None = None
    """The fewest cards that will do, if `pick` is only the most."""

    @property
    def picks(self) -> range:
        """The numbers of cards that it can take."""
        return range(self.pick_least or self.pick, self.pick + 1)

    @property
    def how_many(self) -> str:
        """Those numbers as text: *2*, or *1 to 5*."""
        return f"{self.pick_least} to {self.pick}" if self.pick_least else str(self.pick)


FOLD = Command("fold", "Fold", ("F3", "F"), "Give up the hand.")
RAISE = Command("raise", "Raise", ("F4", "R"), "Bet more, and play the hand.", main=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    deck_size: int = 52
    hand_cards: int
    dealer_cards: int
    dealer_shows: int = 0
    """How many of the dealer's cards, the last, are dealt face up."""
    board_cards: int = 0
    streets: tuple[int, ...] = (0,)
    """For each round of decisions, how many cards of the board are face up."""
    draws: int = 0
    """The most cards that one hand may draw from the deck."""
    groups: tuple[Group, ...]
    """Left to right. Until a hand is decided, all its cards are in the first."""
    spots: tuple[Spot, ...]
    """Left to right. The side bets' are added to those that a family gives."""
    commands: tuple[Command, ...]
    motto: str
    """Printed on the cloth."""
    leave_key: str = "F12"
    cloth: str = "green"

    def split(self, cards: tuple[T, ...], *, arranged: bool) -> list[tuple[Group, tuple[T, ...]]]:
        """A hand's cards, by group."""
        if not arranged or len(self.groups) == 1:
            return [(self.groups[0], cards)]
        return [(group, cards[group.start : group.start + group.size]) for group in self.groups]


@dataclass(frozen=True, slots=True)
class PayLine:
    line: str
    label: str
    pays: str
    short_pays: str | None = None
    """For the cloth, where the full words are too long."""
    prize: bool = False
    """Whether it is paid in place of the stake."""


@dataclass(frozen=True, slots=True)
class Rank:
    """A kind of hand, with an example."""

    name: str
    cards: tuple[str, ...]
    note: str


@record
class GroupView:
    group: str
    cards: tuple[str | None, ...]
    """`None` for a card that is face down."""
    name: str | None = None
    made_with: tuple[str, ...] = ()
    """The cards that make the hand, kickers left out."""
    gloss: str | None = None
    """What the name leaves unsaid."""


@dataclass(frozen=True, slots=True)
class Preview:
    """A hand split in two, in words, before it is played."""

    front: tuple[str, ...]
    back: tuple[str, ...]
    front_name: str
    back_name: str
    foul: str | None
    """Why it may not be played, or `None`."""
    groups: tuple[GroupView, ...] = ()
