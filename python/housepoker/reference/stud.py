"""Caribbean Stud and its relatives: fixed strategies and payouts. Money is in cents."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from .cards import ACE, JACK, KING, QUEEN, RANK, Cards, read
from .evaluation import Value, evaluate

Paytable = Mapping[str, int | Fraction]
"""Odds to one, by the name of the line."""
Fees = Sequence[int | Fraction]
"""In antes, for one card, two cards, and so on."""

PAYTABLE: Paytable = {
    "high_card": 1,
    "pair": 1,
    "two_pair": 2,
    "three_of_a_kind": 3,
    "straight": 4,
    "flush": 5,
    "full_house": 7,
    "four_of_a_kind": 20,
    "straight_flush": 50,
    "royal_flush": 100,
}
BONUS_PAYTABLE: Paytable = {
    "three_of_a_kind": 7,
    "straight": 50,
    "flush": 100,
    "full_house": 150,
    "four_of_a_kind": 500,
    "straight_flush": 2000,
    "royal_flush": 5000,
}
OASIS_FEES: Fees = (1, 2, 3, 2, 1)


def qualifies(cards: Cards) -> bool:
    """Tell whether five cards hold an ace and a king, or a pair or better."""
    value = evaluate(read(cards, 5))
    return value.category != "high_card" or value.ranks[:2] == (ACE, KING)


def raises(cards: Cards, upcard: str, strategy: str = "basic") -> bool:
    """Tell whether a fixed strategy raises with five cards against the dealer's upcard."""
    hand = read(cards, 5)
    read((*hand, upcard), 6)
    value = evaluate(hand)
    if strategy == "always-raise":
        return True
    if strategy == "pair-or-better":
        return value.category != "high_card"
    if strategy == "ace-king-jack-8-3":
        return value >= Value(0, (ACE, KING, JACK, 8, 3))
    if strategy != "basic":
        raise ValueError(f"unknown strategy {strategy!r}")

    if value.category != "high_card":
        return True
    if not qualifies(hand):
        return False
    up, held = RANK[upcard], value.ranks
    return (
        (up <= QUEEN and up in held)
        or (up >= KING and (QUEEN in held or JACK in held))
        or (QUEEN in held and up not in held and held[3] > up)
    )


def stud_outcome(player: Cards, dealer: Cards, *, raised: bool = True) -> str:
    """Return ``fold``, ``dealer_does_not_qualify``, ``loss``, ``tie`` or ``win``."""
    mine, theirs = read(player, 5), read(dealer, 5)
    read(mine + theirs, 10)
    if not raised:
        return "fold"
    if not qualifies(theirs):
        return "dealer_does_not_qualify"
    if evaluate(mine) == evaluate(theirs):
        return "tie"
    return "win" if evaluate(mine) > evaluate(theirs) else "loss"


def settle_stud(
    player: Cards,
    dealer: Cards,
    ante: int,
    *,
    raised: bool = True,
    exchanged: int = 0,
    fees: Fees = (1,),
    five_forces_raise: bool = False,
    paytable: Paytable = PAYTABLE,
    max_payout: int | None = None,
) -> int:
    """Return the player's net on ante and raise, less the fee for the cards `exchanged`.

    ``player`` is the hand as shown down, after any exchange.
    """
    hand = read(player, 5)
    if five_forces_raise and exchanged == 5 and not raised:
        raise ValueError("five new cards must be raised")
    outcome = stud_outcome(hand, dealer, raised=raised)
    if outcome == "fold":
        net = -ante
    elif outcome == "dealer_does_not_qualify":
        net = ante
    elif outcome == "loss":
        net = -3 * ante
    elif outcome == "tie":
        net = 0
    else:
        net = ante + floor(2 * ante * paytable[evaluate(hand).category])
    if max_payout is not None:
        net = min(net, max_payout)
    return net - exchange_fee(ante, exchanged, fees)


def exchange_fee(ante: int, exchanged: int, fees: Fees = (1,)) -> int:
    """Return the price of so many cards, rounded down to the cent."""
    if not 0 <= exchanged <= len(fees):
        raise ValueError(f"{exchanged} cards cannot be exchanged")
    return floor(ante * fees[exchanged - 1]) if exchanged else 0


def settle_bonus(cards: Cards, bet: int, paytable: Paytable = BONUS_PAYTABLE) -> int:
    """Return the net of the bonus bet, on the five cards first dealt."""
    category = evaluate(read(cards, 5)).category
    return floor(bet * paytable[category]) if category in paytable else -bet


def may_ante(balance: int, ante: int, other_stakes: int = 0) -> bool:
    """Tell whether, after all stakes, a box of five-card poker could still exchange and raise."""
    return balance - ante - other_stakes >= ante + 2 * ante


def may_exchange(balance: int, ante: int, exchanged: int = 1, fees: Fees = (1,)) -> bool:
    """Tell whether the raise could still be paid after the fee for an exchange."""
    return balance - exchange_fee(ante, exchanged, fees) >= 2 * ante
