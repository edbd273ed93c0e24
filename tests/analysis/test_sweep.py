import csv
import dataclasses
import io
import itertools
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import housepoker as hp
from housepoker import _core
from housepoker.analysis.sweep import sweep
from housepoker.analysis.sweep.values import read_values
from housepoker.rules.registry import load_part
from tests.bets import with_bet

# Published for Caribbean Stud at best play.
DEALS, LOSS = 19_933_230_517_200, 1_041_372_912_372
ROYALS, STRAIGHT_FLUSHES = 16_759_740, 156_929_720


@pytest.fixture(scope="module")
def caps():
    return sweep("caribbean-stud", "max_payout", [15_000, 5_000, None], ante=100)


def test_a_price_moves_the_edge_by_the_published_count():
    result = sweep("caribbean-stud", "paytable.royal_flush", "100:300:200")
    assert [point.house_edge_exact for point in result.points] == [
        Fraction(LOSS, DEALS),
        Fraction(LOSS - 2 * 200 * ROYALS, DEALS),
    ]
    assert [(point.value, point.current) for point in result.points] == [(100, True), (300, False)]
    assert (result.wager, result.rounds, result.notes) == ("main", None, ())


def test_a_cap(caps):
    cut = [51 * ROYALS, 151 * ROYALS + 51 * STRAIGHT_FLUSHES, 0]
    assert [p.house_edge_exact for p in caps.points] == [Fraction(LOSS + n, DEALS) for n in cut]
    assert [p.value for p in caps.points] == [Decimal(15_000), Decimal(5_000), None]
    assert [p.label for p in caps.points] == ["15,000", "5,000", "off"]
    assert caps.points[0].result.return_table[0].net == 15_000


def test_the_ante_under_a_cap():
    result = sweep("caribbean-poker", "ante", "1,250")
    assert result.ante is None
    capped = LOSS + 101 * ROYALS + STRAIGHT_FLUSHES
    assert [p.house_edge_exact * DEALS for p in result.points] == [LOSS, capped]


def test_commission_is_priced_from_one_count(monkeypatch):
    rules = hp.load_rules("pai-gow", house_way="foxwoods")
    hp.analyze(rules)
    monkeypatch.delattr(_core, "PaiGowDealer")
    result = sweep(rules, "commission", np.linspace(0, 0.05, 6), ante=100)
    assert [point.label for point in result.points] == ["0%", "1%", "2%", "3%", "4%", "5%"]
    for point in result.points:
        published = 0.303847 - 0.291195 * (1 - point.value)
        assert point.house_edge == pytest.approx(published, abs=0.00002)


def test_a_fixed_stud_strategy_is_counted_once(monkeypatch):
    hp.analyze("caribbean-stud", "basic")
    monkeypatch.delattr(_core, "count_stud")
    result = sweep("caribbean-stud", "paytable.royal_flush", "100,101", strategy="basic")
    losses = [point.house_edge_exact * DEALS for point in result.points]
    assert losses == [1_041_417_758_724, 1_041_417_758_724 - 2 * ROYALS]


def test_a_side_bets_key_gives_that_bets_edge():
    result = sweep("five-card-poker", "Bonus.Paytable.Flush", [100, 101], strategy="basic")
    before, after = (point.house_edge_exact for point in result.points)
    assert (result.key, result.wager) == ("bonus.paytable.flush", "bonus")
    assert float(before) == pytest.approx(1 - 0.9409, abs=0.00005)
    assert before - after == Fraction(5_108, 2_598_960)


def test_a_jackpot_has_an_edge_at_a_meter_and_in_the_long_run():
    rules = hp.load_rules("caribbean-stud", jackpot={"seed": 0, "fixed_prizes": False})
    result = sweep(rules, "jackpot.contribution", "50%,75%", meter=100_000)
    at_meter = 1 - (4 * 100_000 + 36 * 10_000) / 2_598_960
    assert [p.house_edge for p in result.points] == pytest.approx([at_meter] * 2)
    assert [p.long_run_house_edge for p in result.points] == pytest.approx([0.5, 0.25])
    assert result.notes == ()


