"""The arithmetic of a progressive meter.

A meter is a whole number of microcents, millionths of a cent, so the fractions of contributions
add up. Where an exchange rate leaves less than a microcent over, the meter gets it.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from housepoker.errors import InputError
from housepoker.money import Amount, display_amount, parse_amount
from housepoker.rules.meter import MeterRules
from housepoker.rules.schema import Rules

MICROCENTS = 1_000_000
"""In one cent."""
PAR = Fraction(1)
DRAWS = 1 << 64
"""A bet's draw for a must-hit-by prize is a whole number below this."""


class Fund(NamedTuple):
    """What a jackpot holds, or gains, in microcents."""

    meter: int
    reserve: int = 0


class Claim(NamedTuple):
    """What a bet has won: a share of the meter, or else a fixed sum."""

    share: Fraction | int = 0
    cents: int = 0
    rate: Fraction = PAR
    """Units of the player's currency for one unit of the meter's."""


WHOLE = Claim(share=1)


class Prize(NamedTuple):
    claim: int
    """An index into the claims."""
    cents: int
    """In the player's currency."""
    meter_before: int
    taken: int
    """From the meter; zero if the house pays. This and the rest are in microcents."""
    released: int
    """What the reserve then put in: whole cents."""
    top_up: int
    """What the house then put in."""


def read_meter(rules: Rules, amount: Amount | None) -> int:
    """The cents of a meter that a user gives; by default the seed, or 0 if the game has none."""
    if amount is None:
        return rules.meter.seed_cents if rules.meter else 0
    if rules.meter is None:
        raise InputError(f"{rules.name} has no jackpot meter")
    cents, ceiling = parse_amount(amount, "the meter", allow_zero=True), rules.meter.ceiling_cents
    if ceiling and cents > ceiling:
        raise InputError(f"the meter of {rules.name} stops at {display_amount(ceiling)}")
    return cents


def contribution(rules: MeterRules, stake_cents: int, rate: Fraction = PAR) -> Fund:
    """What one bet sets aside."""
    stake = stake_cents * MICROCENTS / rate
    return Fund(ceil(stake * rules.contribution), ceil(stake * rules.reserve))


def contribute(rules: MeterRules, fund: Fund, gain: Fund, bets: int = 1) -> Fund:
    """The fund after these bets. What the meter has no room for goes to the reserve."""
    added = gain.meter * bets
    shown = _fitting(rules, fund.meter, added)
    return Fund(fund.meter + shown, fund.reserve + gain.reserve * bets + added - shown)


def must_hit(rules: MeterRules, meter: int, gain: Fund, draw: int) -> bool:
    """Whether the bet that is about to add `gain` wins the meter by must-hit-by.

    Its chance is its part of the way that is left. So the meter hits at a point that is uniform
    between its start and the limit, and no such point has to be kept secret.
    """
    limit = rules.must_hit_by_cents
    return limit is not None and draw * (limit * MICROCENTS - meter) < gain.meter * DRAWS


def local_cents(microcents: int, rate: Fraction | int = PAR) -> int:
    """What a meter shows, and pays in whole, in a player's currency."""
    return microcents * rate.numerator // (rate.denominator * MICROCENTS)


def pay_claims(rules: MeterRules, fund: Fund, claims: Sequence[Claim]) -> tuple[Fund, list[Prize]]:
    """Pay one round's claims, given in seat order: the new fund, and the prizes as paid.

    Fixed prizes come first, then shares of the meter as it then stands; claims on the whole meter
    split what is left. Add the round's contributions before this.
    """
    (meter, reserve), seed = fund, rules.seed_cents * MICROCENTS
    # Even without top-ups, the house stands behind a fixed prize that the meter cannot cover.
    lowest = seed if rules.top_up else 0
    prizes: list[Prize] = []

    def pay(index: int, cents: int, refill_to: int, *, restart: bool = False) -> None:
        nonlocal meter, reserve
        taken = floor(cents * MICROCENTS / claims[index].rate)
        left = meter - taken
        released = _fitting(rules, left, reserve) // MICROCENTS * MICROCENTS if restart else 0
        top_up = max(refill_to - left - released, 0)
        prizes.append(Prize(index, cents, meter, taken, released, top_up))
        meter, reserve = left + released + top_up, reserve - released

    for index, claim in enumerate(claims):
        if not claim.share and rules.prizes_from_meter:
            pay(index, claim.cents, lowest)
        elif not claim.share:
            prizes.append(Prize(index, claim.cents, meter, 0, 0, 0))

    for index, claim in enumerate(claims):
        if 0 < claim.share < 1:
            pay(index, local_cents(meter, claim.share * claim.rate), lowest)

    winners = [index for index, claim in enumerate(claims) if claim.share == 1]
    whole = meter
    for index in winners:
        cents, last = local_cents(whole, claims[index].rate / len(winners)), index == winners[-1]
        pay(index, cents, seed if last else 0, restart=last)
    return Fund(meter, reserve), prizes


def _fitting(rules: MeterRules, meter: int, microcents: int) -> int:
    """As much of a sum as the meter has room for."""
    ceiling = rules.ceiling_cents
    return min(microcents, max(ceiling * MICROCENTS - meter, 0)) if ceiling else microcents
