"""The long run of every kind of meter: against formulas, and against the meter that tables run."""

from math import comb, exp, log
from pathlib import Path

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation.job import read_job
from housepoker.analysis.simulation.meter import RunningMeter
from housepoker.games.meter import MICROCENTS, Fund
from tests.marks import slow
from tests.meters import bet_with, game_with

QUADS = 624 / 2_598_960
WHOLE = {"four_of_a_kind": {"hand": "four_of_a_kind", "share": "100%"}}
LINES = WHOLE | {
    "full_house": {"hand": "full_house", "share": "5%"},
    "flush": {"hand": "flush", "prize": 60},
    "straight": {"hand": "straight", "pays": 9},
}


def game(lines, **meter):
    return game_with(bet_with({"contribution": "50%", "seed": 500} | meter, lines))


def analysed(lines, at=None, **meter):
    return hp.analyze(game(lines, **meter), "basic", meter=at).jackpot


def percentiles(run):
    return {each.percent: float(each.meter) for each in run.percentiles}


def test_a_meter_that_only_climbs_is_exponential():
    run = analysed(WHOLE).long_run
    for percent, meter in percentiles(run).items():
        assert meter == pytest.approx(500 - 0.5 / QUADS * log(1 - percent / 100), rel=2e-3)
    assert run.advantage_share == pytest.approx(exp(-(1 / QUADS - 500) * QUADS / 0.5), rel=2e-3)


def test_a_reserve_pays_the_seed_as_far_as_it_goes():
    run, mean = analysed(WHOLE, reserve="10%").long_run, 0.1 / QUADS
    # At a win the reserve is exponential, and the house adds what it lacks of the seed.
    lacking = 500 - mean * (1 - exp(-500 / mean))
    assert run.restart_cost == pytest.approx(lacking * QUADS, rel=5e-3)
    assert run.return_to_player == pytest.approx(0.6 + lacking * QUADS, abs=3e-4)
    assert float(run.average_win) == pytest.approx(0.6 / QUADS + lacking, rel=1e-3)


def test_a_cap_below_what_comes_in_is_where_the_meter_ends_up():
    bet = analysed(WHOLE, cap=2000)
    run = bet.long_run
    assert set(percentiles(run).values()) == {2000}
    assert (bet.break_even_meter, run.advantage_share, run.seeding_cost) == (None, 0, 0)
    assert run.return_to_player == pytest.approx(2000 * QUADS)
    assert run.unpaid == pytest.approx(0.5 - 2000 * QUADS)
    assert bet.warnings == ("1.98% of bets pile up for ever in the reserve, behind the cap.",)


def test_a_meter_that_must_hit_does_so_half_way_on_average():
    bet = analysed({"flush": LINES["flush"]}, 1400, must_hit_by=1500, prizes_from_meter=False)
    run = bet.long_run
    assert (run.cycle, float(run.average_win)) == pytest.approx((1000, 1000), rel=2e-3)
    assert run.return_to_player == pytest.approx(1 + bet.fixed_return, rel=1e-3)
    # It is still there at a point with the chance that it hits later, which falls in a line.
    for percent, meter in percentiles(run).items():
        assert meter == pytest.approx(1500 - 1000 * (1 - percent / 100) ** 0.5, rel=2e-3)
    assert bet.must_hit_return == pytest.approx(1400 * 0.5 / 100.5)
    even = (1 - bet.fixed_return) * 1500.5 / (1.5 - bet.fixed_return)
    assert float(bet.break_even_meter) == pytest.approx(even, abs=0.01)
    assert run.advantage_share == pytest.approx(((1500 - even) / 1000) ** 2, rel=5e-3)
    assert "returns more than it costs" in bet.warnings[-1]


