"""Analysing or simulating a game at each value of a rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from housepoker.analysis.exact.analysis import Analysis, analyze
from housepoker.analysis.exact.progressive import ProgressiveReturns
from housepoker.analysis.exact.side_bets import usual_stake
from housepoker.analysis.files import File
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.scenario import Game, Scenario, StrategyName, read_scenario
from housepoker.analysis.sweep import values as rule
from housepoker.analysis.sweep.point import SweepPoint
from housepoker.analysis.sweep.result import Sweep, saver
from housepoker.checks import check_progress, thread_count, whole_number
from housepoker.errors import InputError
from housepoker.games.family import family_of
from housepoker.money import Amount, parse_amount, to_decimal
from housepoker.rules import Rules, load_rules

if TYPE_CHECKING:
    from housepoker.analysis.simulation import Simulation
    from housepoker.analysis.simulation.connection import Cluster

MAIN, JACKPOT = "main", "jackpot"
_MOST_NOTES = 3


class _Case(NamedTuple):
    scenario: Scenario[Any]
    stake: Decimal | None
    """On the side bet whose rule is swept."""
    value: rule.Value
    current: bool

    def point(self, result: Analysis | Simulation, **figures: Any) -> SweepPoint:
        value, label = self.value
        return SweepPoint(value=value, label=label, current=self.current, result=result, **figures)


def sweep(
    game: Game,
    key: str,
    values: rule.Values,
    *,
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

    It is exact, unless `rounds` are given: then every value is simulated with one `seed`. A key
    inside a side bet gives that bet's edge, at the stake `side_bet`. `output` names ``.png``,
    ``.svg`` or ``.csv`` files to write. Every value and file is checked before any counting.
    """
    own = load_rules(game)
    path, workers = rule.read_key(own, key), thread_count(threads)
    check_progress(progress)
    bets = [JACKPOT, *(bet.name for bet in family_of(own).side_bets)]
    wager = path[0] if path[0] in bets and len(path) > 1 else MAIN
    by_ante, exact = path == (rule.ANTE,), rounds is None
    for wrong, cause in (
        (exact and cluster is not None, "a cluster only simulates; give the rounds too"),
        (exact and seed is not None, "an exact sweep has no seed; give the rounds too"),
        (
            exact and seats is not None and wager in (MAIN, JACKPOT),
            "seats need rounds to be simulated",
        ),
        (by_ante and ante is not None, "the ante is what is swept, so it cannot be given too"),
        (wager == MAIN and side_bet is not None, "a side bet's stake matters only to its own keys"),
        (wager != JACKPOT and meter is not None, "a meter matters only to the jackpot's keys"),
    ):
        if wrong:
            raise InputError(cause)

    now = rule.amount(own.minimum_cents) if by_ante else rule.value_of(own, path)
    cases = []
    for given in rule.read_values(values):
        rules = own if by_ante else rule.with_value(own, path, given)
        scenario = read_scenario(rules, strategy, given if by_ante else ante, banker)
        value = rule.amount(scenario.ante_cents) if by_ante else rule.value_of(rules, path)
        if seats is not None:
            seats = whole_number(seats, f"seats in {rules.name}", 1, rules.seats)
        stake = _stake(rules, wager, side_bet)
        cases.append(_Case(scenario, stake, value, value == now and rules == own))
    files: Sequence[Any] = output if isinstance(output, list | tuple) else [output]
    savers = [saver(file) for file in files]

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
        from housepoker.analysis.simulation.job import read_job
        from housepoker.analysis.sweep.simulated import simulate_each

        staked = ({} if case.stake is None else {wager: case.stake} for case in cases)
        jobs = [
            read_job(c.scenario, 1, seats, s, meter) for c, s in zip(cases, staked, strict=True)
        ]
        for case, played in zip(
            cases, simulate_each(jobs, rounds, seed, cluster, workers, progress), strict=True
        ):
            points.append(_simulated(case, played, wager))
    result = Sweep(
        game=own.name,
        key=".".join(path),
        wager=wager,
        strategy=" or ".join(dict.fromkeys(case.scenario.strategy for case in cases)),
        ante=_shared({to_decimal(case.scenario.ante_cents) for case in cases}),
        side_bet=_shared({case.stake for case in cases}),
        banker=bool(banker),
        rounds=played.rounds if played else None,
        seed=played.seed if played else None,
        points=tuple(points),
        notes=tuple(_notes(path[0], cases, points)),
    )
    for save in savers:
        save(result)
    return result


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
    return case.point(
        analysis,
        house_edge=bet.house_edge,
        house_edge_exact=bet.house_edge_exact,
        long_run_house_edge=bet.long_run.house_edge
        if isinstance(bet, ProgressiveReturns)
        else None,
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


def _notes(key: str, cases: list[_Case], points: list[SweepPoint]) -> Iterator[str]:
    edges = {(p.house_edge, p.long_run_house_edge, p.house_edge_with_envy) for p in points}
    if len(edges) == 1 < len({point.label for point in points}):
        cause = cases[0].scenario.why_no_effect(key)
        yield f"The edge is the same at every value{f': {cause}' if cause else ''}."
    if points[0].standard_error is not None:
        buys = {any(end.exchanged for end in case.scenario.outcomes.values()) for case in cases}
        if len(buys) > 1:
            yield "A card that may be bought is dealt too, so the deals differ with the exchange."
        elif len(points) > 1:
            yield (
                "Every value met the same deals, so differences are surer than the errors suggest."
            )
    if cases[0].stake is not None:
        return
    notes = [getattr(point.result, "notes", ()) for point in points]
    common = [note for note in notes[0] if all(note in own for own in notes)]
    yield from common
    special = [
        (p.label, n) for p, own in zip(points, notes, strict=True) for n in own if n not in common
    ]
    for label, note in special[:_MOST_NOTES]:
        yield f"For {label}: {note}"
    if more := special[_MOST_NOTES:]:
        yield f"There are {len(more):,} more such notes, from {more[0][0]} on."
