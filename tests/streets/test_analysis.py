"""Exact analysis of games of streets: published figures, other solvers, and limits."""

from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

import housepoker as hp
from housepoker.analysis.exact.analysis import analyze_main_bet
from housepoker.analysis.scenario import read_scenario
from housepoker.cards import DECK
from housepoker.errors import InputError
from housepoker.rules import load_rules, rules_from_dict
from tests.marks import slow
from tests.streets.games import SMALL, random_file, random_game

# Michael Shackleford's: the edge, the same of all money wagered, and net antes over deals.
PUBLISHED = {
    "three-card-poker": ("3.3730%", "2.0147%", (-13_733_780, 407_170_400)),
    "let-it-ride": ("3.5057%", "2.8453%", (-1_822_224, 51_979_200)),
    "mississippi-stud": ("4.9149%", "1.37%", None),
    "casino-holdem": ("2.157646%", "0.8173%", (-600_123_513_880, 27_813_810_024_000)),
    "ultimate-texas-holdem": ("2.184971%", "0.5262%", (-607_723_787_676, 27_813_810_024_000)),
    "four-card-poker": ("2.788%", "1.30%", None),
    "crazy-4-poker": ("3.4189%", "1.09%", None),
}
MANY_BETS = {"board": 3, "fold": True, "bet": list(range(1, 10)), "wager": "call"}


def main_bet(game, strategy=None, ante=None, threads=None, progress=None):
    return analyze_main_bet(read_scenario(game, strategy, ante), threads, progress)


def variant(preset, **changes):
    return rules_from_dict(load_rules(preset).to_dict() | {"side_bets": {}, "seats": 2} | changes)


def like(published, value):
    return f"{value:.{len(published.partition('.')[2]) - 1}%}"


@pytest.mark.parametrize(
    "game", [slow(n) if n in ("casino-holdem", "four-card-poker") else n for n in PUBLISHED]
)
def test_published_figures(game):
    (edge, of_wagered, counts), found = PUBLISHED[game], main_bet(game)
    assert like(edge, found.house_edge) == edge
    assert like(of_wagered, found.element_of_risk) == of_wagered
    if counts:
        assert (-found.house_edge_exact * found.combinations, found.combinations) == counts


def test_ultimate_before_the_flop_as_published():
    """Any ace, king-five offsuit and a pair of threes bet four antes; just below, a check."""
    for hand in ("As 2h", "Kd 5c", "3s 3d", "Js 8s"):
        assert hp.advise("ultimate-texas-holdem", hand).best.action == "bet 4x"
    for hand in ("Kd 4c", "2s 2d", "Js 7s"):
        assert hp.advise("ultimate-texas-holdem", hand).best.action == "check"


@pytest.mark.slow
def test_caribbean_stud_as_streets_gives_the_stud_solvers_fraction():
    streets, stud = main_bet(Path(__file__).with_name("caribbean.toml")), main_bet("caribbean-stud")
    assert streets.house_edge_exact == stud.house_edge_exact
    assert streets.outcomes["fold"] == stud.outcomes["fold"]


def test_a_flashed_card_in_three_card_poker():
    """Eliot Jacobson's figure."""
    assert f"{main_bet(variant('three-card-poker', dealer_up=1)).house_edge:.4%}" == "-3.4829%"


def test_the_published_rule_of_thumb_is_best_play_in_three_card_poker():
    streets = {"deal": {"fold": True, "bet": 1, "basic": "queen-six-four high"}}
    found = main_bet(variant("three-card-poker", streets=streets), "basic")
    assert found.house_edge_exact == Fraction(13_733_780, 407_170_400)


@pytest.mark.parametrize("seed", range(4))
def test_the_edge_is_the_mean_of_the_advice_on_every_first_hand(seed):
    file = random_file(seed, [("three-card", 1, 2, 2), ("three-card", 2, 0, 2)])
    file["dealer_up"], file["streets"]["street_0"]["board"] = 0, 0
    rules, values = rules_from_dict(file), {}
    hands = [tuple(map(str, hand)) for hand in combinations(DECK, rules.player_cards)]
    kinds = [(*sorted(card[0] for card in hand), hand[0][1] == hand[-1][1]) for hand in hands]
    for kind, hand in dict(zip(kinds, hands, strict=True)).items():
        values[kind] = hp.advise(rules, hand, ante="1.01").best.ev_exact
    assert main_bet(rules, ante="1.01").house_edge_exact == -sum(map(values.get, kinds)) / len(
        kinds
    )


