from itertools import combinations
from random import Random

import pytest

from housepoker import DECK, reference
from housepoker.families.pai_gow.drill import spread_hand
from housepoker.rules import house_way_names, load_rules, preset_names
from housepoker.server.trainer.hints import hint_for
from housepoker.server.trainer.reviews import Played, review_of
from housepoker.table import (
    AcceptBank,
    Bet,
    Deal,
    Fold,
    SeededDeck,
    SetHand,
    StackedDeck,
    Table,
    action_from_json,
    basic,
    stack,
)
from tests.families import TWO_STREETS
from tests.marks import slow
from tests.server.client import FULL_HOUSE_WINS, Client, refused

TWO_PAIRS = ["9s", "9h", "4d", "4c", "Ks", "Qh", "2d"]


def dealt(game, cards, balance_cents=100_000):
    table = Table(game, deck=StackedDeck(cards))
    table.sit(1, "ann", balance_cents=balance_cents)
    table.apply(1, Bet.of(10))
    table.apply(1, Deal())
    return table


def decisions(table):
    return review_of(Played(table.history[-1], "ann")).decisions


def test_a_fold_costs_what_the_reference_gives_the_raise():
    hand, upcard = ["As", "Kd", "Jh", "8c", "3d"], "8h"
    table = dealt("caribbean-stud", stack(hand, dealer=["2c", "4d", "9s", "Qs", upcard]))
    unseen = [card for card in map(str, DECK) if card not in (*hand, upcard)]
    mine, nets = reference.evaluate(hand), []
    for hole in combinations(unseen, 4):
        ranks = {card[0] for card in (*hole, upcard)}
        theirs = reference.evaluate([*hole, upcard])
        qualifies = theirs.level > mine.level or {"A", "K"} <= ranks
        nets.append(3 * ((mine > theirs) - (mine < theirs)) if qualifies else 1)
    worth = sum(nets) / len(nets)

    raising, folding = hint_for(table.rules, table.view(1)).options
    assert (raising.action["type"], raising.ev) == ("raise", pytest.approx(worth))
    assert (folding.action["type"], folding.ev_cents) == ("fold", -1000)
    table.apply(1, Fold())
    (decision,) = decisions(table)
    assert decision.cost_cents == pytest.approx(1000 * (worth + 1))
    assert decision.best == raising.action


def test_a_face_up_dealer_makes_the_cost_certain():
    # Kings in front win both hands; a two and a seven there win only the back.
    cards = stack("As Ad Kc Kd 9s 7h 2c", dealer="Qs Jh 9c 7d 3s 3h 2d")
    table = dealt("pai-gow-face-up", cards)
    table.apply(1, SetHand("7h 2c"))
    assert [(decision.cost, decision.cost_cents) for decision in decisions(table)] == [(1, 1000)]


@pytest.mark.parametrize(("foul", "cost"), [("loses", 2), ("house-way", 0)])
def test_a_foul_that_is_played_has_its_cost(foul, cost):
    cards = stack("As Ad Kc Kd 9s 7h 2c", dealer="Qs Jh 9c 7d 3s 3h 2d")
    table = dealt(load_rules("pai-gow-face-up", foul=foul), cards)
    table.apply(1, SetHand("As Ad"))
    (decision,) = decisions(table)
    assert (decision.cost, set(decision.chosen["front"])) == (cost, {"As", "Ad"})


def play_at_random(table, random):
    """The cost of each of seat 1's moves, by the hint that it had at the time."""
    costs = []
    while table.view(1).hand:
        options = hint_for(table.rules, table.view(1)).options
        option = random.choice(options)
        costs.append(options[0].ev_cents - option.ev_cents)
        table.apply(1, action_from_json(option.action))
    return costs


@pytest.mark.parametrize(
    "game", [slow(n) if n == "ultimate-texas-holdem" else n for n in preset_names()]
)
def test_a_review_knows_just_what_the_hint_knew(game):
    table, random = Table(game, deck=SeededDeck(6)), Random(6)
    table.sit(1, "ann", balance_cents=1_000_000)
    if table.rules.seats > 1:
        table.sit(2, "bob", balance_cents=1_000_000)
    for _ in range(12 if table.rules.family == "stud" else 3):
        for seat in sorted(table.players, reverse=True):
            if table.phase == "bank_offer":
                table.apply(seat, AcceptBank())
                continue
            for box in (2, 4) if game == "five-card-poker" else (seat,):
                table.apply(seat, Bet.of(random.choice(["5", "7.10"]), box=box))
            table.apply(seat, Deal())
        costs = []
        while table.phase not in ("betting", "bank_offer"):
            costs += play_at_random(table, random)
            for seat in table.players:
                if seat > 1 and table.view(seat).hand:
                    table.apply(seat, table.hint(seat, basic))
        assert [decision.cost_cents for decision in decisions(table)] == pytest.approx(costs)


