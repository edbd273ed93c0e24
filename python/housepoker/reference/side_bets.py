"""Pai Gow side bets, judged on the seven cards as dealt. Money is in cents.

Fortune uses no evaluator. For each line it builds the sets of cards that fill the line's shape:
a straight flush, for instance, is a set that is among both the straights and the flushes.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations, product

from .cards import ACE, JOKER, QUEEN, RANK, TEN, Cards, read
from .evaluation import evaluate

FORTUNE_PAYTABLE = {
    "natural_seven_card_straight_flush": 8000,
    "royal_match": 2000,
    "wild_seven_card_straight_flush": 1000,
    "five_aces": 400,
    "royal_flush": 150,
    "straight_flush": 50,
    "four_of_a_kind": 25,
    "full_house": 5,
    "flush": 4,
    "three_of_a_kind": 3,
    "straight": 2,
}
ENVY_PRIZES = {
    "natural_seven_card_straight_flush": 500_000,
    "royal_match": 100_000,
    "wild_seven_card_straight_flush": 50_000,
    "five_aces": 25_000,
    "royal_flush": 5_000,
    "straight_flush": 2_000,
    "four_of_a_kind": 500,
}
INSURANCE_PAYTABLE = {9: 100, 10: 25, 11: 15, 12: 7, 13: 5, 14: 3}
"""Odds to one, by the rank of the highest card."""


_Hand = frozenset[str]


def _runs(hand: _Hand, length: int, starts: Iterable[int]) -> set[_Hand]:
    """The sets with one card for each rank of a run. The joker fills any place; 1 is a low ace."""
    fits = {
        rank: [card for card in hand if card == JOKER or RANK[card] == (rank if rank > 1 else ACE)]
        for rank in range(1, ACE + 1)
    }
    filled = (
        frozenset(cards)
        for start in starts
        for cards in product(*(fits[start + step] for step in range(length)))
    )
    return {cards for cards in filled if len(cards) == length}


def _suited(hand: _Hand, size: int) -> set[_Hand]:
    """The sets of one suit. The joker belongs to every suit."""
    suits = ([card for card in hand if card == JOKER or card[1] == suit] for suit in "cdhs")
    return {frozenset(cards) for suit in suits for cards in combinations(suit, size)}


def _alike(hand: _Hand, *sizes: int) -> set[_Hand]:
    """The fives that hold separate groups of these sizes, each of one rank."""
    ranks = [[card for card in hand if RANK[card] == rank] for rank in range(2, ACE + 1)]
    groups = ([group for rank in ranks for group in combinations(rank, size)] for size in sizes)
    cores = {frozenset(card for group in chosen for card in group) for chosen in product(*groups)}
    return {
        core.union(others)
        for core in cores
        if len(core) == sum(sizes)
        for others in combinations(hand - core, 5 - len(core))
    }


def _lines_held(cards: Cards) -> set[str]:
    hand = frozenset(read(cards, 7))
    straights, flushes = _runs(hand, 5, range(1, TEN + 1)), _suited(hand, 5)
    royals = _runs(hand, 5, [TEN]) & flushes
    best_first = {
        "five_aces": _alike(hand, 5),
        "royal_flush": royals,
        "straight_flush": straights & flushes,
        "four_of_a_kind": _alike(hand, 4),
        "full_house": _alike(hand, 3, 2),
        "flush": flushes,
        "straight": straights,
        "three_of_a_kind": _alike(hand, 3),
        "two_pair": _alike(hand, 2, 2),
        "pair": _alike(hand, 2),
        "high_card": _alike(hand),
    }
    # Any five cards count only as the best hand that they make.
    lines: set[str] = set()
    counted: set[_Hand] = set()
    for line, fives in best_first.items():
        if fives - counted:
            lines.add(line)
        counted |= fives

    naturals = hand - {JOKER}
    matches = _runs(naturals, 2, [QUEEN]) & _suited(naturals, 2)
    if any(hand - royal in matches for royal in royals):
        lines.add("royal_match")
    if _suited(hand, 7) and _runs(hand, 7, range(1, 9)):
        lines.add(f"{'wild' if JOKER in hand else 'natural'}_seven_card_straight_flush")
    return lines


def fortune_line(cards: Cards, paytable: Mapping[str, int] = FORTUNE_PAYTABLE) -> str | None:
    """Return the line that pays most for seven cards, or None if none pays."""
    held = _lines_held(cards)
    return max((line for line in paytable if line in held), key=paytable.__getitem__, default=None)


def settle_fortune(cards: Cards, bet: int, paytable: Mapping[str, int] = FORTUNE_PAYTABLE) -> int:
    """Return the net of a Fortune bet, before envy."""
    line = fortune_line(cards, paytable)
    return -bet if line is None else bet * paytable[line]


def envy(
    other_hands: Iterable[Cards],
    bet: int,
    prizes: Mapping[str, int] = ENVY_PRIZES,
    minimum_bet: int = 500,
) -> int:
    """Return what a Fortune bet gets for the other seats' hands, whatever those seats bet."""
    if bet < minimum_bet:
        return 0
    lines = (fortune_line(hand, prizes) for hand in other_hands)
    return sum(prizes[line] for line in lines if line is not None)


def settle_insurance(
    cards: Cards, bet: int, paytable: Mapping[int, int] = INSURANCE_PAYTABLE
) -> int:
    """Return the net of an insurance bet, which wins when seven cards make only a high card."""
    best = evaluate(read(cards, 7), pai_gow=True)
    if best.category == "high_card" and best.ranks[0] in paytable:
        return bet * paytable[best.ranks[0]]
    return -bet
