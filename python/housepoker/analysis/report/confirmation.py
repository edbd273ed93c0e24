"""A simulation that checks the counts: random deals, played one by one."""

from collections import Counter
from collections.abc import Mapping
from math import erfc, exp, lgamma, log, sqrt

from housepoker.analysis.exact.analysis import Analysis
from housepoker.analysis.exact.returns import Returns
from housepoker.analysis.report.reporter import Column, Topic
from housepoker.analysis.result import Progress, stage
from housepoker.analysis.simulation.job import lone_bet, read_job
from housepoker.analysis.simulation.run import play_out
from housepoker.rules.side_bets import LOSS

_COLUMNS = (
    Column("Wager"),
    Column("Exact edge", ".4%"),
    Column("Simulated", ".4%"),
    Column("Standard error", ".4%"),
    Column("Chi-square", ",.1f"),
    Column("Degrees of freedom", ","),
    Column("p", ".4f"),
    Column("Verdict"),
)
_LEAST_EXPECTED = 10
_SIGNIFICANCE = 0.001


def confirmation(
    analysis: Analysis, main: str, rounds: int, seed: int, threads: int, progress: Progress | None
) -> Topic:
    counted = [own for own in analysis.side_bets if own.counts.exact]
    jobs = [read_job(analysis.play), *(lone_bet(analysis.play, own.bet) for own in counted)]
    main_keys, *side_keys = (
        play_out(job, rounds, seed, threads, stage(progress, number, len(jobs))).tally.counts
        for number, job in enumerate(jobs)
    )
    seen = Counter[str]()
    for key, count in main_keys.items():
        for hand in jobs[0].counted_hands(key):
            seen[hand.outcome] += count
    rows = [_row(main, analysis, seen)]
    for own, keys in zip(counted, side_keys, strict=True):
        seen = Counter()
        for key, count in keys.items():
            seen[own.bet.best(own.bet.names(key[-1]), own.stake_cents) or LOSS] += count
        rows.append(_row(own.title, own, seen))
    note = (
        f"{rounds:,} random rounds, from seed {seed}, were dealt and played one by one. The "
        "chi-square test compares how often each outcome came with its exact count; outcomes "
        f"expected fewer than {_LEAST_EXPECTED} times are pooled, so it does not test them singly. "
        f"A fit as poor comes by chance with probability p, and below {_SIGNIFICANCE} it fails."
    )
    return Topic("Simulation", "Confirmation by simulation", _COLUMNS, rows, [note])


def _row(wager: str, returns: Returns, seen: Mapping[str, int]) -> tuple[object, ...]:
    rounds, table = sum(seen.values()), returns.return_table
    cells = sorted((line.probability * rounds, seen.get(line.outcome, 0)) for line in table)
    while len(cells) > 1 and cells[0][0] < _LEAST_EXPECTED:
        (a, b), (c, d), *rest = cells
        cells = sorted([(a + c, b + d), *rest])
    statistic = sum((count - expected) ** 2 / expected for expected, count in cells)
    # An outcome that the count rules out must not come at all.
    possible = sum(count for _, count in cells) == rounds
    chance = chi_square_tail(statistic, len(cells) - 1) if possible else 0.0
    edge = -sum(line.pays * seen.get(line.outcome, 0) for line in table) / rounds
    error = returns.standard_deviation / sqrt(rounds)
    verdict = "Agrees" if chance >= _SIGNIFICANCE else "Fails"
    if possible and len(cells) == 1:
        verdict = "Too few rounds"
    return wager, returns.house_edge, edge, error, statistic, len(cells) - 1, chance, verdict


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a greater statistic, by the finite series for whole degrees of freedom."""
    if not (half := statistic / 2) or not freedom:
        return 1.0
    powers = (freedom % 2 / 2 + term for term in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(series + erfc(sqrt(half)) * (freedom % 2), 1.0)
