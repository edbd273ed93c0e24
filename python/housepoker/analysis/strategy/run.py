"""`strategy`: find the rules, count what they lose, and write them down."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, NamedTuple

from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.files import File, each_file, writable, write_whole
from housepoker.analysis.result import Progress, Result, stage
from housepoker.analysis.scenario import OPTIMAL, Game, S, read_scenario
from housepoker.analysis.strategy.card import PlainRule, RuleCard
from housepoker.analysis.strategy.file import MAX_RULES
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.money import Amount, to_decimal
from housepoker.rules.loading import load_any
from housepoker.rules.model import Document
from housepoker.rules.registry import load_part
from housepoker.rules.schema import Rules


class Found(NamedTuple):
    """What a family's search gives."""

    file: Document | None
    """The rules as `analyze` takes them; `None` if they are best play itself."""
    rules: Sequence[PlainRule]
    sentences: Sequence[str]
    """How to read the rules, and what to do when none fits."""
    gains: Mapping[int, float] = {}
    """By the number of rules, what these and some shorter lists gain over none, in stakes."""
    estimated: bool = False
    """Whether the `gains` are the search's estimates, and not counts."""


def curve_counts(rules: int) -> list[int]:
    """The lengths of list that a curve shows. The first few rules gain most."""
    return sorted({0, *(rules * eighths // 8 for eighths in (1, 2, 4, 6, 8))})


@dataclass(frozen=True)
class Strategist(ABC, Generic[S]):
    """A family's ``STRATEGY`` part is a subclass. Its scenario is that of best play."""

    scenario: S
    threads: int

    @property
    @abstractmethod
    def usual_rules(self) -> int: ...

    @abstractmethod
    def find(self, most: int, progress: Progress | None) -> Found: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class PlainStrategy(Result):
    """Rules for a player, with the exact edge of playing by just them. Edges are per ante."""

    game: str
    ante: Decimal
    rules: tuple[PlainRule, ...]
    notes: tuple[str, ...]
    house_edge: float
    house_edge_exact: Fraction
    best_house_edge: float
    curve: Mapping[int, float]
    """The edge by the number of rules, for these and some shorter lists."""
    curve_estimated: bool
    file: Document | None = field(repr=False)
    """For `analyze` and `simulate`; `None` if the rules are best play itself."""
    title: str = field(repr=False)

    def __repr__(self) -> str:
        rules = f"{len(self.rules)} rule{'s' * (len(self.rules) != 1)}"
        return f"<{rules} for {self.game}: house edge {self.house_edge:.4%}>"

    def summary(self) -> list[tuple[str, str]]:
        return [
            ("Game", self.title),
            ("Ante", f"{self.ante:,}"),
            ("Rules", str(len(self.rules))),
            ("House edge by them", f"{self.house_edge:.4%}"),
            ("At best play", f"{self.best_house_edge:.4%}"),
            ("They give up", f"{100 * (self.house_edge - self.best_house_edge):.4f} points"),
        ]

    def rows(self) -> list[dict[str, Any]]:
        numbered = enumerate(self.rules, 1)
        return [{"rule": n, "when": rule.when, "play": rule.play} for n, rule in numbered]

    def card(self) -> RuleCard:
        footer = (
            f"House edge {self.house_edge:.4%} by these rules, and {self.best_house_edge:.4%} at "
            f"best play: both exact, and of the first stake, here {self.ante:,}."
        )
        return RuleCard("Strategy card", self.title, self.notes, self.rules, footer=footer)


def strategy(
    game: Game,
    rules: int | None = None,
    output: File | Sequence[File] = (),
    *,
    ante: Amount | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> PlainStrategy:
    """Find at most so many plain `rules` for a player, and count their edge.

    An `output` that ends in ``.toml`` is a strategy that `analyze` and `simulate` take, and one
    that ends in ``.html`` is a card to print.
    """
    paths = [writable(file, "the strategy") for file in each_file(output)]
    for path in paths:
        if path.suffix.lower() not in (".toml", ".html", ".htm"):
            raise InputError(f"cannot tell what to write to {path}: end it with .toml or .html")
        if path.suffix.lower() == ".toml" and _holds_a_game(path):
            raise InputError(f"{path} is the rule file of a game; write the strategy elsewhere")
    best, workers = read_scenario(game, OPTIMAL, ante), thread_count(threads)
    check_progress(progress)
    kind: type[Strategist[Any]] = load_part(best.rules.family, "strategy")
    finder = kind(best, workers)
    most = finder.usual_rules if rules is None else whole_number(rules, "rules", 1, MAX_RULES)
    least = analyze_main_bet(best, workers, stage(progress, 0, 3))
    found = finder.find(most, stage(progress, 1, 3))
    counted = least
    if found.file:
        played = replace(best, strategy=found.file.name, strategy_file=found.file)
        counted = analyze_main_bet(played, workers, stage(progress, 2, 3))
    whole = found.gains.get(len(found.rules), 0)
    result = PlainStrategy(
        game=best.rules.name,
        ante=to_decimal(best.ante_cents),
        rules=tuple(found.rules),
        notes=tuple(found.sentences),
        house_edge=counted.house_edge,
        house_edge_exact=counted.house_edge_exact,
        best_house_edge=least.house_edge,
        curve={n: counted.house_edge + (whole - gain) for n, gain in found.gains.items()},
        curve_estimated=found.estimated,
        file=found.file,
        title=best.rules.title,
    )
    for path in sorted(paths, key=lambda path: path.suffix.lower()):
        if path.suffix.lower() != ".toml":
            write_whole(path, result.card().page())
        elif found.file:
            write_whole(path, found.file.to_toml().encode())
        else:
            raise InputError(f"these rules need no file: they are the strategy {OPTIMAL}")
    return result


def _holds_a_game(path: Path) -> bool:
    try:
        return isinstance(load_any(path), Rules)
    except InputError:
        return False
