"""A side bet's deals, counted by the lines that they hold. Prices play no part in it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from housepoker.analysis.exact.counting import counter_of
from housepoker.analysis.recent import Recent
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import Scenario, read_scenario
from housepoker.checks import thread_count
from housepoker.games.actions import Fold
from housepoker.games.family import family_of
from housepoker.games.side_bets import SideBet, best_line
from housepoker.rules import Rules
from housepoker.rules.registry import find_part

SAMPLED_ROUNDS = 1 << 25
"""For a bet that cannot be counted. The seed is fixed, so the figures are the same each time."""

_counts = Recent[Mapping[int, int]](64)


class LineCounts(NamedTuple):
    sets: Mapping[frozenset[str], int]
    """The deals in which just these lines fit."""
    exact: bool
    """If not, the deals are simulated rounds."""
    forfeited: bool = False
    """Whether the count found hands that hold a line and are folded."""

    @property
    def deals(self) -> int:
        return sum(self.sets.values())

    def chances(self) -> dict[frozenset[str], float]:
        deals = self.deals
        return {held: count / deals for held, count in self.sets.items() if count}


def line_counts(
    scenario: Scenario[Any], bet: SideBet, threads: int, progress: Progress | None = None
) -> LineCounts:
    scenario = replace(scenario, banker=False)  # A banker places no side bets.
    masks = dealt = _count(scenario.rules, bet, threads, progress, scenario)
    if bet.fold_forfeits and Fold in scenario.family.actions:
        masks = _count_unfolded(scenario, bet, threads, progress)
    exact = bool(masks)
    masks = masks or _sample(scenario, bet, threads, progress)
    sets = {frozenset(bet.names(mask)): deals for mask, deals in masks.items()}
    return LineCounts(sets, exact, exact and masks != dealt)


def dead_lines(rules: Rules, name: str) -> dict[str, tuple[str, ...]] | None:
    """The lines that never pay, each with those that pay in its place: none if it never fits.

    Folds are left out of account. It is `None` for a bet that cannot be counted.
    """
    bet = family_of(rules).side_bet(name)
    masks = _count(rules, bet, thread_count(None), None)
    if not masks:
        return None
    # A fixed prize may outdo odds at one end of the limits, and not at the other.
    stakes = bet.limits.minimum_cents, bet.limits.maximum_cents
    paid_instead: dict[str, set[str | None]] = {line: set() for line in bet.lines}
    for held in map(bet.names, masks):
        envied, paid = best_line(bet.envy_cents, held), [bet.best(held, stake) for stake in stakes]
        for line in held:
            paid_instead[line].update(paid if bet.lines[line].has_prize else [envied])
            paid_instead[line].update([line] if line == envied else [])
    return {
        line: tuple(other for other in bet.lines if other in paid)
        for line, paid in paid_instead.items()
        if line not in paid
    }


def _count(
    rules: Rules,
    bet: SideBet,
    threads: int,
    progress: Progress | None,
    scenario: Scenario[Any] | None = None,
) -> Mapping[int, int]:
    """Deals by their mask of lines, whoever folds; or nothing, if they cannot be counted."""
    matcher, reads, counter = bet.matcher, bet.matcher.reads, find_part(rules.family, "exact")
    if counter and (
        reads & {"front", "loser"} or (counter.counts_both_hands and reads >= {"player", "dealer"})
    ):
        return counter_of(scenario or read_scenario(rules), threads, progress).lines(matcher) or {}
    return _counts.get(matcher, lambda: matcher.count(threads=threads, progress=progress) or {})


def _count_unfolded(
    scenario: Scenario[Any], bet: SideBet, threads: int, progress: Progress | None
) -> Mapping[int, int]:
    from housepoker.analysis.simulation.job import lone_bet

    def count() -> Mapping[int, int]:
        game, showing = job.simulator(threads, progress), scenario.family.layout.streets
        return bet.matcher.count_unfolded(game, showing, threads=threads, progress=progress) or {}

    job = lone_bet(scenario, bet)
    return _counts.get(("unfolded", scenario.rules.family, job.identity), count)


def _sample(
    scenario: Scenario[Any], bet: SideBet, threads: int, progress: Progress | None
) -> Mapping[int, int]:
    from housepoker.analysis.simulation.job import lone_bet
    from housepoker.analysis.simulation.run import play_out

    def play() -> Mapping[int, int]:
        masks = Counter[int]()
        for key, rounds in play_out(job, SAMPLED_ROUNDS, 0, threads, progress).tally.counts.items():
            masks[key[-1]] += rounds
        return masks

    job = lone_bet(scenario, bet)
    return _counts.get(("sample", scenario.rules.family, job.identity), play)
