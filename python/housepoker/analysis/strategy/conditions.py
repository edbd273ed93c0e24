"""What a plain rule can ask about the cards: its key, how a file spells it, and its words."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from housepoker.games.names import spoken
from housepoker.rules.levels import Level, read_level
from housepoker.rules.values import RANK_FACES, read_choice, read_flag, read_rank, read_whole

_LEADS = ("below", "equal", "above")
_UP = "more|better|higher|above"
_DOWN = "fewer|less|worse|lower|below"


class Span(NamedTuple):
    """Both ends are included, and `None` leaves one open. An end is a number or a `Level`."""

    low: Any
    high: Any


class Scale(NamedTuple):
    """A kind of value."""

    read_one: Callable[[Any], Any]
    write_one: Callable[[Any], object]
    up: str = ""
    down: str = ""

    def read(self, value: object) -> Span:
        text = " ".join(value[:200].lower().split()) if isinstance(value, str) and self.up else ""
        if found := re.fullmatch(f"(.+) or (?:({_UP})|{_DOWN})", text):
            end = self.read_one(found[1])
            return Span(end, None) if found[2] else Span(None, end)
        low, to, high = text.partition(" to ")
        return Span(*map(self.read_one, (low, high) if to else (value, value)))

    def write(self, span: Span, say: Callable[[Any], object] | None = None) -> object:
        (low, high), say = span, say or self.write_one
        if low == high:
            return say(low)
        if low is None or high is None:
            return f"{say(high)} or {self.down}" if low is None else f"{say(low)} or {self.up}"
        return f"{say(low)} to {say(high)}"


COUNT = Scale(lambda value: read_whole(value, 0, 10_000), int, "more", "fewer")
RANK = Scale(read_rank, RANK_FACES.__getitem__, "higher", "lower")
HAND = Scale(read_level, lambda level: level.words, "better", "worse")
FLAG = Scale(lambda value: int(read_flag(value)), bool)
LEAD = Scale(
    lambda value: _LEADS.index(read_choice(value, _LEADS)), _LEADS.__getitem__, *_LEADS[::-2]
)


class View(NamedTuple):
    """How many cards are where when a street is played."""

    own: int
    up: int = 0
    hidden: int = 0
    """Of the dealer's."""
    board: int = 0
    to_come: int = 0
    """That the player's hand may yet be given."""
    stakes_vary: bool = False

    @property
    def has_dealer(self) -> bool:
        return self.up + self.hidden > 0

    @property
    def ranked(self) -> int:
        """With no dealer to share it, the board is the player's own."""
        return self.own if self.has_dealer else self.own + self.board

    @property
    def open(self) -> int:
        """The cards that the dealer is seen to have the use of."""
        return (self.up + self.board) * self.has_dealer


class Condition(NamedTuple):
    scale: Scale
    applies: Callable[[View], object]
    phrase: str
    """``{}`` is the span; `words` fills in the rest."""
    none: str = ""
    """In its place, if the value must be zero or false."""
    some: str = ""
    """In its place, if the value must only be above zero."""
    term: str = ""
    """What a card that uses it must explain."""
    effort: tuple[float, float] = (1, 1)
    """How hard it is to remember a lower end, and an upper one."""

    def words(self, span: Span, view: View) -> str:
        phrase = self.phrase
        if self.none and span.high == 0:
            phrase = self.none
        elif self.some and span == (1, None):
            phrase = self.some
        shown, among = ("the open cards", "among") if view.up else ("the board", "on")
        top = "the upcard" if view.up == view.open == 1 else shown
        said = self.scale.write(span, _hand_words if self.scale is HAND else None)
        if span.high == Level("high_card") and span.low in (None, span.high):
            said = "less than a pair"
        if self.scale is LEAD:
            said = str(said).replace("equal", "equal to")
        if self.scale is COUNT and span.low is None:
            said = f"at most {span.high}"
        s = "s" * (span.high != 1 or span.low == 0)
        return phrase.format(said, open=shown, among=f"{among} {shown}", top=top, s=s)


def _hand_words(level: Level) -> str:
    if level.category == "high_card" and len(level.ranks) > 1:
        return "-".join(RANK_FACES[rank] for rank in level.ranks)
    return spoken(level.words)


