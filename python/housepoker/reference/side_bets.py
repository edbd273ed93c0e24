"""Pai Gow side bets, judged on the seven cards as dealt. Money is in cents."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from .cards import ACE, JOKER, RANK, Cards, one_suit, read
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


def _lines_held(cards: Cards) -> set[str]:
    hand = read(cards, 7)
    lines = set()
    for five in combinations(hand, 5):
        category = evaluate(five, pai_gow=True).category
        lines.add(category)
        rest = [card for card in hand if card not in five]
        suited_king_queen = {card[0] for card in rest} == {"K", "Q"} and one_suit(rest)
        if category == "royal_flush" and suited_king_queen:
            lines.add("royal_match")

    ace_high = {RANK[card] for card in hand if card != JOKER}
    ace_low = {1 if rank == ACE else rank for rank in ace_high}
    within_seven = any(max(ranks) - min(ranks) <= 6 for ranks in (ace_high, ace_low))
    if one_suit(hand) and within_seven:
        kind = "wild" if JOKER in hand else "natural"
        lines.add(f"{kind}_seven_card_straight_flush")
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
