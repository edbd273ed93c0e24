from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import comb, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import housepoker as hp
from housepoker.analysis.bankroll import ruin
from housepoker.analysis.bankroll.distribution import Walk, total
from tests.marks import slow

PAI_GOW = Walk.of([(475, 291_195), (0, 404_958), (-500, 303_847)], 500)
FAVOURED = Walk.of([(475, 321_195), (0, 404_958), (-500, 273_847)], 500)
ROUNDS = st.dictionaries(st.integers(-6, 9), st.integers(1, 50), min_size=1, max_size=4)


def every_path(counts, rounds):
    """The chance of each pair of a total and a deepest loss, in fractions."""
    states = Counter({(0, 0): Fraction(1)})
    for _ in range(rounds):
        before, states = states, Counter()
        for (net, deepest), chance in before.items():
            for step, count in counts.items():
                state = net + step, max(deepest, -net - step)
                states[state] += chance * Fraction(count, sum(counts.values()))
    return states


@given(ROUNDS, st.integers(1, 6), st.integers(-20, 20))
def test_totals_and_deepest_losses_equal_the_sum_over_paths(counts, rounds, level):
    walk, states = Walk.of(counts.items(), 3), every_path(counts, rounds)
    for part, spread in enumerate((total(walk, rounds), ruin.deepest_loss(walk, rounds))):
        expected = sum(chance for state, chance in states.items() if state[part] <= level)
        assert spread.exact
        assert spread.at_most(level) == pytest.approx(expected, abs=1e-12)


