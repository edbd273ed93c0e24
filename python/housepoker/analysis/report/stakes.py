"""The least and the greatest return of each wager, over the stakes that its limits allow."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import lcm
from typing import Any, NamedTuple

from housepoker.analysis.exact.analysis import Analysis, analyze_main_bet
from housepoker.analysis.exact.progressive import ProgressiveReturns
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import SideBetReturns, analyze_side_bet
from housepoker.analysis.report.reporter import Column, Reporter, Topic
from housepoker.money import to_decimal
from housepoker.rules import Limits
from housepoker.rules.sections import span

_COLUMNS = (
    Column("Wager"),
    Column("Limits"),
    Column("Least return", ".4%"),
    Column("At a stake of", ",.2f"),
    Column("Its edge", ".4%"),
    Column("Greatest return", ".4%"),
    Column("At a stake of", ",.2f"),
    Column("Its edge", ".4%"),
)
_MOST_PRICINGS = 20_000
"""Of outcomes, at each end of the limits."""
_NOTE = (
    "A cap, a fixed prize and rounding to the cent make a return depend on the stake. These are "
    "the stakes with the greatest and the least house edge, of all in whole cents; of equals, the "
    "lowest is shown. Returns are of all money wagered."
)


class _Figures(NamedTuple):
    edge: Fraction
    returned: float


def returns_by_stake(analysis: Analysis, reporter: Reporter[Any]) -> Topic:
    search = _Search()
    rows = [*_main_rows(analysis, reporter, search)]
    for returns in analysis.side_bets:
        rows += _side_rows(returns, search)
    notes = [_NOTE]
    if analysis.play.optimal:
        notes.append("The main bet's stakes are found with the play analysed, then solved afresh.")
    if not search.complete:
        notes.append(
            "Rounding repeats too slowly here to try every case, so only stakes near each limit "
            "were tried."
        )
    return Topic("Stakes", "Return over the limits", _COLUMNS, rows, notes)


class _Search:
    complete = True

    def ends(
        self,
        limits: Limits,
        period: int,
        outcomes: int,
        figures: Callable[[int], _Figures],
        also: Iterable[int] = (),
    ) -> tuple[int, int]:
        """The stakes with the least return and the greatest.

        Rounding repeats every `period` cents, and all else moves one way as the stake grows. So
        the extremes lie within a period of a limit, or of a stake in `also` where a rule changes.
        """
        reach = min(period, max(_MOST_PRICINGS // outcomes, 1))
        self.complete &= reach == period
        marks = limits.minimum_cents, limits.maximum_cents + 1, *also
        near = {stake for mark in marks for stake in range(mark - reach, mark + reach)}
        edges = {stake: figures(stake).edge for stake in sorted(near) if stake in limits}
        return max(edges, key=edges.__getitem__), min(edges, key=edges.__getitem__)


def _row(
    wager: str, limits: Limits, stakes: Iterable[int], figures: Callable[[int], _Figures]
) -> tuple[object, ...]:
    found = ((stake, figures(stake)) for stake in stakes)
    cells = (cell for s, (edge, back) in found for cell in (back, to_decimal(s), float(edge)))
    return wager, span(limits), *cells


def _main_rows(
    analysis: Analysis, reporter: Reporter[Any], search: _Search
) -> Iterator[tuple[object, ...]]:
    play = analysis.play

    @cache
    def repriced(ante: int) -> _Figures:
        returns = Returns.of(replace(play, ante_cents=ante).outcomes, analysis.outcomes, ante)
        return _Figures(returns.house_edge_exact, returns.return_to_player)

    @cache
    def solved(ante: int) -> _Figures:
        scenario = replace(play, ante_cents=ante)
        nets = zip(scenario.nets.values(), play.nets.values(), strict=True)
        if all(net * play.ante_cents == own * ante for net, own in nets):
            return repriced(ante)
        returns = analyze_main_bet(scenario, analysis.threads, None)
        return _Figures(returns.house_edge_exact, returns.return_to_player)

    for limits in play.rules.limits:
        stakes = search.ends(limits, reporter.rounding_period, len(play.outcomes), repriced)
        yield _row(reporter.main_wager, limits, stakes, solved)


def _side_rows(own: SideBetReturns, search: _Search) -> Iterator[tuple[object, ...]]:
    bet, title, meter_cents = own.bet, own.title, 0
    if isinstance(own, ProgressiveReturns):
        meter_cents = int(100 * own.meter)
        title += f", at a meter of {own.meter:,}"
    title += "" if own.counts.exact else ", simulated"
    others = own.envy.other_seats if own.envy else 0
    priced = cache(lambda stake: analyze_side_bet(bet, own.counts, stake, others, meter_cents))

    def figures(stake: int, *, envy: bool = False) -> _Figures:
        found: Any = priced(stake).envy if envy else priced(stake)
        return _Figures(found.house_edge_exact, float(1 - found.house_edge_exact))

    period = lcm(*(price.denominator for price in bet.paytable.values()))
    work = len(own.counts.sets) * len(bet.lines) // 8 + 1
    yield _row(title, bet.limits, search.ends(bet.limits, period, work, figures), figures)
    if others:
        with_envy = partial(figures, envy=True)
        stakes = search.ends(bet.limits, period, work, with_envy, [bet.envy_threshold_cents])
        yield _row(f"{title}, with envy among {others + 1}", bet.limits, stakes, with_envy)
