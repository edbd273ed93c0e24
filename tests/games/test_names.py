import pytest

from housepoker import evaluate, load_rules
from housepoker.games.family import family_of
from housepoker.games.names import hand_name, spoken, spoken_line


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


def test_lines_are_spoken_as_the_rules_name_them():
    fortune = family_of(load_rules("pai-gow")).side_bet("fortune")
    assert fortune.spoken("royal_match") == "a royal flush with a suited king and queen"
    assert fortune.spoken("seven_card_straight_flush") == "a seven-card straight flush, no joker"
    assert spoken_line("nine_high") == "nine high"
