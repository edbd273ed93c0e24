"""A game and how it is played: the question that an analysis or a simulation answers."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from os.path import isfile
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeAlias

from housepoker import _core
from housepoker.checks import thread_count
from housepoker.errors import InputError, InputTypeError, suggest
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES, commission, pai_gow_net
from housepoker.families.stud.payouts import STUD_OUTCOMES, exchange_fee, stud_net
from housepoker.money import Amount, parse_amount
from housepoker.rules import (
    HouseWayFile,
    PaiGowRules,
    Rules,
    StudRules,
    compile_house_way,
    house_way_names,
    load_house_way,
    load_rules,
)

if TYPE_CHECKING:
    from housepoker.analysis.result import Progress

Game: TypeAlias = str | PathLike[str] | Rules
"""A preset's name, the path of a rule file, or rules that are loaded already."""
StrategyName: TypeAlias = str | PathLike[str] | HouseWayFile | None

OPTIMAL = "optimal"
HOUSE_WAY = "house-way"
STUD_STRATEGIES = (OPTIMAL, "basic", "ace-king-jack-8-3", "pair-or-better", "always-raise")

# Solving takes seconds and a solution up to tens of megabytes, so the latest few are kept.
_KEPT_SOLUTIONS = 4
_solutions: dict[object, Any] = {}
_solutions_lock = Lock()


@dataclass(frozen=True, slots=True)
class Play:
    rules: Rules
    strategy: str
    """``optimal``, ``house-way``, or the name of a fixed strategy or of the player's house way."""
    way: HouseWayFile | None
    """The house way that the player sets by; `None` in stud and in optimal play."""
    ante_cents: int
    banker: bool

    @classmethod
    def resolve(
        cls,
        game: Game,
        strategy: StrategyName = None,
        ante: Amount | None = None,
        banker: bool = False,
    ) -> Play:
        """Check a user's arguments and fill in the defaults. Any ante may be studied."""
        rules = load_rules(game)
        ante_cents = rules.minimum_cents if ante is None else parse_amount(ante, "the ante")
        if isinstance(banker, str):
            raise InputTypeError(f"banker must be True or False, not the text {banker[:20]!r}")
        if banker and (isinstance(rules, StudRules) or rules.dealer_face_up):
            raise InputError(f"a player cannot bank in {rules.name}")
        return cls(rules, *_read_strategy(rules, strategy), ante_cents, bool(banker))

    @property
    def optimal(self) -> bool:
        return self.strategy == OPTIMAL and self.way is None

    @property
    def nets(self) -> dict[str, int]:
        """The net of each outcome of the main bet, in cents, in the order that the core counts."""
        rules, ante = self.rules, self.ante_cents
        if isinstance(rules, StudRules):
            return {name: stud_net(rules, name, ante) for name in STUD_OUTCOMES}
        return {name: pai_gow_net(rules, name, ante) for name in PAI_GOW_OUTCOMES}

    @property
    def fee_cents(self) -> int | None:
        """The price of a card, or `None` if the game sells none."""
        if isinstance(self.rules, StudRules) and self.rules.exchange:
            return exchange_fee(self.rules, self.ante_cents)
        return None

    @property
    def rounded_commission(self) -> Fraction | None:
        """The rate that a win pays at this stake, if rounding makes it differ from the rule's."""
        if isinstance(self.rules, StudRules):
            return None
        rate = Fraction(commission(self.rules, self.ante_cents), self.ante_cents)
        return None if rate == self.rules.commission else rate

    @property
    def showdown(self) -> tuple[bool, str | None]:
        """Pai Gow: who wins copies, and the dealer's high card that pushes."""
        assert isinstance(self.rules, PaiGowRules)
        return self.banker, self.rules.push_on_dealer_high

    @property
    def player_way(self) -> _core.HouseWay:
        assert self.way
        return compile_house_way(self.way, self.rules.ranking)

    def solve_stud(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.StudSolution:
        """Optimal stud play at these prices."""
        prices = tuple(self.nets.values()), self.fee_cents
        solution: _core.StudSolution = _solutions.get(prices) or _keep(
            prices, _core.solve_stud(*prices, threads=thread_count(threads), progress=progress)
        )
        return solution

    def solve_pai_gow(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.PaiGowSolution:
        """Optimal Pai Gow play at these prices, with the dealer's cards hidden."""
        assert isinstance(self.rules, PaiGowRules)
        terms, prices = (self.rules.way, self.showdown), (self.nets["win"], self.nets["loss"])
        solution: _core.PaiGowSolution = _solutions.get((terms, prices)) or _keep(
            (terms, prices),
            _core.PaiGowDealer(*terms).solve(
                *prices, threads=thread_count(threads), progress=progress
            ),
        )
        return solution


def _keep(key: object, solution: Any) -> Any:
    with _solutions_lock:
        _solutions[key] = solution
        while len(_solutions) > _KEPT_SOLUTIONS:
            del _solutions[next(iter(_solutions))]
    return solution


def _read_strategy(rules: Rules, strategy: StrategyName) -> tuple[str, HouseWayFile | None]:
    if not isinstance(strategy, str | PathLike | HouseWayFile | None):
        fix = "; score_strategy() plays a function" if callable(strategy) else ""
        raise InputTypeError(f"a strategy is a name or a file, not {type(strategy).__name__}{fix}")
    given = strategy.name if isinstance(strategy, HouseWayFile) else str(strategy)[:200]
    name = given.strip().lower().replace("_", "-").replace(" ", "-")
    known: tuple[str, ...] = STUD_STRATEGIES
    if isinstance(rules, StudRules):
        if strategy is None or name in known:
            return OPTIMAL if strategy is None else name, None
    elif strategy is None or (isinstance(strategy, str) and name == HOUSE_WAY):
        return HOUSE_WAY, rules.house_way
    elif isinstance(strategy, str) and name == OPTIMAL:
        return OPTIMAL, None
    else:
        known = (HOUSE_WAY, OPTIMAL, *house_way_names())
        is_word = isinstance(strategy, str) and name.replace("-", "").isalnum()
        if not is_word or name in known or isfile(given):  # noqa: PTH113 - long names raise
            way = load_house_way(strategy)
            return way.name, way
    fix = suggest(name, known)
    if name in (*STUD_STRATEGIES, HOUSE_WAY, *house_way_names()):
        family = "stud" if name in STUD_STRATEGIES else "Pai Gow"
        fix = f"it is for {family} games; here the choices are: {', '.join(known)}"
    raise InputError(f"unknown strategy {given!r} for {rules.name}: {fix}")