def test_a_long_run_of_coin_tosses():
    coin, rounds = Walk.of([(1, 1), (-1, 1)], 1), 20_000
    even = comb(rounds, rounds // 2) / 2**rounds
    spread = total(coin, rounds)
    assert spread.at_most(0) - spread.below(0) == pytest.approx(even, rel=1e-9)
    assert spread.quantile(0.5) == 0
    # By reflection, a walk never goes below its start as often as it ends there.
    assert ruin.deepest_loss(coin, rounds).at_most(0) == pytest.approx(even, rel=1e-9)
    deepest = ruin.deepest_loss(coin, 10**6)
    assert 1 - deepest.at_most(1000) == pytest.approx(2 * total(coin, 10**6).below(-1000), abs=1e-4)


@pytest.mark.parametrize(
    "walk", [PAI_GOW, FAVOURED, Walk.of([(3, 20), (1, 25), (-1, 35), (-3, 20)], 1)]
)
def test_the_transform_equals_the_recursion(walk):
    plain, fast = (f(walk.mirrored(), 3_000) for f in (ruin.by_recursion, ruin.by_transform))
    levels = range(0, 400 * walk.stake, walk.stake)
    assert [*map(fast.at_most, levels)] == pytest.approx([*map(plain.at_most, levels)], abs=1e-4)


def test_a_session_longer_than_the_drift_takes_to_tell(monkeypatch):
    steep = Walk.of([(2, 25), (-1, 60), (-3, 15)], 1)
    plain = ruin.by_recursion(steep.mirrored(), 6_000)
    monkeypatch.setattr(ruin, "_LONG", 0)
    fast, levels = ruin.deepest_loss(steep, 6_000), range(2_800, 3_800, 10)
    assert not fast.exact
    assert [*map(fast.at_most, levels)] == pytest.approx([*map(plain.at_most, levels)], abs=1e-4)


def test_a_coarse_lattice_keeps_the_mean_and_the_spread():
    odd = Walk.of([(666, 291_195), (0, 404_958), (-701, 303_847)], 701)
    coarse = odd.within(1_000, 100)
    assert coarse.mean * coarse.unit == pytest.approx(odd.mean)
    assert not total(coarse, 500).exact
    assert total(coarse, 500).at_most(-20_000) == pytest.approx(
        total(odd, 500).at_most(-20_000), abs=1e-3
    )


def test_endless_ruin_is_the_gamblers():
    assert ruin.endless_risk(Walk.of([(1, 501), (-1, 499)], 1), 99) == pytest.approx(
        (499 / 501) ** 100
    )
    assert ruin.endless_risk(Walk.of([(1, 1), (0, 1)], 1), 0) == 0
    long = ruin.deepest_loss(FAVOURED, 10**6)
    for spare in (0, 499, 500, 10_000):
        assert ruin.endless_risk(FAVOURED, spare) == pytest.approx(
            1 - long.at_most(spare), abs=1e-6
        )


@pytest.mark.parametrize(
    ("game", "ante", "start", "needed"),
    [
        ("caribbean-stud", 10, 300, 30),
        slow("five-card-poker", 1, 25, 4),
        ("pai-gow", "5.10", 60, 5.1),
    ],
)
def test_sessions_against_simulation(game, ante, start, needed):
    session = hp.bankroll(game, bankroll=start, rounds=150, ante=ante)
    table, trials = hp.analyze(game, ante=ante).return_table, 40_000
    nets, chances = [int(line.net * 100) for line in table], [line.probability for line in table]
    paths = np.random.default_rng(5).choice(nets, (trials, 150), p=chances).cumsum(axis=1)
    ends, lowest = paths[:, -1], paths.min(axis=1)

    def agrees(chance, seen):
        return abs(seen.mean() - chance) < 4 * sqrt(chance * (1 - chance) / trials) + 1e-4

    assert float(session.needed_to_play) == needed
    assert agrees(session.risk_of_ruin, 100 * start + lowest < round(100 * needed))
    assert agrees(session.chance_ahead, ends > 0)
    assert agrees(session.chance_even, ends == 0)
    assert agrees(session.chance_of_losing(start), ends <= -100 * start)
    assert agrees(session.chance_of_winning(start), ends >= 100 * start)
    for percentile in session.percentiles:
        cents, level = int(percentile.net * 100), percentile.percent / 100
        assert (ends < cents).mean() - 0.01 < level < (ends <= cents).mean() + 0.01
    assert float(session.net_deviation) == pytest.approx(ends.std() / 100, rel=0.03)
    assert (session.endless_risk_of_ruin, session.exact_spread, session.exact_ruin) == (1, 1, 1)


def test_one_round_from_the_published_table():
    session = hp.bankroll("caribbean-stud", bankroll=30, rounds=1, ante=10)
    lost = (9_523_005_974_460 + 2_726_592_727_512) / 19_933_230_517_200
    assert session.risk_of_ruin == pytest.approx(lost)
    assert session.chance_behind == pytest.approx(lost)
    assert session.cost_per_hour == Decimal("26.12")  # 50 rounds at 5.224% of 10


def test_a_safe_bankroll_is_the_least_that_is_safe():
    for safe in hp.bankroll("caribbean-stud", hours=2.5).safe_bankrolls:
        enough, short = (
            hp.bankroll("caribbean-stud", rounds=125, bankroll=amount).risk_of_ruin
            for amount in (safe.bankroll, safe.bankroll - Decimal("0.01"))
        )
        assert enough <= safe.risk < short


@pytest.mark.slow
def test_a_game_that_favours_the_player_may_last_for_ever():
    rules = hp.load_rules("caribbean-stud", paytable={"pair": 2})
    session = hp.bankroll(rules, bankroll=40, rounds=20_000)
    assert session.cost_per_hour < 0
    assert 0.01 < session.endless_risk_of_ruin < 0.5
    assert session.endless_risk_of_ruin == pytest.approx(session.risk_of_ruin, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bankroll": "2.99"}, "cannot play a round, which may need 3.00"),
        ({"bankroll": -5}, "the bankroll cannot be negative"),
        ({"rounds": 0}, "rounds must be at least 1"),
        ({"rounds": "1e8"}, "rounds must be at most 10,000,000"),
        ({"rounds": 10, "hours": 1}, "not both"),
        ({"hours": float("nan")}, "must come to 1 to"),
        ({"hours": 0.001}, "must come to 1 to"),
        ({"hours": 10**400}, "must come to 1 to"),
        ({"hours": "four"}, "hours must be a number"),
        ({"rounds_per_hour": 0}, "rounds per hour must be at least 1"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(hp.InputError, match=message):
        hp.bankroll("caribbean-stud", **options)


def test_prizes_too_far_apart_are_refused():
    rules = hp.load_rules("caribbean-stud", paytable={"pair": 10**6})
    with pytest.raises(hp.InputError, match="too far apart"):
        hp.bankroll(rules, rounds=10**6)