def test_a_flat_sweep_says_why():
    (note,) = sweep("caribbean-stud", "max_payout", "5000,9000").notes
    assert "try a larger one" in note


@pytest.mark.parametrize(
    ("game", "key", "values", "options", "runs"),
    [
        ("pai-gow", "commission", [0, 0.03, 0.05], {}, 1),
        ("pai-gow", "wheel", ["second", "lowest"], {}, 2),
        ("pai-gow", "joker_in_flush", ["highest", "ace"], {}, 2),
        ("pai-gow", "house_way", ["classic", "foxwoods"], {"strategy": "classic"}, 2),
        ("pai-gow", "push_on_dealer_high", [None, "Q"], {}, 2),
        ("pai-gow-banking", "banker_commission", ["net", "each_win"], {"seats": 3}, 1),
        ("pai-gow-banking", "player_banking", [True, False], {"seats": 3}, 2),
        ("pai-gow-banking", "seats", [3, 5], {"seats": 3}, 2),
        ("pai-gow-banking", "fortune.envy.four_of_a_kind", [None, 5, 9], {"seats": 3}, 2),
        ("caribbean-stud", "paytable.pair", [0, 1, 2], {"strategy": "basic"}, 1),
        ("caribbean-stud", "paytable.high_card", [1, 9], {}, 2),
        ("caribbean-stud", "jackpot.contribution", [0.1, 0.9], {"strategy": "basic"}, 2),
        ("five-card-poker", "bonus.paytable.flush", [50, 100], {"strategy": "basic"}, 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_simulated_values_share_deals_and_all_the_counting_they_can(
    game, key, values, options, runs, monkeypatch
):
    kind = load_part(hp.load_rules(game).family, "simulation")
    made, simulator = [], kind.simulator
    monkeypatch.setattr(kind, "simulator", lambda *terms: made.append(1) or simulator(*terms))
    result = sweep(game, key, values, rounds=70_000, **options)
    assert len(made) == runs
    bets = {} if result.wager == "main" else {result.wager: result.side_bet}
    for value, point in zip(values, result.points, strict=True):
        for part in reversed(key.split(".")):
            value = {part: value}
        rules = hp.load_rules(game, **value)
        alone = hp.simulate(rules, 70_000, result.seed, side_bets=bets, **options)
        assert dataclasses.replace(point.result, seconds=alone.seconds) == alone
        bet = alone.wagers[-1]
        assert (point.house_edge, point.standard_error) == (bet.house_edge, bet.standard_error)


def test_progress_rises_to_its_end():
    for options in ({}, {"rounds": 200_000}):
        calls = []
        note = lambda *call, calls=calls: calls.append(call)  # noqa: E731
        sweep("caribbean-stud", "paytable.pair", "1,2", progress=note, **options)
        assert calls == sorted(calls)
        assert calls[-1][0] == calls[-1][1]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("100,200,500", "100 200 500"),
        (" 100, 200 ,500, ", "100 200 500"),
        ("[100; 200]", "100 200"),
        ("100 200 none", "100 200 none"),
        ("0:0.3:0.1", "0 0.1 0.2 0.3"),
        ("0:5%:2.5%", "0% 2.5% 5%"),
        ("1:10:4", "1 5 9"),
        ("3:1:-1", "3 2 1"),
        ("5:5:1", "5"),
        ("1e3:2e3:1e3,off", "1000 2000 off"),
        ("0,0.5", "0 0.5"),
        ("100:1,200:1", "100:1 200:1"),
        ("push 3:2 2", "push 3:2 2"),
    ],
)
def test_values_as_text(text, values):
    assert read_values(text) == values.split()


def test_the_limit_on_values_is_inclusive():
    assert len(read_values("1:1000:1")) == len(read_values(range(1000))) == 1000


@pytest.mark.parametrize(
    ("key", "values", "options", "cause"),
    [
        ("comission", "1%", {}, "did you mean 'commission'"),
        ("game", "1", {}, "no rule 'game'"),
        ("max_payout", "1", {}, "no rule 'max_payout'"),
        ("nine_high", "1", {}, "write insurance.paytable.nine_high"),
        ("fortune.paytable.flsh", "1", {}, "did you mean 'flush'"),
        ("commission.rate", "1", {}, "commission: must be a rate"),
        (5, "1", {}, "key is text"),
        ("commission", "1%,2%,5", {}, "commission: must be from 0 to 1"),
        ("commission", "", {}, "at least one value"),
        ("commission", [], {}, "at least one value"),
        ("commission", 0.05, {}, "values are a list"),
        ("commission", [float("nan")], {}, "must be a rate"),
        ("commission", "0,05", {}, "ambiguous"),
        ("commission_step", "1,000,5,000", {}, "ambiguous"),
        ("commission_step", "1,500, 2,500", {}, "ambiguous"),
        ("commission_step", "500:2,500:500", {}, "not a range"),
        ("commission_step", "1.000:5.000:1.000", {}, "ambiguous"),
        ("commission", "1%:5%", {}, "START:STOP:STEP"),
        ("commission", "1%:5%:0", {}, "never reaches"),
        ("commission", "5%:1%:1%", {}, "never reaches"),
        ("commission", "0:1e99:1e-99", {}, "at most 1,000"),
        ("commission", "0:1000:1", {}, "at most 1,000"),
        ("commission", itertools.repeat(0), {}, "at most 1,000"),
        ("commission", "1," * 10**6, {}, "too long"),
        ("commission", "1%", {"seed": 1}, "give the rounds"),
        ("commission", "1%", {"cluster": "unused"}, "give the rounds"),
        ("commission", "1%", {"rounds": 0}, "at least 1"),
        ("commission", "1%", {"meter": 5}, "only to the jackpot"),
        ("commission", "1%", {"output": "plot.jpg"}, r"\.png, \.svg or \.csv"),
        ("commission", "1%", {"output": "missing/plot.png"}, "there is no folder"),
        ("commission", "1%", {"by": "ante"}, "one key with its values"),
        ("commission", "1%", {"by": ("Commission", "2%")}, "overlap"),
        ("fortune", "off", {"by": ("fortune.flush", "2")}, "overlap"),
        ("fortune.flush", "4", {"by": {"insurance.ace_high": "2"}}, "follows one bet"),
        ("commission", "0:50%:1%", {"by": ("ante", "1:20:1")}, "1,000 pairs of values, not 1,020"),
        ("commission", "1%", {"by": ("wheel", "lowest,highest")}, "wheel: 'highest' is not"),
        ("fortune.flush", "1:5", {}, "not a range"),
        ("ante", "5", {"ante": 5}, "cannot be given too"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_bad_input_is_refused_before_counting(key, values, options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(hp.InputError, match=cause):
        sweep("pai-gow", key, values, progress=lambda *_: pytest.fail("it counted"), **options)
    assert list(tmp_path.iterdir()) == []


def test_tables(caps):
    edges = [point.house_edge for point in caps.points]
    rows = list(csv.DictReader(io.StringIO(caps.to_csv())))
    assert [row["max_payout"] for row in rows] == ["15000.00", "5000.00", ""]
    assert [float(row["house_edge"]) for row in rows] == edges
    assert list(caps.to_frame()["house_edge"]) == edges
    assert [point["value"] for point in caps.to_dict()["points"]] == ["15000.00", "5000.00", None]
    assert "max payout" in caps._repr_html_()


def test_the_plot_shows_the_points_in_order_and_off_as_a_level(caps):
    curve, level = caps.plot().axes[0].lines
    high, low, off = (point.house_edge for point in caps.points)
    assert curve.get_xydata().tolist() == [[5_000, low], [15_000, high]]
    assert list(level.get_ydata()) == [off, off]


def test_names_stay_text_in_files(tmp_path):
    name = r"=1+$\bad{$<b>"
    (tmp_path / "way.toml").write_text(f"extends = 'classic'\nname = '{name}'\n")
    rules = hp.load_rules("pai-gow", name=name)
    files = [tmp_path / "out.csv", tmp_path / "out.SVG"]
    sweep(rules, "house_way", ["classic", tmp_path / "way.toml"], rounds=1, output=files)
    assert list(csv.reader(io.StringIO(files[0].read_text())))[2][0] == f"'{name}"
    assert ElementTree.parse(files[1]).getroot().tag.endswith("svg")


def test_a_rounded_commission_is_pointed_out():
    # 2.5% of 5.00 is twelve and a half cents, and the house takes twelve.
    result = sweep("pai-gow", "commission", "2%,2.5%")
    rounding = "At this stake, rounding makes the commission 2.4%, not 2.5%."
    assert [note for note in result.notes if "rounding" in note] == [f"For 2.5%: {rounding}"]
    assert [rounding in point.result.notes for point in result.points] == [False, True]
    assert "rounding" not in str(sweep("pai-gow", "commission", "2%,2.5%", ante=10).notes)


@pytest.fixture(scope="module")
def pairs():
    by = "paytable.straight_flush", "50,60,70"
    return sweep("caribbean-stud", "paytable.royal_flush", [100, "301:2"], by=by)


def test_two_rules_at_once(pairs):
    gains = [r * ROYALS + s * STRAIGHT_FLUSHES for r in (0, 101) for s in (0, 20, 40)]
    assert [p.house_edge_exact for p in pairs.points] == [Fraction(LOSS - g, DEALS) for g in gains]
    assert [(p.label, p.by_label) for p in pairs.grid()[1]][:2] == [
        ("301:2", "50"),
        ("301:2", "60"),
    ]
    assert [point.current for point in pairs.points] == [True] + [False] * 5
    last = list(csv.DictReader(io.StringIO(pairs.to_csv())))[-1]
    assert (last[pairs.key], last[pairs.by]) == ("150.5", "70")


def test_the_heat_map_lies_as_the_table_does(pairs):
    axes = pairs.plot().axes[0]
    assert axes.images[0].get_array().tolist() == [[p.house_edge for p in r] for r in pairs.grid()]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["100", "301:2"]
    assert (axes.get_ylabel(), axes.get_xlabel()) == (pairs.key, pairs.by)
    assert [patch.get_xy() for patch in axes.patches] == [(-0.5, -0.5)]


def test_a_second_rule_that_changes_nothing_is_named():
    result = sweep("pai-gow", "ante", "5,7.10", by={"foul": "set-again,loses"}, rounds=1000)
    assert [note for note in result.notes if "every value of" in note] == [
        "The edge is the same at every value of foul: neither a house way nor best play ever fouls."
    ]


def test_fractional_prices_are_not_plotted_as_rates():
    result = sweep("caribbean-stud", "paytable.pair", "1.5,2.5", strategy="basic")
    assert result.plot().axes[0].xaxis.get_major_formatter()(1.5) == "1.5"


@pytest.mark.parametrize("key", ["extra.flush", "side_bets.extra.lines.flush.pays"])
def test_a_price_of_a_bet_from_a_file(key):
    lines = {"flush": {"suited": 5, "pays": 100}, "colour": {"same_colour": 5, "pays": 8}}
    result = sweep(with_bet("caribbean-stud", lines), key, "push,17:2,100", side_bet=1)
    assert (result.wager, [p.label for p in result.points]) == ("extra", ["push", "17:2", "100"])
    # A flush is all of one colour too, so it never wins less than that line.
    paid = [9 * 131_560 + extra * 5_148 for extra in (0, Fraction(1, 2), 92)]
    assert [p.house_edge_exact for p in result.points] == [
        1 - Fraction(n) / 2_598_960 for n in paid
    ]


def test_a_note_names_the_value_at_which_the_cap_applies():
    # A royal flush wins 201 antes: 20,100 here.
    swept = hp.sweep("caribbean-stud", "max_payout", ["2000", "30000", "off"], ante=100)
    assert swept.to_dict()["notes"] == [
        "For 2,000: At this ante the cap limits what the best hands win."
    ]
