"""The pay tables that can be designed: a side bet's, and those of the main bet."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, TypeAlias

from housepoker.analysis.exact.analysis import analyze, analyze_main_bet
from housepoker.analysis.exact.line_counts import LineCounts, line_counts
from housepoker.analysis.exact.progressive import ProgressiveReturns
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.exact.side_bets import usual_stake
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario
from housepoker.errors import InputError, InputTypeError, suggest
from housepoker.money import to_decimal
from housepoker.rules import Paytable, Rules
from housepoker.rules.paths import Path, price_path, walk, with_values
from housepoker.rules.prices import MAX_PRICE, Price, write_side_price
from housepoker.rules.values import shown, word

Prices: TypeAlias = Mapping[str, Price]

MAIN = "main"


class Line(NamedTuple):
    name: str
    price: Price
    """As it stands. For a fixed sum, the odds that it comes to at the stake."""
    is_price: bool = True


class Term(NamedTuple):
    """An outcome that a line pays. In cents, it nets `base` and the winnings on `staked`."""

    chance: float
    base: int
    staked: int
    cap: float = inf


class Wager(ABC):
    """A pay table in its game."""

    name: str
    stake_cents: int
    lines: list[Line]

    def __init__(self, scenario: Scenario[Any], threads: int) -> None:
        self.scenario, self.threads = scenario, threads

    @cached_property
    def ranked(self) -> list[Line]:
        """The lines in the order that every table keeps, best first."""
        return sorted(self.lines, key=lambda line: -line.price)

    def notes(self) -> Iterable[str]:
        """What the figures assume."""
        return ()

    @abstractmethod
    def path(self, line: str) -> Path: ...

    @abstractmethod
    def returns(self, rules: Rules, progress: Progress | None) -> Returns:
        """As `analyze` gives them, with must-hit-by in the edge."""

    @abstractmethod
    def terms(self, returns: Returns) -> dict[str, list[Term]]:
        """By line. They hold at any prices in this order, if hands are played as in `returns`."""

    def rules(self, prices: Prices) -> Rules:
        written = {self.path(line): write_side_price(price) for line, price in prices.items()}
        return with_values(self.scenario.rules, written)

    def toml(self, rules: Rules) -> str:
        """The whole of the section that holds the prices."""
        path = self.path(self.lines[0].name)
        section = path[: -2 if path[0] == "side_bets" else -1]
        table = rules.as_table()
        for key in section:
            table = table[key]
        width = max(len(_toml_key(key)) for key in table)
        lines = (f"{_toml_key(key):<{width}} = {_toml(value)}\n" for key, value in table.items())
        return f"[{'.'.join(map(_toml_key, section))}]\n{''.join(lines)}"


class SideWager(Wager):
    def __init__(
        self, scenario: Scenario[Any], threads: int, name: str, stake_cents: int | None
    ) -> None:
        super().__init__(scenario, threads)
        self.bet = bet = scenario.family.side_bet(name)
        self.name, self.stake_cents = bet.name, stake_cents or usual_stake(bet)
        if not bet.paytable:
            raise InputError(f"the {bet.name} bet has no line that pays odds, so none to design")
        self.lines = [
            Line(key, self._odds(key), key in bet.paytable)
            for key, line in bet.lines.items()
            if line.has_prize and not line.share
        ]

    def _odds(self, line: str) -> Price:
        paid = Fraction(self.bet.net_cents(line, self.stake_cents), self.stake_cents)
        return self.bet.paytable.get(line, paid)

    def path(self, line: str) -> Path:
        return price_path(self.scenario.rules, self.name, line)

    def returns(self, rules: Rules, progress: Progress | None) -> Returns:
        returns: Returns = analyze(
            rules,
            self.scenario.strategy_file or self.scenario.strategy,
            wager=self.name,
            ante=to_decimal(self.scenario.ante_cents),
            side_bet=to_decimal(self.stake_cents),
            threads=self.threads,
            progress=progress,
        )
        return returns.with_must_hit() if isinstance(returns, ProgressiveReturns) else returns

    @cached_property
    def _counts(self) -> LineCounts:
        return line_counts(self.scenario, self.bet, self.threads)

    @cached_property
    def ranked(self) -> list[Line]:
        """Of lines that pay alike now, the rarer is the better."""
        chances = self._counts.chances()

        def chance(line: Line) -> float:
            return sum(each for held, each in chances.items() if line.name in held)

        return sorted(self.lines, key=lambda line: (-line.price, chance(line)))

    def terms(self, returns: Returns) -> dict[str, list[Term]]:
        # In any table of this order, the first line that fits pays most; a share beats them all.
        shares = [name for name, line in self.bet.lines.items() if line.share]
        won = dict.fromkeys((*shares, *(line.name for line in self.ranked)), 0.0)
        for held, chance in self._counts.chances().items():
            if first := next((line for line in won if line in held), None):
                won[first] += chance
        return {line: [Term(chance, 0, self.stake_cents)] for line, chance in won.items()}

    def notes(self) -> Iterator[str]:
        if self.bet.envy_cents:
            yield "The target is for the bet before envy, whose prizes stay as they are."
        if meter := self.bet.rules.meter:
            lucky = ", must-hit-by included" * bool(meter.must_hit_by_cents)
            yield f"The edge is with the meter at its seed{lucky}; analyze gives the long run."
        if not self._counts.exact:
            yield (
                f"This bet cannot be counted: its figures come from {self._counts.deals:,} "
                "simulated rounds, and analyze gives each table's standard error."
            )


class MainWager(Wager):
    def __init__(self, scenario: Scenario[Any], threads: int, name: str, path: Path) -> None:
        super().__init__(scenario, threads)
        self.name, self._path, self.stake_cents = name, path, scenario.ante_cents
        table: Any = dict(walk(scenario.rules))[path]
        # A line that loses is a rule of the game, and no price.
        lines = [Line(key, price) for key, price in table.items() if price >= 0]
        # Lines that pay alike keep the table's own order, whichever end of it is the best.
        self.lines = lines if lines[0].price >= lines[-1].price else lines[::-1]

    def notes(self) -> Iterator[str]:
        if self.scenario.optimal:
            yield "Best play is solved for each table."
        if self.scenario.rules.max_payout_cents:
            yield "The game caps a hand's win, so the edge may differ at another ante."

    def path(self, line: str) -> Path:
        return *self._path, line

    def returns(self, rules: Rules, progress: Progress | None) -> Returns:
        return analyze_main_bet(replace(self.scenario, rules=rules), self.threads, progress)

    def terms(self, returns: Returns) -> dict[str, list[Term]]:
        # The game's own settlement tells what each price does: move one, and see what follows.
        even = {line.name: 1 for line in self.lines}
        base, caps = self._nets(even), self._nets(dict.fromkeys(even, MAX_PRICE), capped=True)
        found = {}
        for line in even:
            nets = self._nets(even | {line: 2})
            found[line] = [
                Term(row.probability, base[end] - staked, staked, caps[end])
                for row in returns.return_table
                if (staked := nets[end := row.outcome] - base[end])
            ]
        return found

    def _nets(self, prices: Prices, *, capped: bool = False) -> dict[str, int]:
        rules = self.rules(prices)
        if rules.max_payout_cents and not capped:
            rules = with_values(rules, {("max_payout",): False})
        outcomes = replace(self.scenario, rules=rules).outcomes
        return {name: end.net_cents for name, end in outcomes.items()}


def find_wager(
    scenario: Scenario[Any], name: object, stake_cents: int | None, threads: int
) -> Wager:
    """A side bet; ``main``; or another pay table, by its key or by the wager that it pays."""
    rules = scenario.rules
    tables = _main_tables(rules)
    choices = [*tables, *(bet.name for bet in scenario.family.side_bets if bet.paytable)]
    if name is None:
        if len(choices) != 1:
            fix = f"choose one of {', '.join(choices)}" if choices else "it has none"
            raise InputError(f"which pay table of {rules.name} is to be designed? {fix}")
        name = choices[0]
    if not isinstance(name, str):
        raise InputTypeError(f"a wager's name is text, not {type(name).__name__}")
    wanted = word(name[:200])
    by_key = {".".join(path): table for table, path in tables.items()}
    if (wanted := by_key.get(wanted, wanted)) in tables and wanted not in rules.all_side_bets:
        if stake_cents:
            raise InputError("a side bet's stake does not matter to the main bet; give the ante")
        return MainWager(scenario, threads, wanted, tables[wanted])
    if not any(wanted in (bet.name, word(bet.title)) for bet in scenario.family.side_bets):
        fix = suggest(wanted, choices) if choices else "it has none"
        raise InputError(f"{rules.name} has no pay table {shown(name)} to design: {fix}")
    return SideWager(scenario, threads, name, stake_cents)


def _main_tables(rules: Rules) -> dict[str, Path]:
    """The pay tables of prices outside the side bets, by their shortest names."""
    found: dict[str, Path] = {}
    for path, table in walk(rules):
        if path[0] in ("side_bets", "jackpot", *rules.all_side_bets):
            continue
        if isinstance(table, Paytable) and any(
            isinstance(price, int | Fraction) and price >= 0 for price in table.values()
        ):
            name = MAIN if path == ("paytable",) else path[-2:][0]
            found[".".join(path) if name in found else name] = path
    return found


def _toml_key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_]+", key) else _toml(key)


def _toml(value: object) -> str:
    """On one line, as lines of a bet are written; `tomli_w` would give each a section."""
    if isinstance(value, Mapping):
        pairs = (f"{_toml_key(key)} = {_toml(inner)}" for key, inner in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str | bool | None):
        return json.dumps(False if value is None else value, ensure_ascii=False)
    return str(value)
