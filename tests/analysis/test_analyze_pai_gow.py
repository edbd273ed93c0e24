"""Expected figures are Michael Shackleford's (Wizard of Odds), unless they are reasoned here."""

from fractions import Fraction
from math import sqrt

import pytest

import housepoker as hp
from housepoker.analysis.scenario import read_scenario
from tests.marks import slow

HANDS, DEALS = 154_143_080, 8_250_459_031_214_400
FORTUNE = {
    "seven_card_straight_flush": 32,
    "royal_match": 72,
    "seven_card_straight_flush_with_joker": 196,
    "five_aces": 1_128,
    "royal_flush": 26_020,
    "straight_flush": 184_644,
    "four_of_a_kind": 307_472,
    "full_house": 4_188_528,
    "flush": 6_172_088,
    "three_of_a_kind": 7_672_500,
    "straight": 11_034_204,
}
INSURANCE = {
    "nine_high": 31_080,
    "ten_high": 248_640,
    "jack_high": 963_480,
    "queen_high": 2_719_500,
    "king_high": 6_386_940,
    "ace_high": 14_430_780,
}


def variant(**changes):
    return hp.load_rules("pai-gow", **changes)


@pytest.fixture(scope="module")
def classic():
    return hp.analyze("pai-gow")


@pytest.mark.parametrize(
    ("strategy", "chances", "published", "recounted"),
    [
        ("house-way", (0.291195, 0.404958, 0.303847), 0.027212, "2.7211%"),
        slow("optimal", (0.292486, 0.404529, 0.302984), 0.025122, "2.5126%"),
    ],
)
def test_foxwoods(strategy, chances, published, recounted):
    result = hp.analyze(variant(house_way="foxwoods"), strategy)
    assert list(result.outcomes) == ["win", "push", "loss"]
    assert result.combinations == DEALS
    assert [n / DEALS for n in result.outcomes.values()] == pytest.approx(chances, abs=0.00005)
    assert result.house_edge == pytest.approx(published, abs=0.00001)
    assert f"{result.house_edge:.4%}" == recounted


def test_the_commission_is_rounded_as_at_the_table(classic):
    wins, _, losses = classic.outcomes.values()
    for rules, stake, win in [
        (variant(), "5.10", Fraction(485, 510)),
        (variant(commission=0.04), 25, Fraction(96, 100)),
        (variant(commission_step=0.25), 7, Fraction(650, 700)),
    ]:
        assert hp.analyze(rules, ante=stake).house_edge_exact == (losses - wins * win) / DEALS
    assert classic.element_of_risk == classic.house_edge
    assert classic.hit_rate == wins / DEALS


def test_the_banker_wins_what_the_player_loses(classic):
    banker = hp.analyze("pai-gow-banking", banker=True)
    assert list(banker.outcomes.values()) == list(classic.outcomes.values())[::-1]


def test_a_ranking_option_is_counted_afresh(classic):
    assert hp.analyze(variant(wheel="lowest")).outcomes != classic.outcomes


def test_the_fortune_bet(classic):
    assert classic.fortune.outcomes == FORTUNE | {"loss": HANDS - sum(FORTUNE.values())}
    assert f"{classic.fortune.house_edge:.4%}" == "7.7656%"


def test_the_insurance_bet(classic):
    assert classic.insurance.outcomes == INSURANCE | {"loss": HANDS - sum(INSURANCE.values())}
    assert f"{classic.insurance.house_edge:.4%}" == "7.3457%"


def test_prices_in_the_order_of_the_hands_give_the_plain_counts():
    # Brian Alspach's counts of the best five of seven.
    dropped = dict.fromkeys(list(FORTUNE)[:3], False)
    fortune = hp.analyze(variant(fortune={"paytable": dropped | {"straight": 4}})).fortune
    assert [fortune.outcomes[line] for line in list(FORTUNE)[3:]] == [
        *(1_128, 26_132, 184_832, 307_472, 4_188_528, 6_172_088),
        *(7_470_676, 11_236_028),
    ]


def test_envy(classic):
    prizes = (5000, 1000, 500, 250, 50, 20, 5)
    each = Fraction(sum(map(int.__mul__, prizes, FORTUNE.values())), HANDS)
    before = classic.fortune.house_edge_exact
    assert classic.fortune.envy.house_edge_exact == before
    assert hp.analyze("pai-gow-banking").fortune.envy.house_edge_exact == before - 4 * each / 5
    for stake, worth in (("4.99", 0), (5, each / 5), (25, each / 25)):
        envy = hp.analyze("pai-gow", side_bet=stake, other_seats=3).fortune.envy
        assert envy.house_edge_exact == before - 3 * worth
    assert hp.analyze(variant(fortune={"envy": False})).fortune.envy is None
    assert hp.analyze(variant(fortune=False, insurance=False)).side_bets == ()


