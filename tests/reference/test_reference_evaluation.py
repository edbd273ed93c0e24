from collections import Counter
from itertools import combinations_with_replacement, pairwise
from math import comb, prod

import pytest

from housepoker.reference import evaluate, is_foul, legal_settings, settings


def pai_gow(cards, **ranking):
    return evaluate(cards, pai_gow=True, **ranking)


def count_categories(naturals, extra=(), **options):
    """Count hands by category, with one suited and one unsuited hand for each pattern of ranks."""
    counts = Counter()
    for ranks in combinations_with_replacement("23456789TJQKA", naturals):
        hands = prod(comb(4, times) for times in Counter(ranks).values())
        suited = 4 if len(set(ranks)) == naturals else 0
        for suits, weight in (("cdhsc", hands - suited), ("sssss", suited)):
            if weight:
                cards = [rank + suit for rank, suit in zip(ranks, suits, strict=False)]
                counts[evaluate([*cards, *extra], **options).category] += weight
    return counts


def test_five_card_counts():
    assert count_categories(5) == {
        "royal_flush": 4,
        "straight_flush": 36,
        "four_of_a_kind": 624,
        "full_house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "three_of_a_kind": 54_912,
        "two_pair": 123_552,
        "pair": 1_098_240,
        "high_card": 1_302_540,
    }


@pytest.mark.parametrize("ranking", [{}, {"wheel": "lowest"}, {"joker_in_flush": "ace"}])
def test_five_card_counts_with_the_joker(ranking):
    options = {"pai_gow": True, **ranking}
    assert count_categories(5, **options) + count_categories(4, ["Jk"], **options) == {
        "five_aces": 1,
        "royal_flush": 24,
        "straight_flush": 180,
        "four_of_a_kind": 828,
        "full_house": 4_368,
        "flush": 7_804,
        "straight": 20_532,
        "three_of_a_kind": 63_360,
        "two_pair": 138_600,
        "pair": 1_215_024,
        "high_card": 1_418_964,
    }


@pytest.mark.parametrize(
    ("cards", "options", "category", "ranks"),
    [
        ("Ah 2c 3d 4s 5h", {"pai_gow": False}, "straight", (5, 4, 3, 2, 1)),
        ("Ah 2c 3d 4s 5h", {}, "straight", (14, 5, 4, 3, 2)),
        ("Ad 2d 3d 4d 5d", {}, "straight_flush", (14, 5, 4, 3, 2)),
        ("Ad 2d 3d 4d 5d", {"pai_gow": False}, "straight_flush", (5, 4, 3, 2, 1)),
        ("Qd Kc Ad 2d 3d", {}, "high_card", (14, 13, 12, 3, 2)),
        ("2d 6s 6c 3d Tc", {}, "pair", (6, 6, 10, 3, 2)),
        ("Ad 3s 5c 5h Jk", {}, "two_pair", (14, 14, 5, 5, 3)),
        ("Jk Kd", {}, "high_card", (14, 13)),
        ("Jk Ad", {}, "pair", (14, 14)),
        ("2c 3d 4h 5s Jk", {}, "straight", (14, 5, 4, 3, 2)),
        ("2c 3d 4h 5s Jk", {"wheel": "lowest"}, "straight", (6, 5, 4, 3, 2)),
        ("Ah Jk 9h 7h 3h", {}, "flush", (14, 13, 9, 7, 3)),
        ("Ah Jk 9h 7h 3h", {"joker_in_flush": "ace"}, "flush", (14, 14, 9, 7, 3)),
        ("6h Jk 9h 7h 5h", {"joker_in_flush": "ace"}, "straight_flush", (9, 8, 7, 6, 5)),
        ("9c 9d 9h 9s Jk", {}, "four_of_a_kind", (9, 9, 9, 9, 14)),
        ("9c 9d 4h 4s 2c 2d", {}, "two_pair", (9, 9, 4, 4, 2)),
        ("9c 9d 9h 4s 4c 4d Ks", {}, "full_house", (9, 9, 9, 4, 4)),
    ],
)
def test_values(cards, options, category, ranks):
    value = evaluate(cards, **{"pai_gow": True, **options})
    assert (value.category, value.ranks) == (category, ranks)


def test_pai_gow_order():
    rising = [
        "Jk Kd",
        "2c 2d",
        "6s 6h 3s 3h As",
        "7h 7s 2h 2s Ac",
        "Kh Qc Jd Ts 9h",
        "Ah 2c 3d 4s 5h",
        "Ah Kc Qd Js Th",
        "Kh Qh Jh Th 9h",
        "Ah 2h 3h 4h 5h",
        "Ah Kh Qh Jh Th",
        "Ac Ad Ah As Jk",
    ]
    for lower, higher in pairwise(rising):
        assert pai_gow(lower) < pai_gow(higher)


def test_a_joker_flush_can_be_a_copy():
    assert pai_gow("Ah Jk 9h 7h 3h") == pai_gow("Ac Kc 9c 7c 3c")


@pytest.mark.parametrize(
    ("cards", "options", "message"),
    [
        ("Ac Ac Kd 7h 2s", {}, "repeated card Ac"),
        ("Ac 1c Kd 7h 2s", {}, "unknown card '1c'"),
        ("Ac Kd 7h", {}, "got 3"),
        ("Ac Jk Kd 7h 2s", {}, "Jk"),
        ("Ac Kd", {"wheel": "first"}, "first"),
        ("Ac Kd", {"joker_in_flush": "king"}, "king"),
    ],
)
def test_bad_input_is_named(cards, options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(cards, **options)


@pytest.mark.parametrize(
    ("front", "back", "foul"),
    [
        ("Ah Qd", "As Jc 9d 5h 3c", True),
        ("2h 2d", "As Jc 9d 5h 3c", True),
        ("9h 9d", "8s 8c Ad 5h 3c", True),
        ("Ah Kd", "As Kc 7d 5h 3c", False),
        ("8h 8d", "8s 8c 5h 4d 2c", False),
        ("Ah Ad", "3s 3c 2h 2d 4c", False),
    ],
)
def test_fouls(front, back, foul):
    assert is_foul(front, back) is foul


def test_with_no_pair_the_highest_card_must_stay_behind():
    hand = "As Qd Tc 8h 6s 4d 2c"
    assert len(set(settings(hand))) == 21
    assert legal_settings(hand) == [each for each in settings(hand) if "As" in each.back]
