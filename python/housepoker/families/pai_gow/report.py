"""Pai Gow's part of a PAR sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from housepoker.analysis.exact.returns import ReturnLine, Returns
from housepoker.analysis.report.cells import Sheet
from housepoker.analysis.report.reporter import Column, Curve, Reporter, Topic
from housepoker.analysis.result import Progress
from housepoker.families.pai_gow.describe import rounding_of
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.families.pai_gow.way_costs import RuleAudit, audit_house_way
from housepoker.money import to_decimal
from housepoker.rules.values import write_rate

_AUDIT_COLUMNS = (
    Column("Rule"),
    Column("Hands", ",", summed=True),
    Column("Fires", ".4%", summed=True),
    Column("Set otherwise", ",", summed=True),
    Column("Cost, points", ".4f", summed=True, bars=True),
    Column("Costliest hand"),
    Column("Its best setting"),
    Column("Loses", ".4f"),
)
_AUDIT_NOTE = (
    "What each rule costs a player who follows it, against the best play that does not see the "
    "dealer's cards. A point is one percent of the stake."
)


class PaiGowReporter(Reporter[PaiGowScenario]):
    def formulas(self, sheet: Sheet, lines: Sequence[ReturnLine]) -> tuple[str, list[str]]:
        rules = self.scenario.rules
        stake = sheet.amount("Stake", self.scenario.ante_cents)
        rate = sheet.input("Commission", float(rules.commission), "0.00%")
        way = rules.commission_rounding
        label = f"Rounded {way} to (empty: down to the cent)"
        step = sheet.amount(label, rules.commission_step_cents)
        # The inner ROUND keeps binary fractions from tipping an exact amount over a boundary.
        down = f"ROUNDDOWN(ROUND({stake}*{rate},9),2)"
        stepped = f"MIN(ROUND{way.upper()}(ROUND({stake}*{rate}/{step},9),0)*{step},{stake})"
        nets = {"win": f"{stake}-IF({step}>0,{stepped},{down})", "push": "0", "loss": f"-{stake}"}
        return stake, [nets[line.outcome] for line in lines]

    def method(self) -> Iterator[str]:
        rules, choice = self.scenario.rules, "a house way"
        if self.scenario.optimal:
            seen = ", with the dealer's cards in view" * rules.dealer_face_up
            choice = f"the best of its legal settings{seen}"
        yield (
            f"The dealer sets by the house way {rules.house_way.name}, and the player sets each "
            f"hand by {choice}."
        )

    @property
    def rounding(self) -> str:
        rules = self.scenario.rules
        if not rules.commission:
            return super().rounding
        return f"The commission of {write_rate(rules.commission)} is rounded {rounding_of(rules)}."

    @property
    def rounding_period(self) -> int:
        rules = self.scenario.rules
        return (rules.commission / (rules.commission_step_cents or 1)).denominator

    def curve(self, main: Returns) -> Curve:
        rules, edges = self.scenario.rules, {}
        for rate in sorted({rules.commission, *(Fraction(percent, 100) for percent in range(11))}):
            changed: Any = replace(rules, commission=rate)
            prices = replace(self.scenario, rules=changed).outcomes
            edges[float(rate)] = Returns.of(prices, main.outcomes, main.stake_cents).house_edge
        caption = "The edge at other commissions, with every hand set as it is here."
        return Curve("Commission", edges, float(rules.commission), caption)

    @property
    def has_audit(self) -> bool:
        # An audit's player never sees the dealer's cards, so it says nothing of one who does.
        return not (self.scenario.optimal and self.scenario.rules.dealer_face_up)

    def audit(self, threads: int, progress: Progress | None) -> Topic:
        scenario = self.scenario
        audit = audit_house_way(
            None if scenario.optimal else scenario.way,
            scenario.rules,
            dealer=scenario.rules.house_way,
            ante=to_decimal(scenario.ante_cents),
            banker=scenario.banker,
            examples=1,
            threads=threads,
            progress=progress,
        )
        rows = [_row(rule) for rule in audit.rules]
        return Topic(
            "Audit", "House-way audit", _AUDIT_COLUMNS, rows, [_AUDIT_NOTE], audit.summary()
        )


def _row(rule: RuleAudit) -> tuple[object, ...]:
    example: tuple[object, ...] = (None, None, None)
    for hand in rule.examples:
        example = (
            (hand.first.front, hand.first.back),
            (hand.second.front, hand.second.back),
            hand.gain,
        )
    figures = rule.hands, rule.frequency, rule.misplayed, 100 * rule.cost
    return f"{rule.number}. {rule.name}", *figures, *example


REPORT = PaiGowReporter
