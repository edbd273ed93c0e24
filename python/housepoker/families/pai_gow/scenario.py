"""Pai Gow's strategies, and the ways that its main bet can end."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from os import PathLike
from os.path import isfile
from typing import cast

from housepoker import _core
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import OPTIMAL, Priced, Scenario, StrategyName
from housepoker.checks import thread_count
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES, commission
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.families.pai_gow.ways.loading import (
    compile_house_way,
    house_way_names,
    load_house_way,
)
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.money import to_decimal
from housepoker.rules.model import Document
from housepoker.rules.values import write_rate

HOUSE_WAY = "house-way"

# Games without commission that casinos deal, by whether the dealer shows and the card that pushes.
_QUOTED_EDGES = {(True, "A"): "1.8% for face-up Pai Gow", (False, "Q"): "2.47% for EZ Pai Gow"}

# A solution takes up to tens of megabytes.
_solutions = Recent[_core.PaiGowSolution](4)


class PaiGowScenario(Scenario[PaiGowRules]):
    file_kind = HouseWayFile
    rounds_per_hour = 30

    def why_no_effect(self, key: str) -> str | None:
        if key == "banker_commission":
            return "it matters to a banker with other seats, in a simulation"
        if key == "foul":
            return "neither a house way nor best play ever fouls"
        if key == "commission_rounding":
            return "it matters with a commission_step, at a stake whose commission is no multiple"
        return super().why_no_effect(key)

    @classmethod
    def strategy_names(cls) -> tuple[str, ...]:
        return HOUSE_WAY, OPTIMAL, *house_way_names()

    @classmethod
    def read_strategy(cls, rules: PaiGowRules, given: StrategyName) -> tuple[str, Document | None]:
        if given is None:
            # Nobody who is shown the dealer's cards sets by a way that ignores them.
            given = OPTIMAL if rules.dealer_face_up else HOUSE_WAY
        if not _is_way_file(given):
            given, _ = super().read_strategy(rules, given)
            if given in (OPTIMAL, HOUSE_WAY):
                return given, rules.house_way if given == HOUSE_WAY else None
        way = load_house_way(cast("str | PathLike[str] | HouseWayFile", given))
        return way.name, way

    @cached_property
    def outcomes(self) -> dict[str, Priced]:
        stakes = {"ante": self.ante_cents}
        return {name: self.price(name, name.capitalize(), stakes) for name in PAI_GOW_OUTCOMES}

    @property
    def rounded_commission(self) -> Fraction | None:
        """The rate that a win pays at this stake, if rounding makes it differ from the rule's."""
        rate = Fraction(commission(self.rules, self.ante_cents), self.ante_cents)
        return None if rate == self.rules.commission else rate

    @property
    def showdown(self) -> tuple[bool, str | None]:
        """Who wins copies, and the dealer's high card that pushes."""
        return self.banker, self.rules.push_on_dealer_high

    @property
    def way(self) -> HouseWayFile:
        """The house way that the player sets by, unless the strategy is optimal."""
        assert isinstance(self.strategy_file, HouseWayFile)
        return self.strategy_file

    @property
    def player_way(self) -> _core.HouseWay:
        return compile_house_way(self.way, self.rules.ranking)

    @property
    def dealer(self) -> _core.PaiGowDealer:
        return _core.PaiGowDealer(self.rules.way, self.showdown)

    def terms(self) -> list[tuple[str, str]]:
        return [
            ("Game", self.rules.title),
            ("Strategy", f"{self.strategy}, as banker" if self.banker else self.strategy),
            ("Dealer's way", self.rules.house_way.name),
            ("Stake", f"{to_decimal(self.ante_cents):,}"),
        ]

    def notes(self, *, takes_bank: bool = False) -> Iterator[str]:
        rules = self.rules
        yield from super().notes(takes_bank=takes_bank)
        if (charged := self.rounded_commission) is not None:
            yield (
                f"At this stake, rounding makes the commission {float(100 * charged):.4g}%, "
                f"not {write_rate(rules.commission)}."
            )
        if rules.dealer_face_up and not self.optimal:
            yield "A house way takes no notice of the dealer's open cards; optimal play does."
        quoted = _QUOTED_EDGES.get((rules.dealer_face_up, rules.push_on_dealer_high or ""))
        if quoted and not rules.commission:
            yield (
                "The edge depends on the dealer's way and on the player's strategy. Compare the "
                f"commonly quoted {quoted} with optimal play against a casino's way, such as "
                "trump-plaza."
            )
        if rules.house_way.name == "classic" and rules.house_way == load_house_way("classic"):
            yield "The dealer's way, classic, gives far more away to best play than casinos' do."

    def solve(
        self, threads: int | None = None, progress: Progress | None = None
    ) -> _core.PaiGowSolution:
        """Best play at these prices, with the dealer's cards hidden."""
        prices = self.nets["win"], self.nets["loss"]
        return _solutions.get(
            (self.rules.way, self.showdown, prices),
            lambda: self.dealer.solve(*prices, threads=thread_count(threads), progress=progress),
        )


def _is_way_file(given: StrategyName) -> bool:
    if not isinstance(given, str):
        return isinstance(given, HouseWayFile | PathLike)
    is_word = re.fullmatch(r"[\w\s-]+", given)
    return given not in (OPTIMAL, HOUSE_WAY) and (not is_word or isfile(given))  # noqa: PTH113


SCENARIO = PaiGowScenario
