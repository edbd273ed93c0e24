import copy
import json
import pickle
from dataclasses import FrozenInstanceError
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from housepoker.errors import RulesError
from housepoker.rules import describe, load_rules, preset_names, rules_from_dict

amounts = st.integers(1, 10**14).map(lambda cents: Decimal(cents) / 100)
rates = st.fractions(0, Fraction(99, 100), max_denominator=10**6)
names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30)
studs = st.fixed_dictionaries(
    {"game": st.just("caribbean-poker")},
    optional={
        "title": names,
        "max_payout": st.none() | amounts,
        "limits": st.lists(
            st.lists(amounts, min_size=2, max_size=2).map(sorted), min_size=1, max_size=20
        ),
        "paytable": st.fixed_dictionaries({"pair": st.integers(0, 10**6)}),
        "exchange": st.booleans(),
        "jackpot": st.none()
        | st.fixed_dictionaries(
            {"contribution": rates, "seed": amounts, "fixed_prizes": st.none()}
        ),
    },
)
pai_gows = st.fixed_dictionaries(
    {"game": st.just("pai-gow")},
    optional={
        "commission": rates,
        "commission_step": st.none() | amounts,
        "house_way": st.sampled_from(["foxwoods", "trump-plaza"]),
        "push_on_dealer_high": st.sampled_from([None, 9, "10", "ace"]),
        "fortune": st.none() | st.fixed_dictionaries({"envy": st.just({"flush": "0.05"})}),
    },
)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)

# What format 1 stores. Every later release must read it.
STORED = {
    "format": 1,
    "name": "old",
    "title": "Old",
    "description": "",
    "family": "pai-gow",
    "seats": 2,
    "limits": [{"minimum": "2.50", "maximum": 100}],
    "commission": "4.5%",
    "commission_step": None,
    "banker_commission": "each_win",
    "wheel": "lowest",
    "joker_in_flush": "ace",
    "player_banking": True,
    "dealer_face_up": False,
    "push_on_dealer_high": "T",
    "fortune": None,
    "insurance": {"limits": {"minimum": 1, "maximum": 5}, "paytable": {"nine_high": 90}},
    "house_way": {
        "name": "w",
        "title": "W",
        "description": "",
        "rule": [{"name": "r", "joker": False, "set": "7-J A", "front": "two of the set"}],
    },
}


def test_format_one_opens():
    rules = rules_from_dict(STORED)
    assert (rules.minimum_cents, rules.commission) == (250, Fraction(9, 200))
    assert rules.house_way.rules[0].set == 0b1_0011_1110_0000
    assert rules.to_dict() == STORED


@given(studs | pai_gows | st.sampled_from([{"game": name} for name in preset_names()]))
def test_stored_rules_come_back_equal(tmp_path_factory, options):
    rules = load_rules(**options)
    path = tmp_path_factory.getbasetemp() / "stored.toml"
    path.write_text(rules.to_toml(), encoding="utf-8")
    for back in (rules_from_dict(json.loads(json.dumps(rules.to_dict()))), load_rules(path)):
        assert (back, hash(back), back.fingerprint) == (rules, hash(rules), rules.fingerprint)


def test_stored_rules_outlive_their_files(write):
    way = write('extends = "foxwoods"', "way.toml")
    game = write('extends = "pai-gow"\nhouse_way = "way.toml"')
    rules = load_rules(game)
    way.unlink()
    game.unlink()
    assert rules_from_dict(rules.to_dict()) == rules


def test_stored_rules_cannot_name_a_file(write):
    path = str(write('extends = "classic"'))
    for change, message in [
        ({"extends": path}, "stand alone"),
        ({"house_way": path}, "house_way: must be a table"),
        ({"house_way": {"extends": path}}, "house_way.extends"),
        ({"format": 3}, "newer"),
    ]:
        with pytest.raises(RulesError, match=message):
            rules_from_dict(STORED | change)


@pytest.mark.parametrize("data", [None, [], "pai-gow", {}, {"format": 1}])
def test_what_is_not_stored_rules(data):
    with pytest.raises(RulesError, match=r"^stored rules: "):
        rules_from_dict(data)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@pytest.mark.parametrize("name", ["caribbean-stud", "five-card-poker", "pai-gow"])
@given(data=st.data(), value=junk)
def test_any_value_anywhere_is_usable_or_a_rules_error(name, data, value):
    stored = load_rules(name).to_dict()
    node, key = data.draw(st.sampled_from(list(slots(stored))))
    node[key] = value
    try:
        rules = rules_from_dict(stored)
    except RulesError:
        return
    assert rules_from_dict(rules.to_dict()) == rules
    assert describe(rules)


def test_the_fingerprint_follows_the_content_not_the_spelling():
    prints = [load_rules("pai-gow", commission=c).fingerprint for c in ("5%", 0.05, "1/20", 0.04)]
    assert prints[0] == prints[1] == prints[2] != prints[3]


def test_rules_are_frozen_and_can_be_copied_after_use():
    rules = load_rules("pai-gow")
    assert rules.way is rules.way
    assert pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules) == rules
    with pytest.raises(FrozenInstanceError):
        rules.seats = 3
    with pytest.raises(TypeError):
        rules.fortune.paytable["flush"] = 9
