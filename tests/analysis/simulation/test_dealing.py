"""Chi-squared tests of the simulator's deals. The seeds are fixed, so they cannot flake."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import housepoker as hp

ROUNDS = 16 * hp.BLOCK_ROUNDS
GAMES = pytest.mark.parametrize(("game", "deck"), [("pai-gow", 53), ("caribbean-stud", 52)])


def joint(first, second, deck):
    return np.bincount(first.astype(np.int64) * deck + second, minlength=deck * deck)


def assert_by_chance(p_values):
    """None is too small or too good for so many tests, and together they are uniform."""
    p_values = np.array(p_values)
    assert np.minimum(p_values, 1 - p_values).min() * len(p_values) > 1e-4
    assert stats.kstest(p_values, "uniform").pvalue > 1e-4


def each_position(deals, deck):
    return [stats.chisquare(np.bincount(column, minlength=deck)).pvalue for column in deals.T]


@GAMES
def test_every_card_in_every_position_of_the_whole_deck(game, deck):
    deals = hp.deal(game, ROUNDS, seed=1, cards=deck)
    assert (np.sort(deals[::64]) == np.arange(deck)).all()
    assert_by_chance(each_position(deals, deck))


def test_the_check_sees_a_bias_of_one_card_in_five_hundred():
    deals = hp.deal("pai-gow", ROUNDS, seed=1)
    deals[::500, 3] = 52
    with pytest.raises(AssertionError):
        assert_by_chance(each_position(deals, 53))


@GAMES
def test_pairs_of_positions(game, deck):
    different = ~np.eye(deck, dtype=bool).ravel()
    p_values = []
    for first, second in combinations(hp.deal(game, ROUNDS, seed=2).T.copy(), 2):
        counts = joint(first, second, deck)
        assert not counts[~different].any()
        p_values.append(stats.chisquare(counts[different]).pvalue)
    assert_by_chance(p_values)


@GAMES
def test_blocks_are_independent(game, deck):
    blocks = hp.deal(game, ROUNDS, seed=3).reshape(16, -1)
    width = blocks.shape[1] // hp.BLOCK_ROUNDS
    # One position of each round, since the cards of a round depend on each other.
    picks = np.arange(hp.BLOCK_ROUNDS) * width + np.arange(hp.BLOCK_ROUNDS) % width
    pairs = combinations(blocks[:, picks], 2)
    assert_by_chance([stats.chisquare(joint(a, b, deck)).pvalue for a, b in pairs])


def test_neighbouring_seeds_are_independent():
    firsts = [hp.deal("pai-gow", hp.BLOCK_ROUNDS, seed)[:, 0] for seed in range(12)]
    assert_by_chance([stats.chisquare(joint(a, b, 53)).pvalue for a, b in combinations(firsts, 2)])


def test_rounds_are_independent_of_those_dealt_beside_and_before_them():
    deals = hp.deal("pai-gow", ROUNDS, seed=4)
    p_values = [
        stats.chisquare(joint(deals[:-lag, position], deals[lag:, 0], 53)).pvalue
        for lag in (1, 2, 3, 4, 32, 64, 128)
        for position in (0, 1, 13)
    ]
    assert_by_chance(p_values)


@pytest.mark.parametrize(
    ("game", "options", "cards"),
    [
        ("caribbean-stud", {}, 10),
        ("five-card-poker", {}, 11),
        ("five-card-poker", {"strategy": "basic"}, 10),
        ("five-card-poker", {"boxes": 2}, 17),
        ("five-card-poker", {"boxes": 2, "strategy": "basic"}, 15),
        ("pai-gow-face-up", {}, 14),
        ("pai-gow-banking", {"seats": 3}, 28),
    ],
    ids=str,
)
def test_a_deal_has_the_cards_of_the_same_simulation(game, options, cards):
    """test_rounds.py plays deals of these widths, and gets the simulator's totals."""
    assert np.array_equal(hp.deal(game, 99, 1, **options), hp.deal(game, 99, 1, cards=cards))


def test_cards_are_given_one_way():
    with pytest.raises(hp.InputError, match="give those, or cards"):
        hp.deal("five-card-poker", 1, boxes=2, cards=10)


def test_a_longer_run_starts_with_the_shorter():
    deals = hp.deal("pai-gow", hp.BLOCK_ROUNDS + 100, seed=5)
    assert np.array_equal(hp.deal("pai-gow", 70, seed=5), deals[:70])
    assert np.array_equal(hp.deal("pai-gow", 100, seed=5, first_block=1), deals[-100:])
