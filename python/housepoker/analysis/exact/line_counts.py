"""A side bet's deals, counted by the lines that they hold. Prices play no part in it."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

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

if TYPE_CHECKING:
    from housepoker.analysis.simulation.job import Job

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


def line_counts(
    game: Rules | Scenario[Any],
    name: str,
    threads: int | None = None,
    progress: Progress | None = None,
) -> LineCounts:
    """Where the play matters, it is the scenario's, or else by the game's usual strategy."""
    rules = game if isinstance(game, Rules) else game.rules
    bet, workers = family_of(rules).side_bet(name), thread_count(threads)
    masks = dealt = _count(game, bet, workers, progress)
    if bet.fold_forfeits and Fold in family_of(rules).actions:
        masks = _count_unfolded(_job(game, bet), bet, workers, progress)
    exact = bool(masks)
    masks = masks or _sample(_job(game, bet), workers, progress)
    sets = {frozenset(bet.names(mask)): deals for mask, deals in masks.items()}
    return LineCounts(sets, exact, exact and masks != dealt)


def depends_on_play(bet: SideBet) -> bool:
    return bet.fold_forfeits or "loser" in bet.matcher.reads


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


def _scenario(game: Rules | Scenario[Any]) -> Scenario[Any]:
    """A banker places no side bets."""
    return read_scenario(game) if isinstance(game, Rules) else replace(game, banker=False)


def _job(game: Rules | Scenario[Any], bet: SideBet) -> "Job[Any]":
    from housepoker.analysis.simulation.job import lone_bet

    return lone_bet(_scenario(game), bet)


def _count(
    game: Rules | Scenario[Any], bet: SideBet, threads: int, progress: Progress | None
) -> Mapping[int, int]:
    """Deals by their mask of lines, whoever folds; or nothing, if they cannot be counted."""
    matcher, family = bet.matcher, (game if isinstance(game, Rules) else game.rules).family
    counter, reads = find_part(family, "exact"), matcher.reads
    if counter and (
        reads & {"front", "loser"} or (counter.counts_both_hands and reads >= {"player", "dealer"})
    ):
        return counter_of(_scenario(game), threads, progress).lines(matcher) or {}
    return _counts.get(matcher, lambda: matcher.count(threads=threads, progress=progress) or {})


def _count_unfolded(
    job: "Job[Any]", bet: SideBet, threads: int, progress: Progress | None
) -> Mapping[int, int]:
    def count() -> Mapping[int, int]:
        game, showing = job.simulator(threads, progress), job.scenario.family.layout.streets
        return bet.matcher.count_unfolded(game, showing, threads=threads, progress=progress) or {}

    return _counts.get(_key("unfolded", job), count)


def _sample(job: "Job[Any]", threads: int, progress: Progress | None) -> Mapping[int, int]:
    def play() -> Mapping[int, int]:
        from housepoker.analysis.simulation import SimulationInterrupted
        from housepoker.analysis.simulation.run import finish
        from housepoker.analysis.simulation.tally import Run, Tally

        try:
            run = finish(job, Run(0, SAMPLED_ROUNDS, Tally()), threads, progress=progress)
        except SimulationInterrupted:
            raise KeyboardInterrupt from None
        masks: Counter[int] = Counter()
        for key, rounds in run.tally.counts.items():
            masks[key[-1]] += rounds
        return masks

    return _counts.get(_key("sample", job), play)


def _key(method: str, job: "Job[Any]") -> Hashable:
    return method, job.scenario.rules.family, job.identity
