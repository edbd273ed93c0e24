"""The search for rules, a player's and the house's, and the cards that print them."""

import re
from fractions import Fraction

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.strategy.search import ANY, Candidate, Topic, grow_rules
from housepoker.families.pai_gow.ways.card import two_pair_grid
from housepoker.rules import HouseWayFile, compile_house_way


def test_a_rule_with_an_exception_is_found_and_an_illegal_move_avoided():
    facts = np.array([(a, b) for a in range(13) for b in range(13)], np.uint8)
    a, b = facts.T
    exception = (a == 9) & (b < 3)
    bet = np.where((a >= 6) & ~exception, 1.0, -1.0)
    double = np.where(exception, 0.5, np.nan)
    topic = Topic(
        np.zeros(len(facts)), [Candidate("bet", facts, bet), Candidate("double", facts, double)]
    )
    *_, (rules, gain) = grow_rules([topic], 9, 0.01, 1)
    assert [(rule.play.move, rule.ranges) for rule in rules] == [
        ("double", [(9, 9), (0, 2)]),
        ("bet", [(6, 255), ANY]),
    ]
    assert gain == 7 * 13 - 3 + 3 * 0.5


def recovered(way, rules, folder):
    game = hp.load_rules("pai-gow", house_way=way)
    found = hp.strategy(game, rules, [folder / "mine.toml", folder / "mine.html"])
    by_the_way = hp.analyze(game).house_edge
    assert hp.analyze(game, folder / "mine.toml").house_edge_exact == found.house_edge_exact
    assert hp.analyze(game, "optimal").house_edge == found.best_house_edge
    assert found.curve[0] == pytest.approx(by_the_way, abs=2e-5)
    written = hp.load_house_way(folder / "mine.toml").rules
    assert all(rule.example for rule in found.rules)
    assert written[len(found.rules) :] == game.house_way.rules
    assert (folder / "mine.html").read_text("utf-8").count("<li>") == len(found.rules) <= rules
    return (by_the_way - found.house_edge) / (by_the_way - found.best_house_edge)


def test_a_few_rules_recover_most_of_what_classic_gives_away(tmp_path):
    assert recovered("classic", 3, tmp_path) > 0.6


@pytest.mark.exhaustive
@pytest.mark.parametrize("way", [*hp.house_way_names(), "examples/ballys.toml"])
def test_25_rules_recover_three_fifths_for_any_way(way, tmp_path):
    assert recovered(way, 25, tmp_path) > 0.6


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", ["pai-gow", "pai-gow-ez"])
def test_the_gains_of_changes_add_up_to_what_the_new_file_does(game, tmp_path, cli):
    file = tmp_path / "new.toml"
    found = cli("way", "improve", "foxwoods", "--changes", 2, "--game", game, "-o", file, "--json")
    old, new = (hp.load_rules(game, house_way=way) for way in ("foxwoods", file))
    for player, key in (("foxwoods", "gain_exact"), ("optimal", "gain_against_best_exact")):
        gain = hp.analyze(new, player).house_edge_exact - hp.analyze(old, player).house_edge_exact
        assert sum(Fraction(change[key]) for change in found.json["changes"]) == gain > 0


def test_the_two_pair_grid_is_the_published_one():
    rows = {row[0]: row[1:] for row in two_pair_grid(compile_house_way("trump-plaza")).rows}
    assert rows["6"][:4] == ("K",) * 4
    assert rows["10"][:8] == ("K",) * 5 + ("A",) * 3
    assert rows["Q"][:10] == ("A",) * 5 + ("split",) * 5
    assert rows["A"] == ("split",) * 12


def test_a_dealers_card_shows_a_hand_that_each_rule_decides(tmp_path):
    way = HouseWayFile.from_table(hp.load_house_way("foxwoods").as_table() | {"title": "<b>&"})
    hp.house_way_card(way, tmp_path / "way.html")
    page = (tmp_path / "way.html").read_text("utf-8")
    assert "<h1>&lt;b&gt;&amp;</h1>" in page
    for rule, item in zip(way.rules, page.split("<li>")[1:], strict=True):
        cards = re.findall(r'aria-label="(.*?)"', item)
        assert hp.house_way(cards, way).rule == rule.name


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["strategy", "pai-gow", "-o", "mine.txt"], ".toml or .html"),
        (["strategy", "pai-gow", "--rules", "0"], "rules must be at least 1"),
        (["way", "improve", "classic", "--game", "caribbean-stud"], "has no house way"),
        (["way", "improve", "classic", "--game", "pai-gow-face-up"], "dealt face up"),
        (["way", "card", "classic", "-o", "way.pdf"], "with .html"),
    ],
)
def test_refusals(arguments, message, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in cli(*arguments).err


def test_a_strategy_is_not_written_over_a_game(tmp_path):
    game = tmp_path / "game.toml"
    game.write_text('extends = "three-card-poker"')
    with pytest.raises(hp.InputError, match="is the rule file of a game"):
        hp.strategy(game, output=game)
    assert hp.load_rules(game).player_cards == 3