def test_a_face_up_game_is_played_best_unless_told_otherwise():
    assert read_scenario("pai-gow-face-up").strategy == "optimal"
    assert read_scenario("pai-gow-face-up", "house-way").strategy == "house-way"
    assert read_scenario(variant(dealer_face_up=True)).strategy == "optimal"
    assert read_scenario("pai-gow-ez").strategy == "house-way"


@pytest.mark.parametrize(
    ("game", "changes", "options", "said"),
    [
        ("pai-gow", {}, {}, {"classic"}),
        ("pai-gow", {"house_way": "foxwoods"}, {}, set()),
        ("pai-gow-ez", {"house_way": "foxwoods"}, {}, {"2.47%"}),
        ("pai-gow-face-up", {}, {}, {"classic", "1.8%"}),
        (
            "pai-gow-face-up",
            {"commission": "5%"},
            {"strategy": "foxwoods"},
            {"classic", "open cards"},
        ),
        ("pai-gow-banking", {}, {}, {"classic", "never banks"}),
        ("pai-gow-banking", {}, {"banker": True}, {"classic"}),
    ],
)
def test_notes_say_what_an_edge_depends_on(game, changes, options, said):
    notes = " ".join(read_scenario(hp.load_rules(game, **changes), **options).notes())
    assert {
        w for w in ("classic", "2.47%", "1.8%", "open cards", "never banks") if w in notes
    } == said


def test_the_notes_go_wherever_the_edge_goes():
    game, note = "pai-gow-banking", "The figures are for a seat that never banks."
    results = hp.analyze(game), hp.bankroll(game), hp.sweep(game, "commission", "4%,5%")
    for result in (*results, hp.simulate(game, 10)):
        assert note in result.to_dict()["notes"]
        assert note in str(result)
    assert note not in hp.simulate(game, 10, seats=2).notes


@pytest.mark.exhaustive
def test_seeing_the_dealers_cards_helps():
    blind, sighted = hp.analyze("pai-gow-face-up", "house-way"), hp.analyze("pai-gow-face-up")
    assert (f"{blind.house_edge:.2%}", f"{sighted.house_edge:.2%}") == ("6.11%", "1.30%")
    # As 0.1.0 found it, from a record of every corner of every hand's staircase.
    assert str(sighted.house_edge_exact) == "8933246521169/687538252601200"
    casino = hp.analyze(hp.load_rules("pai-gow-face-up", house_way="trump-plaza"))
    assert f"{casino.house_edge:.1%}" == "1.8%"
    assert sighted.outcomes["win"] > blind.outcomes["win"]
    assert sighted.outcomes["loss"] < blind.outcomes["loss"]
    assert blind.outcomes["push"] / DEALS > INSURANCE["ace_high"] / HANDS


MARKS = dict.fromkeys(
    ("oasis-poker", "pai-gow-face-up", "casino-holdem", "four-card-poker"), pytest.mark.exhaustive
) | dict.fromkeys(("ultimate-texas-holdem", "pai-gow-ez"), pytest.mark.slow)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *(pytest.param(game, {}, marks=MARKS.get(game, ())) for game in hp.preset_names()),
        ("caribbean-poker", {"ante": 500, "strategy": "basic"}),
        ("pai-gow-banking", {"banker": True}),
        pytest.param("pai-gow-face-up", {"strategy": "house-way"}, marks=pytest.mark.exhaustive),
        pytest.param("pai-gow", {"strategy": "optimal"}, marks=pytest.mark.exhaustive),
        slow("pai-gow", {"strategy": "trump-plaza", "ante": "5.10"}),
    ],
    ids=str,
)
def test_simulation_agrees(game, options):
    rounds = 10_000_000
    exact, played = hp.analyze(game, **options), hp.simulate(game, rounds, seed=4, **options)
    assert abs(played.house_edge - exact.house_edge) < 4 * exact.standard_deviation / sqrt(rounds)
    assert played.return_to_player == pytest.approx(exact.return_to_player, abs=0.002)
    assert {outcome for outcome, count in played.outcomes.items() if count} <= {*exact.outcomes}
    for outcome, count in exact.outcomes.items():
        expected = rounds * count / exact.combinations
        assert abs(played.outcomes[outcome] - expected) <= 4.5 * sqrt(expected) + 1, outcome
