"""Whole rounds: the simulator's own deals, played and priced again by the reference."""

from collections import Counter
from fractions import Fraction
from math import floor
from statistics import stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housepoker as hp
from housepoker import reference
from housepoker.money import to_decimal
from tests.hands import RANKINGS, texts
from tests.marks import slow

SEEDS = st.integers(0, 2**64 - 1)
ANTES = st.sampled_from([100, 510, 700, 50_000])
FIXED = ["basic", "ace-king-jack-8-3", "pair-or-better", "always-raise"]


def dealt(game, rounds, seed, cards=None):
    return [texts(row) for row in hp.deal(game, rounds, seed, cards=cards).tolist()]


def assert_money(result, nets, antes_cents):
    assert result.net_cents == sum(nets)
    assert result.house_edge == pytest.approx(-sum(nets) / len(nets) / antes_cents)
    assert result.standard_error == pytest.approx(stdev(nets) / len(nets) ** 0.5 / antes_cents)


@settings(max_examples=20)
@given(SEEDS, st.integers(2, 600), ANTES, st.sampled_from(FIXED), st.sampled_from([None, 20, 900]))
def test_stud(seed, rounds, ante, strategy, cap):
    rules = hp.load_rules("caribbean-poker", max_payout=cap)
    nets, wagered, outcomes = [], 0, Counter()
    for cards in dealt(rules, rounds, seed):
        player, dealer = cards[:5], cards[5:]
        raised = reference.raises(player, dealer[-1], strategy)
        nets.append(
            reference.settle_stud(player, dealer, ante, raised=raised, max_payout=cap and cap * 100)
        )
        wagered += ante * (3 if raised else 1)
        outcome = reference.stud_outcome(player, dealer, raised=raised)
        names = {"win": f"win_{reference.evaluate(player).category}", "loss": "dealer_wins"}
        outcomes[names.get(outcome, outcome)] += 1
    result = hp.simulate(rules, rounds, seed, strategy=strategy, ante=to_decimal(ante))
    assert Counter(result.outcomes) == outcomes
    assert result.return_to_player == pytest.approx(1 + sum(nets) / wagered)
    assert_money(result, nets, ante)


@settings(max_examples=12)
@given(
    SEEDS,
    ANTES,
    st.sampled_from(["classic", "foxwoods", "trump-plaza"]),
    st.booleans(),
    st.sampled_from(RANKINGS),
    st.sampled_from([None, 25]),
)
def test_pai_gow(seed, stake, way, banker, ranking, step):
    rules = hp.load_rules("pai-gow", commission_step=step and to_decimal(step), **ranking)
    nets = []
    for cards in dealt(rules, 100, seed):
        player = reference.house_way(cards[:7], way, **ranking)
        dealer = reference.house_way(cards[7:], "classic", **ranking)
        if banker:
            nets.append(
                reference.settle_banked_round(player, dealer, stake, step=step, **ranking).banker
            )
        else:
            nets.append(reference.settle_pai_gow(player, dealer, stake, step=step, **ranking))
    result = hp.simulate(rules, 100, seed, strategy=way, ante=to_decimal(stake), banker=banker)
    assert result.outcomes == Counter("win" if n > 0 else "loss" if n else "push" for n in nets)
    assert_money(result, nets, stake)


@pytest.mark.parametrize(
    ("game", "high_card", "strategy"),
    [
        ("pai-gow-ez", 12, "house-way"),
        ("pai-gow-face-up", 14, "house-way"),
        ("pai-gow-face-up", 14, "optimal"),
    ],
)
def test_games_that_push_on_the_dealers_high_card(game, high_card, strategy):
    way, nets = hp.load_rules(game).house_way.name, []
    for cards in dealt(game, 300, 1):
        dealer, by_the_way = (reference.house_way(hand, way) for hand in (cards[7:], cards[:7]))
        choices = reference.legal_settings(cards[:7]) if strategy == "optimal" else [by_the_way]
        terms = {"commission": Fraction(0), "push_on": [high_card]}
        nets.append(max(reference.settle_pai_gow(each, dealer, 500, **terms) for each in choices))
    assert_money(hp.simulate(game, 300, 1, strategy=strategy), nets, 500)


