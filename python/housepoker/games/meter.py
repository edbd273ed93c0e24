"""The arithmetic of a progressive meter.

A meter is a whole number of microcents, millionths of a cent, so the fractions of contributions
add up. Where an exchange rate leaves less than a microcent over, the meter gets it.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from housepoker.rules import Jackpot

MICROCENTS = 1_000_000
"""In one cent."""
PAR = Fraction(1)


class Claim(NamedTuple):
    """A side bet that is still alive at the showdown."""

    category: str
    rate: Fraction = PAR
    """Units of the player's currency for one unit of the meter's."""


class Prize(NamedTuple):
    claim: int
    """An index into the claims."""
    cents: int
    """In the player's currency."""
    meter_before: int
    taken: int
    """From the meter; zero if the house pays. This and the rest are in microcents."""
    top_up: int
    """What the house then put in."""


def contribution(jackpot: Jackpot, rate: Fraction = PAR) -> int:
    """The microcents that one side bet adds to the meter."""
    return ceil(jackpot.bet_cents * MICROCENTS * jackpot.contribution / rate)


def local_cents(microcents: int, rate: Fraction = PAR) -> int:
    """What a meter shows, and pays in whole, in a player's currency."""
    return microcents * rate.numerator // (rate.denominator * MICROCENTS)


def pay_claims(
    jackpot: Jackpot, microcents: int, claims: Sequence[Claim]
) -> tuple[int, list[Prize]]:
    """Pay one round's claims, given in seat order: the new meter, and the prizes as paid.

    Fixed prizes come first, then shares of the meter as it then stands; hands that win the whole
    meter split what is left. Add the round's contributions before this.
    """
    seed = jackpot.seed_cents * MICROCENTS
    # Even without top-ups, the house stands behind a fixed prize that the meter cannot cover.
    lowest = seed if jackpot.top_up else 0
    prizes: list[Prize] = []

    def pay(index: int, cents: int, refill_to: int, *, from_meter: bool = True) -> None:
        nonlocal microcents
        taken = floor(cents * MICROCENTS / claims[index].rate) if from_meter else 0
        top_up = max(refill_to - (microcents - taken), 0) if from_meter else 0
        prizes.append(Prize(index, cents, microcents, taken, top_up))
        microcents += top_up - taken

    for index, claim in enumerate(claims):
        if claim.category in jackpot.fixed_prizes:
            cents = jackpot.bet_cents * jackpot.fixed_prizes[claim.category]
            pay(index, cents, lowest, from_meter=jackpot.prizes_from_meter)

    shares = [jackpot.meter_shares.get(claim.category, 0) for claim in claims]
    for index, share in enumerate(shares):
        if 0 < share < 1:
            pay(index, local_cents(microcents, share * claims[index].rate), lowest)

    winners = [index for index, share in enumerate(shares) if share == 1]
    whole = microcents
    for index in winners:
        cents = local_cents(whole, claims[index].rate / len(winners))
        pay(index, cents, seed if index == winners[-1] else 0)
    return microcents, prizes
