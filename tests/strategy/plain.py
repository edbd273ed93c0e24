"""A strategy file read and played by brute force, with none of the core's facts or search.

It reads conditions as the manual defines them, and judges hands with `evaluate` alone.
"""

from collections import Counter
from itertools import combinations

import housepoker as hp
from housepoker.rules.levels import level_of, level_of_part

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def ranks(cards):
    return sorted((RANKS.index(card[0]) for card in cards), reverse=True)


def level(cards, ranking):
    """Its category's place, and its ranks from the most telling."""
    whole = len(cards) >= ranking.size
    found = level_of(hp.evaluate(cards, ranking)) if whole else level_of_part(cards)
    return ranking.categories.index(found.category), *found.ranks


def straights(size):
    return [{rank % 13 for rank in range(low, low + size)} for low in range(-1, 14 - size)]


def straight_draw(cards, size, to_come):
    """Its cards, its ways and its ranks."""
    parts = [sorted(run & {*ranks(cards)}, reverse=True) for run in straights(size)]
    most = max(map(len, parts))
    longest = [part for part in parts if len(part) == most]
    return (most, len(longest), max(longest)) if most + to_come >= size else (0, 0, [])


def facts(ranking, own, up, board, hidden, to_come, discards=(), staked=0, swaps=False):
    """By the key of a condition, a function that gives its value."""
    held, shown, size = [*own, *board], [*up, *board], ranking.size
    top, mine = max(ranks(shown), default=0), ranks(own if up or hidden else held)
    suits = [[card for card in held if card[1] == suit] for suit in "cdhs"]
    flushes = [cards for cards in suits if len(cards) + to_come >= size]
    longest = [cards for cards in flushes if len(cards) == max(map(len, flushes))]
    hands = [held, *combinations(held, 4)] if swaps else [held]
    draws = [straight_draw(cards, size, to_come) for cards in hands]
    # With a card to give up, a draw is that of four cards, unless the straight is made.
    draw = max(draws[1:] if swaps and draws[0][0] < size else draws)
    theirs = max(Counter(card[1] for card in shown).values(), default=0)
    unseen = [card for card in DECK if card not in (*held, *up, *discards)]
    hand = level(held, ranking)
    places = dict(enumerate(("high_card", "second_card", "third_card", "fourth_card")))
    return {key: lambda n=n: mine[n] for n, key in places.items()} | {
        "hand": lambda: hand,
        "suited": lambda: len({card[1] for card in own}) == 1,
        "to_flush": lambda: max(map(len, flushes), default=0),
        "flush_card": lambda: max(ranks(c for c in own if any(c in s for s in longest)), default=0),
        "to_straight": lambda: draw[0],
        "straight_ways": lambda: draw[1],
        "straight_overcards": lambda: sum(rank > top for rank in draw[2]),
        "to_straight_flush": lambda: max(straight_draw(s, size, to_come)[0] for s in suits),
        "upcard": lambda: ranks(up)[0],
        "matches": lambda: ranks([*own, *discards]).count(ranks(up)[0]),
        "overcards": lambda: sum(rank > top for rank in ranks(own)),
        "lead": lambda: (hand[1] >= top) + (hand[1] > top),
        "showing": lambda: level(shown, ranking),
        "showing_suited": lambda: theirs if theirs + to_come + hidden >= size else 0,
        "improves": lambda: hand[0] > level(shown, ranking)[0],
        "ahead": lambda: hand > level(shown, ranking),
        "outs": lambda: sum(level([*shown, card], ranking) > hand for card in unseen),
        "staked": lambda: staked,
    }


def fits(rule, found, ranking):
    for key, (low, high) in rule.conditions:
        value = found[key]()
        for end, sign in ((low, 1), (high, -1)):
            if end is None:
                continue
            ours, bound = value, end
            if isinstance(value, tuple):
                bound = ranking.categories.index(end.category), *end.ranks
                ours = value[: len(bound)]
            if ours != bound and (ours > bound) != (sign > 0):
                return False
    return True


def discard(play, hand, upcard):
    """The rank and the suits kept that an exchange leaves, or `None` if it cannot be made."""
    choices = []
    for card in hand:
        kept, rank = [other for other in hand if other != card], RANKS.index(card[0])
        suited, ways = len({c[1] for c in kept}) == 1, straight_draw(kept, 5, 1)[1]
        single = ranks(hand).count(rank) == 1
        allowed, merit = {
            "exchange to flush": (suited, (ways,)),
            "exchange to straight": (ways, (ways, suited)),
            "exchange lowest": (single, ()),
            "exchange match": (single and card[0] == upcard[0], ()),
        }[play]
        choices += [(merit, -rank, card)] * bool(allowed)
    return max(choices)[2] if choices else None
