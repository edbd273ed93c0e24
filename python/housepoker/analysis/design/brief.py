"""What the user asks of a table, checked, and put as a problem for the search."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, TypeAlias, TypeVar

import numpy as np

from housepoker.analysis.design.ladder import LADDER, ODD
from housepoker.analysis.design.search import ANY, Floats, Goal, Rungs, Search
from housepoker.analysis.design.wagers import Line, Prices, Term, Wager
from housepoker.analysis.exact.returns import Returns
from housepoker.errors import InputError, InputTypeError, suggest
from housepoker.rules.prices import MAX_PRICE, Price, odds, read_price
from housepoker.rules.values import read_rate, shown, word

T = TypeVar("T")

ByLine: TypeAlias = str | Iterable[str] | Mapping[str, Any] | None
"""Prices by line: a mapping, or texts such as ``"flush=5"``."""
Span: TypeAlias = tuple[Price, Price]


def read(what: str, reader: Callable[[Any], T], value: object) -> T:
    try:
        return reader(value)
    except ValueError as error:
        raise InputError(f"{what}: {error}") from None


def read_goal(edge: object, hit_rate: tuple[Any, Any], deviation: tuple[Any, Any]) -> Goal:
    target = float(read("the edge", _read_share, edge))
    if target == 1:
        raise InputError('the edge: must be below 100%; for one percent write "1%" or 0.01')
    hit_rates = _read_range("hit rate", _read_share, hit_rate)
    return Goal(target, hit_rates, _read_range("deviation", _read_deviation, deviation))


def _read_share(value: object) -> float:
    # A figure from an earlier analysis has more places than a rule file's rate may.
    return value if isinstance(value, float) and 0 <= value <= 1 else float(read_rate(value))


def _read_deviation(value: Any) -> float:
    try:
        if not isinstance(value, bool) and 0 <= (number := float(value)) < inf:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"must be a number of stakes, such as 2.5, not {shown(value)}")


def _read_range(
    what: str, reader: Callable[[Any], float], ends: tuple[Any, Any]
) -> tuple[float, float]:
    least, most = (
        default if end is None else read(f"the {side} {what}", reader, end)
        for side, end, default in zip(("least", "greatest"), ends, ANY, strict=True)
    )
    if least > most:
        raise InputError(f"the least {what} is above the greatest")
    return least, most


def read_spans(
    wager: Wager, pin: ByLine, minimum: ByLine, maximum: ByLine, top_prize: object
) -> dict[str, Span]:
    """The least and the most that each line may pay."""
    pins, lows, highs = (dict(_by_line(wager, given)) for given in (pin, minimum, maximum))
    top = MAX_PRICE if top_prize is None else read("the top prize", read_price, top_prize)
    spans: dict[str, Span] = {}
    for name, price, is_price in wager.lines:
        low = max(lows.get(name, 0), pins.get(name, 0))
        high = min(highs.get(name, top), pins.get(name, top), top)
        if is_price and low > high:
            raise InputError(f"{name} cannot pay at least {odds(low)} and at most {odds(high)}")
        spans[name] = (low, high) if is_price else (price, price)
    return spans


def _by_line(wager: Wager, given: ByLine) -> Iterator[tuple[str, Price]]:
    """A line that is given no price has its present one."""
    if not isinstance(given, Iterable | None):
        raise InputTypeError(f'give prices by line, as in {{"flush": 5}}, not {shown(given)}')
    pairs: Iterable[tuple[object, object]]
    if isinstance(given, Mapping):
        pairs = given.items()
    else:
        texts = [given] if isinstance(given, str) else given or ()
        parts = (str(text).partition("=") for text in texts)
        pairs = ((name, price if sign else None) for name, sign, price in parts)
    lines, seen = {line.name: line for line in wager.lines if line.is_price}, set()
    for key, price in pairs:
        if (name := word(str(key)[:200])) not in lines:
            problem = f"{wager.name} has no line {shown(key)} with a price"
            raise InputError(f"{problem}: {suggest(name, lines)}")
        if name in seen:
            raise InputError(f"{name} is given twice; remove one")
        seen.add(name)
        yield name, lines[name].price if price is None else read(name, read_price, price)


@dataclass(frozen=True)
class Brief:
    wager: Wager
    goal: Goal
    spans: Mapping[str, Span]

    def __post_init__(self) -> None:
        for place, upper in enumerate(self.wager.ranked):
            for lower in self.wager.ranked[place + 1 :]:
                most, least = self.spans[upper.name][1], self.spans[lower.name][0]
                if least > most:
                    raise InputError(
                        f"{lower.name} would pay at least {odds(least)}, and {upper.name}, which "
                        f"ranks above it, at most {odds(most)}; to change the order, change the "
                        "prices in the rule file"
                    )

    @cached_property
    def ladder(self) -> list[Price]:
        given = (price for span in self.spans.values() for price in span)
        return sorted({*LADDER, *given, *(line.price for line in self.wager.ranked)})

    @property
    def has_shape(self) -> bool:
        """Whether the present prices say anything, or only stand in for the ones to be found."""
        lines = self.wager.ranked
        return 2 * len({line.price for line in lines}) > len(lines)

    def prices(self, table: Rungs) -> dict[str, Price]:
        lines = zip(self.wager.ranked, table, strict=True)
        return {line.name: self.ladder[rung] for line, rung in lines if line.is_price}

    def search(self, prices: Prices, returns: Returns) -> Search:
        """The problem, with hands played as they are in `returns`, those of these `prices`."""
        lines, terms, stake = self.wager.ranked, self.wager.terms(returns), self.wager.stake_cents
        ladder = np.array([(p.numerator, p.denominator) for p in self.ladder], float).T
        adds = np.stack([_figures(terms[line.name], ladder, stake) for line in lines], axis=1)
        rungs = [self.ladder.index(prices.get(line.name, line.price)) for line in lines]
        square = returns.standard_deviation**2 + returns.house_edge**2
        whole = np.array([-returns.house_edge, square, returns.hit_rate])
        present = [line.price for line in lines]
        shape = np.array(present, float)
        if not self.has_shape:
            # Each line then returns somewhat less than the one below it.
            chances = np.array([sum(term.chance for term in terms[line.name]) for line in lines])
            shape = np.maximum.accumulate(np.maximum(chances, 1e-8)[::-1] ** -0.7)[::-1]
        ties = zip(present, [*present[1:], None], strict=True)
        return Search(
            self.goal,
            ladder=ladder[0] / ladder[1],
            costs=self._costs,
            adds=adds,
            rest=whole - adds[:, range(len(lines)), rungs].sum(axis=1),
            shape=shape,
            present=tuple(map(self.ladder.index, present)),
            may_tie=tuple(a == b and (self.has_shape or not a) for a, b in ties),
        )

    @cached_property
    def _costs(self) -> Floats:
        return np.array([[self._cost(line, p) for p in self.ladder] for line in self.wager.ranked])

    def _cost(self, line: Line, price: Price) -> float:
        low, high = self.spans[line.name]
        if not low <= price <= high:
            return inf
        if price == line.price or low == high:
            return 0
        # To make a push of a win, or a win of a push, changes the bet and not just its prices.
        changes_kind = not price or not (line.price or low)
        return LADDER.get(price, ODD if price in (low, high) else inf) + 2 * ODD * changes_kind


def _figures(terms: list[Term], ladder: Floats, stake_cents: int) -> Floats:
    """By figure and rung, what these outcomes add to the mean net, its square and the hit rate."""
    chance, base, staked, cap = np.array(terms, float).reshape(-1, 4).T[:, :, None]
    nets = np.minimum(base + staked * ladder[0] // ladder[1], cap) / stake_cents
    return np.array([(chance * each).sum(axis=0) for each in (nets, nets**2, nets > 0)])
