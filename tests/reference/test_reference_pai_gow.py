from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from housepoker import reference
from housepoker.reference import DECK, JOKER, settle_banked_round, settle_pai_gow

STRONG = ("Kh Ks", "Th Td Tc 3h 2d")
MIDDLING = ("As Kc", "Qs Qd 8h 5c 3d")
FRONT_COPY = ("Ah Kd", "9s 9c 7d 4h 2c")
QUEEN_HIGH = ("Jc 9d", "Qc 7h 6s 4c 2s")
ACE_HIGH = ("Jd 9h", "Jk 8c 6d 4d 2h")


@pytest.mark.parametrize(
    ("player", "dealer", "stake", "options", "net"),
    [
        (STRONG, MIDDLING, 700, {}, 665),
        (STRONG, MIDDLING, 510, {}, 485),
        (STRONG, MIDDLING, 700, {"step": 25}, 650),
        (STRONG, MIDDLING, 500, {"step": 25}, 475),
        (STRONG, MIDDLING, 700, {"commission": Fraction(1, 25)}, 672),
        (MIDDLING, STRONG, 700, {}, -700),
        (FRONT_COPY, MIDDLING, 700, {}, -700),
        (MIDDLING, FRONT_COPY, 700, {}, 0),
        (STRONG, ACE_HIGH, 700, {"commission": 0, "push_on": [14]}, 0),
        (QUEEN_HIGH, ACE_HIGH, 700, {"commission": 0, "push_on": [14]}, 0),
        (STRONG, ACE_HIGH, 700, {"commission": 0, "push_on": [12]}, 700),
        (STRONG, QUEEN_HIGH, 700, {"commission": 0, "push_on": [12]}, 0),
        (STRONG, MIDDLING, 700, {"commission": 0, "push_on": [12]}, 700),
    ],
)
def test_the_house_banks(player, dealer, stake, options, net):
    assert settle_pai_gow(player, dealer, stake, **options) == net


def test_a_foul_is_not_settled():
    with pytest.raises(ValueError, match="foul: Ah Qd"):
        settle_pai_gow(("Ah Qd", "As Jc 9d 5h 3c"), STRONG, 500)


@pytest.mark.parametrize(
    ("seat_stake", "on_each_win", "result"),
    [
        (60_00, False, (38_00, (57_00,), -95_00)),
        (60_00, True, (35_00, (57_00,), -92_00)),
        (120_00, False, (-20_00, (114_00,), -94_00)),
    ],
)
def test_the_banker_wins_a_copy_from_the_dealer_and_loses_to_a_seat(
    seat_stake, on_each_win, result
):
    seats = [(STRONG, seat_stake)]
    assert (
        settle_banked_round(MIDDLING, FRONT_COPY, 100_00, seats, on_each_win=on_each_win) == result
    )


def test_the_dealer_pays_no_commission():
    assert settle_banked_round(MIDDLING, STRONG, 100_00) == (-100_00, (), 100_00)


def test_the_bank_goes_round():
    offers = [reference.seat_offered_bank(number) for number in range(1, 13)]
    assert offers == [None, 1, None, 2, None, 3, None, 4, None, 5, None, 1]


@pytest.mark.parametrize(
    ("cards", "odds", "envy"),
    [
        ("Ah 2h 3h 4h 5h 6h 7h", 8000, 5000),
        ("Ah Kh Qh Jh Jk Kc Qc", 2000, 1000),
        ("Ah Kh Qh Jk Th 9h 8h", 1000, 500),
        ("Ac Ad Ah As Jk 9h 8h", 400, 250),
        ("Ah Kh Qh Jh Th Kc Qd", 150, 50),
        ("Ah Kh Qh Jh Th Kc Jk", 150, 50),
        ("Kh Ah 2h 3h 4h 5h 6h", 50, 20),
        ("9c 9d 9h 9s 2c 2d 2h", 25, 5),
        ("As Jk Qs Qh Qd 7s 2s", 5, 0),
        ("9c 9d 9h Kh 7h 4h 2h", 4, 0),
        ("9c 9d 9h 8s 7c 6d 5h", 3, 0),
        ("Ac Ad Jk Ks Qc Jd 5h", 3, 0),
        ("9c 9d Jk 8s 7c 6d 2h", 2, 0),
        ("9c 9d 4h 4s 6c 6d Ah", -1, 0),
    ],
)
def test_fortune(cards, odds, envy):
    assert reference.settle_fortune(cards, 500) == 500 * odds
    assert reference.envy([cards], 500) == 100 * envy


@pytest.mark.parametrize(
    ("cards", "line", "held"),
    [
        ("5h 6h 7h 8h 9h 2c 2d", "flush", False),
        ("5h 6h 7h 8h 9h 2h 2d", "flush", True),
        ("5h 6h 7h 8h 9h 9c 2d", "straight", True),
        ("Ah Kh Qh Jh Jk 2c 2d", "straight_flush", False),
        ("Ac Ad Ah As Jk 2c 3d", "four_of_a_kind", True),
        ("9c 9d 9h 9s 2c 2d 2h", "three_of_a_kind", False),
    ],
)
def test_any_five_cards_count_only_as_their_best_hand(cards, line, held):
    assert (reference.fortune_line(cards, {line: 1}) == line) is held


def test_envy_needs_a_bet_of_five_and_pays_for_each_seat():
    others = ["9c 9d 9h 9s 2c 2d 3h", "Ah Kh Qh Jh Th 4c 5d"]
    assert reference.envy(others, 499) == 0
    assert reference.envy(others, 2500) == 55_00


def test_seven_card_straight_flush_counts():
    hands = combinations([*DECK[::4], JOKER], 7)
    lines = Counter(reference.fortune_line(hand) for hand in hands)
    assert 4 * lines["natural_seven_card_straight_flush"] == 32
    assert 4 * lines["wild_seven_card_straight_flush"] == 196


def test_insurance_counts():
    hands = Counter()
    for naturals, extra in ((7, []), (6, [JOKER])):
        # With the joker or without, a flush has at most two naturals off suit.
        flushes = 4 * sum(comb(naturals, off) * 3**off for off in range(3))
        for ranks in combinations("23456789TJQKA", naturals):
            cards = [rank + suit for rank, suit in zip(ranks, "cdhscdh", strict=False)]
            hands[reference.settle_insurance(cards + extra, 1)] += 4**naturals - flushes
    del hands[-1]
    assert hands == {
        100: 31_080,
        25: 248_640,
        15: 963_480,
        7: 2_719_500,
        5: 6_386_940,
        3: 14_430_780,
    }


def test_royal_match_count():
    royals = combinations(["Ah", "Kh", "Qh", "Jh", "Th", JOKER], 5)
    court = [card for card in DECK if card[0] in "KQ"]
    hands = {frozenset(royal + two) for royal in royals for two in combinations(court, 2)}
    lines = Counter(reference.fortune_line(hand) for hand in hands if len(hand) == 7)
    assert 4 * lines["royal_match"] == 72