@pytest.mark.parametrize(
    "rounds", [100, slow(400), pytest.param(2500, marks=pytest.mark.exhaustive)]
)
@pytest.mark.parametrize(("seats", "cut"), [(5, "net"), (3, "each_win"), (1, "net")])
def test_a_banking_table_with_side_bets(seats, cut, rounds):
    rules, nets = hp.load_rules("pai-gow-banking", banker_commission=cut), []
    for number, cards in enumerate(dealt(rules, rounds, 2, 7 + 7 * seats), 1):
        own, dealers, *others = (cards[start : start + 7] for start in range(0, len(cards), 7))
        settings = [reference.house_way(hand) for hand in (dealers, own, *others)]
        banker = reference.seat_offered_bank(number) or 0
        if banker == 1:
            opponents = [(setting, 500) for setting in settings[2:]]
            terms = {"on_each_win": cut == "each_win"}
            bank = reference.settle_banked_round(settings[1], settings[0], 500, opponents, **terms)
            nets.append(bank.banker)
            continue
        main = reference.settle_pai_gow(
            settings[1], settings[banker if banker <= seats else 0], 500
        )
        fortune = reference.settle_fortune(own, 500) + reference.envy(others, 500)
        nets.append(main + fortune + reference.settle_insurance(own, 100))
    result = hp.simulate(rules, rounds, 2, seats=seats, side_bets={"fortune": 5, "insurance": 1})
    assert_money(result, nets, 500)


@pytest.mark.parametrize(
    "rounds", [5000, pytest.param(hp.BLOCK_ROUNDS * 2 + 999, marks=pytest.mark.exhaustive)]
)
def test_a_running_meter(rounds):
    meter, house_paid, nets = Fraction(500_000), 0, []
    for cards in dealt("caribbean-stud", rounds, 3):
        raised = reference.raises(cards[:5], cards[9])
        seat = reference.JackpotSeat(cards[:5], folded=not raised)
        (prize,), meter, paid = reference.settle_jackpot(meter, [seat])
        house_paid += paid
        nets.append(reference.settle_stud(cards[:5], cards[5:], 100, raised=raised) + prize - 100)
    result = hp.simulate(
        "caribbean-stud", rounds, 3, strategy="basic", side_bets="jackpot", threads=1
    )
    assert (result.meter * 100, result.top_ups * 100) == (floor(meter), floor(house_paid))
    assert_money(result, nets, 100)


def test_two_boxes_with_the_bought_card_and_the_bonus():
    nets = []
    for cards in dealt("five-card-poker", 600, 4, 17):
        dealer, net = cards[5:10], 0
        for hand, bought in ((cards[:5], cards[15]), (cards[10:15], cards[16])):
            net += reference.settle_bonus(hand, 200)
            move = hp.advise("five-card-poker", hand, up=dealer[-1]).best
            if exchanged := move.action == "exchange":
                hand[hand.index(str(move.discard))] = bought
                move = hp.advise(
                    "five-card-poker", hand, up=dealer[-1], discarded=move.discard
                ).best
            terms = {"raised": move.action == "raise", "exchanged": exchanged}
            net += reference.settle_stud(hand, dealer, 100, **terms)
        nets.append(net)
    assert_money(hp.simulate("five-card-poker", 600, 4, boxes=2, side_bets={"bonus": 2}), nets, 200)


def test_optimal_stud_plays_as_advice_says():
    net = 0
    for cards in dealt("caribbean-stud", 4000, 5):
        raised = hp.advise("caribbean-stud", cards[:5], up=cards[9]).best.action == "raise"
        net += reference.settle_stud(cards[:5], cards[5:], 100, raised=raised)
    assert hp.simulate("caribbean-stud", 4000, 5).net_cents == net


@pytest.mark.parametrize("rounds", [20, slow(100)])
def test_optimal_pai_gow_plays_as_advice_says(rounds):
    net = 0
    for cards in dealt("pai-gow", rounds, 6):
        best = hp.advise("pai-gow", cards[:7]).best
        net += reference.settle_pai_gow(
            (texts(map(int, best.front)), texts(map(int, best.back))),
            reference.house_way(cards[7:]),
            500,
        )
    assert hp.simulate("pai-gow", rounds, 6, strategy="optimal").net_cents == net
