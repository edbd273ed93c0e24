"""A stud strategy as a chart: what is done with each hand against each upcard."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, TypeAlias

from housepoker import _core
from housepoker.analysis.exact.chart import Cell, ChartRow, StrategyChart
from housepoker.families.stud.scenario import StudScenario
from housepoker.rules.sections import line_name

_Plays: TypeAlias = tuple[int, int, int]
_Cells: TypeAlias = tuple[Cell | None, ...]

UPCARDS = tuple("23456789TJQKA")
_LETTERS = {"fold": "F", "raise": "R", "exchange": "X"}
_TONES: dict[str, Literal["stop", "go", "other"]] = {"fold": "stop", "raise": "go"}
_ACE_KINGS = {"Q": "Ace-king-queen", "J": "Ace-king-jack", "T": "Other ace-king"}
_DISCARD = (
    "Exchange the lowest card that the row's draw can spare; with no draw, the lowest unpaired "
    "card. Best play is assumed after that. A match is a card of the upcard's rank."
)


def fixed_chart(tally: _core.StudTally, house_edge: float) -> StrategyChart:
    """A fixed strategy ignores suits, so its chart is all of it."""
    return _chart(_by_strength(tally, {}), house_edge)


def best_chart(scenario: StudScenario, threads: int) -> StrategyChart:
    """In each cell, the one action that is worth most over all its hands."""
    solution = scenario.solve(threads)
    net, deals, rows = solution.chart(threads=threads)
    lines = _by_kind(rows) if solution.buys_cards else _by_strength(solution.tally, dict(rows))
    return _chart(lines, -net / (deals * scenario.ante_cents))


def _chart(rows: Iterable[ChartRow], house_edge: float) -> StrategyChart:
    lines = tuple(rows)[::-1]
    letters = {cell.letter for line in lines for cell in line.cells if cell}
    used = [f"{key} {action}" for action, key in _LETTERS.items() if {key, key.lower()} & letters]
    legend = [f"{', '.join(used)}.", *[_DISCARD] * ("X exchange" in used)]
    if any(map(str.islower, letters)):
        legend.append("Where the letter is small, best play differs for some suits or side cards.")
    legend.append(f"Playing every letter as it stands gives a house edge of {house_edge:.4%}.")
    return StrategyChart("the upcard", UPCARDS, lines, " ".join(legend), house_edge)


def _by_kind(rows: Sequence[tuple[Any, Sequence[tuple[str, _Plays]]]]) -> Iterator[ChartRow]:
    for (category, third, pair, draw), group in groupby(rows, lambda row: row[0][:4]):
        name = "No game" if category == "high_card" else line_name(category)
        name = f"Pair of {pair}s" if pair else _ACE_KINGS.get(third, name)
        name += f", {draw.replace('_', ' ')} draw" if draw else ""
        halves = [cells for _, cells in group]
        merged = [_merged(cells) for cells in zip(*halves, strict=True)]
        if all(merged):
            yield ChartRow(name, _cells(filter(None, merged)))
        else:
            for cells, match in zip(halves, ("no match", "a match"), strict=True):
                yield ChartRow(f"{name}, {match}", _cells(cells))


def _merged(cells: Sequence[tuple[str, _Plays]]) -> tuple[str, _Plays] | None:
    """Cells as one, if all that hold hands have one action."""
    actions = {action for action, plays in cells if any(plays)}
    folds, raises, exchanges = map(sum, zip(*(plays for _, plays in cells), strict=True))
    return None if len(actions) > 1 else (min(actions, default=""), (folds, raises, exchanges))


def _by_strength(
    tally: _core.StudTally, chosen: Mapping[int, Sequence[tuple[str, _Plays]]]
) -> Iterator[ChartRow]:
    named = [
        (ranks + " flush" * category.endswith("flush"), _cells(chosen.get(key) or map(_only, row)))
        for key, category, ranks, row in tally.chart
    ]
    if not named:
        yield ChartRow("Any hand", _cells([_only(tally.first_hands["pair"])] * len(UPCARDS)))
    runs = [list(run) for _, run in groupby(named, lambda row: _only_letter(row[1]) or row[0])]
    for place, run in enumerate(runs):
        (first, cells), (last, _) = run[0], run[-1]
        label = first if first == last else f"{first} to {last}"
        if _only_letter(cells) and place in (0, len(runs) - 1):
            label = f"{first} or better" if place else f"{last} or worse"
        yield ChartRow(label, cells)


def _only(plays: _Plays) -> tuple[str, _Plays]:
    return "fold" if plays[0] else "raise", plays


def _only_letter(cells: _Cells) -> str | None:
    letters = {cell.letter for cell in cells if cell}
    return min(letters) if len(letters) == 1 and min(letters).isupper() else None


def _cells(row: Iterable[tuple[str, _Plays]]) -> _Cells:
    return tuple(_cell(action, plays) if any(plays) else None for action, plays in row)


def _cell(action: str, plays: _Plays) -> Cell:
    shares = tuple((name, n / sum(plays)) for name, n in zip(_LETTERS, plays, strict=True) if n)
    letter = _LETTERS[action] if shares == ((action, 1),) else _LETTERS[action].lower()
    return Cell(_TONES.get(action, "other"), letter, shares)
