"""Expected figures are Michael Shackleford's (Wizard of Odds), unless they are reasoned here."""

import dataclasses
import json
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import comb

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.analysis.recent import Recent
from housepoker.families.stud import exact
from housepoker.families.stud.chart import UPCARDS

DEALS = 19_933_230_517_200
BEST_PLAY = {
    "win_royal_flush": (201, 16_759_740),
    "win_straight_flush": (101, 156_929_720),
    "win_four_of_a_kind": (41, 2_832_435_800),
    "win_full_house": (15, 16_624_475_280),
    "win_flush": (11, 21_856_990_280),
    "win_straight": (9, 43_805_516_100),
    "win_three_of_a_kind": (7, 234_242_908_320),
    "win_two_pair": (5, 488_012_139_360),
    "pair_or_less": (3, 2_343_248_003_808),
    "dealer_does_not_qualify": (1, 4_532_514_033_720),
    "tie": (0, 321_623_100),
    "fold": (-1, 9_523_005_974_460),
    "dealer_wins": (-3, 2_726_592_727_512),
}
HANDS = {
    "royal_flush": 4,
    "straight_flush": 36,
    "four_of_a_kind": 624,
    "full_house": 3_744,
    "flush": 5_108,
    "straight": 10_200,
    "three_of_a_kind": 54_912,
    "two_pair": 123_552,
    "pair": 1_098_240,
    "high_card": 1_302_540,
}


@pytest.fixture(scope="module")
def stud():
    return hp.analyze("caribbean-stud")


@pytest.fixture(scope="module")
def oasis():
    return hp.analyze("five-card-poker")


def test_best_play_gives_the_published_counts(stud):
    outcomes = dict(stud.outcomes)
    outcomes["pair_or_less"] = outcomes.pop("win_pair") + outcomes.pop("win_high_card")
    assert outcomes == {name: count for name, (_, count) in BEST_PLAY.items()}
    assert stud.combinations == DEALS
    assert stud.house_edge_exact == Fraction(1_041_372_912_372, DEALS)
    pays = {line.outcome: line.pays for line in stud.return_table}
    assert all(pays.get(name, pays["win_pair"]) == net for name, (net, _) in BEST_PLAY.items())


def test_the_figures_follow_from_the_published_table(stud):
    assert f"{stud.house_edge:.3%} {stud.element_of_risk:.3%}" == "5.224% 2.555%"
    assert f"{stud.return_to_player:.2%}" == "97.44%"
    squares = sum(net * net * count for net, count in BEST_PLAY.values()) / DEALS
    assert stud.standard_deviation == pytest.approx((squares - stud.house_edge**2) ** 0.5)
    assert stud.hit_rate == sum(count for net, count in BEST_PLAY.values() if net > 0) / DEALS
    assert stud.average_wager == pytest.approx(3 - 2 * BEST_PLAY["fold"][1] / DEALS)


def test_basic_strategy_loses_the_published_antes():
    assert hp.analyze("caribbean-stud", "basic").house_edge_exact * DEALS == 1_041_417_758_724


def test_fixed_strategies_fold_what_they_say_and_never_beat_best_play(stud):
    names = ("basic", "ace-king-jack-8-3", "pair-or-better", "always-raise")
    results = [hp.analyze("caribbean-stud", name) for name in names]
    edges = [result.house_edge_exact for result in (stud, *results)]
    assert edges == sorted(set(edges))
    assert results[2].outcomes["fold"] == HANDS["high_card"] * comb(47, 5) * 5
    assert results[3].outcomes["fold"] == 0


def test_the_cap_costs_what_it_cuts_off(stud):
    assert hp.analyze("caribbean-poker", ante=100).house_edge_exact == stud.house_edge_exact
    capped = hp.analyze("caribbean-poker", ante=500)
    cut = sum((net - 50) * count for net, count in BEST_PLAY.values() if net > 50)
    assert capped.house_edge_exact == stud.house_edge_exact + Fraction(cut, DEALS)
    assert capped.return_table[0].net == Decimal("25000.00")
    assert any("cap" in note for note in capped.notes)


def test_best_play_is_solved_for_the_prices(stud):
    # At 1,000 to 1, any high card that can beat some qualifying hand is worth a raise.
    rich = hp.analyze(hp.load_rules("caribbean-stud", paytable={"high_card": 1000}))
    assert rich.outcomes["fold"] < stud.outcomes["fold"]
    stale = stud.house_edge_exact - Fraction(2 * 999 * stud.outcomes["win_high_card"], DEALS)
    assert rich.house_edge_exact < stale


def test_the_bought_card(oasis):
    assert f"{oasis.house_edge:.3%}" == "1.037%"
    assert oasis.combinations == 42 * DEALS == sum(oasis.outcomes.values())
    lines = {(line.outcome, line.exchanged): line for line in oasis.return_table}
    assert (lines["fold", True].pays, lines["fold", True].wagered) == (-2, 2)
    assert (lines["win_flush", True].pays, lines["win_flush", True].wagered) == (10, 4)
    assert oasis.outcomes["fold_after_exchange"] == lines["fold", True].combinations