def _card(place: int, name: str) -> Condition:
    return Condition(RANK, lambda view: view.ranked > place, name + " card {}")


def _draws(view: View) -> bool:
    return view.to_come > 0 and view.own + view.board > 2


def _draw(phrase: str, none: str, effort: float = 1) -> Condition:
    term = "A draw counts only while it can still be completed."
    return Condition(COUNT, _draws, phrase, none, term=term, effort=(effort, effort))


CONDITIONS = {
    "hand": Condition(HAND, lambda view: True, "{}", effort=(0.9, 0.9)),
    "improves": Condition(
        FLAG,
        lambda view: view.open > 1,
        "a higher kind of hand than {open} alone",
        "no higher kind of hand than {open} alone",
    ),
    "ahead": Condition(FLAG, lambda view: view.up > 1, "ahead of {open}", "not ahead of {open}"),
    "high_card": _card(0, "highest"),
    "second_card": _card(1, "second-highest"),
    "third_card": _card(2, "third-highest"),
    "fourth_card": _card(3, "fourth-highest"),
    "suited": Condition(FLAG, lambda v: v.own == 2 and not v.board, "suited", "not suited"),
    "to_straight_flush": _draw("{} to a straight flush", "no straight flush draw"),
    "to_flush": _draw("{} to a flush", "no flush draw"),
    # An upper end would be a riddle, since a hand with no draw is below it too.
    "flush_card": Condition(
        RANK,
        lambda view: _draws(view) and view.has_dealer and view.board,
        "your best card of a flush draw {}",
        effort=(1.5, 1000),
    ),
    "to_straight": _draw("{} to a straight", "no straight draw"),
    "straight_ways": _draw("a draw to {} different straight{s}", "no straight draw", 1.2),
    "straight_overcards": Condition(
        COUNT,
        lambda view: _draws(view) and view.up,
        "{} card{s} of a straight draw above {top}",
        "no card of a straight draw above {top}",
        effort=(1.2, 1000),
    ),
    "upcard": Condition(RANK, lambda view: view.up, "upcard {}"),
    "matches": Condition(
        COUNT,
        lambda view: view.up,
        "{} card{s} matching the upcard",
        "no match for the upcard",
        "a match for the upcard",
        "A match is a card of the upcard's rank that you hold or have discarded.",
    ),
    "overcards": Condition(
        COUNT,
        lambda view: view.open,
        "{} card{s} above {top}",
        "no card above {top}",
        "a card above {top}",
    ),
    "lead": Condition(
        LEAD,
        lambda view: view.up,
        "leading rank {} {top}",
        term="The leading rank is that of the largest group, or else of the top card.",
    ),
    "showing": Condition(HAND, lambda view: view.open > 1, "{} {among}"),
    "showing_suited": Condition(
        COUNT, lambda view: view.open > 1, "{} of a suit {among}", "no flush draw {among}"
    ),
    "outs": Condition(
        COUNT,
        lambda view: view.board and view.hidden and not view.to_come,
        "{} out{s} for the dealer",
        "no outs for the dealer",
        term="An out is an unseen card that beats your hand when joined to those that are face up.",
    ),
    "staked": Condition(COUNT, lambda view: view.stakes_vary, "{} ante{s} staked"),
}
"""By the keys of a strategy file, which are also the core's names for them."""

CARD_RANKS = ("high_card", "second_card", "third_card", "fourth_card")


def encoded(span: Span, categories: tuple[str, ...]) -> tuple[int, int]:
    """As the core compares it. A hand is its category's place and then five faces."""

    def number(end: Any, filler: int) -> int:
        if not isinstance(end, Level):
            return int(end)
        faces = [*(rank + 2 for rank in end.ranks), *[filler] * 5][:5]
        return int(f"{categories.index(end.category):x}" + "".join(f"{f:x}" for f in faces), 16)

    low, high = span
    return 0 if low is None else number(low, 0), 2**32 - 1 if high is None else number(high, 15)


def levels_of(number: int, categories: tuple[str, ...]) -> list[Level]:
    """The names that a hand of the core's answers to, the shortest first."""
    ranks = tuple(face - 2 for shift in range(16, -1, -4) if (face := number >> shift & 15))
    return [Level(categories[number >> 20], ranks[:count]) for count in range(len(ranks) + 1)]
