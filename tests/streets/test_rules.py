"""Files that describe no game are refused, with the cause."""

import pytest

from housepoker.errors import RulesError
from housepoker.rules import describe, load_rules, rules_from_dict
from housepoker.rules.levels import Level, read_level

HOLDEM, ULTIMATE, RIDE = "casino-holdem", "ultimate-texas-holdem", "let-it-ride"


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        (HOLDEM, {"player_cards": 4}, "player_cards: 4 cards and a board of 5 are too many"),
        (HOLDEM, {"board_cards": 2}, "make no five-card hand"),
        (HOLDEM, {"dealer_up": 3}, "dealer_up: is more than the dealer's 2"),
        ("four-card-poker", {"player_cards": 7}, "seats: .*(55 cards|deck)"),
        (HOLDEM, {"dealer_cards": 0}, "no wager is ever settled"),
        (HOLDEM, {"wins_with": "pair"}, "wins_with: is for a game with no dealer's hand"),
        (RIDE, {"qualifier": "pair"}, "qualifier: needs dealer_cards"),
        (RIDE, {"pushes_with": "two pair"}, "must be lower than wins_with"),
        (HOLDEM, {"qualifier": "four"}, "'four' is not a hand"),
        (HOLDEM, {"qualifier": "king-ace high"}, "the highest first"),
        (HOLDEM, {"qualifier": False}, r"wagers\.ante\.unqualified: needs a qualifier"),
        (HOLDEM, {"ranking": "four-card"}, "the four-card ranking has no royal flush"),
        (HOLDEM, {"streets": {"flop": False}}, "a game needs a decision"),
        (HOLDEM, {"streets": {"flop": {"bet": False}}}, r"streets\.flop\.bet: .* no way on"),
        (HOLDEM, {"streets": {"flop": {"fold": False}}}, "who cannot pay needs a move"),
        (HOLDEM, {"streets": {"flop": {"board": 6}}}, "is more than board_cards"),
        (HOLDEM, {"streets": {"flop": {"wager": "cal"}}}, "cal is never settled.*'call'"),
        (HOLDEM, {"streets": {"flop": {"wager": "ante"}}}, "cannot add to the ante"),
        (HOLDEM, {"streets": {"flop": {"bet": [*range(1, 99)]}}}, "the limit is 10"),
        (HOLDEM, {"streets": {"flop": {"bet_with": {"pair": 2}}}}, "a size is given twice"),
        (HOLDEM, {"streets": {"turn": {"board": 3, "check": True}}}, "another street shows 3"),
        (
            ULTIMATE,
            {"streets": {"flop": {"check": False, "fold": True}}},
            "river: is never reached",
        ),
        (RIDE, {"streets": {"deal": {"take_back": "ante"}}}, "an opening wager, not the ante"),
        (RIDE, {"streets": {"deal": {"take_back": "bet_2"}}}, "only once"),
        (HOLDEM, {"wagers": {"ante": False}}, "the ante is never settled"),
        (HOLDEM, {"wagers": {"blind": {}}}, r"wagers\.blind: is never staked"),
        (HOLDEM, {"wagers": {"envy": {"antes": 1}}}, "keeps this name"),
        (HOLDEM, {"wagers": {"aa": {"antes": 1}}}, "aa"),
        (HOLDEM, {"wagers": {"call": {"unqualified": "pash"}}}, "did you mean 'push'"),
        (HOLDEM, {"wagers": {"ante": {"paytable": False}}}, "paytable: pays no wager"),
        (HOLDEM, {"paytable": False}, r"the game has no \[paytable\]"),
        (HOLDEM, {"paytable": {"flsh": 3}}, r"paytable\.flsh: .*'flush'"),
    ],
)
def test_an_impossible_game_is_refused(game, changes, message):
    with pytest.raises(RulesError, match=message):
        load_rules(game, **changes)


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("A pair of Fours or better", Level("pair", (2,))),
        ("pair of 4s", Level("pair", (2,))),
        ("pair-of-sixes", Level("pair", (4,))),
        ("Queen-high", Level("high_card", (10,))),
        ("Q high", Level("high_card", (10,))),
        ("Q-6-4", Level("high_card", (10, 4, 2))),
        ("ace-king", Level("high_card", (12, 11))),
        ("four aces", Level("four_of_a_kind", (12,))),
        ("jacks up", Level("two_pair", (9,))),
        ("ace-high straight flush", Level("straight_flush", (12,))),
    ],
)
def test_a_hand_is_read_as_people_write_it(text, level):
    assert read_level(text) == level == read_level(level.words) == read_level(level.name)


def test_the_order_of_a_files_keys_changes_nothing():
    def reversed_keys(value):
        if not isinstance(value, dict):
            return value
        return {key: reversed_keys(item) for key, item in reversed(value.items())}

    for game in (ULTIMATE, RIDE, "mississippi-stud"):
        rules = load_rules(game)
        again = rules_from_dict(reversed_keys(rules.to_dict()))
        assert (again, describe(again)) == (rules, describe(rules))


def test_the_cloth_shows_what_pushes():
    (table,) = describe("mississippi-stud")[3].tables
    assert table.rows[-2:] == (("Pair, jacks to aces", "1 to 1"), ("Pair, sixes to tens", "push"))
