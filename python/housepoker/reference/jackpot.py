"""The progressive jackpot over one round. Money is in cents; the meter keeps their fractions."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor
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
    meter = Fraction(meter) + sum(seat.bet * seat.rate * rules.contribution for seat in seats)
    house_paid = Fraction(0)
    prizes = [0] * len(seats)
    hands = {
        number: evaluate(read(seat.cards, 5)).category
        for number, seat in enumerate(seats)
        if seat.bet and not (seat.folded and rules.fold_forfeits)
    }
    # Even without top-ups the house stands behind a fixed prize that the meter cannot cover.
    lowest = rules.seed if rules.top_up else 0

    def take(amount: Fraction, refill_to: int) -> None:
        nonlocal meter, house_paid
        refill = max(refill_to - (meter - amount), Fraction(0))
        meter = meter - amount + refill
        house_paid += refill

    for number, category in hands.items():
        if category in rules.fixed_prizes:
            prizes[number] = seats[number].bet * rules.fixed_prizes[category]
            if rules.fixed_from_meter:
                take(prizes[number] * seats[number].rate, lowest)
            else:
                house_paid += prizes[number] * seats[number].rate

    for number, category in hands.items():
        if category == "straight_flush":
            prizes[number] = floor(meter * rules.straight_flush_share / seats[number].rate)
            take(prizes[number] * seats[number].rate, lowest)

    royals = [number for number, category in hands.items() if category == "royal_flush"]
    for number in royals:
        prizes[number] = floor(meter / len(royals) / seats[number].rate)
    if royals:
        take(Fraction(sum(prizes[number] * seats[number].rate for number in royals)), rules.seed)

    return JackpotResult(tuple(prizes), meter, house_paid)
