"""The prices that casinos print."""

from fractions import Fraction

from housepoker.rules.prices import MAX_PRICE, Price

ODD = 40.0
"""The cost of a price that is seen but rarely. It is chosen only where no round one will do."""

_SMALL: dict[Price, float] = {
    **dict.fromkeys((0, 1, 2, 3, 4, 5, 6, 7, 8, 9), 0),
    Fraction(3, 2): 0.15,
    Fraction(5, 2): 0.25,
    Fraction(7, 2): 0.4,
    **dict.fromkeys((11, 14, 16, 18), 0.3),
    **dict.fromkeys((35, 45), 0.08),
}
# By the first two digits, from 10 up.
_ROUND = {10: 0, 12: 0.1, 15: 0.02, 20: 0, 25: 0, 30: 0.02, 40: 0.02, 50: 0}
_ROUND |= {60: 0.06, 70: 0.12, 75: 0.08, 80: 0.08, 90: 0.15}
_RARE: tuple[Price, ...] = (
    *(Fraction(halves, 2) for halves in (1, 9, 11, 13, 15)),
    *(Fraction(6, 5), Fraction(5, 4), Fraction(7, 5), Fraction(7, 4)),
    *range(10, 50),
    *range(50, 200, 5),
    *range(200, 500, 25),
    *range(500, 2000, 50),
    *range(2000, 10_000, 500),
)

LADDER: dict[Price, float] = dict.fromkeys(_RARE, ODD) | {
    price: cost
    for power in range(6)
    for digits, cost in _ROUND.items()
    if (price := digits * 10**power) <= MAX_PRICE
}
"""Each price with a cost, which is lower the more often it is printed."""
LADDER |= _SMALL