def test_it_says_when_prizes_outrun_contributions():
    # At the seed the meter pays 500 on quads, 25 on a full house and 60 on a flush.
    paid = (624 * 500 + 3744 * 25 + 5108 * 60) / 2_598_960
    for contribution, outrun in [(paid + 1e-4, False), (paid - 1e-4, True)]:
        bet = analysed(LINES, contribution=round(contribution, 6))
        assert bet.long_run.prizes_outrun_contributions is outrun
        assert (f"the meter pays {paid:.2%} of bets" in str(bet)) is outrun


def test_the_example_pays_what_goes_in():
    file = Path(__file__).parents[2] / "examples" / "pai-gow-progressive.toml"
    assert file.read_text() in (file.parents[1] / "docs" / "rule-files.md").read_text("utf-8")
    bet = hp.analyze(file, wager="crown")
    # A hand has all four aces and the joker, and any two of the other 48 cards.
    assert bet.long_run.cycle == pytest.approx(comb(53, 7) / comb(48, 2))
    jackpots = float(bet.long_run.average_win) / bet.long_run.cycle / 5
    assert jackpots == pytest.approx(0.40 + 0.04 + bet.long_run.restart_cost, rel=1e-3)


def run_meter(rules, chances, claims):
    """At each of many claims: the bets before it, what was paid and topped up, and the meter."""
    random, lines = np.random.default_rng(1), list(chances)
    weights = np.array([*chances.values()])
    gaps = random.geometric(weights.sum(), claims).tolist()
    hands = random.choice(len(lines), claims, p=weights / weights.sum()).tolist()
    jackpot = read_job(read_scenario(rules, "basic"), side_bets="crown").jackpot
    meter, rows = RunningMeter(jackpot, Fund(rules.meter.seed_cents * MICROCENTS), 1), []
    for gap, hand in zip(gaps, hands, strict=True):
        meter.follow(gap * jackpot.gain, 0, None, ())
        shown = meter.fund.meter / MICROCENTS / 100
        meter.follow(0, 0, (1,), jackpot.claims([lines[hand]]))
        rows.append((gap, meter.prizes_cents.total(), meter.top_ups_microcents / MICROCENTS, shown))
    rows = np.array(rows)
    rows[1:, 1:3] = np.diff(rows[:, 1:3], axis=0)
    return rows.reshape(25, -1, 4).transpose(2, 0, 1)


@pytest.mark.parametrize(
    "meter",
    [
        slow({}),
        slow({"reserve": "10%", "top_up": False}),
        {"cap": 3000, "reserve": "5%"},
        slow({"cap": 1600, "contribution": "45%", "prizes_from_meter": False}),
        slow({"cap": 1100, "reserve": "15%"}),
        slow({"must_hit_by": 1200}),
        {"must_hit_by": 2500, "reserve": "20%", "seed": 0},
    ],
    ids=str,
)
@pytest.mark.parametrize("claims", [25_000, pytest.param(400_000, marks=pytest.mark.exhaustive)])
def test_the_long_run_is_that_of_the_real_meter(meter, claims):
    rules = game(LINES, **meter)
    bet = hp.analyze(rules, "basic").jackpot
    run, chances = bet.long_run, {row.outcome: row.probability for row in bet.return_table}
    at_odds = 10 * chances.pop("straight")
    del chances["loss"]
    bets, paid, topped, shown = run_meter(rules, chances, claims)
    staked, even = 100 * bets.sum(axis=1), float(bet.break_even_meter or "inf")
    checks = [
        (paid.sum(axis=1) / staked + at_odds, run.return_to_player),
        (topped.sum(axis=1) / staked, run.seeding_cost),
        (0.05 * shown.mean(axis=1), float(run.prizes[1].average_win)),
        ((shown > even).mean(axis=1), run.advantage_share),
    ]
    for percent, level in percentiles(run).items():
        if level < rules.meter.cap_cents / 100 if rules.meter.cap_cents else percent < 99:
            checks.append(((shown <= level).mean(axis=1), percent / 100))
    for batches, figure in checks:
        error = batches.std(ddof=1) / len(batches) ** 0.5
        assert abs(batches.mean() - figure) < 4 * error + 1e-3
