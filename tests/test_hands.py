import pickle
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housepoker as hp
from housepoker import reference
from tests.hands import DECK, RANKINGS, drawn, pai_gow_hands, strength, texts
from tests.marks import slow

# Low to high, from Michael Shackleford; those with the joker are derived.
FIVE_OF_52 = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
FIVE_OF_53 = [1418964, 1215024, 138600, 63360, 20532, 7804, 4368, 828, 180, 24, 1]


def pai_gow(cards, **options):
    return hp.evaluate(cards, hp.Ranking("pai-gow", **options))


@pytest.mark.parametrize(
    ("ranking", "deck_size", "published"),
    [slow("standard", 52, FIVE_OF_52), ("pai-gow", 53, FIVE_OF_53)],
)
@pytest.mark.parametrize("grouped", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
def test_every_hand_of_five_against_the_reference(ranking, deck_size, published, grouped):
    hands = np.fromiter(combinations(range(deck_size), 5), np.dtype((np.uint8, 5)))
    # Grouped, the reference is asked once for each set of ranks, suited and not.
    suited = ((hands % 4 == hands[:, :1] % 4) | (hands == 52)).all(axis=1)
    kinds = (hands // 4) @ 14 ** np.arange(5) * 2 + suited if grouped else np.arange(len(hands))
    _, firsts, kind_of = np.unique(kinds, return_index=True, return_inverse=True)
    joker = ranking == "pai-gow"
    values = (reference.evaluate(texts(hand.tolist()), pai_gow=joker) for hand in hands[firsts])
    expected = np.array([*map(strength, values)])[kind_of]
    for simd in hp.SIMD:
        assert np.array_equal(hp.evaluate_many(hands, ranking, simd=simd), expected), simd
    assert np.bincount(hp.categories_of(expected)).tolist() == published


@settings(max_examples=600)
@given(st.sampled_from([2, 5, 6, 7]).flatmap(pai_gow_hands), st.sampled_from(RANKINGS))
def test_pai_gow_hands_against_the_reference(hand, options):
    value, expected = pai_gow(hand, **options), reference.evaluate(hand, pai_gow=True, **options)
    assert (value.strength, value.category) == (strength(expected), expected.category)
    best = [str(card) for card in value.cards]
    assert set(best) <= set(hand)
    assert reference.evaluate(best, pai_gow=True, **options) == expected
    assert (value.joker is not None) == ("Jk" in best)
    if value.joker is not None and str(value.joker) not in best:
        natural = [str(value.joker) if card == "Jk" else card for card in best]
        assert reference.evaluate(natural, pai_gow=True, **options) == expected


@given(st.sampled_from([2, 5, 6, 7]).flatmap(lambda size: drawn(DECK, size)))
def test_standard_hands_against_the_reference(hand):
    assert hp.evaluate(hand).strength == strength(reference.evaluate(hand))


def test_where_the_wheel_ranks():
    wheel, six_high, king_high = "Ah 2c 3d 4s 5h", "2h 3c 4d 5s 6h", "9h Tc Jd Qs Kh"
    assert hp.evaluate("Ah Ac Ad Ks Qh") < hp.evaluate(wheel) < hp.evaluate(six_high)
    assert pai_gow(king_high) < pai_gow(wheel) < pai_gow("Th Jc Qd Ks Ah")
    assert pai_gow(wheel, wheel="lowest") < pai_gow(six_high, wheel="lowest")
    assert pai_gow("9d Td Jd Qd Kd") < pai_gow("Ad 2d 3d 4d 5d") < pai_gow("Td Jd Qd Kd Ad")
    assert str(pai_gow("Jk 2c 3d 4h 5s").joker) == "As"
    assert str(pai_gow("Jk 2c 3d 4h 5s", wheel="lowest").joker) == "6s"


def test_comparisons_that_other_programs_get_wrong():
    assert hp.evaluate("7h 7s 2h 2s Ac") > hp.evaluate("6s 6h 3s 3h As")
    assert pai_gow("Ac Kd") == pai_gow("Jk Kd") < pai_gow("2c 2d")
    assert pai_gow("Ah Jk 9h 7h 3h") == pai_gow("Ac Kc 9c 7c 3c")
    assert pai_gow("Ah Jk 9h 7h 3h", joker_in_flush="ace") > pai_gow("Ac Kc Qc Jc 9c")
    assert pai_gow("Ac Ad Ah As Jk") > pai_gow("As Ks Qs Js Ts")


@pytest.mark.parametrize(
    ("cards", "words", "best", "joker"),
    [
        ("7h Kd 2c 9s Ac", "ace-king high", "Ac Kd 9s 7h 2c", None),
        ("Kd Jk", "ace-king high", "Jk Kd", "As"),
        ("2d 6s 6c 3d 10c", "pair of sixes", "6s 6c Tc 3d 2d", None),
        ("Ad 3s 5c 5h Jk", "two pair, aces and fives", "Ad Jk 5c 5h 3s", "As"),
        ("9s 9h 4d 4c 2s 2d 3h", "two pair, nines and fours", "9s 9h 4d 4c 3h", None),
        ("Qs Qh Qd 7s 2s", "three queens", "Qs Qh Qd 7s 2s", None),
        ("9c Jk Jd Qh Ks 2c", "straight, nine to king", "Ks Qh Jd Jk 9c", "Ts"),
        ("Ah Jk 9h 7h 3h Kc", "flush, ace high", "Ah Jk 9h 7h 3h", "Kh"),
        ("4c 4d 4h 8c 8d 8h Jk", "full house, eights full of fours", "8c 8d 8h 4c 4d", None),
        ("Ah Ac Ad Jk 9h 7h 3h", "four aces", "Ah Ac Ad Jk 9h", "As"),
        ("Ad 2d 3d 4d 5d", "straight flush, ace to five", "Ad 5d 4d 3d 2d", None),
        ("Jk Kh Qh Jh Th", "royal flush", "Jk Kh Qh Jh Th", "Ah"),
        ("Ac Ad Ah As Jk", "five aces", "Ac Ad Ah As Jk", "As"),
    ],
)
def test_words_cards_and_the_joker(cards, words, best, joker):
    value = pai_gow(cards)
    assert str(value) == value.description == words
    assert hp.format_cards(value.cards) == best
    assert value.joker == (joker and hp.Card(joker))


@pytest.mark.parametrize(
    ("cards", "ranking", "cause"),
    [
        ("Ac Ac Kd 7h 2s", "standard", "Ac appears twice"),
        ("Jk Ac Kd 7h 2s", "standard", r"joker \(Jk\)"),
        ("", "standard", "got 0"),
        ("As Ks Qs Js", "standard", "2, 5, 6 or 7 cards, got 4"),
        ("As Ks Qs Js Ts 9s 8s 7s", "pai-gow", "got 8"),
        ("As Ks", "lowball", "unknown ranking.*standard, pai-gow"),
        ("As Ks", None, "a Ranking or its name"),
    ],
)
def test_bad_input(cards, ranking, cause):
    with pytest.raises(ValueError, match=cause) as error:
        hp.evaluate(cards, ranking)
    assert isinstance(error.value, hp.HousePokerError)


def test_values_hash_pickle_and_stay_frozen():
    value = pai_gow("Jk 2c 3d 4h 5s 9c", wheel="lowest")
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, copy.cards, copy.joker) == (value, value.cards, value.joker)
    assert Counter([hp.evaluate("As Kd"), hp.evaluate("Ah Kc")]).most_common()[0][1] == 2
    assert value != "straight"
    with pytest.raises(AttributeError):
        value.strength = 0