def test_a_card_too_dear_to_buy_leaves_the_plain_game(stud):
    dear = hp.analyze(hp.load_rules("five-card-poker", exchange={"fee": 100}))
    assert dear.house_edge_exact == stud.house_edge_exact
    fixed = hp.analyze("five-card-poker", "basic")
    assert fixed.house_edge_exact * DEALS == 1_041_417_758_724
    assert "never buys" in fixed.notes[0]


def test_the_solver_values_dealt_hands_as_advice_does(oasis):
    dealt = hp.deal("five-card-poker", 60, seed=2)
    values = oasis.play.solve().values(dealt[:, :5], dealt[:, 5])
    for cards, row in zip(dealt.tolist(), values, strict=True):
        options = hp.advise("five-card-poker", cards[:5], up=cards[5]).options
        assert sorted(row / 100, reverse=True) == pytest.approx([option.ev for option in options])


def test_the_bonus_bet(oasis):
    assert f"{oasis.bonus.return_to_player:.2%}" == "94.09%"
    assert oasis.side_bets == (oasis.bonus,)
    every_line = {"limits": [1, 5], "paytable": dict.fromkeys(HANDS, 1)}
    bonus = hp.analyze(hp.load_rules("caribbean-stud", bonus=every_line), side_bet=2).bonus
    assert bonus.outcomes == HANDS | {"loss": 0}
    assert (bonus.house_edge, bonus.stake, bonus.standard_deviation) == (-1, 2, 0)


def test_the_chart_agrees_with_the_strategy_it_shows(stud):
    chart = hp.analyze("caribbean-stud", "basic").chart
    rows = {row["hand"]: row for row in chart.rows()}
    for ranks in ("AKQ83", "AKJ83", "AK952", "AKQT4"):
        hand = [rank + suit for rank, suit in zip(ranks, "ssshh", strict=True)]
        raised = [reference.raises(hand, f"{up}d", "basic") for up in UPCARDS]
        assert [rows[ranks][up] == "R" for up in UPCARDS] == raised
    best, *_, worst = stud.chart.lines
    assert best.hand.endswith("or better")
    assert {cell.letter for cell in best.cells if cell} == {"R"}
    assert worst.hand.endswith("or worse")
    assert {cell.letter for cell in worst.cells} == {"F"}
    (only,) = hp.analyze("caribbean-stud", "always-raise").chart.rows()
    assert only == {"hand": "Any hand"} | dict.fromkeys(UPCARDS, "R")


def test_the_chart_for_the_bought_card(oasis):
    rows = {row["hand"]: row for row in oasis.chart.rows()}
    assert {rows["No game, flush draw"][up].upper() for up in UPCARDS} == {"X"}
    assert {rows["Full house"][up] for up in UPCARDS} == {"R"}


def test_a_chart_gives_its_own_edge(stud):
    # Best play heeds suits, and `basic` is one of the strategies that a chart could state.
    basic = hp.analyze("caribbean-stud", "basic")
    assert basic.chart.house_edge == 1_041_417_758_724 / DEALS
    assert stud.house_edge < stud.chart.house_edge <= basic.house_edge
    assert f"{stud.chart.house_edge:.4%}" in stud.chart.legend


def test_a_small_letter_is_the_move_worth_most_not_the_commonest(stud):
    gains = []
    for suits in product("cdhs", repeat=5):
        # The upcard is a club, and the player's ten may as well be a spade.
        if suits[2] == "s" and len(set(suits)) > 1:
            hand = [rank + suit for rank, suit in zip("AKT32", suits, strict=True)]
            ev = {o.action: o.ev for o in hp.advise("caribbean-stud", hand, up="Tc").options}
            gains.append(ev["raise"] - ev["fold"])
    assert sum(gain > 0 for gain in gains) < len(gains) / 2
    assert sum(gains) > 0
    assert next(row["T"] for row in stud.chart.rows() if row["hand"] == "AKT32") == "r"


def draw_of(four):
    ranks = {UPCARDS.index(card[0]) for card in four}
    straights = [{(low + n) % 13 for n in range(5)} for low in range(-1, 9)]
    outs = sum(len(ranks) == 4 and ranks < straight for straight in straights)
    suited = len({card[1] for card in four}) == 1
    return (3 + bool(outs)) if suited else min(outs, 2)


def by_the_chart(rows, hand, up):
    """The column of `values` that a reader of the chart plays. Two pair or better is raised."""
    value = reference.evaluate(hand)
    if value.category not in ("high_card", "pair"):
        return 1
    ranks = sorted((card[0] for card in hand), key=UPCARDS.index, reverse=True)
    if value.category == "pair":
        name = f"Pair of {max(ranks, key=ranks.count)}s"
    else:
        ace_kings = {"Q": "Ace-king-queen", "J": "Ace-king-jack"}
        name = ace_kings.get(ranks[2], "Other ace-king") if ranks[1] == "K" else "No game"
    draws = [draw_of(hand[:place] + hand[place + 1 :]) for place in range(5)]
    if max(draws):
        words = ("inside straight", "open straight", "flush", "straight flush")[max(draws) - 1]
        name += f", {words} draw"
    row = rows.get(name) or rows[f"{name}, {'a' if up[0] in ranks else 'no'} match"]
    spare = [place for place in range(5) if draws[place] == max(draws)]
    discard = min(spare, key=lambda place: UPCARDS.index(hand[place][0]))
    return {"F": 0, "R": 1, "X": 2 + discard}[row[up[0]].upper()]


