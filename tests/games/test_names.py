import random

import pytest

from housepoker import PAI_GOW_DECK, evaluate, load_rules, settings
from housepoker._core import back_names
from housepoker.games.family import family_of
from housepoker.games.names import (
    deciding_cards,
    hand_name,
    making_cards,
    spoken,
    spoken_line,
    why_higher,
)


@pytest.mark.parametrize(
    ("cards", "start"),
    [
        ("7h 2c", "seven-two high"),
        ("5h 5c", "a pair of fives"),
        ("5h 5c 4d 4s 2c", "two pair"),
        ("5h 5c 5d 4s 2c", "three "),
        ("6h 5c 4d 3s 2c", "a straight"),
        ("9h 7h 5h 4h 2h", "a flush"),
        ("5h 5c 5d 4s 4c", "a full house"),
        ("5h 5c 5d 5s 4c", "four "),
        ("6h 5h 4h 3h 2h", "a straight flush"),
        ("Ah Kh Qh Jh Th", "a royal flush"),
        ("Ah Ac Ad As Jk", "five aces"),
    ],
)
def test_a_hand_takes_an_article_where_a_dealer_would_say_one(cards, start):
    assert spoken(hand_name(evaluate(cards, "pai-gow"))).startswith(start)


@pytest.mark.parametrize(
    ("cards", "joker", "making"),
    [
        ("Kd 9c 7h 4s 2c", None, "Kd 9c"),
        ("5h 5c Kd 4s 2c", None, "5h 5c"),
        ("5h 5c 5d 4s 2c", None, "5h 5c 5d"),
        ("Ah Jk 5d 5s 2c", "an ace", "Ah Jk 5d 5s"),
        ("9h Jk 7d 6s 5c", "an eight", "9h Jk 7d 6s 5c"),
        ("9h 8d Jk 6s 5c", "a seven", "9h 8d Jk 6s 5c"),
        ("Ah Jk 7h 4h 2h", "the king of hearts", "Ah Jk 7h 4h 2h"),
        ("Ah Kh Qh Jh Th Jk 2c", None, "Ah Kh Qh Jh Th"),
    ],
)
def test_a_hand_says_what_makes_it_and_what_its_joker_is(cards, joker, making):
    value = evaluate(cards, "pai-gow")
    assert hand_name(value) == (f"{value} (the joker as {joker})" if joker else str(value))
    assert making_cards(value) == tuple(making.split())


@pytest.mark.parametrize(
    ("higher", "lower", "cards", "ending"),
    [
        ("5h 5c Kd 9s 2c", "5d 5s Kc 8s 3c", "9s 8s", "; the nine decides, over the eight"),
        ("Jk Kd", "Kc Qd", "Jk Kc", "; the ace decides, over the king"),
        ("9h 8d 7c 6s 5c", "8h 7d 6c 5s 4c", "", "against a straight, four to eight"),
        ("2h 2c", "Ac Kd", "", "against ace-king high"),
    ],
)
def test_a_card_decides_only_between_hands_of_one_kind(higher, lower, cards, ending):
    hands = evaluate(higher, "pai-gow"), evaluate(lower, "pai-gow")
    assert deciding_cards(*hands) == tuple(cards.split())
    assert why_higher("Ann", *hands, str).endswith(ending)


def test_naming_all_backs_at_once_equals_naming_each():
    deal = random.Random(1)
    for _ in range(300):
        cards = deal.sample(PAI_GOW_DECK, 7)
        each = [None if s.foul else hand_name(s.back_value) for s in settings(cards)]
        assert back_names(cards, "pai-gow") == each


def test_lines_are_spoken_as_the_rules_name_them():
    fortune = family_of(load_rules("pai-gow")).side_bet("fortune")
    assert fortune.spoken("royal_match") == "a royal flush with a suited king and queen"
    assert fortune.spoken("seven_card_straight_flush") == "a seven-card straight flush, no joker"
    assert spoken_line("nine_high") == "nine high"
