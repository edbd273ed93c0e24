"""`design`: search for tables, and check each by exact analysis."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from housepoker.analysis.design.brief import Brief, ByLine, read_goal, read_spans
from housepoker.analysis.design.result import Design, DesignedTable
from housepoker.analysis.design.search import ANY, TOLERANCE, Goal, Rungs, Search, Style
from housepoker.analysis.design.wagers import MainWager, find_wager
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.scenario import Game, StrategyName, read_scenario
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules.prices import write_side_price
from housepoker.rules.sections import listed

MAX_TABLES = 20
_STYLES = (Style(keep=True), Style(1.0), Style(-1.0), Style(), Style(2.0), Style(-2.0))
_ATTEMPTS = 4
"""At one table of the main bet, whose best play may change with every attempt."""
_SEVERAL = 3


def design(
    game: Game,
    wager: str | None = None,
    edge: float | str | None = None,
    *,
    pin: ByLine = None,
    minimum: ByLine = None,
    maximum: ByLine = None,
    top_prize: object = None,
    min_hit_rate: float | str | None = None,
    max_hit_rate: float | str | None = None,
    min_deviation: float | str | None = None,
    max_deviation: float | str | None = None,
    tables: int = 5,
    side_bet: Amount | None = None,
    ante: Amount | None = None,
    strategy: StrategyName = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Design:
    """Pay tables for `wager`, a side bet or ``main``, with a house edge near `edge`: ``"6%"``.

    Lines keep the order of their present prices. `pin`, `minimum` and `maximum` give prices by
    line; a line that is only named has its present price. No line pays more than `top_prize`.
    The deviation is one round's, in stakes.
    """
    if edge is None:
        raise InputError('give the edge to aim at, such as "6%"')
    goal = read_goal(edge, (min_hit_rate, max_hit_rate), (min_deviation, max_deviation))
    count = whole_number(tables, "tables", 1, MAX_TABLES)
    scenario = read_scenario(game, strategy, ante)
    check_progress(progress)
    stake = None if side_bet is None else parse_amount(side_bet, "the side bet")
    priced = find_wager(scenario, wager, stake, thread_count(threads))
    spans = read_spans(priced, pin, minimum, maximum, top_prize)

    present = priced.returns(scenario.rules, stage(progress, 0, count + 1))
    brief = Brief(priced, goal, spans)
    designer = _Designer(brief, brief.search({}, present))
    for number, style in enumerate(islice(cycle(designer.styles), count), 1):
        designer.add(style, report := stage(progress, number, count + 1))
        if report:
            report(1, 1)
    chosen = designer.chosen()[:count]
    return Design(
        game=scenario.rules.name,
        wager=priced.name,
        target_edge=goal.edge,
        stake=to_decimal(priced.stake_cents),
        strategy=scenario.strategy if isinstance(priced, MainWager) else None,
        on_target=designer.found[chosen[0]].on_target,
        tables=tuple(designer.found[table] for table in chosen),
        notes=(*designer.notes(chosen), *priced.notes()),
    )


class _Designer:
    def __init__(self, brief: Brief, search: Search) -> None:
        self.brief, self.search = brief, search
        self.styles = [style for style in _STYLES if brief.has_shape or not style.keep]
        self.found: dict[Rungs, DesignedTable] = {}
        self._tried: set[Rungs] = set()
        self._lists: dict[Style, list[Rungs]] = {}

    def add(self, style: Style, progress: Progress | None) -> None:
        """Find one more table, near this style if there is one."""
        brief, wager, goal = self.brief, self.brief.wager, self.brief.goal
        for _ in range(_ATTEMPTS):
            if (table := self._next(style)) is None:
                return
            self._tried.add(table)
            rules = wager.rules(prices := brief.prices(table))
            returns = wager.returns(rules, progress)
            on_target = abs(returns.house_edge - goal.edge) <= TOLERANCE
            if within := _is_within(goal, returns):
                envy: Any = getattr(returns, "envy", None)
                self.found[table] = DesignedTable(
                    pays={line: write_side_price(price) for line, price in prices.items()},
                    house_edge=returns.house_edge,
                    house_edge_exact=returns.house_edge_exact,
                    on_target=on_target,
                    hit_rate=returns.hit_rate,
                    standard_deviation=returns.standard_deviation,
                    house_edge_with_envy=envy.house_edge if envy and envy.other_seats else None,
                    changes=sum(a != b for a, b in zip(table, self.search.present, strict=True)),
                    toml=wager.toml(rules),
                    rules=rules,
                )
            foreseen = abs(self.search.figures(table).edge - returns.house_edge) < 1e-5
            if within and (on_target or foreseen):
                return
            # These prices changed the play, so go on from the play that they lead to.
            self.search, self._lists = brief.search(prices, returns), {}

    def _next(self, style: Style) -> Rungs | None:
        search = self.search
        if style not in self._lists:
            self._lists[style] = search.tables(style, thorough=not self._lists)
        lists = self._lists[style], *self._lists.values()
        fresh = [table for each in lists for table in each if table not in self._tried]
        on_target = [table for table in fresh if search.miss(table) <= 1]
        if not on_target:
            return min(fresh, key=search.miss, default=None)
        plain = [table for table in on_target if search.is_plain(table)] or on_target
        others = [table for table, found in self.found.items() if found.on_target]
        apart = (t for t in plain if all(search.are_unlike(t, other) for other in others))
        return next(apart, plain[0])

    def chosen(self) -> list[Rungs]:
        """The best of the tables found, nearest the target first."""
        found, search, edge = self.found, self.search, self.brief.goal.edge
        if not found:
            raise InputError(f"no table in this order meets the limits: {self._reach()}")
        tables = [table for table in found if found[table].on_target]
        if len(plain := [table for table in tables if search.is_plain(table)]) >= _SEVERAL:
            tables = plain
        return sorted(
            tables or found,
            key=lambda t: (bool(tables) and t not in plain, abs(found[t].house_edge - edge)),
        )

    def _reach(self) -> str:
        low, high = self.search.extremes()
        return (
            f"the hit rate can be from {low.hit_rate:.2%} to {high.hit_rate:.2%}, "
            f"and the deviation from {low.deviation:,.2f} to {high.deviation:,.2f}"
        )

    def notes(self, chosen: Sequence[Rungs]) -> Iterator[str]:
        goal = self.brief.goal
        if not self.found[chosen[0]].on_target:
            most, least = (figures.edge for figures in self.search.extremes())
            why = "the lines that may change cannot move the edge that far"
            if least <= goal.edge <= most:
                limited = (goal.hit_rate, goal.deviation) != (ANY, ANY)
                why = "the limits are in the way, or " * limited + "printed prices step over it"
            yield (
                f"No table was found within 0.1 points of {goal.edge:.2%}: {why}. "
                "These are the nearest."
            )
        elif rough := [str(n) for n, t in enumerate(chosen, 1) if not self.search.is_plain(t)]:
            yield (
                "Too few tables of round prices reach the target. There is an unusual price, a new "
                f"tie, or a change in what pushes in table {listed(rough, 'and')}."
            )


def _is_within(goal: Goal, returns: Returns) -> bool:
    figures = (returns.hit_rate, goal.hit_rate), (returns.standard_deviation, goal.deviation)
    return all(least <= figure <= most for figure, (least, most) in figures)
