"""The edge with a leak: counted where the family can, and otherwise sampled."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.protection.result import MoveShare, Protection
from housepoker.analysis.protection.sampler import estimate
from housepoker.analysis.result import Progress
from housepoker.analysis.scenario import OPTIMAL, Scenario, StrategyName
from housepoker.analysis.simulation.dealing import read_seed
from housepoker.checks import check_progress
from housepoker.errors import InputError
from housepoker.money import to_decimal
from housepoker.rules.values import read_rate

ERROR = 0.0005
"""The standard error that sampling stops under, unless another is asked for."""
_COARSEST = 0.02
"""A bare number above this was more likely meant as a percentage."""
_FINEST = 0.000001


def best_play(scenario: Scenario[Any], strategy: StrategyName = None) -> Scenario[Any]:
    """The scenario at best play. A fixed `strategy` would ignore the leak, so it is refused."""
    if strategy is not None and not scenario.optimal:
        raise InputError(
            f"the {scenario.strategy} strategy makes no use of exposed or shared cards; "
            "leave out --strategy"
        )
    return replace(scenario, strategy=OPTIMAL, strategy_file=None)


def read_error(error: object) -> float:
    if error is None:
        return ERROR
    try:
        share = error if isinstance(error, float) and 0 <= error <= 1 else float(read_rate(error))
    except ValueError as fault:
        raise InputError(f"the standard error (--error): {fault}") from None
    if share < _FINEST:
        raise InputError(f"the standard error (--error) must be at least {_FINEST:.4%}")
    if share > _COARSEST and "%" not in str(error):
        meant = f'write "{share:g}%", or "{100 * share:g}%" if that is meant'
        raise InputError(f"the standard error (--error) {share:g} could be read two ways: {meant}")
    return share


def analyze_leak(
    scenario: Scenario[Any],
    leak: Leak,
    error: float | str | None = None,
    seed: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Protection:
    target, seeded = read_error(error), read_seed(1 if seed is None else seed)
    check_progress(progress)
    protector = protector_of(scenario, threads)
    protector.admit(leak)
    # The honest count is the lesser part, so it leaves the bar empty, but can be called off.
    honest = protector.count(Leak(), progress and (lambda *_: progress(0, 1)))
    if honest is None:
        raise InputError(f"{scenario.rules.name} is too large to count, even in honest play")
    counted = protector.count(leak, progress) if any(leak) else honest
    found = counted or estimate(
        protector, leak, float(honest.net), target, seeded, progress, insist=error is not None
    )
    notes = ["Both edges are of the main bet, per ante, at best play.", *scenario.notes()]
    notes += () if counted else protector.notes()
    if found.standard_error and found.standard_error >= target:
        times = (found.standard_error / target) ** 2
        notes.append(
            f"A standard error of {target:.2%} would take {times:,.0f} times as long; "
            "ask for it with --error."
        )
    shares = (
        MoveShare(move, honest.moves.get(move, 0.0), found.moves.get(move, 0.0))
        for move in {**honest.moves, **found.moves}
    )
    return Protection(
        game=scenario.rules.name,
        ante=to_decimal(scenario.ante_cents),
        banker=scenario.banker,
        exposed=leak.exposed,
        exposed_board=leak.exposed_board,
        shared=leak.shared,
        box=1 + leak.earlier_boxes,
        house_edge=-float(found.net),
        house_edge_exact=-Fraction(found.net) if counted else None,
        standard_error=found.standard_error,
        positions=found.positions,
        seed=None if counted else seeded,
        standard_deviation=found.standard_deviation,
        honest_house_edge=-float(honest.net),
        honest_house_edge_exact=-Fraction(honest.net),
        honest_standard_deviation=honest.standard_deviation,
        moves=tuple(share for share in shares if share.honest or share.informed),
        notes=tuple(notes),
        terms=tuple(scenario.terms()),
    )
