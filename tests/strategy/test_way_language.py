"""What a house way can ask of a hand and of its front, against plain readings of the words."""

import random
from itertools import combinations
from pathlib import Path

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.errors import RulesError
from housepoker.families.pai_gow.ways.card import plain_rules
from housepoker.reference.cards import RANK
from housepoker.rules import HouseWayFile, compile_house_way, describe

BALLYS = Path(__file__).parents[2] / "examples" / "ballys.toml"
DECK = [*reference.DECK, "Jk"]


def on_top(*rules):
    table = hp.load_house_way("classic").as_table()
    named = [{"name": f"new {number}"} | rule for number, rule in enumerate(rules)]
    return HouseWayFile.from_file(table | {"name": "test", "rule": named + table["rule"]}, "test")


def hands(count, *given):
    """Drawn from few ranks and suits too, so that straights and flushes are common."""
    rng = random.Random(1)
    for _ in range(count):
        suits, low = rng.choice(["cdhs", "cd"]), rng.choice([2, 2, 7])
        deck = [
            c for c in DECK if c not in given and (c == "Jk" or (c[1] in suits and RANK[c] >= low))
        ]
        yield [*given, *rng.sample(deck, 7 - len(given))]


def straight_tops(cards):
    ranks = {RANK[card] for card in cards if card != "Jk"}
    ranks |= {1} if 14 in ranks else set()
    return {
        top for top in range(5, 15) if len({*range(top - 4, top + 1)} - ranks) <= ("Jk" in cards)
    }


def suited(cards):
    groups = ([card for card in cards if card[1] in (suit, "k")] for suit in "cdhs")
    return next((group for group in groups if len(group) >= 5), [])


def singles(cards):
    ranks = [RANK[card] for card in cards]
    return sorted((rank for rank in ranks if ranks.count(rank) == 1), reverse=True)


def is_complete(five):
    return bool(straight_tops(five) or suited(five))


def front_of(setting):
    return sorted((RANK[str(card)] for card in setting.front), reverse=True)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ({"straight": True, "flush": False}, lambda c: straight_tops(c) and not suited(c)),
        ({"flush": True, "straight": False}, lambda c: suited(c) and not straight_tops(c)),
        ({"straight_flush": True}, lambda c: straight_tops(suited(c))),
        ({"straight_top": "5 Q-K"}, lambda c: straight_tops(c) & {5, 12, 13}),
        ({"highest_single": "9-K"}, lambda c: singles(c) and 9 <= singles(c)[0] <= 13),
    ],
)
def test_conditions_on_the_hand(condition, holds):
    first = hp.load_house_way("classic").rules[0].name
    way = compile_house_way(on_top(condition | {"play_as": first}))
    fired = [way.set(cards).rule == "new 0" for cards in hands(400)]
    assert fired == [bool(holds(cards)) for cards in hands(400)]
    assert 0 < sum(fired) < 400
    assert all(way.set(cards) == hp.house_way(cards) for cards in hands(50))


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ({"front_at_least": "king high"}, lambda front, back: front[0] >= 13),
        ({"front_at_most": "queen-high"}, lambda front, back: front[0] <= 12),
        ({"front_at_least": "Q9", "front_at_most": "K-8"}, lambda f, b: [12, 9] <= f <= [13, 8]),
        ({"keeps_complete": True}, lambda front, back: is_complete(back)),
        ({"keeps_complete": False}, lambda front, back: not is_complete(back)),
    ],
)
def test_conditions_on_any_two_singles_in_front(condition, holds):
    way = compile_house_way(on_top(condition | {"front": "second and fourth singles"}))
    fired = 0
    for cards in hands(400):
        front, setting = singles(cards)[1:4:2], way.set(cards)
        back = [card for card in cards if RANK[card] not in front]
        assert (setting.rule == "new 0") == (len(front) == 2 and holds(front, back))
        assert setting.rule != "new 0" or front_of(setting) == front
        fired += setting.rule == "new 0"
    assert fired


def test_a_pair_in_front():
    rule = {"front": "best leaving complete hand", "front_at_least": "a pair"}
    way = compile_house_way(on_top({"hand": "three pairs", "front": "middle pair"}, rule))
    assert front_of(way.set("Ks Kd 9s 9d 4s 4d 2c")) == [9, 9]
    assert way.set("2s 2d 5c 6d 7h 8s 9c").rule == "new 1"
    assert way.set("As Kd 5c 6d 7h 8s 9c").rule != "new 1"


def test_ballys_keeps_an_ace_and_the_joker_from_an_ace_high_straight():
    way, kept = compile_house_way(BALLYS), 0
    for cards in [*hands(600, "As", "Jk"), *hands(100)]:
        aces = "Jk" in cards and len(singles(cards)) == 5 and 14 not in singles(cards)
        if aces and straight_tops(cards) == {14} and not suited(cards):
            assert front_of(way.set(cards)) == singles(cards)[:2]
            kept += way.set(cards) != hp.house_way(cards, "trump-plaza")
        else:
            assert way.set(cards) == hp.house_way(cards, "trump-plaza")
    assert kept


def test_a_way_with_new_words_is_stored_and_described():
    rule = {"front": "first and fifth singles", "front_at_least": "K-3", "keeps_complete": True}
    way = on_top(
        {"hand": "one pair"} | rule, {"joker": True, "play_as": "no pair", "hand": "no pair"}
    )
    stored = way.to_dict()
    assert (stored.pop("format"), hp.load_house_way("classic").to_dict()["format"]) == (2, 1)
    assert HouseWayFile.from_table(stored) == way
    assert describe(way)[0].tables[0].rows[0][2] == (
        "the first and fifth highest singles, if that is at least K-3 and leaves a complete hand"
    )


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"play_as": "new 0"}, "play_as must name a later rule"),
        ({"play_as": "no piar"}, "did you mean 'no pair'"),
        ({"play_as": "no pair"}, "no rule fits"),
        ({"play_as": "no pair", "front": "highest pair"}, "cannot go with play_as"),
        ({"hand": "no pair"}, "front: this key is missing"),
        ({"front": "highest pair", "front_at_least": "king"}, "'king' is not a front"),
        ({"front": "first and third singles", "front_at_least": "A-2"}, "fouls"),
    ],
)
def test_a_faulty_rule_is_refused(rule, message):
    with pytest.raises(RulesError, match=message):
        compile_house_way(on_top(rule))


def test_every_two_singles_can_be_named():
    places = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
    rules = [{"front": f"{a} and {b} singles"} for a, b in combinations(places, 2)]
    assert len({rule.fronts for rule in on_top(*rules).rules[:21]}) == 21


def test_a_cards_example_shows_what_its_rule_changes():
    way = hp.load_house_way(BALLYS)
    exception = plain_rules(way, compile_house_way(way), 2)[1]
    back, front = exception.example
    assert hp.house_way([*back, *front], "trump-plaza").front != front
