from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.exact.meter_chain import Chain, Draw, solve
from housepoker.games.family import family_of
from housepoker.games.meter import MICROCENTS, Fund, contribution, pay_claims
from tests.marks import slow

HANDS = 2_598_960
PAYING = {
    "royal_flush": 4,
    "straight_flush": 36,
    "four_of_a_kind": 624,
    "full_house": 3_744,
    "flush": 5_108,
}
FIXED = Fraction(624 * 500 + 3_744 * 100 + 5_108 * 50, HANDS)


def jackpot_of(meter=None, **changes):
    rules = hp.load_rules("caribbean-stud", jackpot=changes)
    return hp.analyze(rules, meter=meter).jackpot


def test_the_published_figures():
    bet = jackpot_of()
    assert f"{bet.fixed_return:.4%}" == "36.2376%"
    assert bet.break_even_meter == Decimal("218047.37")
    assert f"{bet.long_run.combined_return:.2%}" == "90.33%"
    assert bet.outcomes == PAYING | {"loss": HANDS - sum(PAYING.values())}
    assert bet.long_run.cycle == 649_740
    assert bet.long_run.restart_cost == 5_000 / 649_740
    assert 0 < bet.long_run.error < 1e-5


def test_the_return_at_a_meter():
    assert 1 - jackpot_of(100_000).house_edge_exact == FIXED + Fraction(760_000, HANDS)
    assert 1 - jackpot_of(0).house_edge_exact == FIXED
    assert jackpot_of("218047.30").house_edge > 0 > jackpot_of("218047.40").house_edge
    assert jackpot_of("12345.67").return_table[1].net == Decimal("1233.56")


def test_a_meter_that_never_meets_its_floor_is_exact():
    run = jackpot_of(prizes_from_meter=False, top_up=False).long_run
    inflow = Fraction(3, 4) + Fraction(4 * 5_000, HANDS)
    assert (run.return_to_player, run.error) == (float(inflow + FIXED), 0)
    assert run.average_win == round(Decimal(float(inflow * HANDS / Fraction(76, 10))), 2)


def test_a_meter_that_nobody_feeds_stays_at_its_seed():
    bet = jackpot_of(contribution=0)
    assert bet.long_run.average_win == 5_000
    assert bet.long_run.return_to_player == pytest.approx(bet.return_to_player)


def test_a_meter_that_nobody_can_win():
    bet = jackpot_of(meter_shares=False, contribution="10%")
    assert (bet.break_even_meter, bet.long_run.cycle, bet.long_run.average_win) == (None,) * 3
    assert bet.long_run.return_to_player == float(FIXED)
    assert bet.long_run.seeding_cost == pytest.approx(FIXED - 0.1)


def test_a_fold_gives_up_a_prize_only_if_the_rules_say_so():
    def high_cards(**changes):
        rules = hp.load_rules(
            "caribbean-stud", jackpot={"fixed_prizes": {"high_card": 1}} | changes
        )
        bet = hp.analyze(rules, "pair-or-better").jackpot
        return Fraction(bet.outcomes["high_card"], bet.combinations)

    assert high_cards() == 0
    assert high_cards(fold_forfeits=False) == Fraction(1_302_540, HANDS)


def test_top_ups_equal_those_of_a_chain_small_enough_to_solve_whole():
    draws, seed, floor, size = [Draw(0.01, 0, 1), Draw(0.03, 20, 0), Draw(0.1, 3, 0)], 15, 5, 600
    moves, shortfall = np.zeros((size, size)), np.zeros(size)
    for height in range(size):
        grown = min(height + 1, size - 1)
        moves[height, grown] += 0.86
        for chance, fixed, share in draws:
            left = seed - floor if share else grown - fixed
            moves[height, max(left, 0)] += chance
            shortfall[height] += chance * max(-left, 0)
    weights = np.linalg.matrix_power(moves, 2048)[0]
    chain = Chain(tuple(draws), 1, seed, floor)
    assert solve(chain).mean(chain.top_up) == pytest.approx(weights @ shortfall, rel=2e-3)


def run_meter(rules, chances, claims, seed):
    """The real meter over random bets: by batch, what is paid, topped up and held, a bet."""
    random, lines = np.random.default_rng(seed), list(chances)
    weights = np.array(list(chances.values()))
    gaps = random.geometric(weights.sum(), claims).tolist()
    hands = random.choice(len(lines), claims, p=weights / weights.sum()).tolist()
    bet, stake = family_of(rules).progressive, rules.jackpot.bet_cents
    meter, added, rows = (
        rules.meter.seed_cents * MICROCENTS,
        contribution(rules.meter, stake).meter,
        [],
    )
    for gap, hand in zip(gaps, hands, strict=True):
        (meter, _), (prize,) = pay_claims(
            rules.meter, Fund(meter + gap * added), [bet.claim(lines[hand])]
        )
        rows.append((gap, prize.cents, prize.top_up / MICROCENTS, prize.meter_before / MICROCENTS))
    bets, paid, topped, held = np.array(rows).reshape(20, -1, 4).mean(axis=1).T
    return paid / bets / stake, topped / bets / stake, held / 100


# A jackpot that is won often, so that a short run sees thousands of its cycles.
BRISK = {
    "seed": 300,
    "meter_shares": {"royal_flush": False, "four_of_a_kind": "100%", "full_house": "25%"},
    "fixed_prizes": {"four_of_a_kind": False, "full_house": False, "flush": 120, "straight": 40},
}


@pytest.mark.parametrize(
    ("changes", "claims"),
    [
        (BRISK, 60_000),
        slow(BRISK | {"top_up": False, "contribution": "45%"}, 60_000),
        (BRISK | {"prizes_from_meter": False, "contribution": "20%"}, 60_000),
        slow(BRISK | {"contribution": "15%", "bet": "2.50"}, 60_000),
        slow(BRISK | {"seed": 0}, 60_000),
        slow({"contribution": "30%", "meter_shares": {"royal_flush": False}}, 60_000),
        pytest.param({}, 4_000_000, marks=pytest.mark.exhaustive),
    ],
)
def test_the_long_run_is_that_of_the_real_meter(changes, claims):
    rules = hp.load_rules("caribbean-stud", jackpot=changes)
    bet = hp.analyze(rules).jackpot
    chances = {n.outcome: n.probability for n in bet.return_table if n.outcome != "loss"}
    run, prize = bet.long_run, bet.long_run.prizes[0]
    expected = run.return_to_player, run.seeding_cost, float(prize.average_win) / prize.share
    for batches, figure in zip(run_meter(rules, chances, claims, 1), expected, strict=True):
        error = batches.std(ddof=1) / len(batches) ** 0.5
        assert error < 0.06 * figure
        assert abs(batches.mean() - figure) < 4 * error
