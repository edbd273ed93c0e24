import pickle
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housepoker as hp
from housepoker import reference
from tests.hands import RANKINGS, pai_gow_hands, strength, texts
from tests.marks import slow

WAYS = ["classic", "foxwoods", "trump-plaza"]


def assert_set_as_the_reference_sets(rows, way):
    ours = hp.house_way_many(rows, way)
    assert np.array_equal(np.sort(ours), np.sort(rows))
    found = zip(
        hp.evaluate_many(ours[:, :2], "pai-gow"),
        hp.evaluate_many(ours[:, 2:], "pai-gow"),
        strict=True,
    )
    for hand, strengths in zip(map(texts, np.asarray(rows).tolist()), found, strict=True):
        expected = reference.values(*reference.house_way(hand, way))
        assert strengths == tuple(map(strength, expected)), hand


@pytest.mark.parametrize("step", [53, slow(13), pytest.param(1, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("way", WAYS)
def test_rank_patterns_against_the_reference(way, step):
    rows = [
        [rank * 4 + place % 4 for place, rank in enumerate(ranks)] + [52] * (7 - size)
        for size in (6, 7)
        for ranks in combinations_with_replacement(range(13), size)
        if all(ranks[place] != ranks[place + 4] for place in range(size - 4))
    ]
    assert len(rows) == 49_205 + 18_395
    assert_set_as_the_reference_sets(rows[::step], way)


def flushes():
    clubs_and_joker = [*range(0, 52, 4), 52]
    for size in (5, 6, 7):
        for others in combinations_with_replacement(range(13), 7 - size):
            off_suit = [rank * 4 + 1 + place for place, rank in enumerate(others)]
            yield from ([*suited, *off_suit] for suited in combinations(clubs_and_joker, size))


@pytest.mark.parametrize("step", [331, slow(83), pytest.param(1, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("way", WAYS)
def test_flushes_against_the_reference(way, step):
    assert_set_as_the_reference_sets(list(flushes())[::step], way)


@settings(max_examples=1000)
@given(pai_gow_hands(), st.sampled_from(WAYS), st.sampled_from(RANKINGS))
def test_one_hand_under_each_option_against_the_reference(hand, way, options):
    setting = hp.house_way(hand, way, hp.Ranking("pai-gow", **options))
    front, back = ([str(card) for card in cards] for cards in (setting.front, setting.back))
    assert sorted(front + back) == sorted(hand)
    expected = reference.values(*reference.house_way(hand, way, **options), **options)
    assert reference.values(front, back, **options) == expected
    assert (setting.front_value.strength, setting.back_value.strength) == tuple(
        map(strength, expected)
    )


@given(pai_gow_hands())
def test_all_settings_and_their_fouls_against_the_reference(hand):
    batch = hp.settings_many(hp.to_array([hand]))
    all_settings = hp.settings(hand)
    assert len(set(all_settings)) == 21
    fouls = hp.foul_many(hp.to_array([(*each.front, *each.back) for each in all_settings]))
    for number, setting in enumerate(all_settings):
        front = [hand[place] for place in hp.FRONTS[number]]
        back = [card for card in hand if card not in front]
        assert setting == hp.Setting(front, back)
        assert (
            setting.foul == batch.foul[0, number] == fouls[number] == reference.is_foul(front, back)
        )
        strengths = batch.front[0, number], batch.back[0, number]
        assert strengths == tuple(map(strength, reference.values(front, back)))


@pytest.mark.parametrize(
    ("front", "back", "foul"),
    [
        ("Ah Qd", "As Jc 9d 5h 3c", True),
        ("Ah Kd", "As Kc 7d 5h 3c", False),
        ("8h 8d", "8s 8c 5h 4d 2c", False),
        ("Jk As", "Ks Kc 5h 4d 2c", True),
    ],
)
def test_fouls(front, back, foul):
    assert hp.Setting(front, back).foul is foul


def test_a_full_house_beside_a_flush_plays_its_pair():
    setting = hp.house_way("As Jk Qs Qh Qd 7s 2s")
    assert setting == hp.Setting("As Jk", "Qs Qh Qd 7s 2s")
    assert "full house" in setting.rule.lower()
    assert pickle.loads(pickle.dumps(setting)).rule == setting.rule


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hp.Setting("Ah Kd", "Ah Qc 7d 5h 3c"), "Ah appears twice"),
        (lambda: hp.Setting("Ah Kd Qd", "Jc 7d 5h 3c"), "expected 2 cards, got 3"),
        (lambda: hp.house_way("As Ks Qs"), "expected 7 cards, got 3"),
        (lambda: hp.house_way("9s 9h 4d 4c Ks 7h 2d", way="clasic"), "'classic'"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(hp.InputError, match=cause):
        call()
