"""Prices as people write them, and the format that holds them."""

from decimal import Decimal
from fractions import Fraction

import pytest

from housepoker.errors import RulesError
from housepoker.rules import describe, load_rules, rules_from_dict


def stud(price):
    return load_rules("caribbean-stud", paytable={"pair": price})


@pytest.mark.parametrize(
    ("price", "spellings"),
    [
        (Fraction(3, 2), ["3:2", "3 to 2", "3/2", "3-2", " 6 : 4 ", "5 for 2", "1.5 TO 1", "1.5"]),
        (Fraction(3, 2), [1.5, Decimal("1.50"), Fraction(3, 2)]),
        (Fraction(11, 10), [1.1, "11:10"]),
        (Fraction(1, 2), ["1:2", "1 to 2", 0.5, "3-for-2"]),
        (4, ["5 for 1", "8:2", 4.0, Fraction(4)]),
        (1, ["even money", "Evens", "2 for 1"]),
        (0, ["push", "Push", "1 for 1", 0]),
    ],
)
def test_spellings_of_one_price(price, spellings):
    found = [stud(spelling).paytable["pair"] for spelling in spellings]
    assert [(each, type(each)) for each in found] == [(price, type(price))] * len(found)


@pytest.mark.parametrize(
    ("price", "message"),
    [
        (1.333, 'too fine.*"4:3"'),
        ("1:101", "too fine"),
        ("1.500", "ambiguous"),
        ("1.000 to 1", "ambiguous"),
        ("3:0", "must be a price such as"),
        ("3:2:1", "must be a price such as"),
        ("0 for 1", "from a push to"),
        ("2000001:2", "from a push to 1,000,000 to 1"),
        (Decimal("1e999999"), "must be a price"),
        (True, "must be a price"),
    ],
)
def test_other_prices_are_refused(price, message):
    with pytest.raises(RulesError, match=f"paytable.pair: .*{message}"):
        stud(price)


def test_odds_without_quotes_are_explained(tmp_path):
    (tmp_path / "game.toml").write_text('extends = "caribbean-stud"\n[paytable]\npair = 3:2\n')
    with pytest.raises(RulesError, match="put a price in quotes"):
        load_rules(tmp_path / "game.toml")


def test_a_side_bet_pushes_only_if_told_so():
    rules = load_rules("five-card-poker", bonus={"paytable": {"pair": "push"}})
    assert rules.bonus.paytable["pair"] == 0
    with pytest.raises(RulesError, match=r"0 is ambiguous.*push.*false"):
        load_rules("five-card-poker", bonus={"paytable": {"pair": 0}})


def test_a_progressive_prize_is_already_for_one():
    prizes = {"flush": "50 for 1", "straight": "5:2", "pair": "push"}
    fixed = load_rules("caribbean-stud", jackpot={"fixed_prizes": prizes}).jackpot.fixed_prizes
    assert [fixed[line] for line in prizes] == [50, Fraction(5, 2), 1]


@pytest.mark.parametrize(
    ("game", "changes", "version"),
    [
        ("caribbean-stud", {"paytable": {"pair": "push", "flush": "7 for 1"}, "seats": 5}, 1),
        ("caribbean-stud", {"paytable": {"pair": "4:3"}}, 2),
        ("caribbean-stud", {"seats": 6}, 2),
        ("five-card-poker", {"bonus": {"paytable": {"pair": "push"}}}, 2),
        ("pai-gow", {"foul": "set again", "commission_rounding": "up"}, 1),
        ("pai-gow", {"foul": "loses"}, 2),
        ("pai-gow", {"commission_rounding": "down"}, 2),
        ("pai-gow", {"fortune": {"paytable": {"straight": 2.5}}}, 2),
    ],
)
def test_rules_are_stored_in_the_oldest_format_that_holds_them(game, changes, version, tmp_path):
    rules = load_rules(game, **changes)
    assert rules.to_dict()["format"] == version
    assert rules_from_dict(rules.to_dict()) == rules
    (tmp_path / "game.toml").write_text(rules.to_toml())
    assert load_rules(tmp_path / "game.toml") == rules


def test_a_later_key_at_its_default_leaves_the_fingerprint():
    back_again = load_rules(load_rules("pai-gow", foul="loses"), foul="set-again")
    assert "foul" not in back_again.to_dict()
    assert back_again.fingerprint == load_rules("pai-gow").fingerprint


def test_the_description_gives_the_odds_and_the_rounding():
    (payouts,) = (section for section in describe(stud(1.5)) if section.title == "Payouts")
    assert ("Pair", "3 to 2") in payouts.tables[0].rows
    assert "Winnings are rounded down to the cent." in payouts.sentences
