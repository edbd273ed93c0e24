"""Any bet with a meter at the table, in a ruling, and in what is stored."""

import json
import random
from collections import Counter
from fractions import Fraction

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.games.meter import DRAWS, MICROCENTS
from housepoker.games.progressive import draw_of
from housepoker.table import (
    Bet,
    Fold,
    HistoryError,
    Meter,
    Raise,
    SeededDeck,
    StakeError,
    Table,
    Transfer,
    basic,
)
from housepoker.table.codec import digest
from tests.meters import EACH_METER, LINES, bet_with, game_with
from tests.table.helpers import NO_GAME, PAIR, START, bet, net, play, seated, transfers

TRIPS = "9s 9d 9c Ks 3d"


def cents(microcents):
    return Fraction(microcents, MICROCENTS)


def play_round(table, stakes):
    events = []
    for seat, stake in stakes.items():
        events += bet(table, 5, seat, **({"crown": stake} if stake else {}))
    while table.phase != "betting":
        events += table.act_for(table.waiting.seats[0], basic)
    return events


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("caribbean-poker", {"fold_forfeits": True}),
        ("let-it-ride", {"cards": ["player", "board"]}),
        ("pai-gow", {}),
    ],
    ids=["stud", "streets", "pai-gow"],
)
@EACH_METER
def test_play_equals_the_reference_and_conserves_money(game, keys, meter):
    spelt, draw = bet_with(meter, **keys), random.Random(str(meter))
    rules, books, seen = game_with(spelt, game, seats=4), Counter(), Counter()
    table = seated(rules, seats=(1, 2, 3), deck=SeededDeck(draw.getrandbits(30)))
    table.meter.set_rate("GBP", "0.8")
    table.sit(4, "dan", balance_cents=START, currency="GBP")
    books["meter"] = table.meter.cents
    for number in range(20 if game == "pai-gow" else 45):
        before = table.meter.fund
        stakes = {seat: draw.choice([0, 1, 1, "2.37", 5]) for seat in (1, 2, 3)} | {4: 2}
        for move in play_round(table, stakes):
            if isinstance(move, Transfer):
                books.update({move.target: move.cents})
                books.subtract({move.source: move.cents})
        history = table.history[-1]
        round_ = history.round
        hands = [hand for hand in round_.hands if "crown" in hand.stakes_cents]
        seats = [
            reference.MeterSeat(
                reference.lines_that_fit(
                    spelt, reference.Deal(hand.dealt, board=round_.board), pai_gow=game == "pai-gow"
                ),
                hand.stakes_cents["crown"],
                hand.decision == "fold",
                1 / Fraction(hand.rate),
                Fraction(draw_of(round_, hand), DRAWS),
            )
            for hand in hands
        ]
        due = reference.settle_meter(spelt, *map(cents, before), seats)
        results = [[won for won in hand.results if won.wager == "crown"] for hand in hands]
        handed = [sum(won.stake_cents + won.net_cents for won in each) for each in results]
        assert (tuple(handed), *map(cents, table.meter.fund)) == due[:3]
        assert (books["meter"], books["reserve"]) == (due.meter // 1, due.reserve // 1)
        assert not any(cents for name, cents in books.items() if name.startswith("stakes"))
        seen.update(won.line for each in results for won in each)
        if number % 9 == 0:
            assert hp.RoundHistory.from_json(json.dumps(history.to_json())) == history
            table = Table.restore(json.dumps(table.save()))
    assert seen.keys() >= {"trips", "two_pair"} or seen.keys() >= {"high_pair", "pair"}
    assert bool(seen["must_hit_by"]) == ("must_hit_by" in meter)


def test_the_reserve_restarts_the_meter_and_the_house_makes_up_the_seed():
    rules = game_with(bet_with({"contribution": "50%", "reserve": "25%"}))
    for kept, start, from_house in [(300, 1000, 675), (2000, 2025, 0)]:
        meter = Meter(5000 * MICROCENTS, reserve_microcents=kept * MICROCENTS)
        table = seated(rules, (TRIPS, NO_GAME), meter=meter)
        bet(table, 1, crown=1)
        moves = transfers(play(table, Raise()))
        assert (meter.cents, meter.reserve_microcents, net(table)) == (start, 0, 100 + 5050 - 100)
        assert [move for move in moves if {"meter", "reserve"} & set(move)] == [
            ("house", "meter", 50),
            ("house", "reserve", 25),
            ("reserve", "meter", kept + 25),
            *[("house", "meter", from_house)] * bool(from_house),
            ("meter", "wallet:ann", 5050),
        ]


def test_a_capped_meter_waits_and_its_reserve_fills_it_no_higher():
    rules = game_with(bet_with({"contribution": "100%", "cap": 12}))
    meter = Meter(1150 * MICROCENTS, reserve_microcents=900 * MICROCENTS)
    table = seated(rules, (NO_GAME, PAIR), (TRIPS, NO_GAME), meter=meter)
    play_round(table, {1: 2})
    assert meter.fund == (1200 * MICROCENTS, 1050 * MICROCENTS)
    play_round(table, {1: 2})
    assert table.history[-1].round.hands[0].results[-1].net_cents == 1200 - 200
    assert meter.fund == (1200 * MICROCENTS, 50 * MICROCENTS)


def test_the_bet_that_reaches_the_limit_wins_even_after_a_fold():
    rules = game_with(bet_with({"contribution": "50%", "must_hit_by": 20}, fold_forfeits=True))
    table = seated(rules, (NO_GAME, PAIR), meter=Meter(1990 * MICROCENTS))
    bet(table, 1, crown=1)
    play(table, Fold())
    assert (net(table), table.meter.cents) == (2000 - 200, 1000)
    view = table.view(1)
    assert view.round.jackpot == "Jackpot! You win 20.00 as the meter must hit."
    assert view.wagers[1].paytable[-1].label == "Must hit by 20"


def test_a_meter_that_must_hit_does_so_evenly_on_its_way():
    lines = {"never": {"hand": "royal_flush", "rank": "2", "share": "100%"}}
    terms = {"contribution": "100%", "seed": 0, "must_hit_by": 5}
    table, wins = seated(game_with(bet_with(terms, lines)), deck=SeededDeck(1)), Counter()
    while wins.total() < 300:
        bet(table, 1, crown=1)
        play(table, Fold())
        wins.update(won.net_cents for won in table.history[-1].round.hands[0].results[2:])
    assert sorted(wins) == [100, 200, 300, 400, 500]
    # Chi-squared with four degrees of freedom passes 18.5 once in a thousand.
    assert sum((count - 60) ** 2 / 60 for count in wins.values()) < 18.5


def test_envy_is_the_houses_and_comes_beside_the_meter():
    table = seated(game_with(bet_with({})), (TRIPS, "Ah Jh 9h 5d 3h", NO_GAME), seats=(1, 2))
    play_round(table, {1: 0, 2: 1})
    results = table.history[-1].round.hands[1].results
    assert [(won.wager, won.net_cents) for won in results[-2:]] == [("envy", 200), ("crown", 0)]
    assert table.meter.microcents == 1062_125_000


def test_only_a_reserve_needs_the_new_versions_and_a_changed_one_is_found():
    for meter, version in [({}, 1), ({"reserve": "5%"}, 2)]:
        table = seated(game_with(bet_with(meter)), (NO_GAME, PAIR))
        play_round(table, {1: 1})
        history = table.history[-1].to_json()
        assert history["version"] == table.save()["version"] == version
    history["round"]["reserve_microcents"][1] += 1
    del history["sha256"]
    with pytest.raises(HistoryError, match="reserve_microcents"):
        hp.RoundHistory.from_json(history | {"sha256": digest(history)})


def test_a_discontinued_meter_takes_no_bet_and_hands_on_its_reserve():
    meter, heir = Meter(700, reserve_microcents=50), Meter(1)
    table = seated(game_with(bet_with({"cap": 20})), meter=meter)
    meter.discontinue()
    with pytest.raises(StakeError, match="discontinued"):
        play(table, Bet.of(1), Bet.of(1, "crown"))
    assert (meter.move_to(heir), meter.fund, heir.fund) == (750, (0, 0), (751, 0))


@pytest.mark.parametrize(
    ("cards", "line", "gain", "words"),
    [
        (TRIPS, "trips", 1734 - 200, "wins the whole meter, 17.34"),
        ("As Ad 9c 9h 3d", "two_pair", 520 - 200, "Two pair wins 30% of the meter, 5.20"),
        ("9s 9d Ac Ks 3d", "pair", 300, "pays 3 to 2"),
        # At this stake the odds hand over 5.00, and the fixed prize only 2.50.
        ("As Ad 9c Ks 3d", "pair", 300, "pays 3 to 2"),
        ("Ts 9d 7c Ks 3d", None, -200, "win no progressive prize"),
    ],
)
def test_a_ruling(cards, line, gain, words):
    rules = game_with(bet_with({"cap": 20}))
    ruling = hp.settle(rules, player=cards, dealer=NO_GAME, side_bets={"jackpot": 2}, meter="17.34")
    won = ruling.wagers[-1]
    assert (won.wager, won.line, won.net_cents) == ("crown", line, gain)
    assert words in won.reason
    with pytest.raises(hp.InputError, match=r"stops at 20\.00"):
        hp.settle(rules, player=cards, dealer=NO_GAME, side_bet=1, meter=21)


@pytest.mark.parametrize(
    ("meter", "lines", "cause"),
    [
        ({"reserve": "40%"}, LINES, "more than the whole bet"),
        ({"cap": 10}, LINES, "cap: must be above the seed"),
        ({"must_hit_by": 5}, LINES, "must_hit_by: must be above the seed"),
        ({"cap": 20, "must_hit_by": 30}, LINES, "drop the cap"),
        ({"must_hit_by": 30, "contribution": 0}, LINES, "without a contribution"),
        ({"cap": 20}, {"two_pair": LINES["two_pair"]}, "only after the whole meter is won"),
        ({}, {"must_hit_by": LINES["trips"]}, "rename the line"),
        ({"must_hit": 20}, LINES, "did you mean 'must_hit_by'"),
    ],
)
def test_a_meter_with_no_sense_is_refused(meter, lines, cause):
    with pytest.raises(hp.RulesError, match=cause):
        game_with(bet_with(meter, lines))


def test_the_jackpot_key_is_such_a_bet():
    old = hp.load_rules("caribbean-poker", jackpot={"fixed_prizes": {"pair": 2}})
    new = game_with(old.all_side_bets["progressive"].as_table())
    tables = [seated(rules, deck=SeededDeck(5)) for rules in (old, new)]
    for _ in range(40):
        for table, wager in zip(tables, ("progressive", "crown"), strict=True):
            bet(table, 1, **{wager: 1})
            table.act_for(1, basic)
    assert (tables[0].meter, net(tables[0])) == (tables[1].meter, net(tables[1]))
    with pytest.raises(hp.RulesError, match="one meter, and the progressive bet has it"):
        hp.load_rules(old, side_bets={"crown": bet_with({})})
