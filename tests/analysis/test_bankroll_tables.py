"""Sessions with side bets, and the house's reserve, against rounds that are really dealt."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.bankroll import ruin
from housepoker.analysis.bankroll.distribution import Walk
from tests.bets import with_bet


def test_a_side_bet_adds_its_exact_cost_and_moves_with_the_main_bet():
    # A pair wins this bet, and usually the main bet too.
    rules = with_bet("caribbean-stud", {"pair": {"holds": "pair", "pays": 1}})
    terms = {"strategy": "basic", "ante": 5, "side_bets": {"extra": 10, "jackpot": None}}
    session = hp.bankroll(rules, rounds=100, meter=5000, **terms)
    exact = hp.analyze(rules, "basic", ante=5, side_bet=10)
    loss = sum(bet.house_edge * bet.stake_cents for bet in (exact, *exact.side_bets))
    assert session.house_edge == pytest.approx(loss / 500, rel=1e-5)
    assert session.needed_to_play == 3 * 5 + 10 + 1

    terms["side_bets"] = {"extra": 10}
    session, played = hp.bankroll(rules, rounds=100, **terms), hp.simulate(rules, 10**6, 1, **terms)
    apart = sqrt(
        (5 * exact.standard_deviation) ** 2 + (10 * exact.side_bets[1].standard_deviation) ** 2
    )
    assert float(session.net_deviation) == pytest.approx(50 * played.standard_deviation, rel=0.02)
    assert session.net_deviation > 1.05 * 10 * apart


def test_a_prize_too_rare_to_be_sampled_keeps_its_chance():
    # 32 of 154,143,080 hands are seven of a suit in a row.
    line = {"suited_run": 7, "joker": False, "pays": 10**6}
    rules = with_bet("pai-gow", {"run": line})
    session = hp.bankroll(rules, rounds=1000, side_bets={"extra": 1})
    assert session.chance_of_winning(500_000) == pytest.approx(32_000 / 154_143_080, rel=1e-3)


def test_envy_comes_from_the_other_seats():
    session = hp.bankroll("pai-gow-banking", rounds=10, side_bets={"fortune": 5}, seats=4)
    exact = hp.analyze("pai-gow-banking", other_seats=3)
    assert session.house_edge == pytest.approx(
        exact.house_edge + exact.fortune.envy.house_edge, rel=1e-5
    )


def test_the_reserve_is_that_of_a_table_which_is_really_dealt():
    rules, rounds, length = hp.load_rules("pai-gow", seats=6), 120_000, 60
    hands = hp.deal(rules, rounds, 1, seats=6).reshape(-1, 7)
    made = hp.house_way_many(hands, "classic", rules.ranking)
    won = sum(
        (strengths := hp.evaluate_many(part, rules.ranking).reshape(rounds, 7))[
            :, [0, *range(2, 7)]
        ]
        > strengths[:, [1]]
        for part in (made[:, :2], made[:, 2:])
    )
    paid = np.array([-20, 0, 19])[won].sum(axis=1)
    session = hp.bankroll(rules, ante=20, rounds=length, house=True, risk="5%")
    assert float(session.net_deviation) == pytest.approx(paid.std() * sqrt(length), rel=0.015)
    assert session.house_edge == pytest.approx(hp.analyze(rules, wager="main").house_edge)

    paid = paid - paid.mean() - float(session.expected_net) / length
    deepest = np.random.default_rng(1).choice(paid, (40_000, length)).cumsum(axis=1).max(axis=1)
    assert float(session.reserve) == pytest.approx(np.quantile(deepest, 0.95), rel=0.03)


def test_seats_of_stud_move_together_as_boxes_do():
    rules = hp.load_rules("caribbean-stud", boxes=5, table_boxes=5)
    played = hp.simulate(rules, 2 * 10**6, 1, strategy="basic", boxes=5)
    session = hp.bankroll(rules, "basic", rounds=1, house=True)
    assert float(session.net_deviation) == pytest.approx(5 * played.standard_deviation, rel=0.02)


def test_a_bet_on_the_dealers_cards_is_won_by_every_seat_at_once():
    # A straight flush comes in 40 of 2,598,960 hands, so once in 650 such sessions.
    line = {"suited_run": 5, "pays": 10_000}
    rules = with_bet("caribbean-stud", {"run": line}, cards="dealer", rules={"seats": 7})
    terms = {"rounds": 100, "house": True, "side_bets": {"extra": 1}}
    session = hp.bankroll(rules, "basic", bankroll=60_000, risk=0.001, **terms)
    assert session.risk_of_ruin == pytest.approx(1 - (1 - 40 / 2_598_960) ** 100, rel=1e-3)
    assert 69_000 < session.reserve < 70_500


def test_the_house_pays_for_a_meter_at_its_long_run_rate():
    exact = hp.analyze("caribbean-poker", "basic")
    session = hp.bankroll("caribbean-poker", "basic", house=True, seats=1, side_bets="jackpot")
    expected = exact.house_edge + exact.jackpot.long_run.house_edge
    assert session.house_edge == pytest.approx(expected, rel=1e-4)


def test_one_seat_of_the_main_bet_is_the_players_session_mirrored():
    player, house = (hp.bankroll("caribbean-stud", "basic", house=h) for h in (False, True))
    assert (house.expected_net, house.exact_ruin) == (-player.expected_net, True)
    assert house.chance_ahead == pytest.approx(player.chance_behind)
    assert house.reserve == house.safe_bankrolls[-1].bankroll


@pytest.mark.parametrize("rounds", [1, 150, 400])
def test_the_methods_for_many_steps_agree_with_the_recursion(rounds):
    walk = Walk(
        1, Fraction(1), np.array([-3, -1, 0, 2, 700]), np.array([0.25, 0.2, 0.15, 0.3999, 0.0001])
    )
    for each in (walk, walk.mirrored()):
        plain = ruin.by_recursion(each.mirrored(), rounds)
        fast = ruin.deepest_loss(replace(each, exact=False), rounds)
        for cents in (0, 5, 40, 690):
            assert fast.at_most(cents) == pytest.approx(plain.at_most(cents), abs=1e-6)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"side_bets": "fortun"}, "did you mean 'fortune'"),
        ({"seats": 3}, "other seats matter only"),
        ({"house": True, "seats": 6}, "at most 5"),
        ({"house": True, "banker": True}, "leave out banker"),
        ({"house": "no"}, "True or False"),
        ({"risk": 5}, 'write "5%"'),
        ({"risk": 0}, "the risk must be from"),
        ({"meter": 5}, "only with the jackpot"),
        ({"side_bets": {"fortune": 5}, "bankroll": 9}, "may need 10.00"),
    ],
)
def test_bad_input(options, cause):
    with pytest.raises(hp.InputError, match=cause):
        hp.bankroll("pai-gow-banking", **options)


def test_the_command(cli):
    terms = (
        "--house",
        "--seats",
        2,
        "--side-bet",
        "jackpot",
        "--risk",
        "0.5%",
        "--strategy",
        "basic",
    )
    document = cli("bankroll", "caribbean-poker", *terms, "--json").json
    assert (document["seats"], document["side_bets"]) == (2, {"jackpot": "1.00"})
    assert document["safe_bankrolls"] == [{"risk": 0.005, "bankroll": document["reserve"]}]
