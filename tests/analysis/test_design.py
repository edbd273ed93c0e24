from fractions import Fraction
from itertools import combinations, pairwise
from math import comb

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.design.ladder import LADDER, ODD
from housepoker.rules.prices import read_price
from tests.bets import with_bet

HANDS, FLUSHES = comb(52, 5), 4 * comb(13, 5)
# A flush has one colour and four of a suit too, and so have 4 * C(13, 4) * 13 other hands.
COUNTS = FLUSHES, 2 * comb(26, 5) - FLUSHES, 4 * comb(13, 4) * 26
LINES = {
    "four": {"suited": 4, "pays": 2},
    "flush": {"suited": 5, "pays": 100},
    "colour": {"same_colour": 5, "pays": 8},
}
SUITS = with_bet("caribbean-stud", LINES, limits=[1, 25])
GAME = """\
extends = "caribbean-stud"

[side_bets."glück"]
limits = [0.25, 25]

"""
GAME_LINES = """\
[side_bets."glück".lines]
royal = { hand = "royal_flush", prize = 2500.50, envy = 50, title = 'The "royal"' }
quads = { hand = "four_of_a_kind", pays = 200 }
rivals = { hand = ["straight", "flush"], pays = 30 }
trips = { holds = "three_of_a_kind", pays = "7:2" }
"könige" = { ranks = "K K", player = { same_colour = 3 }, pays = 3 }
pair = { hand = "pair", rank = "J-A", pays = "push" }
"""


def prices(table):
    return [read_price(price) for price in table.pays.values()]


def edge_of(flush, colour, four):
    paid = zip(COUNTS, (flush, colour, four), strict=True)
    return 1 - sum(count * (price + 1) for count, price in paid) / Fraction(HANDS)


def test_tables_are_round_in_order_different_and_on_target():
    found = hp.design(SUITS, "extra", "6%")
    assert (found.on_target, len(found.tables), found.notes) == (True, 5, ())
    for table in found.tables:
        assert list(table.pays) == ["flush", "colour", "four"]
        assert all(upper > lower for upper, lower in pairwise(prices(table)))
        assert all(price < 20 or price % 5 == 0 for price in prices(table))
        assert table.house_edge_exact == edge_of(*prices(table))
    misses = [abs(table.house_edge - 0.06) for table in found.tables]
    assert misses == sorted(misses)
    assert misses[-1] <= 0.001
    assert len({tuple(prices(table)) for table in found.tables}) == 5


@pytest.mark.parametrize("deviation", [None, 4.0, 5.5])
def test_a_round_table_is_found_whenever_there_is_one(deviation):
    plain = [float(price) for price, cost in LADDER.items() if cost < ODD and 0 < price < 600]
    tables = np.array([*combinations(sorted(plain, reverse=True), 3)]) + 1
    chances = np.array(COUNTS) / HANDS
    edges = 1 - tables @ chances
    allowed = np.sqrt(tables**2 @ chances - (1 - edges) ** 2) <= (deviation or np.inf)
    possible = 0
    for target in np.arange(0.01, 0.7, 0.047):
        best = hp.design(SUITS, "extra", target, max_deviation=deviation, tables=1).tables[0]
        is_round = all(float(price) in plain for price in prices(best))
        is_round &= len({*prices(best)}) == 3
        exists = (allowed & (abs(edges - target) <= 0.001)).any()
        assert (best.on_target and is_round) == exists, target
        assert best.standard_deviation <= (deviation or np.inf)
        possible += exists
    assert possible > 4


def test_the_text_pastes_over_the_lines_and_into_a_file_that_extends(tmp_path):
    own, child = tmp_path / "own.toml", tmp_path / "child.toml"
    own.write_text(GAME + GAME_LINES, "utf-8")
    found = hp.design(own, "Glück", "8%", tables=2)
    assert found.on_target
    for table in found.tables:
        assert (table.pays["pair"], "royal" in table.pays) == ("push", False)
        child.write_text(f'extends = "own.toml"\n{table.toml}', "utf-8")
        (pasted := tmp_path / "pasted.toml").write_text(GAME + table.toml, "utf-8")
        for file in (child, pasted):
            assert hp.load_rules(file).side_bets == table.rules.side_bets
            assert hp.analyze(file, wager="glück").house_edge_exact == table.house_edge_exact


