"""A stud strategy as a chart: what is done with each hand against each upcard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from housepoker import _core
from housepoker.analysis.result import Result
from housepoker.rules.sections import line_name

UPCARDS = tuple("23456789TJQKA")
ACTIONS = ("fold", "raise", "exchange")
LETTERS = {"fold": "F", "raise": "R", "exchange": "X"}

_HOLDINGS = {"ace_king": "Ace-king"}
_DRAWS = {
    "inside_straight": "inside straight draw",
    "open_straight": "open straight draw",
    "flush": "flush draw",
    "straight_flush": "straight flush draw",
}


@dataclass(frozen=True)
class Cell:
    """The share of a row's hands that take each action against one upcard."""

    folds: float
    raises: float
    exchanges: float

    @property
    def shares(self) -> dict[str, float]:
        return dict(zip(ACTIONS, (self.folds, self.raises, self.exchanges), strict=True))

    @property
    def action(self) -> str:
        """The commonest."""
        return max(ACTIONS, key=self.shares.__getitem__)

    @property
    def letter(self) -> str:
        """``F``, ``R`` or ``X``; in lower case if some hands of the row do otherwise."""
        letter = LETTERS[self.action]
        return letter if self.shares[self.action] == 1 else letter.lower()


@dataclass(frozen=True)
class ChartRow:
    hand: str
    cells: tuple[Cell | None, ...]
    """By upcard, from the two to the ace; `None` where the hand holds all four of that rank."""


@dataclass(frozen=True, repr=False)
class StrategyChart(Result):
    """The first decision for every hand, strongest first."""

    lines: tuple[ChartRow, ...]

    def __repr__(self) -> str:
        return f"<StrategyChart of {len(self.lines)} hands>"

    @property
    def legend(self) -> str:
        cells = [cell for line in self.lines for cell in line.cells if cell]
        used = {cell.action for cell in cells}
        keys = ", ".join(f"{LETTERS[action]} {action}" for action in ACTIONS if action in used)
        mixed = " A small letter is the usual play; suits or side cards change it for some hands."
        return f"{keys}.{mixed if any(cell.letter.islower() for cell in cells) else ''}"

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"hand": line.hand}
            | {
                up: cell.letter if cell else ""
                for up, cell in zip(UPCARDS, line.cells, strict=True)
            }
            for line in self.lines
        ]


class _Run(NamedTuple):
    first: str
    last: str
    cells: tuple[Cell | None, ...]


def strategy_chart(tally: _core.StudTally) -> StrategyChart:
    rows = _by_kind(tally) if tally.kinds else _by_ranks(tally)
    return StrategyChart(tuple(rows)[::-1])


def _by_kind(tally: _core.StudTally) -> Iterator[ChartRow]:
    for kind, pair, draw, plays in tally.kinds:
        holding = f"Pair of {pair}s" if pair else _HOLDINGS.get(kind) or line_name(kind)
        yield ChartRow(f"{holding}, {_DRAWS[draw]}" if draw else holding, _cells(plays))


def _by_ranks(tally: _core.StudTally) -> Iterator[ChartRow]:
    named = [
        (f"{ranks} flush" if category.endswith("flush") else ranks, _cells(plays))
        for _, category, ranks, plays in tally.chart
    ]
    if not named:
        yield ChartRow("Any hand", _cells([tally.first_hands["pair"]] * len(UPCARDS)))
    runs = []
    for _, group in groupby(named, lambda row: _only_action(row[1]) or row[0]):
        alike = list(group)
        runs.append(_Run(alike[0][0], alike[-1][0], alike[0][1]))
    for place, (first, last, cells) in enumerate(runs):
        label = first if first == last else f"{first} to {last}"
        if _only_action(cells) and place in (0, len(runs) - 1):
            label = f"{first} or better" if place else f"{last} or worse"
        yield ChartRow(label, cells)


def _only_action(cells: Sequence[Cell | None]) -> str | None:
    letters = {cell.letter for cell in cells if cell}
    return next(iter(letters)) if len(letters) == 1 and letters <= {*LETTERS.values()} else None


def _cells(plays: Sequence[tuple[int, int, int]]) -> tuple[Cell | None, ...]:
    return tuple(Cell(*(n / sum(row) for n in row)) if sum(row) else None for row in plays)
