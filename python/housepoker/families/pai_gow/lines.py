"""The lines of Fortune and insurance that seven cards hold."""

from itertools import combinations

from housepoker._core import evaluate
from housepoker.cards import Cards, parse_cards
from housepoker.games.names import rank_name

_JOKER, _ACE, _KING, _QUEEN = 52, 12, 11, 10


def fortune_lines(cards: Cards) -> set[str]:
    """Everything that seven cards hold, however they are set."""
    codes = [card.code for card in parse_cards(cards, count=7)]
    lines: set[str] = set()
    for five in combinations(codes, 5):
        category = evaluate(five, "pai-gow").category
        lines.add(category)
        if category == "royal_flush":
            queen, king = sorted(set(codes).difference(five))
            if queen // 4 == _QUEEN and king == queen + 4 * (_KING - _QUEEN):
                lines.add("royal_match")
    naturals = [code for code in codes if code != _JOKER]
    if len({code % 4 for code in naturals}) == 1:
        ace_high = [code // 4 for code in naturals]
        ace_low = [-1 if rank == _ACE else rank for rank in ace_high]
        if any(max(ranks) - min(ranks) < 7 for ranks in (ace_high, ace_low)):
            lines.add(f"seven_card_straight_flush{'' if len(naturals) == 7 else '_with_joker'}")
    return lines


def insurance_lines(cards: Cards) -> set[str]:
    """One of ``nine_high`` to ``ace_high``, unless the seven cards make anything better."""
    value = evaluate(parse_cards(cards, count=7), "pai-gow")
    return {f"{rank_name(value.ranks[0])}_high"} if value.category == "high_card" else set()