@pytest.mark.parametrize(
    ("game", "wager"),
    [("pai-gow", "fortune"), ("pai-gow", "insurance"), ("caribbean-stud", "main")],
)
def test_older_spellings_and_the_main_table_paste_too(game, wager, tmp_path):
    found = hp.design(game, wager, 0.03, tables=3)
    assert len(found.tables) == 3
    for table in found.tables:
        (tmp_path / "game.toml").write_text(f'extends = "{game}"\n{table.toml}')
        edge = hp.analyze(tmp_path / "game.toml", wager=wager).house_edge
        assert edge == table.house_edge == pytest.approx(0.03, abs=0.001)


def test_prices_that_change_best_play_are_solved_again():
    # A price that makes every ace-king worth raising is no small change to the present play.
    terms = {"pin": {"high_card": 2}, "tables": 2}
    rules = hp.load_rules("caribbean-stud", paytable={"high_card": 2, "pair": 1})
    found = hp.design(rules, "main", "2%", **terms)
    assert found.on_target
    best, basic = hp.analyze(found.tables[0].rules), hp.analyze(found.tables[0].rules, "basic")
    assert best.house_edge == found.tables[0].house_edge < basic.house_edge


def test_a_cap_is_part_of_the_main_bets_edge():
    rules = hp.load_rules("caribbean-stud", max_payout=1500)
    found = hp.design(rules, None, "4%", ante=100, strategy="basic", tables=3)
    assert [table.on_target for table in found.tables] == [True] * 3
    assert hp.analyze(found.tables[0].rules, "basic", ante=100).house_edge == pytest.approx(
        0.04, abs=0.001
    )


def test_stand_in_prices_are_ranked_by_rarity():
    flat = with_bet("caribbean-stud", {k: v | {"pays": 1} for k, v in LINES.items()})
    for table in hp.design(flat, "extra", "5%", side_bet=1).tables:
        assert list(table.pays) == ["flush", "four", "colour"]
        assert all(upper > lower for upper, lower in pairwise(prices(table)))


def test_one_table_keeps_the_prices_that_it_can():
    target = float(edge_of(200, 8, 2))
    kept = [table for table in hp.design(SUITS, "extra", target).tables if table.changes == 1]
    assert [table.pays for table in kept] == [{"flush": 200, "colour": 8, "four": 2}]


def test_pins_bounds_and_the_top_prize_hold():
    bounds = {"minimum": ["flush=5"], "maximum": {"full_house": "7 to 1"}, "top_prize": 3000}
    found = hp.design("pai-gow", "fortune", "5%", pin=["Five Aces", "straight=3:2"], **bounds)
    assert found.on_target
    for table in found.tables:
        assert (table.pays["five_aces"], table.pays["straight"]) == (400, "3:2")
        assert 5 <= read_price(table.pays["flush"]) <= read_price(table.pays["full_house"]) <= 7
        assert max(prices(table)) <= 3000


def test_limits_on_the_hit_rate_and_the_deviation():
    for table in hp.design(SUITS, "extra", "5%", max_hit_rate="6%").tables:
        assert (table.pays["four"], table.hit_rate) == ("push", sum(COUNTS[:2]) / HANDS)
    found = hp.design("pai-gow", "fortune", "5%", min_deviation=12, max_deviation="15")
    assert [12 <= table.standard_deviation <= 15 for table in found.tables] == [True] * 5


def test_a_target_out_of_reach_is_said_to_be():
    found = hp.design(SUITS, "extra", "80%", pin=["flush", "colour"])
    assert not found.on_target
    assert "No table was found within 0.1 points of 80.00%: the lines" in found.notes[0]
    assert found.tables[0].pays == {"flush": 100, "colour": 8, "four": "push"}