@pytest.mark.parametrize("seed", range(6))
def test_no_rule_of_thumb_beats_best_play(seed):
    best, basic = (main_bet(random_game(seed, SMALL), strategy) for strategy in (None, "basic"))
    assert best.house_edge_exact <= basic.house_edge_exact
    assert best.combinations == basic.combinations


def test_play_is_solved_for_the_cap_and_the_rounding_of_an_ante():
    rules = variant("let-it-ride", max_payout=100)
    assert main_bet(rules, ante="0.01").house_edge_exact == Fraction(1_822_224, 51_979_200)
    assert max(line.net_cents for line in main_bet(rules, ante=50).return_table) == 10_000
    # The cap leaves so little to win that fewer bets ride.
    assert main_bet(rules, ante=50).average_wager < main_bet(rules, ante="0.01").average_wager
    assert main_bet("crazy-4-poker", ante="0.01").house_edge > main_bet("crazy-4-poker").house_edge


def test_the_losing_hand_by_reasoning():
    """One card each and two shared. A-2-3 in one suit loses only to 2-3-4, on either side."""
    line = {"hand": "straight_flush", "rank": "3", "pays": 100}
    bet = {"limits": [1, 5], "cards": "loser", "lines": {"wheel": line}}
    file = random_file(0, [("three-card", 1, 1, 2)]) | {"side_bets": {"beat": bet}}
    found = hp.analyze(rules_from_dict(file), wager="beat")
    assert Fraction(found.outcomes["wheel"], found.combinations) == Fraction(4 * 2, 52 * 51 * 1225)


@pytest.mark.exhaustive
def test_hold_em_with_an_upcard_is_counted_in_parts():
    shown, honest = main_bet(variant("casino-holdem", dealer_up=1)), main_bet("casino-holdem")
    assert shown.combinations == 2 * honest.combinations
    assert shown.house_edge < honest.house_edge
    # A strategy that ignores the upcard cannot gain by it.
    blind = (main_bet(variant("casino-holdem", dealer_up=up), "basic") for up in (0, 1))
    assert len({found.house_edge_exact for found in blind}) == 1


@pytest.mark.parametrize(
    ("preset", "changes", "limit"),
    [
        ("casino-holdem", {"dealer_up": 2}, "million showdowns"),
        ("casino-holdem", {"dealer_up": 1, "streets": {"flop": MANY_BETS}}, "million showdowns"),
        ("four-card-poker", {"player_cards": 7, "dealer_cards": 7, "dealer_up": 0}, "1 GiB"),
        ("crazy-4-poker", {"board_cards": 2}, "1 GiB"),
    ],
)
def test_a_game_too_large_to_count_says_so_before_any_work(preset, changes, limit):
    steps = []
    with pytest.raises(InputError, match=f"too large to count.*{limit}.*basic"):
        main_bet(variant(preset, **changes), progress=lambda done, total: steps.append(total))
    assert not any(steps)


def test_progress_is_reported_and_threads_change_nothing():
    steps, rules = [], variant("mississippi-stud", wins_with="pair of queens")
    main_bet(rules, threads=1, progress=lambda *step: steps.append(step))
    assert steps[-1][0] == steps[-1][1] > 0
    scenario = read_scenario(rules)
    assert scenario.game.solve(threads=3).counts == scenario.solve().counts


def test_bankroll_and_sweep_use_the_counts():
    edge = 13_733_780 / 407_170_400
    session = hp.bankroll("three-card-poker", ante=1, rounds=100, bankroll=1000)
    assert float(session.expected_net) == pytest.approx(-100 * edge, abs=0.01)
    # 720 of the 22,100 hands are straights, and all of them bet.
    points = hp.sweep("three-card-poker", "ante_bonus.straight", [1, 2]).points
    assert [point.house_edge for point in points] == pytest.approx([edge, edge - 720 / 22_100])
