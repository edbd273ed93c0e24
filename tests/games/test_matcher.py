"""What each condition of a side bet's line means."""

import pickle

import pytest

from housepoker import CardError, InputError
from housepoker._core import Matcher

SEVEN = {"game_ranking": "pai-gow", "player": 7, "dealer": 7}
HOLDEM = {"game_ranking": "standard", "player": 2, "dealer": 2, "board": 5, "upcards": 1}


@pytest.mark.parametrize(
    ("line", "fits", "fails"),
    [
        ({"hand": "pair", "rank": "J-A"}, "Js Jd 9c 7h 5d 3s 2c", "Ts Td Ac 7h 5d 3s 2c"),
        ({"hand": "pair", "joker": False}, "As Ad 9c 7h 5d 3s 2c", "As Ad Jk 9h 7d 3s Qc"),
        ({"hand": "high_card", "joker": False}, "As Qd 9c 7h 6d 3s 2c", "Jk Qd 9c 8h 4d 3s 2c"),
        ({"holds": "three_of_a_kind"}, "Ks Kd Kc 2h 2d 5s 7c", "Ks Kd Kc Kh 2d 2s 2c"),
        ({"holds": "straight_flush"}, "As Ks Qs Js Ts 9s 2c", "As Ks Qs Js Ts 8s 2c"),
        ({"holds": "straight", "rank": "9"}, "Ts 9d 8c 7h 6d 5s 2c", "Ts 9d 8c 7h 6d 4s 2c"),
        ({"holds": "flush", "joker": False}, "Jk Ks 9s 7s 4s 2s 2c", "Jk Ks 9s 7s 4s 2d 2c"),
        ({"holds": "three_pairs"}, "Jk As 9c 9h 2d 2s 5c", "9s 9d 9c 9h 2d 2s 5c"),
        ({"ranks": ["A A", "K Q"]}, "Jk As 9c 8h 2d 3s 5c", "Ks As 9c 8h 2d 3s 5c"),
        ({"suited_ranks": "A K"}, "Jk Ks 9c 8h 2d 3s 5c", "Ad Ks 9c 8h 2d 3s 5c"),
        ({"suited": 4}, "Jk Ks 9s 8s 2d 3d 5c", "Ac Ks 9s 8s 2d 3d 5c"),
        ({"suited_run": 4}, "Jk As 2s 4s 9d 9c Tc", "Ks As 2s 3s 9d 9c Tc"),
        ({"same_colour": 6}, "2h As 2s 4s 9c 8c Tc", "Jk 2h 2s 4s 9c 8c Tc"),
        ({"joker": True}, "Jk 2h 2s 4s 9c 8c Tc", "Ac 2h 2s 4s 9c 8c Tc"),
        ({"joker": False}, "Ac 2h 2s 4s 9c 8c Tc", "Jk 2h 2s 4s 9c 8c Tc"),
        (
            {"holds": "royal_flush", "beside": {"suited_ranks": "K Q"}},
            "Jk Ks Qs Js Ts Kh Qh",
            "As Ks Qs Js Ts Kh Qd",
        ),
        (
            {"cards": "player:3", "ranking": "three-card", "hand": "straight"},
            "2c Jk 4d 9s 9h Kc Kd",
            "2c 9s 4d Jk 9h Kc Kd",
        ),
    ],
)
def test_a_condition_tells_two_hands_apart(line, fits, fails):
    matcher = Matcher([{"suited": 13}, line], **SEVEN)
    assert (matcher.held(fits), matcher.held(fails)) == (0b10, 0)


def test_lines_read_the_cards_that_they_name():
    lines = [
        {"cards": ["player", "flop"], "hand": "three_of_a_kind"},
        {"cards": ["player", "board"], "hand": "three_of_a_kind"},
        {"cards": "upcard", "rank": "Q"},
        {"player": {"hand": "pair"}, "dealer": {"suited": 2}},
        {"cards": ["player", "dealer", "board"], "hand": "full_house"},
        {"cards": "loser", "hand": "pair"},
    ]
    matcher, deal = Matcher(lines, **HOLDEM), ("9s 9d", "2h Qh", "Qc 5d 3s 9c Kd")
    assert matcher.reads == {"player", "dealer", "board", "loser"}
    assert matcher.held(*deal) == 0b011110
    assert matcher.held(*deal, loser="2h Qh Qc 5d 3s 9c Kd") == 0b111110
    assert pickle.loads(pickle.dumps(matcher)) == matcher
    with pytest.raises(CardError, match="expected 5 board cards, got 3"):
        matcher.held("9s 9d", "2h Qh", "Qc 5d 3s")


def test_the_dealers_hand_is_read_as_it_is_set():
    lines = [{"cards": "dealer:front", "rank": "9"}, {"cards": "dealer:back", "rank": "K"}]
    matcher, dealer = Matcher(lines, **SEVEN), "Ks 9d 8c 6h 4d 3s 2c"
    assert matcher.held("", dealer, front="9d 8c") == 0b11
    assert matcher.held("", dealer, front="Ks 8c") == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"suits": 3}, '"suits" is no condition'),
        ({"cards": "player:9"}, "from 1 to 7"),
        ({"cards": "board"}, "this game deals none"),
        ({"rank": "J-X"}, "no rank"),
        ({"suited_ranks": "A A"}, "one suit cannot hold"),
        ({"beside": {"hand": "pair"}}, "needs `holds`"),
        ({"suited": 0}, "from 1 to 13"),
    ],
)
def test_a_faulty_line_is_named(line, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        Matcher([{}, line], **SEVEN)
