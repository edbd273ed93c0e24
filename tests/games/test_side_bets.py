from collections import Counter
from itertools import combinations
from math import comb

import pytest

from housepoker import analyze
from housepoker.games.family import family_of
from housepoker.rules import load_rules
from tests.bets import with_bet


def paid(name, cards):
    bet = family_of(load_rules("pai-gow")).side_bet(name)
    return bet.best(bet.names(bet.matcher.held(cards)), 100)


@pytest.mark.parametrize(
    ("cards", "line"),
    [
        ("As Ks Qs Js Ts Kh Qh", "royal_match"),
        ("As Jk Qs Js Ts Kh Qh", "royal_match"),
        ("As Ks Qs Js Ts Kh Jk", "royal_flush"),
        ("As Ks Qs Js Ts Kh Qd", "royal_flush"),
        ("As Ah Ad Ac Jk 2c 3c", "five_aces"),
        ("5s 5h 5d 6c 7c 8d 9h", "three_of_a_kind"),
        ("As Ah Jk 2c 3d 4h 9s", "three_of_a_kind"),
        ("5s 5h 6d 6c 7c 8d 9h", "straight"),
        ("5s 5h 6d 6c 7c 7d 9h", None),
    ],
)
def test_fortune_pays_the_best_line(cards, line):
    assert paid("fortune", cards) == line


def test_one_suit_holds_a_quarter_of_the_published_seven_card_straight_flushes():
    spades = [f"{rank}s" for rank in "23456789TJQKA"]
    hands = combinations([*spades, "Jk"], 7)
    counts = Counter(paid("fortune", hand) for hand in hands)
    assert counts["seven_card_straight_flush"] == 32 // 4
    assert counts["seven_card_straight_flush_with_joker"] == 196 // 4


@pytest.mark.parametrize(
    ("cards", "line"),
    [
        ("9s 8h 7d 5c 4s 3h 2d", "nine_high"),
        ("Jk Qh 9d 8c 4s 3h 7d", "ace_high"),
        ("Jk 8h 7d 5c 4s Kh 2d", None),
    ],
)
def test_insurance_wants_nothing(cards, line):
    assert paid("insurance", cards) == line


def test_a_three_card_game_may_rank_both_hands_as_five_cards():
    lines = {"royal_flush": {"hand": "royal_flush", "pays": 1000}}
    rules = with_bet("three-card-poker", lines, cards=["player", "dealer"], ranking="five-card")
    # Four suits, and any of 47 cards beside each.
    assert analyze(rules, wager="extra").hit_rate == pytest.approx(4 * 47 / comb(52, 6))
