"""Caribbean Stud's progressive jackpot over one round, as one bet with a meter."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from .cards import Cards, read
from .evaluation import evaluate
from .meter import MeterSeat, settle_meter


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
    shares = {"royal_flush": 1, "straight_flush": rules.straight_flush_share}
    lines, bets = {}, []
    for number, seat in enumerate(seats):
        # A fixed prize is a multiple of the seat's own bet, so each seat gets a line of its own.
        hand = evaluate(read(seat.cards, 5)).category if seat.bet else "no_claim"
        prize = Fraction(seat.bet * rules.fixed_prizes.get(hand, 0), 100)
        lines[str(number)] = {"share": shares[hand]} if hand in shares else {"prize": prize}
        bets.append(MeterSeat([str(number)], seat.bet, seat.folded, seat.rate))
    terms = {
        "contribution": rules.contribution,
        "seed": Fraction(rules.seed, 100),
        "prizes_from_meter": rules.fixed_from_meter,
        "top_up": rules.top_up,
    }
    bet = {"lines": lines, "fold_forfeits": rules.fold_forfeits, "meter": terms}
    result = settle_meter(bet, Fraction(meter), Fraction(0), bets)
    return JackpotResult(result.returns, result.meter, result.house_paid)
