"""Analysing or simulating a game at each value of a rule, or of two."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from housepoker.analysis.exact.analysis import Analysis, analyze
from housepoker.analysis.exact.progressive import ProgressiveReturns
from housepoker.analysis.exact.side_bets import usual_stake
from housepoker.analysis.files import File, each_file
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.scenario import Game, Scenario, StrategyName, read_scenario
from housepoker.analysis.sweep import values as rule
from housepoker.analysis.sweep.point import SweepPoint
from housepoker.analysis.sweep.result import Sweep, saver
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError, InputTypeError
from housepoker.games.family import family_of
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules import Rules, load_rules
from housepoker.rules.paths import Path, bet_of, with_values
from housepoker.rules.schema import JACKPOT

if TYPE_CHECKING:
    from housepoker.analysis.simulation import Simulation
    from housepoker.analysis.simulation.connection import Cluster

MAIN = "main"
_MOST_NOTES = 3


class _Case(NamedTuple):
    scenario: Scenario[Any]
    stake: Decimal | None
    """On the side bet whose rule is swept."""
    values: list[rule.Value]
    current: bool

    def point(self, result: Analysis | Simulation, **figures: Any) -> SweepPoint:
        (value, label), *second = self.values
        for by_value, by_label in second:
            figures |= {"by_value": by_value, "by_label": by_label}
        return SweepPoint(value=value, label=label, current=self.current, result=result, **figures)


def sweep(
    game: Game,
    key: str,
    values: rule.Values,
    *,
    by: tuple[str, rule.Values] | Mapping[str, rule.Values] | None = None,
    strategy: StrategyName = None,
    ante: Amount | None = None,
    banker: bool = False,
    seats: int | None = None,
    side_bet: Amount | None = None,
    meter: Amount | None = None,
    rounds: int | float | str | None = None,
    seed: int | str | None = None,
    cluster: Cluster | None = None,
    threads: int | None = None,
    output: File | Sequence[File] = (),
    progress: Progress | None = None,
) -> Sweep:
    """The house edge at each of `values` of the rule `key`, such as ``paytable.royal_flush``.

    `by` is a second key with its values; every pair of values is then tried.
    It is exact, unless `rounds` are given: then every value is simulated with one `seed`. A key
    inside a side bet gives that bet's edge, at the stake `side_bet`. `output` names ``.png``,
    ``.svg`` or ``.csv`` files to write. Every value and file is checked before any counting.
    """
    own = load_rules(game)
    swept, workers = _read_rules(own, key, values, by), thread_count(threads)
    check_progress(progress)
    wager, by_ante, exact = _wager(own, swept), (rule.ANTE,) in swept, rounds is None
    metered = (bet := family_of(own).progressive) and wager in (JACKPOT, bet.name)
    if exact and cluster is not None:
        raise InputError("a cluster only simulates; give the rounds too")
    if exact and seed is not None:
        raise InputError("an exact sweep has no seed; give the rounds too")
    if exact and seats is not None and wager in (MAIN, JACKPOT):
        raise InputError("seats need rounds to be simulated")
    if by_ante and ante is not None:
        raise InputError("the ante is what is swept, so it cannot be given too")
    if wager == MAIN and side_bet is not None:
        raise InputError("a side bet's stake matters only to its own keys")
    if not metered and meter is not None:
        raise InputError("a meter matters only to the jackpot's keys")

    cases = []
    for pair in product(*swept.values()):
        given = dict(zip(swept, pair, strict=True))
        staked_ante = given.pop((rule.ANTE,), ante)
        rules = with_values(own, given)
        scenario = read_scenario(rules, strategy, staked_ante, banker)
        read = [
            rule.value_of(rules, path) if path in given else rule.amount(scenario.ante_cents)
            for path in swept
        ]
        if seats is not None:
            seats = whole_number(seats, f"seats in {rules.name}", 1, rules.seats)
        stake = _stake(rules, wager, side_bet)
        current = rules == own and not (by_ante and scenario.ante_cents != own.minimum_cents)
        cases.append(_Case(scenario, stake, read, current))
    keys = [".".join(path) for path in swept]
    savers = [saver(file) for file in each_file(output)]

    points, played = [], None
    if exact:
        for number, case in enumerate(cases):
            report, rules = stage(progress, number, len(cases)), case.scenario.rules
            envied = any(bet.envy_cents for bet in family_of(rules).side_bets)
            analysis = analyze(
                rules,
                strategy,
                ante=to_decimal(case.scenario.ante_cents),
                banker=banker,
                meter=meter,
                side_bet=None if wager == JACKPOT else case.stake,
                other_seats=seats - 1 if seats and envied else None,
                threads=workers,
                progress=report,
            )
            points.append(_counted(case, analysis, wager))
            if report:
                report(1, 1)
    else:
        from housepoker.analysis.sampling import simulate_each
        from housepoker.analysis.simulation.job import read_job

        jobs = [
            read_job(scenario, 1, seats, {wager: stake} if stake else None, meter)
            for scenario, stake, _, _ in cases
        ]
        runs = simulate_each(jobs, rounds, seed, workers, progress, cluster)
        points = [_simulated(case, run, wager) for case, run in zip(cases, runs, strict=True)]
        played = runs[0]
    result = Sweep(
        game=own.name,
        key=keys[0],
        by=keys[1] if keys[1:] else None,
        columns=len(cases) // len(next(iter(swept.values()))),
        wager=wager,
        strategy=" or ".join(dict.fromkeys(case.scenario.strategy for case in cases)),
        ante=_shared({to_decimal(case.scenario.ante_cents) for case in cases}),
        side_bet=_shared({case.stake for case in cases}),
        banker=bool(banker),
        rounds=played.rounds if played else None,
        seed=played.seed if played else None,
        points=tuple(points),
        notes=tuple(_notes([path[0] for path in swept], cases, points)),
    )
    for save in savers:
        save(result)
    return result


def _read_rules(own: Rules, key: str, values: rule.Values, by: object) -> dict[Path, list[Any]]:
    swept = {rule.read_key(own, key): rule.read_values(values)}
    if by is None:
        return swept
    second = next(iter(by.items())) if isinstance(by, Mapping) and len(by) == 1 else by
    if not (isinstance(second, tuple | list) and len(second) == 2):
        raise InputTypeError('by is one key with its values, such as ("ante", [5, 10])')
    (first,), path = swept, rule.read_key(own, second[0])
    if first[: len(path)] == path[: len(first)]:
        raise InputError(
            f"{'.'.join(first)} and {'.'.join(path)} overlap; sweep two separate rules"
        )
    swept[path] = rule.read_values(second[1])
    if (pairs := len(swept[first]) * len(swept[path])) > rule.MAX_VALUES:
        raise InputError(
            f"a sweep takes at most {rule.MAX_VALUES:,} pairs of values, not {pairs:,}"
        )
    return swept


def _wager(rules: Rules, swept: Mapping[Path, object]) -> str:
    """The side bet that a key lies inside; else the main bet."""
    bets = {JACKPOT if path[:-1][:1] == (JACKPOT,) else bet_of(rules, path) for path in swept}
    wager, *others = sorted(filter(None, bets)) or [MAIN]
    if others:
        raise InputError(f"a sweep follows one bet, and these keys are of {wager} and {others[0]}")
    return wager


def _shared(amounts: set[Decimal | None]) -> Decimal | None:
    return amounts.pop() if len(amounts) == 1 else None


def _stake(rules: Rules, wager: str, given: Amount | None) -> Decimal | None:
    cents = None if given is None else parse_amount(given, "the side bet")
    if wager == JACKPOT and rules.jackpot:
        if cents not in (None, rules.jackpot.bet_cents):
            raise InputError(f"the jackpot bet is always {to_decimal(rules.jackpot.bet_cents)}")
        return to_decimal(rules.jackpot.bet_cents)
    stakes = {bet.name: to_decimal(cents or usual_stake(bet)) for bet in family_of(rules).side_bets}
    return stakes.get(wager)


def _counted(case: _Case, analysis: Analysis, wager: str) -> SweepPoint:
    side = analysis.side_bet(wager)
    bet, envy = side or analysis, side.envy if side else None
    run = side.long_run if isinstance(side, ProgressiveReturns) else None
    return case.point(
        analysis,
        house_edge=bet.house_edge,
        house_edge_exact=bet.house_edge_exact,
        standard_error=side.standard_error if side else None,
        long_run_house_edge=run.house_edge if run else None,
        house_edge_with_envy=envy.house_edge if envy and envy.other_seats else None,
        return_to_player=bet.return_to_player,
        standard_deviation=bet.standard_deviation,
    )


def _simulated(case: _Case, result: Simulation, wager: str) -> SweepPoint:
    (bet,) = (each for each in result.wagers if each.name == wager)
    return case.point(
        result,
        house_edge=bet.house_edge,
        standard_error=bet.standard_error,
        return_to_player=result.return_to_player if wager == MAIN else None,
        standard_deviation=result.standard_deviation if wager == MAIN else None,
    )


def _notes(keys: list[str], cases: list[_Case], points: list[SweepPoint]) -> Iterator[str]:
    edges = [(p.house_edge, p.long_run_house_edge, p.house_edge_with_envy) for p in points]
    for place, key in enumerate(keys):
        others = [tuple(case.values[:place] + case.values[place + 1 :]) for case in cases]
        varies = len({case.values[place].label for case in cases}) > 1
        if varies and len({*zip(others, edges, strict=True)}) == len({*others}):
            cause, which = cases[0].scenario.why_no_effect(key), f" of {key}" * (len(keys) > 1)
            yield f"The edge is the same at every value{which}{f': {cause}' if cause else ''}."
    if points[0].standard_error is not None:
        buys = {sum(end.exchanged for end in case.scenario.outcomes.values()) for case in cases}
        if len(buys) > 1:
            yield "A card that may be bought is dealt too, so the deals differ with the exchange."
        elif len(points) > 1:
            yield (
                "Every value met the same deals, so differences are surer than the errors suggest."
            )
    meter = cases[0].scenario.rules.meter
    if meter and meter.must_hit_by_cents and points[0].long_run_house_edge is not None:
        yield "The house edge is of the cards alone. The long run has must-hit-by too."
    if cases[0].stake is not None:
        return
    notes = [getattr(point.result, "notes", ()) for point in points]
    common = [note for note in notes[0] if all(note in own for own in notes)]
    yield from common
    special = [
        (" and ".join(value.label for value in case.values), note)
        for case, own in zip(cases, notes, strict=True)
        for note in own
        if note not in common
    ]
    for label, note in special[:_MOST_NOTES]:
        yield f"For {label}: {note}"
    if more := special[_MOST_NOTES:]:
        yield f"There are {len(more):,} more such notes, from {more[0][0]} on."
