from random import Random

import pytest

from housepoker import reference
from housepoker.families.pai_gow import drill
from housepoker.rules import house_way_names, load_rules
from tests.server.client import Client, refused

PATH = "/coach/drill"
# The dealer has only queen high, and puts the jack and the nine in front.
QUEEN_HIGH = ["Qs", "Jh", "9c", "7d", "5s", "3h", "2d"]
KINGS = ["Kc", "Kd", "8s", "6h", "4c"]


@pytest.mark.parametrize("way", house_way_names())
def test_a_chosen_rule_gets_many_unsorted_hands(way):
    rules, random, first_ranks = load_rules("pai-gow", house_way=way), Random(1), set()
    assert list(drill.examples(rules)) == [rule.name for rule in rules.house_way.rules]
    for rule in drill.examples(rules):
        hands = [drill.hand_for(rules, rule, random) for _ in range(4)]
        assert {rules.way.set(hand).rule for hand in hands} == {rule}
        assert len({frozenset(hand) for hand in hands}) > 1, rule
        first_ranks |= {hand[0].rank for hand in hands}
    assert len(first_ranks) > 10


def test_calls_are_marked_as_the_reference_judges(guest):
    ann, met = guest(), set()
    for _ in range(8):
        cards = ann.post(f"{PATH}/hands")["cards"]
        player = ann.post(f"{PATH}/showdowns", cards=cards, game="pai-gow")
        held = {key: player[key] for key in ("front", "back")}
        assert len({*cards, *held["front"], *held["back"]}) == 14
        due = reference.pai_gow_outcome(tuple(held.values()), reference.house_way(cards, "classic"))
        called = ann.post(f"{PATH}/calls", cards=cards, **held, outcome="win")
        assert (called["outcome"], called["correct"]) == (due, due == "win")
        met.add(player["stake_cents"])
    assert len(met) > 1
    assert ann.get(f"{PATH}/scores") == {"rules": [], "steps": []}


@pytest.mark.parametrize(
    ("game", "front", "outcome"),
    [
        ("pai-gow", ["Ah", "Td"], "win"),
        ("pai-gow", ["Jd", "9h"], "push"),  # A copy.
        ("pai-gow-ez", ["Ah", "Td"], "push"),
    ],
)
def test_the_games_rules_judge_the_call(casino, game, front, outcome):
    call = {"cards": QUEEN_HIGH, "front": front, "back": KINGS, "game": game, "outcome": outcome}
    assert Client(casino).post(f"{PATH}/calls", **call)["correct"]


def test_payments_and_scores(guest):
    ann = guest()

    def pay(game, cents):
        paid = ann.post(
            f"{PATH}/payments", game=game, stake_cents=3500, paid_cents=cents, score=True
        )
        return paid["correct"], paid["due_cents"]

    assert [pay("pai-gow", 3325), pay("pai-gow", 3500), pay("pai-gow-ez", 3500)] == [
        *((True, 3325), (False, 3325), (True, 3500))
    ]
    terms = {game["name"]: game["terms"] for game in ann.get(f"{PATH}/ways")["games"]}
    assert ("5% commission" in terms["pai-gow"], "no commission" in terms["pai-gow-ez"]) == (1, 1)
    for front in ["Jh", "9c"], ["3h", "2d"], ["Jh", "9c"]:
        rule = ann.post(f"{PATH}/answers", cards=QUEEN_HIGH, front=front, score=True)["rule"][
            "name"
        ]
    assert ann.get(f"{PATH}/scores") == {
        "rules": [{"name": rule, "answers": 3, "correct": 2}],
        "steps": [{"name": "Paying", "answers": 3, "correct": 2}],
    }
    assert ann.get(f"{PATH}/scores", way="foxwoods")["rules"] == []
    hand = ann.post(f"{PATH}/hands", rule=rule)["cards"]
    assert ann.post(f"{PATH}/answers", cards=hand, front=hand[:2])["rule"]["name"] == rule


def test_bad_input_is_refused(casino):
    visitor = Client(casino)
    with refused(404, "not_found", "such a rule"):
        visitor.post(f"{PATH}/hands", rule="six aces")
    with refused(404, "not_found", "no such game"):
        visitor.post(f"{PATH}/showdowns", cards=QUEEN_HIGH, game="caribbean-stud")
    with refused(422, "invalid", "Qs"):
        visitor.post(
            f"{PATH}/calls", cards=QUEEN_HIGH, front=["Qs", "Td"], back=KINGS, outcome="win"
        )
    with refused(401, "signed_out", "to keep a score"):
        visitor.post(f"{PATH}/payments", stake_cents=100, paid_cents=95, score=True)
