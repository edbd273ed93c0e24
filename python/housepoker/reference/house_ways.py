"""Three house ways, each a chain of rules that names the ranks to put in front."""

from typing import NamedTuple, Unpack

from .cards import ACE, JACK, KING, QUEEN, RANK, TEN, Cards, read
from .evaluation import COMPLETE, Ranking
from .setting import Setting, settings, values

Front = tuple[int, ...]
"""Two ranks, the higher first."""


class Holding(NamedTuple):
    """What seven cards hold, the joker counted as an ace. Each list runs from high to low."""

    singles: list[int]
    pairs: list[int]
    threes: list[int]
    fours: list[int]
    fives: list[int]
    complete_front: Front | None
    """The best front that leaves a straight, flush or straight flush behind, if any does."""

    @property
    def top_singles(self) -> Front:
        """The two highest singles."""
        return (self.singles[0], self.singles[1])

    @property
    def ace(self) -> bool:
        """Whether an ace is among the singles."""
        return ACE in self.singles

    @property
    def ace_or_king(self) -> bool:
        """Whether an ace or a king is among the singles."""
        return ACE in self.singles or KING in self.singles


def _two(rank: int) -> Front:
    return (rank, rank)


def _classic(hand: Holding) -> Front:
    if hand.fives:
        return _two(KING if KING in hand.pairs else ACE)
    if hand.fours and (hand.threes or hand.pairs):
        return _two(max(hand.threes + hand.pairs))
    if hand.fours:
        four = hand.fours[0]
        if four == ACE:
            keep = False
        elif four >= JACK:
            keep = hand.ace
        elif four >= 7:
            keep = hand.ace_or_king
        else:
            keep = True
        return hand.top_singles if keep else _two(four)
    if len(hand.threes) == 2:
        return _two(hand.threes[0])
    if hand.threes and hand.pairs:
        return _two(hand.pairs[0])
    if len(hand.pairs) == 3:
        return _two(hand.pairs[0])
    if hand.complete_front:
        return hand.complete_front
    if hand.threes == [ACE]:
        return (ACE, hand.singles[0])
    if hand.threes:
        return hand.top_singles
    if len(hand.pairs) == 2:
        higher, lower = hand.pairs
        if higher == ACE or (higher >= QUEEN and lower >= 7):
            return _two(lower)
        return hand.top_singles if hand.ace_or_king else _two(lower)
    if hand.pairs:
        return hand.top_singles
    return (hand.singles[1], hand.singles[2])


def _foxwoods(hand: Holding) -> Front:
    if hand.fours and len(hand.singles) == 3:
        four = hand.fours[0]
        if four >= JACK:
            keep = False
        elif four >= 7:
            keep = hand.ace_or_king
        else:
            keep = True
        return hand.top_singles if keep else _two(four)
    if len(hand.pairs) == 2 and len(hand.singles) == 3:
        higher, lower = hand.pairs
        if higher >= JACK:
            keep = False
        elif higher >= 7:
            keep = hand.ace
        else:
            keep = hand.ace_or_king
        return hand.top_singles if keep else _two(lower)
    if hand.complete_front and len(hand.singles) == 5:
        front_is_pair = hand.complete_front == _two(hand.pairs[0])
        if TEN <= hand.pairs[0] <= KING and hand.ace and not front_is_pair:
            return max(hand.top_singles, hand.complete_front)
    return _classic(hand)


def _trump_plaza(hand: Holding) -> Front:
    if hand.threes and hand.pairs == [2] and hand.singles == [ACE, KING]:
        return (ACE, KING)
    if len(hand.pairs) == 2 and len(hand.singles) == 3:
        higher, lower = hand.pairs
        if lower <= 6 and higher <= TEN:  # low with low or medium
            keep = hand.ace_or_king
        elif (lower <= 6 and higher <= KING) or higher <= TEN:  # low with high, or two mediums
            keep = hand.ace
        else:
            keep = False
        return hand.top_singles if keep else _two(lower)
    return _classic(hand)


HOUSE_WAYS = {"classic": _classic, "foxwoods": _foxwoods, "trump-plaza": _trump_plaza}


def house_way(cards: Cards, way: str = "classic", **ranking: Unpack[Ranking]) -> Setting:
    """Set seven cards as the dealer would: the front that the way names, and the best back.

    Settings that differ in suits alone can be worth the same, so compare results by ``values``.
    """
    if way not in HOUSE_WAYS:
        raise ValueError(f"unknown house way {way!r}")
    hand = read(cards, 7)
    ranks = [RANK[card] for card in hand]
    options = [(*values(*setting, **ranking), setting) for setting in settings(hand)]
    complete = [front for front, back, _ in options if back.category in COMPLETE]

    def held(times: int) -> list[int]:
        return [rank for rank in range(ACE, 1, -1) if ranks.count(rank) == times]

    complete_front = max(complete).ranks if complete else None
    named = HOUSE_WAYS[way](Holding(held(1), held(2), held(3), held(4), held(5), complete_front))
    return max((back, setting) for front, back, setting in options if front.ranks == named)[1]
