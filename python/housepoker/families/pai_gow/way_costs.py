"""House ways under scrutiny: what each rule costs, and where two ways part."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, TypeAlias, cast

from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.result import Progress, Result, jsonable, stage
from housepoker.analysis.scenario import Game, read_scenario
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.families.pai_gow.contrast import (
    DEALS,
    HANDS,
    Example,
    examples_of,
    gain_of,
    value_of,
)
from housepoker.families.pai_gow.rules import PaiGowRules
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.families.pai_gow.ways.loading import load_house_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile
from housepoker.money import Amount, to_decimal
from housepoker.rules import load_rules

Way: TypeAlias = str | PathLike[str] | HouseWayFile
"""A shipped house way's name, the path of a house-way file, or one that is loaded already."""

MAX_EXAMPLES = 20


@dataclass(frozen=True, kw_only=True)
class RuleAudit:
    number: int
    name: str
    hands: int
    frequency: float
    misplayed: int
    """The hands that best play sets otherwise."""
    cost: float
    """What the rule adds to the house edge against a player who follows it."""
    cost_per_hand: float
    """What it loses each time that it fires, on average."""
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class WayAudit(Result):
    """A house way against best play, rule by rule. Costs are fractions of the stake."""

    game: str
    way: str
    dealer: str
    ante: Decimal
    banker: bool
    house_edge: float
    optimal_house_edge: float
    cost: float
    cost_exact: Fraction
    misplayed: int
    rules: tuple[RuleAudit, ...]
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<WayAudit of {self.way}: gives up {100 * self.cost:.4f} points>"

    def summary(self) -> list[tuple[str, str]]:
        return [
            ("House way", f"{self.way}, as banker" if self.banker else self.way),
            ("Dealer's way", self.dealer),
            ("House edge by the way", f"{self.house_edge:.4%}"),
            ("House edge at best play", f"{self.optimal_house_edge:.4%}"),
            ("The way gives up", f"{100 * self.cost:.4f} points"),
            ("Hands set otherwise", f"{self.misplayed / HANDS:.2%}"),
            *(("Note", note) for note in self.notes),
        ]

    def rows(self) -> list[dict[str, Any]]:
        return [_row(rule, "house_way", "best") for rule in self.rules]


@dataclass(frozen=True, kw_only=True)
class Difference:
    """The hands that one rule of each way sets differently."""

    first_rule: str
    second_rule: str
    hands: int
    frequency: float
    gain: float
    """What these hands take off the house edge if the player changes to the second way."""
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class Matchup:
    player: str
    dealer: str
    house_edge: float
    house_edge_exact: Fraction


@dataclass(frozen=True, kw_only=True, repr=False)
class WayComparison(Result):
    """Two house ways. The differences are valued against a dealer who sets by the first."""

    game: str
    first: str
    second: str
    ante: Decimal
    banker: bool
    hands: int
    """Those that the two set differently."""
    frequency: float
    gain: float
    gain_exact: Fraction
    matchups: tuple[Matchup, ...]
    """Each way as the player's against each as the dealer's."""
    differences: tuple[Difference, ...]
    """The weightiest first."""
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<WayComparison: {self.second} gains {100 * self.gain:+.4f} points on {self.first}>"

    def summary(self) -> list[tuple[str, str]]:
        better = self.second if self.gain > 0 else self.first
        verdict = f"{better}, by {100 * abs(self.gain):.4f} points" if self.gain else "neither"
        edges = [
            (f"Player {m.player}, dealer {m.dealer}", f"house edge {m.house_edge:.4%}")
            for m in self.matchups
        ]
        differing = f"{self.hands:,} ({self.frequency:.2%})"
        notes = [("Note", note) for note in self.notes]
        return [("Hands set differently", differing), ("The better way", verdict), *edges, *notes]

    def rows(self) -> list[dict[str, Any]]:
        return [_row(difference, "first", "second") for difference in self.differences]


def _row(group: RuleAudit | Difference, first: str, second: str) -> dict[str, Any]:
    row: dict[str, Any] = jsonable(group)
    del row["examples"]
    example = group.examples[0] if group.examples else None
    return row | {first: example and str(example.first), second: example and str(example.second)}


