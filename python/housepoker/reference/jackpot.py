"""The progressive jackpot over one round. Money is in cents; the meter keeps their fractions.

No payment or top-up is followed here. The meter at any moment is a formula of the prizes won so
far, and the house's part is whatever balances the round's accounts.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from .cards import Cards, read
from .evaluation import evaluate


class JackpotRules(NamedTuple):
    """The options of a progressive bet."""

    contribution: Fraction = Fraction(3, 4)
    seed: int = 500_000
    fold_forfeits: bool = True
    fixed_from_meter: bool = True
    """If false, the house pays the fixed prizes and the meter is untouched by them."""
    top_up: bool = True
    """If false, the meter may sink below the seed, and only a royal flush restarts it."""
    fixed_prizes: Mapping[str, int] = {"four_of_a_kind": 500, "full_house": 100, "flush": 50}
    straight_flush_share: Fraction = Fraction(1, 10)


class JackpotSeat(NamedTuple):
    """A seat's five cards and side bet, which is zero if it made none."""

    cards: Cards
    bet: int = 100
    folded: bool = False
    rate: Fraction = Fraction(1)
    """What one unit of the seat's currency is worth in the meter's."""


class JackpotResult(NamedTuple):
    """The end of a round."""

    prizes: tuple[int, ...]
    """By seat, in that seat's currency. The side bet is never returned."""
    meter: Fraction
    house_paid: Fraction
    """Top-ups, and prizes that the meter did not pay, in the meter's currency."""


def settle_jackpot(
    meter: int | Fraction, seats: Sequence[JackpotSeat], rules: JackpotRules | None = None
) -> JackpotResult:
    """Add the seats' contributions to the meter, then pay the winners in order.

    ``meter`` is as it stood before the round's side bets, and ``seats`` are in seat order.
    """
    rules = rules or JackpotRules()
    paid_in = meter + rules.contribution * sum(seat.bet * seat.rate for seat in seats)
    hands = [
        evaluate(read(seat.cards, 5)).category
        if seat.bet and not (seat.folded and rules.fold_forfeits)
        else "no_claim"
        for seat in seats
    ]
    fixed = [hand in rules.fixed_prizes for hand in hands]
    royals = hands.count("royal_flush")

    def cost(numbers: Iterable[int]) -> Fraction:
        return sum((prize(number) * seats[number].rate for number in numbers), Fraction(0))

    def level(before: int) -> Fraction:
        """The meter after every fixed prize, and the straight flushes of the earlier seats.

        Prizes only lower it, so topping up after each comes to one floor under their total.
        """
        drawn = [n for n in range(len(seats)) if fixed[n] and rules.fixed_from_meter]
        drawn += [n for n in range(before) if hands[n] == "straight_flush"]
        if not drawn:
            return paid_in
        # Even without top-ups the house stands behind a fixed prize that the meter cannot cover.
        return max(paid_in - cost(drawn), Fraction(rules.seed if rules.top_up else 0))

    @cache
    def prize(number: int) -> int:
        seat, hand = seats[number], hands[number]
        if hand == "royal_flush":
            return level(len(seats)) // (royals * seat.rate)
        if hand == "straight_flush":
            return level(number) * rules.straight_flush_share // seat.rate
        return seat.bet * rules.fixed_prizes.get(hand, 0)

    everyone = range(len(seats))
    left = level(len(seats)) - cost(n for n in everyone if hands[n] == "royal_flush")
    closing = max(left, Fraction(rules.seed)) if royals else left
    return JackpotResult(tuple(map(prize, everyone)), closing, closing + cost(everyone) - paid_in)
