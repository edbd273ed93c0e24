"""Fractional prices, full tables, fouls and the rounding of commission, against the reference."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import housepoker as hp
from housepoker import reference
from housepoker.errors import FoulError, RulesError
from housepoker.rules import describe, load_rules
from housepoker.table import AcceptBank, Exchange, Raise, RoundHistory, SeededDeck, SetHand, settle
from tests.table.helpers import POOR, bet, net, play, seated
from tests.table.test_against_reference import deals, units

PRICES = {"high_card": Fraction(1, 3), "pair": Fraction(4, 3), "two_pair": Fraction(5, 2)}
ODD_STUD = load_rules("caribbean-stud", paytable=PRICES)
ACES = "Ah Qd As Jc 9h 5h 3c"


@settings(max_examples=40)
@given(deals(2, 5), st.integers(100, 10_000))
def test_fractional_prices_round_down(hands, ante):
    table = seated(ODD_STUD, hands)
    bet(table, units(ante))
    play(table, Raise())
    paytable = reference.stud.PAYTABLE | PRICES
    assert net(table) == reference.settle_stud(*hands, ante, paytable=paytable)


def test_a_ruling_names_the_odds():
    ruling = settle(ODD_STUD, player="7c 7d 5s 4s 2s", dealer="Ac Kd 9s 8h 3c", ante=1)
    assert [wager.net_cents for wager in ruling.wagers] == [100, 266]
    assert "pays 4 to 3" in ruling.explanation


def test_analysis_includes_the_rounding():
    whole, rounded = (hp.analyze(ODD_STUD, "basic", ante=ante) for ante in (3, 1))
    # Of a raise of 200 cents, 1 to 3 and 4 to 3 each lose two thirds of a cent.
    wins = whole.outcomes["win_high_card"] + whole.outcomes["win_pair"]
    lost = Fraction(2, 300) * wins / whole.combinations
    assert rounded.house_edge_exact - whole.house_edge_exact == lost
    assert "4 to 3 and 1 to 3 are rounded down" in rounded.notes[0]
    assert not whole.notes


def test_advice_and_simulation_include_the_rounding():
    raised = hp.advise(ODD_STUD, "7c 7d 5s 4s 2s", up="3h", ante=1).best
    nets = {"win_pair": 366, "dealer_does_not_qualify": 100, "dealer_wins": -300, "tie": 0}
    total = sum(nets[outcome] * count for outcome, count in raised.outcomes.items())
    assert raised.ev_exact == Fraction(total, 100 * sum(raised.outcomes.values()))
    odd, usual = (hp.simulate(g, 5000, 1, strategy="basic") for g in (ODD_STUD, "caribbean-stud"))
    gains = {"win_high_card": 66 - 200, "win_pair": 266 - 200, "win_two_pair": 500 - 400}
    gained = sum(cents * odd.outcomes[outcome] for outcome, cents in gains.items())
    assert usual.house_edge - odd.house_edge == pytest.approx(gained / 100 / 5000)


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        ("pai-gow", {"seats": 7}, "seats: .*cards for 6 hands"),
        ("caribbean-stud", {"seats": 8}, "seats: .*1 to 7"),
        ("five-card-poker", {"table_boxes": 8}, "table_boxes: .*1 to 7"),
    ],
)
def test_too_many_seats_are_refused(game, changes, message):
    with pytest.raises(RulesError, match=message):
        load_rules(game, **changes)


def test_seven_seats_can_all_buy_a_card():
    seats = range(1, 8)
    table = seated(load_rules("five-card-poker", seats=7), seats=seats, deck=SeededDeck(1))
    for seat in seats:
        bet(table, 10, seat)
    for seat in seats:
        play(table, Exchange(table.view(seat).hand.held.cards[0]), Raise(), seat=seat)
    (history,) = table.history
    round_ = RoundHistory.from_json(history.to_json()).round
    assert len({*round_.dealer, *(c for h in round_.hands for c in h.cards + h.dealt)}) == 47
    for hand in round_.hands:
        paid = reference.settle_stud(hand.cards, round_.dealer, 1000, exchanged=True)
        assert net(table, hand.seat) == paid


@pytest.mark.parametrize("foul", ["loses", "house-way"])
@settings(max_examples=20)
@given(
    hands=deals(7, 7, joker=True),
    stakes=st.lists(st.integers(500, 10_000), min_size=6, max_size=6),
    picks=st.lists(st.integers(0, 20), min_size=6, max_size=6),
    rounding=st.sampled_from(["up", "down"]),
)
def test_six_seats_set_at_random_against_a_banker(foul, hands, stakes, picks, rounding):
    options = {"foul": foul, "commission_step": 0.25, "commission_rounding": rounding}
    table = seated(
        load_rules("pai-gow-banking", seats=6, **options), hands, hands, seats=range(1, 7)
    )
    for seat, stake in enumerate(stakes, 1):
        bet(table, units(stake), seat)
    table.void()
    for seat, stake in enumerate(stakes[1:], 2):
        bet(table, units(stake), seat)
    play(table, AcceptBank())
    made = []
    for seat, (hand, pick) in enumerate(zip(hands, picks, strict=False), 1):
        front = list(combinations(hand, 2))[pick]
        assert SetHand(front) in table.legal_actions(seat)
        play(table, SetHand(front), seat=seat)
        made.append((front, [card for card in hand if card not in front]))

    dealer, others = reference.house_way(hands[-1], "classic"), list(zip(made, stakes, strict=True))
    expected = reference.settle_banked_round(
        made[0], dealer, stakes[0], others[1:], step=25, rounding=rounding, foul=foul
    )
    assert [net(table, seat) for seat in range(1, 7)] == [expected.banker, *expected.seats]
    assert RoundHistory.from_json(table.history[-1].to_json()) == table.history[-1]


@pytest.mark.parametrize(
    ("foul", "cents", "said"),
    [("loses", -1000, "loses by a foul"), ("house-way", 950, "Ah As in front was a foul")],
)
def test_a_ruling_on_a_foul(foul, cents, said):
    rules, dealer = load_rules("pai-gow", foul=foul), "Kd Tc 9d 7c 5d 4c 3s"
    ruling = settle(rules, player=ACES, dealer=dealer, front="Ah As", ante=10)
    assert (ruling.net_cents, said in ruling.explanation) == (cents, True)
    assert "foul" not in settle(rules, player=ACES, dealer=dealer, front="Jc Qd").explanation
    assert describe(rules) != describe("pai-gow")
    with pytest.raises(FoulError):
        settle("pai-gow", player=ACES, dealer=dealer, front="Ah As")


def test_a_foul_loses_even_to_a_hand_that_pushes_but_keeps_its_side_bets():
    straight, queen_high = "Ah Ks Qd Jc Th 5h 3c", "Qc Ts 9d 7c 5d 4c 3s"
    table = seated(load_rules("pai-gow-ez", foul="loses"), (straight, queen_high))
    bet(table, 10, fortune=1)
    assert table.preview(1, "Ah Ks").foul.endswith("Played so, it loses.")
    play(table, SetHand("Ah Ks"))
    assert net(table) == -1000 + reference.settle_fortune(straight, 100)


def test_other_seats_do_not_learn_of_a_foul_before_the_showdown():
    def seen_by_the_other_seat(front):
        rules = load_rules("pai-gow", seats=2, foul="loses")
        table = seated(rules, (ACES, "Js Jh Ts Th 8s 8h 2d", POOR), seats=(1, 2))
        bet(table, 10, 1), bet(table, 10, 2)
        return play(table, SetHand(front)), table.view(2)

    assert seen_by_the_other_seat("Ah As") == seen_by_the_other_seat("Qd Jc")


@pytest.mark.parametrize("foul", ["loses", "house-way"])
def test_scoring_settles_a_foul_as_the_table_does(foul):
    rules = load_rules("pai-gow-face-up", foul=foul)
    score = hp.score_strategy(rules, lambda hands, _: np.zeros(len(hands), int), 60, 3, ante=10)
    hands = [[str(hp.Card(code)) for code in row] for row in hp.deal(rules, 60, 3).tolist()]
    nets = [
        reference.settle_pai_gow(
            (row[:2], row[2:7]),
            reference.house_way(row[7:], "classic"),
            1000,
            commission=Fraction(0),
            push_on=[14],
            foul=foul,
        )
        for row in hands
    ]
    assert score.house_edge == pytest.approx(-sum(nets) / 60_000)


@pytest.mark.parametrize(
    ("step", "rounding", "commission"),
    [(0.25, "up", 50), (0.25, "down", 25), (1, "down", 0), (None, "up", 35), (None, "down", 35)],
)
def test_commission_rounding(step, rounding, commission):
    # 5% of 7.10 is 0.355.
    rules = load_rules("pai-gow", commission_step=step, commission_rounding=rounding)
    ruling = settle(rules, player=ACES, dealer="Kd Tc 9d 7c 5d 4c 3s", ante="7.10")
    assert ruling.net_cents == 710 - commission
    analysis = hp.analyze(rules, ante="7.10")
    wins, losses = analysis.outcomes["win"], analysis.outcomes["loss"]
    edge = Fraction(710 * losses - (710 - commission) * wins, 710 * analysis.combinations)
    assert analysis.house_edge_exact == edge
