"""Analysing or simulating a game at each value of a rule."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from housepoker.analysis.audit import stage
from housepoker.analysis.exact.analysis import analyze, checked_work
from housepoker.analysis.files import File
from housepoker.analysis.play import Game, Play, StrategyName
from housepoker.analysis.result import Progress
from housepoker.analysis.simulation.errors import ClusterError
from housepoker.analysis.simulation.job import SIDE_BETS, Job
from housepoker.analysis.simulation.pricing import MAIN
from housepoker.analysis.simulation.result import SimulationInterrupted, summarise
from housepoker.analysis.simulation.run import finish, read_seed
from housepoker.analysis.simulation.tally import MAX_ROUNDS, Run, Tally
from housepoker.analysis.sweep import values as rule
from housepoker.analysis.sweep.result import Sweep, SweepPoint, saver
from housepoker.checks import whole_number
from housepoker.errors import InputError
from housepoker.money import Amount, to_decimal
from housepoker.rules import PaiGowRules, load_rules

if TYPE_CHECKING:
    from housepoker.analysis.simulation.connection import Cluster


class _Case(NamedTuple):
    job: Job
    value: rule.Value
    current: bool

    def point(self, **figures: Any) -> SweepPoint:
        value, label = self.value
        return SweepPoint(value=value, label=label, current=self.current, **figures)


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

    >>> [f"{p.house_edge:.2%}" for p in sweep("caribbean-stud", "paytable.flush", [5, 6]).points]
    ['5.22%', '5.01%']
    """
    own = load_rules(game)
    path, workers = rule.read_key(own, key), checked_work(threads, progress)
    wager = path[0] if path[0] in SIDE_BETS and len(path) > 1 else MAIN
    by_ante, exact = path == (rule.ANTE,), rounds is None
    for wrong, cause in (
        (exact and cluster is not None, "a cluster only simulates; give the rounds too"),
        (exact and seed is not None, "an exact sweep has no seed; give the rounds too"),
        (exact and seats is not None and wager != "fortune", "seats need rounds to be simulated"),
        (by_ante and ante is not None, "the ante is what is swept, so it cannot be given too"),
        (wager == MAIN and side_bet is not None, "a side bet's stake matters only to its own keys"),
        (wager != "jackpot" and meter is not None, "a meter matters only to the jackpot's keys"),
    ):
        if wrong:
            raise InputError(cause)

    now = rule.amount(own.minimum_cents) if by_ante else rule.value_of(own, path)
    cases = []
    for given in rule.read_values(values):
        rules = own if by_ante else rule.with_value(own, path, given)
        play = Play.resolve(rules, strategy, given if by_ante else ante, banker)
        bets = {} if wager == MAIN else {wager: _stake(play, wager, side_bet)}
        value = rule.amount(play.ante_cents) if by_ante else rule.value_of(rules, path)
        current = value == now and rules == own
        cases.append(_Case(Job.resolve(play, 1, seats, bets, meter), value, current))
    files: Sequence[Any] = output if isinstance(output, list | tuple) else [output]
    savers = [saver(file) for file in files]

    run = None
    if exact:
        points = tuple(_counted(cases, wager, strategy, seats, workers, progress))
    else:
        run = Run(read_seed(seed), whole_number(rounds, "rounds", 1, MAX_ROUNDS), Tally())
        points = tuple(_simulated(cases, wager, run, cluster, workers, progress))
    play = cases[0].job.play
    result = Sweep(
        game=own.name,
        key=".".join(path),
        wager=wager,
        strategy=play.strategy,
        ante=_shared({case.job.play.ante_cents for case in cases}),
        side_bet=_shared({cents for case in cases for _, cents in case.job.side_bets}),
        banker=play.banker,
        rounds=run.wanted if run else None,
        seed=run.seed if run else None,
        points=points,
        notes=tuple(_notes(path, cases, points, exact)),
    )
    for save in savers:
        save(result)
    return result


def _shared(amounts: set[int]) -> Decimal | None:
    return to_decimal(amounts.pop()) if len(amounts) == 1 else None


