"""The simulator's own deals, played through the table, give the simulator's totals."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import housepoker
from housepoker.cards import Card
from housepoker.families.stud.best_play import rank_moves
from housepoker.rules import load_rules
from housepoker.table import (
    AcceptBank,
    Bet,
    Deal,
    Exchange,
    Fold,
    Meter,
    Raise,
    SetHouseWay,
    StackedDeck,
    basic,
    optimal,
    stack,
)
from tests.bets import random_bet
from tests.marks import slow
from tests.table.helpers import bet, net, play, seated


def deals(game, rounds, seed, cards=None, **options):
    rows = housepoker.deal(game, rounds, seed, cards=cards, **options)
    return [[str(Card(int(code))) for code in row] for row in rows]


def hands_of(row, size, players):
    """The simulator deals the first player, the dealer, and then the others."""
    first, dealer, *others = (row[size * i : size * (i + 1)] for i in range(players + 1))
    return [first, *others], dealer


def by_wager(table, seat=1):
    """The seat's nets as the simulator groups them."""
    nets = Counter()
    for history in table.history:
        for hand in history.round.hands:
            for result in hand.results if hand.seat == seat else ():
                nets[_GROUPS.get(result.wager, "main")] += result.net_cents
    return nets


_GROUPS = {name: name for name in ("bonus", "fortune", "insurance")} | {
    "envy": "fortune",
    "progressive": "jackpot",
}


def assert_same_money(table, simulated):
    assert net(table) == simulated.net_cents
    assert by_wager(table) == Counter({wager.name: wager.net * 100 for wager in simulated.wagers})


