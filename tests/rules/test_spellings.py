"""Names and prices as people write them."""

import re

import pytest

from housepoker import RulesError, load_rules
from housepoker.rules.loading import PRESETS


def suggestion(game, **overrides):
    with pytest.raises(RulesError, match="choices are") as error:
        load_rules(game, **overrides)
    found = re.search("did you mean '(.*?)'", str(error.value))
    return found and found[1]


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        ("oasis stud", "oasis-poker"),
        ("Oasis", "oasis-poker"),
        ("5 card poker", "five-card-poker"),
        ("pai gow poker", "pai-gow"),
        ("PaiGowPoker", "pai-gow"),
        ("fortune pai gow", "pai-gow"),
        ("EZ Pai Gow", "pai-gow-ez"),
        ("face up paigow", "pai-gow-face-up"),
        ("pai gow with player banking", "pai-gow-banking"),
        ("Caribbean Stud Poker", "caribbean-stud"),
        ("carribean poker", "caribbean-poker"),
        *((name, None) for name in ("six-card-poker", "7 card stud", "five card draw", "poker")),
        *((name, None) for name in ("pai gow tiles", "caribbean holdem", "russian poker", "")),
    ],
)
def test_a_games_usual_name_leads_to_its_preset_and_to_no_other(name, preset):
    assert suggestion(name) == preset


def test_every_other_name_is_of_a_preset():
    assert set(PRESETS.other_names().values()) == set(PRESETS.names())


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("3 of a kind", "three_of_a_kind"),
        ("fullhouse", "full_house"),
        ("stright_flush", "straight_flush"),
        *((name, None) for name in ("three_pair", "threepair", "four_aces", "two_pair", "royal")),
        *((name, None) for name in ("six_card_straight_flush", "four_flush", "high_card")),
    ],
)
def test_another_hand_is_never_suggested(name, line):
    assert suggestion("pai-gow", fortune={"paytable": {name: 5}}) == line


@pytest.mark.parametrize(
    "price", ["5000/1", "5000-1", " 5000 – 1 ", "5000-to-1", "5000:1", "5,000 TO 1"]
)
def test_a_price_as_a_casino_prints_it(price):
    assert load_rules("caribbean-stud", paytable={"flush": price}).paytable["flush"] == 5000


@pytest.mark.parametrize("price", ["1-5", "5/0", "1 for 2", "1,5", "-1", "5/1/1", "5,00 to 1"])
def test_other_odds_are_refused_as_written(price):
    with pytest.raises(RulesError, match=f"flush: .*not '{price}'"):
        load_rules("caribbean-stud", paytable={"flush": price})
