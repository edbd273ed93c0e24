import random

import pytest

from housepoker.reference import DECK, HOUSE_WAYS, JOKER, evaluate, house_way, is_foul

# Each case is the seven cards and the ranks of the front. Rows are tried on both sides of a limit.
CLASSIC = [
    ("Ac Ad Ah As Jk Kc Kd", "KK"),
    ("Ac Ad Ah As Jk Qc Qd", "AA"),
    ("9c 9d 9h 9s 4c 4d 4h", "44"),
    ("Ac Ad Ah As 2c 2d Kh", "22"),
    ("3c 3d 3h 3s Ac Jk 8h", "AA"),
    ("Ac Ad Ah Jk 9c 7d 2h", "AA"),
    ("Jc Jd Jh Js Jk 7d 2h", "A7"),
    ("Jc Jd Jh Js Kc 7d 2h", "JJ"),
    ("Tc Td Th Ts Kc 7d 2h", "K7"),
    ("7c 7d 7h 7s Qc 8d 2h", "77"),
    ("6c 6d 6h 6s Qc 8d 2h", "Q8"),
    ("9c 9d 9h 4s 4c 4d Ah", "99"),
    ("As Jk Qs Qh Qd 7s 2s", "AA"),
    ("9c 9d 9h 4s 4c 6d 6h", "66"),
    ("9c 9d 9h 2s 2c Ad Kh", "22"),
    ("9c 9d 4h 4s 6c 6d Ah", "99"),
    ("9c 8d 7h 6s 5c 4d 2h", "92"),
    ("Ah 9h 7h 5h 3h 2h Kc", "AK"),
    ("9c 9d 8h 7s 6c 5d 4h", "99"),
    ("As Ks Kd Qh Jd Tc 2s", "K2"),
    ("9c 9d 8h 8s 7c 6d 5h", "98"),
    ("9c 9d 9h 8s 7c 6d 5h", "99"),
    ("Jk 9d 8h 7s 6c Kd 2h", "K2"),
    ("Ac Ad Ah 9s 7c 4d 2h", "A9"),
    ("Kc Kd Kh 9s 7c 4d 2h", "97"),
    ("Ac Ad 2h 2s Kc 8d 7h", "22"),
    ("Kc Kd Qh Qs Ac 8d 2h", "QQ"),
    ("Qc Qd 7h 7s Ac 8d 2h", "77"),
    ("Qc Qd 6h 6s Ac 8d 2h", "A8"),
    ("Jc Jd Th Ts Kc 5d 2h", "K5"),
    ("Jc Jd 4h 4s Qc 8d 2h", "44"),
    ("8c 8d Ah Qs 9c 4d 2h", "AQ"),
    ("Ac Jk Kh 9s 8c 4d 2h", "K9"),
    ("Ac Qd Th 8s 6c 4d 2h", "QT"),
    ("Jk Qd 9h 8s 4c 3d Kh", "KQ"),
]
FOXWOODS = [
    ("Jc Jd 2h 2s Ac 8d 7h", "22"),
    ("Tc Td 2h 2s Ac 8d 7h", "A8"),
    ("7c 7d 2h 2s Kc 8d 4h", "22"),
    ("6c 6d 2h 2s Kc 8d 4h", "K8"),
    ("6c 6d 2h 2s Qc 8d 4h", "22"),
    ("9c 9d 8h 8s 7c 6d 5h", "88"),
    ("9c 8d 7h 6s 5c 4d 2h", "92"),
    ("9c 9d 9h 8s 7c 6d 5h", "99"),
    ("As Ks Kd Qh Jd Tc 2s", "AQ"),
    ("Jk Ts Td 9h 8d 7c 2s", "A9"),
    ("Jk 9s 9d Th 8d 7c 2s", "92"),
    ("Ks Kd Qh Jd Tc 9s 2s", "K2"),
    ("Ks Kd Ah 2d 3c 4s 5s", "KK"),
    ("Ks Kd Ah Qd Jc Ts 9s", "AK"),
    ("9c 9d 9h 2s 2c Ad Kh", "22"),
    ("Jc Jd Jh Js Ac 7d 2h", "JJ"),
    ("Tc Td Th Ts Kc 7d 2h", "K7"),
    ("7c 7d 7h 7s Qc 8d 2h", "77"),
    ("6c 6d 6h 6s Qc 8d 2h", "Q8"),
    ("Jc Jd Jh Js 7c 7d 2h", "77"),
]
TRUMP_PLAZA = [
    ("5c 5d 2h 2s Kc 8d 7h", "K8"),
    ("Tc Td 6h 6s Kc 8d 2h", "K8"),
    ("Tc Td 6h 6s Qc 8d 2h", "66"),
    ("Jc Jd 6h 6s Kc 8d 2h", "66"),
    ("Kc Kd 6h 6s Ac 8d 2h", "A8"),
    ("Tc Td 7h 7s Ac 8d 2h", "A8"),
    ("Tc Td 7h 7s Kc 8d 2h", "77"),
    ("Jc Jd 7h 7s Ac 8d 2h", "77"),
    ("Ac Ad 2h 2s Kc 8d 7h", "22"),
    ("9c 9d 8h 8s 7c 6d 5h", "88"),
    ("9c 8d 7h 6s 5c 4d 2h", "92"),
    ("As Ks Kd Qh Jd Tc 2s", "K2"),
    ("9c 9d 9h 2s 2c Ad Kh", "AK"),
    ("9c 9d 9h 2s 2c Jk Kh", "AK"),
    ("9c 9d 9h 2s 2c Ad Qh", "22"),
    ("9c 9d 9h 3s 3c Ad Kh", "33"),
    ("Jc Jd Jh Js Ac 7d 2h", "A7"),
]
CASES = {"classic": CLASSIC, "foxwoods": FOXWOODS, "trump-plaza": TRUMP_PLAZA}


@pytest.mark.parametrize(
    ("way", "cards", "front"), [(way, *case) for way, cases in CASES.items() for case in cases]
)
def test_each_row(way, cards, front):
    played = house_way(cards, way).front
    assert sorted("A" if card == JOKER else card[0] for card in played) == sorted(front)


@pytest.mark.parametrize(
    ("cards", "back"),
    [
        ("Ac Ad Ah Jk Kc Qc Jc", "royal_flush"),
        ("9c 9h 8h 7h 6h 5h 2d", "straight_flush"),
    ],
)
def test_the_best_back_is_played_behind_the_named_front(cards, back):
    assert evaluate(house_way(cards).back, pai_gow=True).category == back


@pytest.mark.parametrize("way", HOUSE_WAYS)
def test_every_card_is_set_and_nothing_fouls(way):
    generator = random.Random(1)
    # Short decks make sets and complete hands common.
    for deck in (DECK, DECK[-16:], DECK[-28:], DECK[::4] + DECK[1::4]):
        for _ in range(150):
            hand = generator.sample([*deck, JOKER], 7)
            front, back = house_way(hand, way)
            assert sorted(front + back) == sorted(hand)
            assert not is_foul(front, back)


def test_an_unknown_way_is_named():
    with pytest.raises(ValueError, match="reno"):
        house_way("Ac Qd Th 8s 6c 4d 2h", "reno")