@pytest.mark.parametrize(
    ("game", "strategy"),
    [
        (load_rules("caribbean-poker", max_payout=30), "basic"),
        ("caribbean-stud", "optimal"),
        ("five-card-poker", "basic"),
        pytest.param("pai-gow", "optimal", marks=pytest.mark.exhaustive),
        ("pai-gow-face-up", "optimal"),
        ("pai-gow", "house-way"),
        ("pai-gow-ez", "house-way"),
        ("pai-gow-face-up", "house-way"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
@pytest.mark.parametrize("rounds", [150, slow(1000)])
def test_the_simulators_deals_give_the_simulators_total(game, strategy, rounds):
    rows = deals(game, rounds, 5, strategy=strategy)
    size = 5 if load_rules(game).family == "stud" else 7
    table = seated(game, *((row[:size], row[size : 2 * size]) for row in rows))
    for _ in range(rounds):
        bet(table, "5.10")
        table.act_for(1, optimal if strategy == "optimal" else basic)
    simulated = housepoker.simulate(game, rounds=rounds, seed=5, strategy=strategy, ante="5.10")
    assert net(table) == simulated.net_cents


def best_move(rules, cards, upcard, discard=None):
    """From the box's own cards alone, as the simulator plays."""
    seen = [discard] if discard else []
    return rank_moves(rules, cards, [upcard], seen, 510, exchanged=bool(discard))[0]


def moves_and_draw(rules, cards, upcard, bought):
    move, moves = best_move(rules, cards, upcard), []
    if move.action == "exchange":
        discard = str(move.discards[0])
        moves.append(Exchange(discard))
        move = best_move(rules, [bought if c == discard else c for c in cards], upcard, discard)
    return [*moves, Raise() if move.action == "raise" else Fold()], [bought] * len(moves)


@pytest.mark.parametrize("boxes", [slow(1), 2])
def test_the_bought_card_and_the_bonus(boxes):
    rules, rounds, stock = load_rules("five-card-poker"), 400, 5 + 5 * boxes
    stacks, scripts = [], []
    for row in deals(rules, rounds, 5, stock + boxes):
        hands, dealer = hands_of(row, 5, boxes)
        script, draws = [], []
        for hand, bought in zip(hands, row[stock:], strict=True):
            moves, drawn = moves_and_draw(rules, hand, dealer[-1], bought)
            script += moves
            draws += drawn
        stacks.append(stack(*hands, dealer=dealer, draws=draws))
        scripts.append(script)
    table = seated(rules, deck=StackedDeck(*stacks), keep_rounds=rounds)
    for script in scripts:
        for box in range(1, boxes + 1):
            play(table, Bet.of("5.10", box=box), Bet.of(2, "bonus", box))
        play(table, Deal(), *script)

    simulated = housepoker.simulate(
        rules, rounds, 5, ante="5.10", boxes=boxes, side_bets={"bonus": 2}
    )
    assert_same_money(table, simulated)
    played = [hand for history in table.history for hand in history.round.hands]
    outcomes = Counter(hand.outcome + "_after_exchange" * bool(hand.discard) for hand in played)
    assert outcomes == Counter(dict(simulated.outcomes))
    assert outcomes["fold_after_exchange"] > 0


@pytest.mark.parametrize("options", [{}, {"fold_forfeits": False, "top_up": False}])
def test_the_progressive_bet_and_its_meter(options):
    # Prizes for common hands, so that a short run wins every kind many times.
    prizes = {
        "meter_shares": {"three_of_a_kind": "100%", "two_pair": "10%"},
        "fixed_prizes": {"pair": 3, "high_card": 1},
    }
    rules, rounds = load_rules("caribbean-poker", jackpot=prizes | options), 1000
    stacks = [(row[:5], row[5:]) for row in deals(rules, rounds, 5)]
    table = seated(rules, *stacks, meter=Meter(612_345 * 10**6), keep_rounds=rounds)
    for _ in range(rounds):
        bet(table, "5.10", progressive=1)
        table.act_for(1, basic)
    simulated = housepoker.simulate(
        rules, rounds, 5, strategy="basic", ante="5.10", side_bets={"jackpot": 1}, meter="6123.45"
    )
    assert_same_money(table, simulated)
    assert table.meter.cents == Fraction(simulated.meter) * 100
    assert simulated.top_ups > 0


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        slow(1, {}),
        (3, {"banker_commission": "each_win", "commission_step": "0.25"}),
        slow(6, {"push_on_dealer_high": "Q", "seats": 6}),
    ],
)
def test_a_banking_table_with_side_bets(seats, options):
    rules, rounds = load_rules("pai-gow-banking", **options), 600
    dealt = (hands_of(row, 7, seats) for row in deals(rules, rounds, 5, 7 + 7 * seats))
    stacks = [(*hands, dealer) for hands, dealer in dealt]
    table = seated(rules, *stacks, seats=range(1, seats + 1), keep_rounds=rounds)
    for _ in range(rounds):
        while table.phase == "betting":
            bet(table, "5.10", table.waiting.seats[0], fortune=5, insurance=2)
        if table.phase == "bank_offer":
            play(table, AcceptBank(), seat=table.waiting.seats[0])
        for seat in table.players:
            play(table, SetHouseWay(), seat=seat)
    simulated = housepoker.simulate(
        rules, rounds, 5, ante="5.10", seats=seats, side_bets={"fortune": 5, "insurance": 2}
    )
    assert_same_money(table, simulated)
    assert {history.round.banker for history in table.history} == {None, *table.players}


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(1, 6))]
)
@pytest.mark.parametrize(
    ("game", "size", "sources"),
    [
        ("caribbean-poker", 5, ["player", "dealer:2", "upcard", "loser", ["player", "dealer"]]),
        ("pai-gow-ez", 7, ["player", "player:3", "dealer:front", "dealer:back", "loser"]),
    ],
)
def test_random_side_bets_with_envy_and_folds(game, size, sources, seed):
    random, rounds = Random(seed), 200
    bets = {name: random_bet(random, sources, joker=size == 7) for name in ("one", "two")}
    bets["one"]["lines"]["line_0"] = {"cards": "player", "rank": "A", "pays": 1, "envy": 2}
    bets["one"]["fold_forfeits"] = size == 5 and seed % 2 == 0
    rules = load_rules(game, seats=3, side_bets=bets)
    dealt = (hands_of(row, size, 3) for row in deals(rules, rounds, 5, 4 * size))
    table = seated(rules, *[(*hands, dealer) for hands, dealer in dealt], seats=(1, 2, 3))
    for _ in range(rounds):
        for seat in table.players:
            bet(table, 5, seat, one="1.01", two=3)
        for seat in table.players:
            table.act_for(seat, basic)
    options = {"strategy": "basic" if size == 5 else "house-way", "ante": 5, "seats": 3}
    simulated = housepoker.simulate(
        rules, rounds, 5, side_bets={"one": "1.01", "two": 3}, **options
    )
    assert net(table) == simulated.net_cents
