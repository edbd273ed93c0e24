"""A game and how it is played: the question that an analysis or a simulation answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from housepoker.errors import InputError, InputTypeError, suggest
from housepoker.games.family import Family, family_of
from housepoker.games.results import Verdict
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules import Rules, load_rules, rules_from_dict
from housepoker.rules.files import tidy
from housepoker.rules.model import Document
from housepoker.rules.prices import Price, odds
from housepoker.rules.registry import family_names, find_part, load_part
from housepoker.rules.sections import listed

R = TypeVar("R", bound=Rules)

Game: TypeAlias = str | PathLike[str] | Rules
"""A preset's name, the path of a rule file, or rules that are loaded already."""
StrategyName: TypeAlias = str | PathLike[str] | Document | None

OPTIMAL = "optimal"


class Priced(NamedTuple):
    """One way for a wager to end."""

    outcome: str
    label: str
    net_cents: int
    wagered_cents: int
    exchanged: bool = False
    folded: bool = False


@dataclass(frozen=True)
class Scenario(ABC, Generic[R]):
    """A family's ``SCENARIO`` part is a subclass, which knows its strategies and outcomes."""

    rules: R
    strategy: str
    """``optimal``, or the name of a fixed strategy or of `strategy_file`."""
    strategy_file: Document | None
    """The strategy, if it is data, as a house way is."""
    ante_cents: int
    banker: bool

    file_kind: ClassVar[type[Document]]
    """That of `strategy_file`, if the family has such files."""
    rounds_per_hour: ClassVar[int] = 50
    """The pace that is assumed unless one is given."""

    @property
    @abstractmethod
    def outcomes(self) -> dict[str, Priced]:
        """Every way that the main bet can end under this strategy, by its name in results."""

    def terms(self) -> list[tuple[str, str]]:
        """What was asked, as labels and text."""
        ante = f"{to_decimal(self.ante_cents):,}"
        return [("Game", self.rules.title), ("Strategy", self.strategy), ("Ante", ante)]

    def notes(self, *, takes_bank: bool = False) -> Iterator[str]:
        """What a reader should know of any figure. `takes_bank`: the seat banks in its turn."""
        if self.rules.player_banking and not (self.banker or takes_bank):
            yield "The figures are for a seat that never banks."
        if self.rules.max_payout_cents in self.nets.values():
            yield "At this ante the cap limits what the best hands win."

    def why_no_effect(self, key: str) -> str | None:
        """Why a sweep of this rule may leave the edge as it is."""
        if key == "max_payout":
            return "no hand reaches these caps at this ante, so try a larger one"
        return None

    @classmethod
    def strategy_names(cls) -> tuple[str, ...]:
        return (OPTIMAL,)

    @classmethod
    def read_strategy(cls, rules: R, given: StrategyName) -> tuple[str, Document | None]:
        """`strategy` and `strategy_file`, from a user's argument."""
        if given is None:
            return OPTIMAL, None
        text = given.name if isinstance(given, Document) else str(given)[:200]
        name, known = text.strip().lower().replace("_", "-").replace(" ", "-"), cls.strategy_names()
        if name in known:
            return name, None
        fix = suggest(name, known)
        for family in family_names():
            if (other := find_part(family, "scenario")) and name in other.strategy_names():
                fix = f"it is for {family} games; here the choices are: {', '.join(known)}"
        raise InputError(f"unknown strategy {text!r} for {rules.name}: {fix}")

    @property
    def family(self) -> Family[R]:
        return family_of(self.rules)

    def price(
        self, outcome: str, label: str, stakes_cents: Mapping[str, int], *, exchanged: bool = False
    ) -> Priced:
        """An outcome with these stakes on the table, as a table would settle it."""
        from housepoker.games.settlement import settle_wagers  # Advice starts sooner without it.

        results = settle_wagers(self.family, Verdict(outcome), stakes_cents)
        net = sum(result.net_cents for result in results)
        return Priced(outcome, label, net, sum(stakes_cents.values()), exchanged, outcome == "fold")

    @property
    def optimal(self) -> bool:
        return self.strategy == OPTIMAL and self.strategy_file is None

    @property
    def nets(self) -> dict[str, int]:
        """The net of each outcome with no card bought, in cents, in the order of the core."""
        return {name: end.net_cents for name, end in self.outcomes.items() if not end.exchanged}

    @property
    def needed_cents(self) -> int:
        """The balance that a table wants to see before it deals."""
        reserved = self.ante_cents + self.family.reserve_cents(self.ante_cents)
        return max(reserved, *(end.wagered_cents for end in self.outcomes.values()))

    def to_dict(self) -> dict[str, Any]:
        """Plain data that needs no file, for workers and checkpoints."""
        return {
            "rules": self.rules.to_dict(),
            "strategy": self.strategy,
            "way": self.strategy_file.to_dict() if self.strategy_file else None,
            "ante_cents": self.ante_cents,
            "banker": self.banker,
        }


S = TypeVar("S", bound=Scenario[Any])


def rounding_notes(prices: Iterable[Price], stake_cents: int) -> Iterator[str]:
    """A note, if a stake does not win whole cents at all of these prices."""
    if rounded := dict.fromkeys(odds(p) for p in prices if stake_cents % p.denominator):
        yield (
            f"At this stake, wins at {listed(rounded, 'and')} are rounded down to the cent; "
            "the figures include that."
        )


def read_scenario(
    game: Game, strategy: StrategyName = None, ante: Amount | None = None, banker: bool = False
) -> Scenario[Any]:
    """Check a user's arguments and fill in the defaults. Any ante may be studied."""
    rules = load_rules(game)
    kind: type[Scenario[Any]] = load_part(rules.family, "scenario")
    ante_cents = rules.minimum_cents if ante is None else parse_amount(ante, "the ante")
    if isinstance(banker, str):
        raise InputTypeError(f"banker must be True or False, not the text {banker[:20]!r}")
    if not isinstance(strategy, str | PathLike | Document | None):
        fix = "; score_strategy() plays a function" if callable(strategy) else ""
        raise InputTypeError(f"a strategy is a name or a file, not {type(strategy).__name__}{fix}")
    scenario = kind(rules, *kind.read_strategy(rules, strategy), ante_cents, bool(banker))
    if banker and not scenario.family.bankable:
        raise InputError(f"a player cannot bank in {rules.name}")
    return scenario


def scenario_from_dict(data: Mapping[str, Any]) -> Scenario[Any]:
    rules = rules_from_dict(data["rules"])
    kind: type[Scenario[Any]] = load_part(rules.family, "scenario")
    if file := data["way"] or None:
        label = f"stored {kind.file_kind.kind.replace('_', ' ')}"
        file = kind.file_kind.from_file(tidy(file, label), label)
    return kind(rules, data["strategy"], file, data["ante_cents"], data["banker"])
