"""The few changes to a house way that gain the house most."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from housepoker import _core
from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.files import File, writable, write_whole
from housepoker.analysis.result import Progress, Result, stage
from housepoker.analysis.scenario import OPTIMAL, Game, read_scenario
from housepoker.cards import Card
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.families.pai_gow.setting import Way
from housepoker.families.pai_gow.ways.card import plain_rules
from housepoker.families.pai_gow.ways.loading import compile_house_way, load_house_way
from housepoker.families.pai_gow.ways.schema import HouseWayFile, HouseWayRule
from housepoker.families.pai_gow.ways.search import TRIED, Choices, better_rules, with_rules
from housepoker.money import Amount, to_decimal
from housepoker.rules.values import RANKS

MAX_CHANGES = 25


@dataclass(frozen=True, kw_only=True)
class WayChange:
    """A new rule. Its gains are the house's, in stakes, with the changes before it made."""

    when: str
    play: str
    example: tuple[tuple[Card, ...], ...]
    gain: float
    """Against a player who sets by the way as it was."""
    gain_exact: Fraction
    gain_against_best: float
    """Against best play, solved afresh for the changed way."""
    gain_against_best_exact: Fraction


@dataclass(frozen=True, kw_only=True, repr=False)
class WayImprovement(Result):
    """Edges are exact, before and after all the changes."""

    way: str
    game: str
    ante: Decimal
    changes: tuple[WayChange, ...]
    house_edge: tuple[float, float]
    """Against a player who sets by the way as it was."""
    best_house_edge: tuple[float, float]
    copied_house_edge: float
    """Against a player who takes up the new way too."""
    file: HouseWayFile = field(repr=False)

    def __repr__(self) -> str:
        return f"<{len(self.changes)} changes to the house way {self.way}>"

    def summary(self) -> list[tuple[str, str]]:
        return [
            ("House way", self.way),
            ("Game", f"{self.game}, at a stake of {self.ante:,}"),
            ("Edge against the old way", "{:.4%} to {:.4%}".format(*self.house_edge)),
            ("Against best play", "{:.4%} to {:.4%}".format(*self.best_house_edge)),
            ("Against the new way", f"{self.copied_house_edge:.4%}"),
        ]

    def rows(self) -> list[dict[str, Any]]:
        keys = ("when", "play", "gain", "gain_against_best")
        return [{key: getattr(change, key) for key in keys} for change in self.changes]


def improve_house_way(
    way: Way,
    changes: int = 5,
    output: File | None = None,
    game: Game = "pai-gow",
    *,
    ante: Amount | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> WayImprovement:
    """Find at most so many new rules for a dealer's way, and write the new way to `output`."""
    path = None if output is None else writable(output, "the house way")
    if path and path.suffix.lower() != ".toml":
        raise InputError(f"a house way is a TOML file: end the name of {path} with .toml")
    most, workers = whole_number(changes, "changes", 1, MAX_CHANGES), thread_count(threads)
    check_progress(progress)
    old, given = load_house_way(way), read_scenario(game, OPTIMAL, ante)
    if not isinstance(given, PaiGowScenario):
        raise InputError(f"{given.rules.name} has no house way")
    if given.rules.dealer_face_up:
        raise InputError(f"{given.rules.name} is dealt face up, and the search is for hidden cards")

    def meeting(dealer: HouseWayFile, player: HouseWayFile | None) -> PaiGowScenario:
        rules = replace(given.rules, house_way=dealer)
        return PaiGowScenario(rules, OPTIMAL, player, given.ante_cents, banker=False)

    def edges(dealer: HouseWayFile, *players: HouseWayFile | None) -> list[Fraction]:
        counted = (analyze_main_bet(meeting(dealer, each), workers, None) for each in players)
        return [each.house_edge_exact for each in counted]

    about = {"name": f"{old.name[:100]}-improved", "title": f"{old.title[:100]}, improved"}
    offered = _search(meeting(old, None), most, workers, stage(progress, 0, 2))
    made: list[HouseWayRule] = []
    steps = [edges(old, old, None)]
    # A rule is fitted to those after it, so the last in the file is the first to be made.
    for number, rule in enumerate(reversed(offered), 1):
        after = edges(with_rules(old, [rule, *made], **about), old, None)
        if sum(after) > sum(steps[-1]):
            made.insert(0, rule)
            steps.append(after)
        if report := stage(progress, 1, 2):
            report(number, len(offered))
    new = with_rules(old, made, **about)
    said = plain_rules(new, compile_house_way(new, given.rules.ranking), len(made))[::-1]
    found = tuple(
        WayChange(
            when=words.when,
            play=words.play,
            example=words.example,
            gain=float(after[0] - before[0]),
            gain_exact=after[0] - before[0],
            gain_against_best=float(after[1] - before[1]),
            gain_against_best_exact=after[1] - before[1],
        )
        for words, before, after in zip(said, steps, steps[1:], strict=False)
    )
    if path:
        write_whole(path, new.to_toml().encode())
    return WayImprovement(
        way=old.name,
        game=given.rules.name,
        ante=to_decimal(given.ante_cents),
        changes=found,
        house_edge=(float(steps[0][0]), float(steps[-1][0])),
        best_house_edge=(float(steps[0][1]), float(steps[-1][1])),
        copied_house_edge=float(edges(new, new)[0]),
        file=new,
    )


def _search(
    best: PaiGowScenario, most: int, threads: int, progress: Progress | None
) -> list[HouseWayRule]:
    """The dealer is valued as a banker, against the way and against best play alike."""
    way, prices = best.rules.way, (-best.nets["loss"], -best.nets["win"])
    opponent = _core.PaiGowDealer(way, (True, None))
    first, second = (
        Choices(*opponent.choices(way, TRIED, prices, instead=play, threads=threads, progress=on))
        for play, on in (
            (None, stage(progress, 0, 2)),
            (best.solve(threads), stage(progress, 1, 2)),
        )
    )
    both = first._replace(
        own=(first.own + second.own) / 2, values=(first.values + second.values) / 2
    )
    if high := best.rules.push_on_dealer_high:
        # However these hands are set, the round is a push.
        facts, rank = both.facts, RANKS.index(high) + 1
        pushed = (facts["hand"] == 0) & (facts["complete"] == 0) & (facts["highest_single"] == rank)
        both.values[pushed] = np.where(np.isnan(both.values), np.nan, both.own[:, None])[pushed]
    return better_rules(both, most, best.ante_cents, threads)[0]