def test_a_target_between_two_prices_gives_both():
    # One step of this price moves the edge by five points.
    one = with_bet("caribbean-stud", {"colour": LINES["colour"]}, limits=[1, 25])
    found = hp.design(one, "extra", "6%", tables=2)
    assert [table.pays["colour"] for table in found.tables] == [18, 17]
    assert (found.on_target, "step over" in found.notes[0]) == (False, True)


def test_rounding_at_the_stake_is_designed_for():
    for table in hp.design(SUITS, "extra", "50%", side_bet="0.05", pin={"four": "3:2"}).tables:
        assert table.house_edge_exact == edge_of(*(Fraction(5 * p // 1, 5) for p in prices(table)))


@pytest.mark.parametrize(
    ("wager", "edge", "options", "cause"),
    [
        (None, "6%", {}, "choose one of main, extra"),
        ("extar", "6%", {}, "did you mean 'extra'"),
        ("progressive", "6%", {}, "no line that pays odds"),
        ("extra", None, {}, "give the edge"),
        ("extra", 6, {}, 'write "6%"'),
        ("extra", "1", {}, "below 100%"),
        ("extra", float("nan"), {}, "must be a rate"),
        ("extra", "6%", {"pin": "flsh=5"}, "did you mean 'flush'"),
        ("extra", "6%", {"pin": "flush=lots"}, "flush: must be a price"),
        ("extra", "6%", {"pin": ["flush", "Flush=5"]}, "given twice"),
        ("extra", "6%", {"pin": 5}, "prices by line"),
        ("extra", "6%", {"pin": "flush", "top_prize": 50}, "at least 100 to 1 and at most 50"),
        ("extra", "6%", {"pin": {"flush": 5, "four": 6}}, "flush, which ranks above it"),
        ("extra", "6%", {"min_hit_rate": "20%"}, "hit rate can be from 0.00% to 7.92%"),
        ("extra", "6%", {"min_deviation": 3, "max_deviation": 2}, "above the greatest"),
        ("extra", "6%", {"max_deviation": "inf"}, "number of stakes"),
        ("extra", "6%", {"tables": 21}, "at most 20"),
        ("main", "6%", {"side_bet": 5}, "give the ante"),
    ],
)
def test_bad_input(wager, edge, options, cause):
    with pytest.raises(hp.InputError, match=cause):
        hp.design(SUITS, wager, edge, **options)


def test_the_command(cli):
    terms = ("design", "pai-gow", "--wager", "insurance", "--edge", "6%", "--pin", "ace_high")
    document, run = cli(*terms, "--json").json, cli(*terms)
    assert document == hp.design("pai-gow", "insurance", "6%", pin="ace_high").to_dict()
    for table in document["tables"]:
        assert f"house edge {table['house_edge']:.4%}\n{table['toml']}" in run.out


@pytest.mark.parametrize(
    ("game", "wager"), [("three-card-poker", "ante_bonus"), ("mississippi-stud", "main")]
)
def test_the_tables_of_a_game_of_streets(game, wager, tmp_path):
    (table,) = hp.design(game, wager, "2%", tables=1).tables
    (tmp_path / "game.toml").write_text(f'extends = "{game}"\n{table.toml}')
    edge = hp.analyze(tmp_path / "game.toml", wager="main").house_edge
    assert edge == table.house_edge == pytest.approx(0.02, abs=0.001)


def test_must_hit_by_is_part_of_the_edge():
    lines = {
        "top": {"suited_ranks": "A K Q", "share": "100%"},
        "run": {"hand": "straight", "pays": 6},
    }
    meter = {"contribution": "20%", "seed": 100, "must_hit_by": 200}
    pot = {"pot": {"limits": [1, 1], "meter": meter, "lines": lines}}
    rules = hp.load_rules("three-card-poker", side_bets=pot)
    (table,) = hp.design(rules, "pot", "10%", tables=1).tables
    # Of 22,100 hands, 4 win the meter and 720 are straights. The bet's 0.20 is one of the 501
    # that can take the meter to its limit.
    paid = Fraction(4 * 100 + 720 * (read_price(table.pays["run"]) + 1), 22_100)
    assert table.house_edge_exact == 1 - paid - Fraction(100, 501)
    assert "cards alone" in " ".join(hp.sweep(rules, "pot.run", "6,7").notes)