def _stake(play: Play, wager: str, given: Amount | None) -> Amount | None:
    """As in `analyze`, a Fortune bet is by default the least that earns envy."""
    fortune = play.rules.fortune if isinstance(play.rules, PaiGowRules) else None
    if given is None and wager == "fortune" and fortune and fortune.envy_cents:
        least = fortune.envy_threshold_cents
        return to_decimal(least) if least in fortune.limits else None
    return given


def _counted(
    cases: list[_Case],
    wager: str,
    strategy: StrategyName,
    seats: int | None,
    threads: int,
    progress: Progress | None,
) -> Iterator[SweepPoint]:
    for number, case in enumerate(cases):
        job, play = case.job, case.job.play
        stake = dict(job.side_bets).get(wager) if wager != "jackpot" else None
        analysis = analyze(
            play.rules,
            strategy,
            ante=to_decimal(play.ante_cents),
            banker=play.banker,
            meter=None if job.meter_cents is None else to_decimal(job.meter_cents),
            side_bet=None if stake is None else to_decimal(stake),
            other_seats=None if seats is None else job.seats - 1,
            threads=threads,
            progress=stage(progress, number, len(cases)),
        )
        bet = analysis if wager == MAIN else getattr(analysis, wager)
        long_run, envy = getattr(bet, "long_run", None), getattr(bet, "envy", None)
        yield case.point(
            house_edge=bet.house_edge,
            house_edge_exact=bet.house_edge_exact,
            long_run_house_edge=long_run.house_edge if long_run else None,
            house_edge_with_envy=envy.house_edge if envy and envy.other_seats else None,
            return_to_player=bet.return_to_player,
            standard_deviation=bet.standard_deviation,
            result=analysis,
        )
        if report := stage(progress, number, len(cases)):
            report(1, 1)


def _simulated(
    cases: list[_Case],
    wager: str,
    start: Run,
    cluster: Cluster | None,
    threads: int,
    progress: Progress | None,
) -> Iterator[SweepPoint]:
    """Values that change only a price share one run, whose counts are priced for each."""
    jobs = {case.job.counted: case.job for case in cases}
    runs: dict[Hashable, Run] = {}
    with ExitStack() as stack:
        if cluster is not None:
            from housepoker.analysis.simulation.connection import connected

            cluster = stack.enter_context(connected(cluster))
        for number, (counted, job) in enumerate(jobs.items()):
            run, report = start._replace(tally=Tally.start(job)), stage(progress, number, len(jobs))
            # Part of one value's run is no result of the sweep.
            try:
                runs[counted] = finish(job, run, threads, cluster=cluster, progress=report)
            except SimulationInterrupted:
                raise KeyboardInterrupt from None
            except ClusterError as error:
                error.result = None
                raise
    for case in cases:
        run = runs[case.job.counted]
        result = summarise(case.job, run.tally, run.seed, run.seconds)
        (bet,) = (each for each in result.wagers if each.name == wager)
        point = case.point(
            house_edge=bet.house_edge, standard_error=bet.standard_error, result=result
        )
        if wager == MAIN:
            point = replace(
                point,
                return_to_player=result.return_to_player,
                standard_deviation=result.standard_deviation,
            )
        yield point


def _notes(
    path: tuple[str, ...], cases: list[_Case], points: tuple[SweepPoint, ...], exact: bool
) -> Iterator[str]:
    edges = {(p.house_edge, p.long_run_house_edge, p.house_edge_with_envy) for p in points}
    if len(edges) == 1 < len({point.label for point in points}):
        cause = {
            "max_payout": ": no hand reaches these caps at this ante, so try a larger one",
            "banker_commission": ": it matters to a banker with other seats, in a simulation",
        }.get(path[0], "")
        yield f"The edge is the same at every value{cause}."
    rounded = [case for case in cases if case.job.play.rounded_commission is not None]
    if path == ("commission",) and rounded:
        yield (
            f"At this stake the commission is rounded at {len(rounded):,} of the values, first at "
            f"{rounded[0].value.label}; rounding matters less at a larger stake."
        )
    if exact:
        return
    if len({case.job.play.optimal and case.job.play.fee_cents is not None for case in cases}) > 1:
        yield "A card that may be bought is dealt too, so the deals differ with the exchange."
    elif len(points) > 1:
        yield "Every value met the same deals, so differences are surer than the errors suggest."