@pytest.mark.slow
def test_a_reader_of_the_chart_for_the_bought_card_gets_its_edge(oasis):
    rows = {row["hand"]: row for row in oasis.chart.rows()}
    assert by_the_chart(rows, ["As", "Kd", "Qh", "9c", "5s"], "5d") == 1
    assert "Exchange the lowest card that the row's draw can spare" in oasis.chart.legend
    dealt = hp.deal("five-card-poker", 30_000, seed=3, cards=6)
    values = oasis.play.solve().values(dealt[:, :5], dealt[:, 5]) / 100
    cards = [[str(hp.Card(code)) for code in row] for row in dealt.tolist()]
    played = [by_the_chart(rows, row[:5], row[5]) for row in cards]
    lost = values.max(axis=1) - values[range(len(played)), played]
    error = lost.std() / len(lost) ** 0.5
    assert lost.mean() == pytest.approx(oasis.chart.house_edge - oasis.house_edge, abs=4 * error)
    assert error < lost.mean() / 8


def test_each_wagers_return_says_what_it_assumes(stud, oasis):
    found = {each.wager: each for each in stud.wager_returns() + oasis.wager_returns()[1:]}
    returns = {wager: f"{each.return_to_player:.2%}" for wager, each in found.items()}
    assert returns == {"ante": "97.44%", "progressive": "75.79%", "bonus": "94.09%"}
    assert "long run" in found["progressive"].assumes


def test_a_result_is_frozen_and_travels(stud):
    with pytest.raises(dataclasses.FrozenInstanceError):
        stud.house_edge = 0
    with pytest.raises(TypeError):
        stud.outcomes["fold"] = 0
    assert pickle.loads(pickle.dumps(stud)) == stud
    assert hash(stud) == hash(hp.analyze("caribbean-stud"))
    document = json.loads(json.dumps(stud.to_dict(), allow_nan=False))
    assert Fraction(document["house_edge_exact"]) == stud.house_edge_exact
    assert document["return_table"][0]["net"] == "201.00"
    assert repr(stud) == "<Analysis of caribbean-stud, optimal: house edge 5.2243%>"


def test_frames_and_notebooks():
    result = hp.analyze(hp.load_rules("caribbean-stud", title="<b>Mine</b>"))
    assert result.to_frame()["combinations"].sum() == DEALS
    assert result.jackpot.to_frame()["probability"].sum() == pytest.approx(1)
    page = result._repr_html_()
    assert "&lt;b&gt;Mine" in page
    assert "Break-even meter" in page


def test_threads_do_not_change_the_counts_and_progress_reaches_the_end(monkeypatch):
    seen = []
    monkeypatch.setattr(exact, "_tallies", Recent(1))
    one = hp.analyze("caribbean-stud", "basic", threads=1, progress=lambda *at: seen.append(at))
    monkeypatch.setattr(exact, "_tallies", Recent(1))
    assert one == hp.analyze("caribbean-stud", "basic", threads=3)
    assert seen[-1][0] == seen[-1][1]


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("caribbean-stud", {"strategy": "house-way"}, "unknown strategy"),
        ("caribbean-stud", {"banker": True}, "cannot bank"),
        ("caribbean-stud", {"ante": 0}, "the ante must be more than zero"),
        ("caribbean-stud", {"meter": -1}, "the meter cannot be negative"),
        ("caribbean-stud", {"other_seats": 2}, "no bet that pays envy"),
        ("caribbean-stud", {"side_bet": 2}, "no side bet whose stake"),
        ("caribbean-stud", {"threads": 0}, "threads must be at least 1"),
        ("caribbean-stud", {"progress": True}, "progress must be a function"),
        ("five-card-poker", {"meter": 100}, "no jackpot"),
        ("five-card-poker", {"side_bet": "1.005"}, "finer than a cent"),
        ("pai-gow", {"other_seats": 6}, "other seats must be at most 5"),
        ("pai-gow", {"meter": 1}, "no jackpot"),
        ("caribbean", {}, "caribbean-stud"),
    ],
)
def test_bad_input(game, options, message):
    with pytest.raises(hp.InputError, match=message):
        hp.analyze(game, **options)


def test_the_greatest_ante_at_the_greatest_price_is_an_error_or_right():
    rules = hp.load_rules("caribbean-stud", paytable={"royal_flush": 10**6})
    with pytest.raises(hp.InputError):
        hp.analyze(rules, ante=10**12)
    assert hp.analyze(rules, ante=10**9).house_edge_exact == hp.analyze(rules).house_edge_exact