@pytest.mark.parametrize(
    ("game", "hand", "dealers"),
    [
        ("five-card-poker", "Ah Jh 9h 4h 7c", ["Kh Qh Th 2h 5s", "Ac Ad As Kc 5s"]),
        ("pai-gow", " ".join(TWO_PAIRS), ["As Ad Ah Ac Jk Kd Kc", "2c 3d 5h 6s 8c Td Jh"]),
    ],
)
def test_hidden_cards_change_no_hint(game, hand, dealers):
    tables = [dealt(game, stack(hand, dealer=dealer)) for dealer in dealers]
    first, second = (hint_for(table.rules, table.view(1)) for table in tables)
    assert first == second


def test_a_hint_offers_only_what_the_seat_can_pay_for():
    table = dealt("caribbean-stud", FULL_HOUSE_WINS, balance_cents=2500)
    options = hint_for(table.rules, table.view(1)).options
    assert [option.action["type"] for option in options] == ["fold"]


@pytest.mark.parametrize(("left_cents", "forced"), [(1999, True), (2000, False)])
def test_a_fold_is_no_mistake_when_the_raise_cannot_be_paid_for(left_cents, forced):
    table = dealt("caribbean-stud", FULL_HOUSE_WINS, balance_cents=1000 + left_cents)
    table.apply(1, Fold())
    (decision,) = review_of(Played(table.history[-1], "ann", left_cents)).decisions
    assert (decision.forced, decision.cost == 0) == (forced, forced)


def test_a_game_without_advice_has_an_empty_review():
    table = dealt(TWO_STREETS, "As Kd Ah Kc 2c 7d 9h Js 3s")
    table.act_for(1)
    assert decisions(table) == []


def test_the_routes_answer_only_the_seat(guest):
    ann, bob = guest().open("caribbean-stud"), guest()
    hint, review = f"/coach/tables/{ann.table}/hint", f"/coach/rounds/{ann.table}"
    with refused(409, "out_of_turn", "no hand to play"):
        ann.get(hint)
    number = ann.deal(1000, FULL_HOUSE_WINS)["view"]["round"]["number"]
    with refused(403, "not_seated"):
        bob.get(hint)
    with refused(404, "not_found"):
        ann.get(f"{review}/{number}")
    given = ann.get(hint)
    best = given["options"][0]["action"]
    ann.send(ann.order("raise") | {"action": best})
    moves = {"chosen": best, "chosen_label": "raise", "best": best, "best_label": "raise"}
    assert ann.get(f"{review}/{number}")["decisions"] == [
        {"box": 1, **moves, "cost": 0, "cost_cents": 0}
        | {"correct": True, "aid": "hint", "hint": given}
        | dict.fromkeys(("absent", "forced", "foul"), False)
    ]
    with refused(404, "not_found"):
        bob.get(f"{review}/{number}")


def test_the_drill_marks_as_the_reference_sets(casino):
    visitor = Client(casino)
    ways = [way["name"] for way in visitor.get("/coach/drill/ways")["ways"]]
    assert ways == list(house_way_names())
    for way in ways:
        hand = visitor.post("/coach/drill/hands", way=way, deal="rules")
        wanted = reference.values(*reference.house_way(hand["cards"], way))
        assert len(hand["settings"]) == 21
        for setting in hand["settings"]:
            front, back = setting["front"], setting["back"]
            marked = visitor.post("/coach/drill/answers", way=way, cards=hand["cards"], front=front)
            assert marked["correct"] == (reference.values(front, back) == wanted), hand["cards"]
            assert bool(setting["foul"]) == reference.is_foul(front, back), hand["cards"]


def test_the_drill_shows_the_rule_and_refuses_bad_input(casino):
    def answer(**changes):
        body = {"cards": TWO_PAIRS, "front": ["4d", "4c"]} | changes
        return Client(casino).post("/coach/drill/answers", **body)

    marked = answer()
    assert (marked["correct"], sorted(marked["front"])) == (False, ["Ks", "Qh"])
    assert marked["rule"]["holding"].startswith("two pair")
    assert marked["rule"]["front"] == "the two highest singles"
    with refused(422, "invalid", "As is not in the hand"):
        answer(front=["As", "4c"])
    with refused(422, "invalid"):
        answer(cards=TWO_PAIRS[:6])
    with refused(404, "not_found", "no such house way"):
        answer(way="python/housepoker/families/pai_gow/ways/classic.toml")


def test_spread_hands_reach_every_rule():
    rules, random = load_rules("pai-gow"), Random(6)
    unmet = {rule.name for rule in rules.house_way.rules}
    for _ in range(400):
        unmet.discard(rules.way.set(spread_hand(rules, random)).rule)
        if not unmet:
            break
    assert not unmet
