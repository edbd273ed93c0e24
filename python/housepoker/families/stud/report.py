"""Stud's part of a PAR sheet."""

from collections.abc import Iterator, Sequence

from housepoker.analysis.exact.returns import ReturnLine
from housepoker.analysis.report.cells import Sheet, won
from housepoker.analysis.report.reporter import Reporter
from housepoker.families.stud.payouts import (
    RAISE_ANTES,
    STUD_OUTCOMES,
    after_exchange,
    uncapped_net,
)
from housepoker.families.stud.rules import fee_number
from housepoker.families.stud.scenario import StudScenario


class StudReporter(Reporter[StudScenario]):
    main_wager = "Ante and raise"

    def formulas(self, sheet: Sheet, lines: Sequence[ReturnLine]) -> tuple[str, list[str]]:
        rules = self.scenario.rules
        ante = sheet.amount("Ante", self.scenario.ante_cents)
        cap = sheet.amount("Greatest payout (empty for none)", rules.max_payout_cents)
        prices = sheet.odds("Raise pays, to 1", rules.paytable)
        nets, fees = [], dict[str, str]()
        for cards, antes in enumerate(rules.exchange.fees_antes if rules.exchange else (), 1):
            fee = f"{antes}*{ante}" if antes.denominator == 1 else won(ante, str(fee_number(antes)))
            ends = (self.scenario.outcomes.get(after_exchange(o, cards)) for o in STUD_OUTCOMES)
            fees |= {end.label: f"-{fee}" for end in ends if end}
        for line in lines:
            if price := prices.get(line.outcome.removeprefix("win_")):
                net = f"{ante}+{won(f'{RAISE_ANTES}*{ante}', price)}"
            else:
                net = f"{uncapped_net(rules, line.outcome, 1)}*{ante}"
            fee = fees.get(line.label, "")
            # MIN passes over an empty cell.
            nets.append(f"MIN({net},{cap}){fee}")
        return ante, nets

    def method(self) -> Iterator[str]:
        if self.scenario.optimal:
            yield (
                "The strategy is solved for these prices at this ante: for every hand and upcard, "
                "the action with the greatest expected value. It sees no other player's cards."
            )


REPORT = StudReporter
