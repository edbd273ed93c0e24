"""Exposed and shared cards in games of streets."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.protection.sampler import estimate
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation.dealing import deal_rows
from housepoker.rules import rules_from_dict
from tests.streets.games import SMALL, random_file, random_game

ULTIMATE = "ultimate-texas-holdem"
LONG = pytest.mark.exhaustive


@pytest.mark.parametrize(
    ("game", "leak", "advantage"),
    [
        ("three-card-poker", {"exposed": 1}, 0.034829),
        ("mississippi-stud", {"exposed_board": 1}, 1.044669),
        pytest.param(ULTIMATE, {"exposed": 2}, 0.385816, marks=LONG),
    ],
)
def test_published_advantages(game, leak, advantage):
    found = hp.analyze(game, **leak)
    assert float(-found.house_edge_exact) == pytest.approx(advantage, abs=5e-7)
    assert sum(share.informed for share in found.moves) == pytest.approx(1)


def test_a_count_of_minutes_is_left_to_sampling():
    assert protector_of(read_scenario("four-card-poker")).count(Leak(exposed=1), None) is None


def test_a_player_who_sees_the_whole_board_rides_only_winners():
    # The five-card hands from a royal flush down to a pair of tens, and their prices.
    hands = 4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 422_400
    prices, deals = (1000, 200, 50, 11, 8, 5, 3, 2, 1), 2_598_960
    nets = {3 * price: count for price, count in zip(prices, hands, strict=True)}
    nets[-1] = deals - sum(hands)
    mean, square = (Fraction(sum(n * net**p for net, n in nets.items()), deals) for p in (1, 2))
    found = hp.analyze("let-it-ride", exposed_board=2)
    assert found.house_edge_exact == -mean
    assert found.standard_deviation**2 == pytest.approx(float(square - mean**2))
    shares = [share.informed for share in found.moves]
    assert shares == pytest.approx([nets[-1] / deals, 0, sum(hands) / deals])


def test_a_card_known_early_does_not_make_the_hand_that_a_bet_needs():
    file = {"format": 2, "family": "streets", "name": "pairs", "title": "Pairs", "limits": [1, 9]}
    file |= {"player_cards": 2, "board_cards": 1, "ranking": "three-card", "wins_with": "pair"}
    file["streets"] = {"deal": {"fold": True, "bet": 1, "bet_with": {"pair": [3]}}}
    rules = rules_from_dict(file | {"seats": 1, "wagers": {"ante": {}, "play": {}}})
    hands, coming = hp.to_array(["As Kd", "As Ad"]), hp.to_array(["Ah", "Ah"])
    assert hp.advise_many(rules, hands, coming=coming).ev.tolist() == [2, 4]
    # A pair in the hand wins four antes. Any other hand wins two if it will win, and else folds.
    made = hp.evaluate_many([*combinations(range(52), 3)], "three-card")
    wins = Fraction(int(np.count_nonzero(hp.categories_of(made))), len(made))
    pair = Fraction(3, 51)
    net = 4 * pair + 2 * (wins - pair) - (1 - wins)
    assert hp.analyze(rules, exposed_board=1).house_edge_exact == -net


def test_valuing_every_shared_hand_gives_the_count():
    file = random_file(0, [("three-card", 1, 1, 2)]) | {"dealer_up": 0}
    rules, pairs = rules_from_dict(file), np.array([*np.ndindex(52, 52)], np.uint8)
    hands, seen = np.hsplit(pairs[pairs[:, 0] != pairs[:, 1]], 2)
    values = hp.advise_many(rules, hands, seen=seen).ev
    assert float(hp.analyze(rules, shared=1).house_edge_exact) == pytest.approx(-values.mean())


@pytest.mark.parametrize(
    ("game", "leak", "error"),
    [
        ("three-card-poker", Leak(exposed=2), 0.002),
        ("let-it-ride", Leak(exposed_board=1), 0.005),
        pytest.param("mississippi-stud", Leak(exposed_board=1), 0.005, marks=LONG),
        pytest.param("crazy-4-poker", Leak(exposed=5), 0.001, marks=LONG),
        pytest.param(ULTIMATE, Leak(exposed_board=1), 0.015, marks=LONG),
    ],
)
def test_sampling_and_simulation_agree_with_the_count(game, leak, error):
    protector = protector_of(read_scenario(game))
    counted, honest = protector.count(leak, None), protector.count(Leak(), None)
    sampled = estimate(protector, leak, float(honest.net), error, 1, None, insist=True)
    assert sampled.net == pytest.approx(float(counted.net), abs=4 * sampled.standard_error)
    assert sampled.square == pytest.approx(counted.square, rel=0.05)
    assert sampled.moves == pytest.approx(counted.moves, abs=2 / sampled.positions**0.5)
    played = hp.simulate(game, 30_000, 1, exposed=leak.exposed, exposed_board=leak.exposed_board)
    assert -played.house_edge == pytest.approx(float(counted.net), abs=4 * played.standard_error)


@pytest.mark.parametrize("seed", [1, 2, 3, 7])
def test_with_no_leak_rounds_end_as_in_an_ordinary_simulation(seed):
    rules = random_game(seed, SMALL)
    assert hp.simulate(rules, 500, 1, shared=0).outcomes == hp.simulate(rules, 500, 1).outcomes


def test_many_positions_on_a_later_street_have_the_values_of_advice():
    hands, board, seen = np.hsplit(deal_rows(52, 9, 5, 1), [2, 5])
    found = hp.advise_many(ULTIMATE, hands, board=board, seen=seen, moves=["check"])
    for row, values in enumerate(found.rows()):
        exact = hp.advise(ULTIMATE, hands[row], board=board[row], seen=seen[row]).options
        assert values == pytest.approx({option.action: option.ev for option in exact})


def test_looking_usual_positions_up_gives_the_same_values():
    hands = deal_rows(52, 2, 20_000, 1)
    many, few = (hp.advise_many("mississippi-stud", part) for part in (hands, hands[:9]))
    np.testing.assert_allclose(many.values[:9], few.values)


@LONG
def test_the_rough_gain_steadies_a_sample_before_the_flop():
    protector, leak = protector_of(read_scenario(ULTIMATE)), Leak(shared=6)
    deals = deal_rows(52, leak.width(protector.scenario.family.layout), 80, 1)
    sampled, luck = protector.sample(leak, deals), protector._luck(leak, deals) * protector._antes
    gains = sampled.net - sampled.control
    assert gains.std() < 0.75 * (gains + luck.astype(float)).std()
    assert luck.mean() == pytest.approx(0, abs=4 * luck.astype(float).std() / 80**0.5)
