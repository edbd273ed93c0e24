"""Stud's strategies, and the ways that its main bet can end."""

from collections.abc import Iterator
from functools import cached_property

from housepoker import _core
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import OPTIMAL, Priced, Scenario, rounding_notes
from housepoker.checks import thread_count
from housepoker.families.stud.payouts import (
    AFTER_EXCHANGE,
    RAISE_ANTES,
    STUD_OUTCOMES,
    exchange_fee,
)
from housepoker.families.stud.rules import StudRules
from housepoker.money import to_decimal

IN_TURN = "optimal-in-turn"
"""Best play in which each box counts the cards of those before it. For one box it is `optimal`."""

# A solution takes up to tens of megabytes.
_solutions = Recent[_core.StudSolution](4)


class StudScenario(Scenario[StudRules]):
    @classmethod
    def strategy_names(cls) -> tuple[str, ...]:
        return OPTIMAL, "basic", "ace-king-jack-8-3", "pair-or-better", "always-raise", IN_TURN

    @property
    def optimal(self) -> bool:
        return self.strategy in (OPTIMAL, IN_TURN)

    @property
    def player(self) -> _core.StudPlayer:
        """Best play of each hand as it comes, with any cards known."""
        return _core.StudPlayer(tuple(self.nets.values()), self.fee_cents)

    @property
    def fee_cents(self) -> int | None:
        """The price of a card, or `None` if the game sells none."""
        return exchange_fee(self.rules, self.ante_cents) if self.rules.exchange else None

    @cached_property
    def outcomes(self) -> dict[str, Priced]:
        buys = (False, True) if self.optimal and self.rules.exchange else (False,)
        return {
            outcome + AFTER_EXCHANGE * exchanged: self._priced(outcome, exchanged)
            for exchanged in buys
            for outcome in STUD_OUTCOMES
        }

    def _priced(self, outcome: str, exchanged: bool) -> Priced:
        stakes = {"ante": self.ante_cents}
        if exchanged:
            stakes["exchange"] = exchange_fee(self.rules, self.ante_cents)
        if outcome != "fold":
            stakes["raise"] = RAISE_ANTES * self.ante_cents
        words = outcome.replace("win_", "win with ").replace("_", " ")
        label = f"Exchange, {words}" if exchanged else words.capitalize()
        return self.price(outcome, label, stakes, exchanged=exchanged)

    def terms(self) -> list[tuple[str, str]]:
        ante = f"{to_decimal(self.ante_cents):,}"
        return [("Game", self.rules.title), ("Strategy", self.strategy), ("Ante", ante)]

    def notes(self, *, takes_bank: bool = False) -> Iterator[str]:
        if self.rules.exchange and not self.optimal:
            yield f"The {self.strategy} strategy never buys a card."
        yield from rounding_notes(self.rules.paytable.values(), RAISE_ANTES * self.ante_cents)
        yield from super().notes()

    def solve(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.StudSolution:
        """Best play at these prices."""
        prices = tuple(self.nets.values()), self.fee_cents
        return _solutions.get(
            prices,
            lambda: _core.solve_stud(*prices, threads=thread_count(threads), progress=progress),
        )


SCENARIO = StudScenario
