"""Any bet with a meter over one round, as a rule file spells it. Money is in exact cents.

No payment or top-up is followed here. The meter at any moment is a formula of the bets and the
prizes so far, and the house's part is whatever balances the round's accounts.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import floor, inf
from typing import Any, NamedTuple


class MeterSeat(NamedTuple):
    """One bet, and the lines that fit its cards."""

    lines: Collection[str]
    stake: int = 100
    folded: bool = False
    rate: Fraction = Fraction(1)
    """What one unit of the seat's currency is worth in the meter's."""
    draw: Fraction = Fraction(1)
    """Where the meter is to hit for this bet: 0 is where it stands, and 1 its must-hit-by limit."""


class MeterResult(NamedTuple):
    """The end of a round."""

    returns: tuple[int, ...]
    """All that each seat is handed, in its currency, without envy."""
    meter: Fraction
    reserve: Fraction
    house_paid: Fraction
    """Top-ups, and what the house paid to seats itself, in the meter's currency."""


def _number(value: object) -> Fraction:
    text = str(value).replace(":", "/").replace("push", "0")
    return Fraction(text.removesuffix("%")) / (100 if "%" in text else 1)


def _best(bet: Mapping[str, Any], seat: MeterSeat) -> tuple[Fraction, int, bool]:
    """A seat's share, or else what it is handed and whether that is at odds."""
    options = [(Fraction(0), Fraction(0), False)]
    for name, line in bet["lines"].items():
        if name in seat.lines and not (seat.folded and bet.get("fold_forfeits")):
            sum_ = 100 * _number(line.get("prize", 0))
            if "pays" in line:
                sum_ = seat.stake * (1 + _number(line["pays"]))
            options.append((_number(line.get("share", 0)), sum_, "pays" in line))
    share, sum_, at_odds = max(options, key=lambda option: option[:2])
    return share, floor(sum_), at_odds


def settle_meter(
    bet: Mapping[str, Any], meter: Fraction, reserve: Fraction, seats: Sequence[MeterSeat]
) -> MeterResult:
    """Add the bets, which are in seat order, to the meter and its reserve; then pay the winners."""
    terms, everyone = bet["meter"], range(len(seats))
    seed, limit = 100 * _number(terms["seed"]), 100 * _number(terms.get("must_hit_by", 0))
    ceiling = limit or 100 * _number(terms.get("cap", 0)) or inf
    rate = _number(terms["contribution"])

    def staked(before: int) -> Fraction:
        return sum((seat.stake * seat.rate for seat in seats[:before]), Fraction(0))

    def risen(before: int) -> Fraction:
        """The meter after the earlier seats' bets, had it no ceiling."""
        return meter + rate * staked(before)

    def hits(number: int) -> bool:
        return risen(number + 1) > risen(number) + seats[number].draw * (limit - risen(number))

    in_all = reserve + risen(len(seats)) + _number(terms.get("reserve", 0)) * staked(len(seats))
    shown = Fraction(max(meter, min(risen(len(seats)), ceiling)))
    best = [_best(bet, seat) for seat in seats]
    shares, sums, at_odds = ([each[field] for each in best] for field in range(3))
    lucky = [n for n in everyone if limit and hits(n)][:1]
    winners = [n for n in everyone if shares[n] == 1] + lucky
    drawn = [
        n for n in everyone if sums[n] and not at_odds[n] and terms.get("prizes_from_meter", True)
    ]

    def cost(numbers: Iterable[int]) -> Fraction:
        return sum((prize(n) * seats[n].rate for n in numbers), Fraction(0))

    def level(before: int) -> Fraction:
        """The meter after every fixed prize, and the part shares of the earlier seats.

        Prizes only lower it, so topping up after each comes to one floor under their total.
        """
        paid = drawn + [n for n in range(before) if 0 < shares[n] < 1]
        # Even without top-ups the house stands behind a fixed prize that the meter cannot cover.
        lowest = seed if terms.get("top_up", True) else Fraction(0)
        return max(shown - cost(paid), lowest) if paid else shown

    @cache
    def prize(number: int) -> int:
        """But for the whole meter."""
        part = shares[number] % 1
        return floor(level(number) * part / seats[number].rate if part else sums[number])

    whole = level(len(seats))
    parts = [whole // (len(winners) * seats[n].rate) for n in winners]
    closing = whole - sum(part * seats[n].rate for n, part in zip(winners, parts, strict=True))
    kept = in_all - shown
    if winners:
        moved = floor(max(min(kept, ceiling - closing), 0))
        closing, kept = max(closing + moved, seed), kept - moved
    returns = tuple(
        prize(n) + sum(part for m, part in zip(winners, parts, strict=True) if m == n)
        for n in everyone
    )
    handed = sum(cents * seat.rate for cents, seat in zip(returns, seats, strict=True))
    return MeterResult(returns, closing, kept, closing + kept + handed - in_all)