def audit_house_way(
    way: Way | None = None,
    game: Game = "pai-gow",
    *,
    dealer: Way | None = None,
    ante: Amount | None = None,
    banker: bool = False,
    examples: int = 3,
    threads: int | None = None,
    progress: Progress | None = None,
) -> WayAudit:
    """How often each rule of a house way fires, and what it costs against best play.

    `way` is the game's own unless given, and the dealer sets by it too unless `dealer` is given.
    Best play does not see the dealer's cards.
    """
    rules = _pai_gow(game)
    audited = rules.house_way if way is None else load_house_way(way)
    scenario = _scenario(rules, audited, audited if dealer is None else dealer, ante, banker)
    check_progress(progress)
    wanted = whole_number(examples, "examples", 0, MAX_EXAMPLES)
    groups = scenario.dealer.audit(
        scenario.player_way,
        scenario.nets["win"],
        scenario.nets["loss"],
        examples=wanted,
        threads=thread_count(threads),
        progress=progress,
    )
    by_way = sum((value_of(scenario, group.first, DEALS) for group in groups), Fraction(0))
    costs = [gain_of(scenario, group) for group in groups]
    lines = (
        RuleAudit(
            number=number,
            name=group.first_rule,
            hands=group.hands,
            frequency=group.hands / HANDS,
            misplayed=group.differing,
            cost=float(cost),
            cost_per_hand=float(cost * HANDS / (group.hands or 1)),
            examples=examples_of(scenario, group),
        )
        for number, (group, cost) in enumerate(zip(groups, costs, strict=True), 1)
    )
    total = sum(costs, Fraction(0))
    return WayAudit(
        game=rules.name,
        way=audited.name,
        dealer=scenario.rules.house_way.name,
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        house_edge=float(-by_way),
        optimal_house_edge=float(-by_way - total),
        cost=float(total),
        cost_exact=total,
        misplayed=sum(group.differing for group in groups),
        rules=tuple(lines),
        notes=_notes(rules),
    )


def compare_house_ways(
    first: Way,
    second: Way,
    game: Game = "pai-gow",
    *,
    ante: Amount | None = None,
    banker: bool = False,
    examples: int = 1,
    threads: int | None = None,
    progress: Progress | None = None,
) -> WayComparison:
    """Where two house ways set hands differently, and the edge with each on either side."""
    rules, ways = _pai_gow(game), (load_house_way(first), load_house_way(second))
    scenarios = [
        _scenario(rules, player, dealer, ante, banker) for dealer in ways for player in ways
    ]
    check_progress(progress)
    wanted = whole_number(examples, "examples", 0, MAX_EXAMPLES)
    workers, scenario = thread_count(threads), scenarios[0]
    stages = [stage(progress, number, len(scenarios) + 1) for number in range(len(scenarios) + 1)]
    groups = scenario.dealer.compare(
        scenario.player_way,
        scenarios[1].player_way,
        examples=wanted,
        threads=workers,
        progress=stages[0],
    )
    names = [way.name for way in ways]
    if names[0] == names[1]:
        names = [f"{names[0]} (first)", f"{names[1]} (second)"]
    matchups = []
    for number, pairing in enumerate(scenarios):
        edge = analyze_main_bet(pairing, workers, stages[number + 1]).house_edge_exact
        player, dealer = names[number % 2], names[number // 2]
        matchups.append(
            Matchup(player=player, dealer=dealer, house_edge=float(edge), house_edge_exact=edge)
        )
    differences = [
        Difference(
            first_rule=group.first_rule,
            second_rule=group.second_rule or "",
            hands=group.differing,
            frequency=group.differing / HANDS,
            gain=float(gain_of(scenario, group)),
            examples=examples_of(scenario, group),
        )
        for group in groups
    ]
    hands = sum(group.differing for group in groups)
    gain = sum((gain_of(scenario, group) for group in groups), Fraction(0))
    return WayComparison(
        game=rules.name,
        first=names[0],
        second=names[1],
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        hands=hands,
        frequency=hands / HANDS,
        gain=float(gain),
        gain_exact=gain,
        matchups=tuple(matchups),
        differences=tuple(sorted(differences, key=lambda difference: -abs(difference.gain))),
        notes=_notes(rules),
    )


def _notes(rules: PaiGowRules) -> tuple[str, ...]:
    blind = "Every edge here is for a player who ignores the dealer's open cards."
    return (blind,) if rules.dealer_face_up else ()


def _pai_gow(game: Game) -> PaiGowRules:
    rules = load_rules(game)
    if not isinstance(rules, PaiGowRules):
        raise InputError(f"{rules.name} is a {rules.family} game, and only Pai Gow has a house way")
    return rules


def _scenario(
    rules: PaiGowRules, player: Way, dealer: Way, ante: Amount | None, banker: bool
) -> PaiGowScenario:
    dealt = load_rules(rules, house_way=load_house_way(dealer))
    return cast("PaiGowScenario", read_scenario(dealt, player, ante, banker))
