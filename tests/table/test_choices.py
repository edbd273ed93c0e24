"""What a view offers is just what the table takes, and its kept parts equal fresh ones."""

import copy
import random
from itertools import combinations

import pytest

from housepoker.errors import HousePokerError
from housepoker.rules import load_rules, preset_names
from housepoker.table import (
    AddChip,
    Bet,
    Deal,
    DeclineBank,
    Exchange,
    Leave,
    SeededDeck,
    SetHand,
    Table,
    action_kinds,
)
from housepoker.table.views import round_view
from tests.marks import slow_but

GAMES = [
    *map(load_rules, preset_names()),
    load_rules(
        "five-card-poker", seats=3, jackpot=load_rules("caribbean-stud").to_dict()["jackpot"]
    ),
]
EVERYDAY = *map(load_rules, ("oasis-poker", "pai-gow-banking", "ultimate-texas-holdem")), GAMES[-1]
BALANCES = (0, 100, 700, 9_999, 10_000, 10_100, 30_000, 42_500, 55_000, 200_000, 10**7)


PLAIN = (
    "deal undo clear_bets double rebet rebet_and_deal double_and_deal sit_out accept_bank "
    "decline_bank house_way leave"
)


def accepted(table, seat):
    """Every action that the table would take, found by trying them all."""
    view, kinds = table.view(seat), action_kinds()
    tried = [kinds[name]() for name in PLAIN.split()]
    for box in range(1, view.box_count + 1):
        tried += [kinds["fold"](box), kinds["raise"](box)]
        tried += [kinds["check"](box), kinds["take_back"](box)]
        tried += [kinds["play"](antes, box) for antes in range(6)]
        for wager in view.wagers:
            spot = {"wager": wager.wager, "box": box}
            tried.append(Bet(cents=wager.minimum_cents, **spot))
            tried += [AddChip(cents=chip, **spot) for chip in wager.chips_cents]
    if hand := view.hand:
        for size in range(1, 6):
            tried += [Exchange(cards, hand.box) for cards in combinations(hand.held.cards, size)]
        tried += map(SetHand, combinations(hand.held.cards, 2))
    for action in tried:
        try:
            table.check(seat, action)
        except HousePokerError:
            continue
        yield action


@pytest.mark.parametrize(
    "rules", slow_but(GAMES, *EVERYDAY), ids=lambda rules: f"{rules.name}-{rules.seats}"
)
def test_in_random_play(rules):
    chance, rounds = random.Random(1), 0
    for seed in range(2):
        table = Table(rules, tier=seed % len(rules.limits), deck=SeededDeck(seed))
        context, seats = table._context, range(1, min(rules.seats, 3) + 1)
        for seat in seats:
            table.sit(seat, f"player {seat}", balance_cents=10**7)
        for step in range(60):
            if table.meter and step == 40:
                table.meter.discontinue()
            for seat in seats:
                # Two balances in one situation, so that a wrong hit would show.
                for balance in chance.sample(BALANCES, 2):
                    table.set_balance(seat, cents=balance)
                    view = table.view(seat)
                    assert set(table.legal_actions(seat)) == set(accepted(table, seat))
                if view.round:
                    fresh = round_view(context.family, context.state.round, f"player {seat}")
                    assert view.round == fresh
            watchers = [None, *seats]
            assert table.views(watchers) == [table.view(seat) for seat in watchers]
            seat = chance.choice(seats)
            legal = [action for action in table.legal_actions(seat) if action != Leave()]
            weights = [
                9 if a == Deal() else 0.4 if isinstance(a, Bet | AddChip) else 1 for a in legal
            ]
            if legal:
                table.apply(seat, chance.choices(legal, weights)[0])
        rounds += table.round_number - 1
    assert rounds > 1


def test_no_bet_can_be_changed_while_the_bank_is_on_offer():
    def kinds(seat):
        return {choice.action["type"] for choice in table.view(seat).choices}

    table = Table("pai-gow-banking", deck=SeededDeck(1))
    for seat in (1, 2, 3):
        table.sit(seat, f"player {seat}", balance_cents=10**6)
    while table.phase != "bank_offer":
        seat = table.waiting.seats[0]
        if table.phase == "setting":
            table.act_for(seat)
        else:
            table.apply(seat, Bet(cents=500))
            table.apply(seat, Deal())
    (banker,) = table.waiting.seats
    other = banker % 3 + 1
    assert kinds(other) == {"leave"}
    table.apply(banker, DeclineBank())
    assert kinds(other) == {"clear_bets", "sit_out", "leave"}


def test_one_view_cannot_spoil_another():
    table = Table("pai-gow")
    table.sit(1, "ann", balance_cents=10_000)
    action = table.view(1).choices[0].action
    with pytest.raises(TypeError, match="change a copy"):
        action["cents"] = 1
    for mine in (
        dict(action),
        copy.deepcopy(action),
        table.view(1).to_json()["choices"][0]["action"],
    ):
        mine["cents"] = 1
    assert table.view(1).choices[0].action["cents"] == 500
