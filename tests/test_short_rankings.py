"""The three-card and four-card rankings."""

import pickle
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import housepoker as hp
from tests.hands import DECK, drawn


def test_three_cards_have_their_published_frequencies():
    strengths = hp.evaluate_many(list(combinations(range(52), 3)), "three-card")
    assert Counter(hp.CATEGORIES[index] for index in hp.categories_of(strengths)) == {
        "straight_flush": 48,
        "three_of_a_kind": 52,
        "straight": 720,
        "flush": 1_096,
        "pair": 3_744,
        "high_card": 16_440,
    }
    # 13 * 12 pairs, 13 trips, and each of 286 sets of ranks suited or not.
    assert len(np.unique(strengths)) == 156 + 13 + 2 * 286


def test_four_cards_have_the_frequencies_that_counting_gives():
    strengths = hp.evaluate_many(list(combinations(range(52), 4)), "four-card")
    assert Counter(hp.CATEGORIES[index] for index in hp.categories_of(strengths)) == {
        "four_of_a_kind": 13,
        "straight_flush": 11 * 4,
        "three_of_a_kind": 13 * 4 * 48,
        "flush": (715 - 11) * 4,
        "straight": 11 * (256 - 4),
        "two_pair": 78 * 36,
        "pair": 13 * 6 * 66 * 16,
        "high_card": (715 - 11) * (256 - 4),
    }


@pytest.mark.parametrize(
    ("ranking", "rising"),
    [
        (
            "three-card",
            {
                "Ac Kd Jh": "ace-king high",
                "2c 2d 3h": "pair of twos",
                "2c 3c 5c": "flush, five high",
                "Ac 2d 3h": "straight, ace to three",
                "2c 3d 4h": "straight, two to four",
                "Ac Kd Qh": "straight, queen to ace",
                "2c 2d 2h": "three twos",
                "Ac 2c 3c": "straight flush, ace to three",
                "Ac Kc Qc": "straight flush, queen to ace",
            },
        ),
        (
            "four-card",
            {
                "Ac Ad Kh Qs": "pair of aces",
                "2c 2d 3h 3s": "two pair, threes and twos",
                "Ac 2d 3h 4s": "straight, ace to four",
                "2c 3c 4c 6c": "flush, six high",
                "2c 2d 2h 3s 3c": "three twos",
                "Ac Kc Qc Jc": "straight flush, jack to ace",
                "2c 2d 2h 2s": "four twos",
            },
        ),
    ],
)
def test_hands_rise_in_the_games_order(ranking, rising):
    values = [hp.evaluate(cards, ranking) for cards in rising]
    assert [str(value) for value in values] == list(rising.values())
    assert all(low < high for low, high in pairwise(values))
    assert pickle.loads(pickle.dumps(values)) == values


@given(st.integers(4, 7).flatmap(lambda n: drawn(DECK[:28], n) | drawn(DECK, n)), st.booleans())
def test_the_best_few_of_more_cards_play(cards, three):
    ranking = hp.Ranking("three-card" if three else "four-card")
    value = hp.evaluate(cards, ranking)
    assert value == max(hp.evaluate(few, ranking) for few in combinations(cards, ranking.size))
    assert value == hp.evaluate(value.cards, ranking)
    assert set(map(str, value.cards)) <= set(cards)


def test_what_does_not_fit_a_ranking_is_refused():
    with pytest.raises(hp.CardError, match="4 to 7"):
        hp.evaluate("As Kd Qh", "four-card")
    with pytest.raises(hp.InputError, match="no hand of five cards"):
        hp.settings("As Kd Qh 9c 7c 4d 2s", "three-card")
