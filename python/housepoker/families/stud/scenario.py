"""Stud's strategies, and the ways that its main bet can end."""

from collections.abc import Iterator
from functools import cached_property
from math import gcd

from housepoker import _core
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import OPTIMAL, Priced, rounding_notes
from housepoker.analysis.strategy.playbook import ListScenario
from housepoker.checks import thread_count
from housepoker.errors import InputError
from housepoker.families.stud.payouts import (
    RAISE_ANTES,
    STUD_OUTCOMES,
    after_exchange,
    exchange_fees,
)
from housepoker.families.stud.playbook import playbook_of
from housepoker.families.stud.rules import HAND_CARDS, StudRules

IN_TURN = "optimal-in-turn"
"""Best play in which each box counts the cards of those before it. For one box it is `optimal`."""

# A solution takes up to tens of megabytes.
_solutions = Recent[_core.StudSolution](4)
_draws = Recent[_core.StudDraws](4)


class StudScenario(ListScenario[StudRules]):
    playbook_of = staticmethod(playbook_of)

    @classmethod
    def strategy_names(cls) -> tuple[str, ...]:
        return OPTIMAL, "basic", "ace-king-jack-8-3", "pair-or-better", "always-raise", IN_TURN

    @property
    def optimal(self) -> bool:
        return self.strategy in (OPTIMAL, IN_TURN) and not self.strategy_file

    @property
    def player(self) -> _core.StudPlayer:
        """Best play of each hand as it comes, with any cards known."""
        self.need_one_card("counting the cards of earlier boxes")
        return _core.StudPlayer(tuple(self.nets.values()), self.fee_cents)

    @property
    def fee_cents(self) -> int | None:
        """The price of a card, or `None` if the game sells none."""
        return self.fees_cents[0] if self.rules.exchange else None

    @property
    def fees_cents(self) -> tuple[int, ...]:
        """The prices of one card, two cards and so on."""
        return exchange_fees(self.rules, self.ante_cents)

    @property
    def most_draws(self) -> int:
        """The most cards that the strategy may buy."""
        if self.strategy_file:
            return min(self.rules.most_draws, 1)
        return self.rules.most_draws if self.optimal else 0

    @property
    def by_rules(self) -> _core.StudByRules:
        """The `strategy_file`, for the core."""
        return _core.StudByRules(self.lists)

    @cached_property
    def outcomes(self) -> dict[str, Priced]:
        return {
            after_exchange(outcome, cards): self._priced(outcome, cards)
            for cards in range(1 + self.most_draws)
            for outcome in STUD_OUTCOMES
        }

    @property
    def needed_cents(self) -> int:
        """A discard that best play never makes needs no money."""
        if self.most_draws < 2:
            return super().needed_cents
        tally = self.solve_draws().tally[1:]
        fees = (fee for fee, counts in zip(self.fees_cents, tally, strict=True) if any(counts))
        return (1 + RAISE_ANTES) * self.ante_cents + max([self.fees_cents[0], *fees])

    def _priced(self, outcome: str, cards: int) -> Priced:
        stakes = {"ante": self.ante_cents}
        if cards:
            stakes["exchange"] = self.fees_cents[cards - 1]
        if outcome != "fold":
            stakes["raise"] = RAISE_ANTES * self.ante_cents
        words = outcome.replace("win_", "win with ").replace("_", " ")
        exchange = f"Exchange {cards}" if self.rules.most_draws > 1 else "Exchange"
        label = f"{exchange}, {words}" if cards else words.capitalize()
        return self.price(outcome, label, stakes, exchanged=cards > 0)

    def notes(self, *, takes_bank: bool = False) -> Iterator[str]:
        if self.rules.exchange and not self.most_draws:
            yield f"The {self.strategy} strategy never buys a card."
        fees = self.rules.exchange.fees_antes if self.rules.exchange and self.most_draws else ()
        if any(self.ante_cents % fee.denominator for fee in fees):
            yield "At this ante, fees are rounded down to the cent; the figures include that."
        yield from rounding_notes(self.rules.paytable.values(), RAISE_ANTES * self.ante_cents)
        yield from super().notes()

    def need_one_card(self, what: str) -> None:
        """Refuses a game in which several cards can be exchanged."""
        if (most := self.rules.most_draws) > 1:
            raise InputError(
                f"{self.rules.name} lets a player exchange up to {most} cards, and {what} allows "
                "for one only; set exchange.fees to a single fee"
            )

    def solve(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.StudSolution:
        """Best play at these prices, in a game that sells one card or none."""
        self.need_one_card("solving for a chart or for arrays of hands")
        prices = tuple(self.nets.values()), self.fee_cents
        return _solutions.get(
            prices,
            lambda: _core.solve_stud(*prices, threads=thread_count(threads), progress=progress),
        )

    def solve_draws(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.StudDraws:
        """Best play at these prices, for any list of fees."""
        # In their lowest terms, so that all antes that neither cap nor round share one solution.
        unit = gcd(*self.nets.values(), *self.fees_cents)
        nets, fees = (tuple(n // unit for n in ns) for ns in (self.nets.values(), self.fees_cents))
        key, workers = (nets, fees, self.rules.forces_raise(HAND_CARDS)), thread_count(threads)
        return _draws.get(
            key, lambda: _core.solve_stud_draws(*key, threads=workers, progress=progress)
        )


SCENARIO = StudScenario
