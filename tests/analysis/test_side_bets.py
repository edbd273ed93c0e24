"""Any side bet, counted and simulated."""

from fractions import Fraction
from itertools import islice
from math import comb
from random import Random

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.analysis.exact import line_counts as counting
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation.job import read_job
from tests.bets import EXAMPLE, random_bet, with_bet

LONG = pytest.mark.exhaustive
ALWAYS = {"rank": "2-A"}


def assert_simulation_agrees(rules, rounds=400_000, **how):
    """The simulator finds lines in its own deals, and shares none of the counting."""
    exact = hp.analyze(rules, wager="extra", side_bet=1, **how)
    played = hp.simulate(rules, rounds, 5, side_bets={"extra": 1}, **how).wagers[1]
    assert exact.house_edge_exact is not None
    assert abs(played.house_edge - exact.house_edge) <= 4 * exact.standard_deviation / rounds**0.5
    return exact


@pytest.mark.parametrize(
    ("game", "bet", "edge"),
    [
        ("three-card-poker", "pair_plus", 512 / 22_100),
        ("casino-holdem", "aa", 0.062584),
        ("ultimate-texas-holdem", "trips", 0.019040),
        ("crazy-4-poker", "queens_up", 0.067772),
    ],
)
def test_the_presets_bets_have_their_published_edges(game, bet, edge):
    assert hp.analyze(game, wager=bet).house_edge == pytest.approx(edge, abs=6e-7)


def test_both_hands_are_counted_without_a_card_in_common():
    quads = {"hand": "four_of_a_kind"}
    rules = with_bet("caribbean-stud", {"both": quads | {"dealer": quads, "pays": 1}})
    result = hp.analyze(rules, wager="extra")
    # The player's fifth card spoils one more rank for the dealer, whose fifth is any of 43.
    assert result.outcomes["both"] == 13 * 48 * 11 * 43
    assert result.combinations == comb(52, 5) * comb(47, 5)


def test_the_first_cards_dealt_are_any_of_the_hand():
    lines = {"early": {"cards": "player:2", "hand": "pair", "player": {"hand": "full_house"}}}
    result = hp.analyze(
        with_bet("caribbean-stud", {"early": lines["early"] | {"pays": 1}}), wager="extra"
    )
    # Four of the ten ways to take two cards of a full house are a pair.
    assert (result.outcomes["early"], result.combinations) == (3_744 * 4, comb(52, 5) * 10)


@pytest.mark.parametrize(
    ("game", "sources", "seeds"),
    [
        ("caribbean-stud", ["player", "player:3", "upcard"], 2),
        ("caribbean-stud", ["player", "dealer"], 1),
        pytest.param("caribbean-stud", ["player", "dealer", "upcard", "player:3"], 12, marks=LONG),
        pytest.param("pai-gow", ["player", "dealer"], 4, marks=LONG),
        pytest.param("casino-holdem", [["player", "flop"], ["dealer", "flop"]], 4, marks=LONG),
    ],
)
def test_random_bets_are_counted_as_they_are_simulated(game, sources, seeds):
    for seed in range(seeds):
        written = random_bet(Random(seed), sources, joker=game == "pai-gow")
        written["lines"] = dict(islice(written["lines"].items(), 6))
        assert_simulation_agrees(hp.load_rules(game, side_bets={"extra": written}))


@pytest.mark.parametrize("seeds", [4, pytest.param(80, marks=LONG)])
def test_random_bets_are_the_same_on_every_path(seeds):
    sources = ["player", "player", "dealer", "player:3", "dealer:front", "dealer:back", "loser"]
    for seed in range(seeds):
        written = random_bet(Random(seed), sources, joker=True)
        if seed % 2:
            # With few lines, some pools ask nothing of short suits, and so go by class.
            written["lines"] = dict(islice(written["lines"].items(), 5))
        job = read_job(
            read_scenario(hp.load_rules("pai-gow", side_bets={"extra": written})), side_bets="extra"
        )
        simulator = job.prepare(1)
        plain, *others = (dict(simulator.run(seed, 0, 5_000, 1, simd)[0]) for simd in hp.SIMD)
        assert len(plain) >= 3
        assert all(counts == plain for counts in others), seed


@LONG
def test_pai_gows_quick_count_of_both_hands_equals_the_general_one(tmp_path):
    (tmp_path / "example.toml").write_text(EXAMPLE)
    rules = hp.load_rules(tmp_path / "example.toml")
    returns = hp.analyze(rules, wager="example")
    bet, counts = returns.bet, returns.counts
    general = bet.matcher.count(threads=2)
    assert counts.sets == {frozenset(bet.names(mask)): deals for mask, deals in general.items()}
    assert counts.deals == comb(53, 7) * comb(46, 7)


@LONG
def test_two_hands_that_share_a_board():
    hands = {side: {"cards": [side, "board"], "hand": "flush"} for side in ("player", "dealer")}
    rules = with_bet("casino-holdem", {"both": hands | {"pays": 100}})
    assert (
        assert_simulation_agrees(rules, 10**7, strategy="basic").combinations == 2_781_381_002_400
    )


def test_a_bet_on_the_loser_in_stud():
    lines = {"any": ALWAYS | {"pays": 1}, "pair": {"hand": "pair", "rank": "9-A", "pays": 20}}
    result = assert_simulation_agrees(with_bet("caribbean-stud", lines, cards="loser"))
    assert 0 < result.outcomes["loss"] / result.combinations < 1e-3  # Only a tie has no loser.


@LONG
@pytest.mark.parametrize(("game", "way"), [("pai-gow", None), ("pai-gow-ez", "foxwoods")])
def test_a_bet_on_the_loser_in_pai_gow(game, way):
    lines = {"any": ALWAYS | {"pays": 1}, "beaten": {"holds": "straight", "pays": 50}}
    result = assert_simulation_agrees(with_bet(game, lines, cards="loser"), 10**7, strategy=way)
    assert result.outcomes["loss"] == hp.analyze(game, way, wager="ante").outcomes["push"]


def test_a_fold_gives_up_the_bet_as_often_as_the_main_bet_counts_it():
    rules = with_bet("caribbean-stud", {"any": ALWAYS | {"pays": 1}}, fold_forfeits=True)
    result = hp.analyze(rules, "basic")
    bet = result.side_bets["extra"]
    folds = Fraction(result.outcomes["fold"], result.combinations)
    assert Fraction(bet.outcomes["loss"], bet.combinations) == folds
    assert "folds some hands that win it" in " ".join(result.notes)


@pytest.mark.parametrize("game", ["caribbean-stud", pytest.param("five-card-poker", marks=LONG)])
def test_folds_are_counted_in_any_game(game):
    lines = {
        "low": {"hand": "high_card", "rank": "9-Q", "pays": 9},
        "red": {"same_colour": 3, "hand": "pair", "rank": "2-4", "pays": 2},
    }
    assert_simulation_agrees(with_bet(game, lines, fold_forfeits=True))


def test_a_bet_that_cannot_be_counted_is_simulated_and_says_so(monkeypatch, cli, tmp_path):
    monkeypatch.setattr(counting, "SAMPLED_ROUNDS", 100_000)
    rules = with_bet(
        "caribbean-stud", {"ace": {"ranks": "A", "pays": 1}}, cards=["player", "dealer"]
    )
    result = hp.analyze(rules, wager="extra")
    assert (result.house_edge_exact, result.combinations) == (None, 100_000)
    assert (
        abs(result.house_edge - (2 * comb(48, 10) / comb(52, 10) - 1)) < 4 * result.standard_error
    )
    (tmp_path / "pooled.toml").write_text(rules.to_toml())
    shown = cli("analyze", tmp_path / "pooled.toml", "--wager", "extra").out
    assert "(standard error)" in shown
    assert "cannot be counted" in shown
    assert "Exactly" not in shown


def test_a_sweep_of_a_bet_that_cannot_be_counted_does_not_claim_to_be_exact(monkeypatch):
    monkeypatch.setattr(counting, "SAMPLED_ROUNDS", 100_000)
    rules = with_bet(
        "caribbean-stud", {"ace": {"ranks": "A", "pays": 1}}, cards=["player", "dealer"]
    )
    result = hp.sweep(rules, "extra.ace", [1], strategy="basic")
    assert result.terms.endswith(", simulated")
    miss = comb(48, 10) / comb(52, 10)
    error = 2 * (miss * (1 - miss) / 100_000) ** 0.5
    assert result.points[0].standard_error == pytest.approx(error, rel=0.01)


def test_a_change_of_price_counts_nothing():
    def analyse(price):
        reports, lines = [], {"run": {"suited_run": 4, "ranks": "7", "pays": price}}
        rules = with_bet("caribbean-stud", lines)
        return hp.analyze(rules, wager="extra", progress=lambda *_: reports.append(1)), reports

    (cheap, counted), (dear, recounted) = analyse(10), analyse(11)
    assert (bool(counted), recounted) == (True, [])
    assert cheap.house_edge - dear.house_edge == pytest.approx(cheap.hit_rate)


def test_the_command_gives_every_bet_or_one(cli):
    whole = cli("analyze", "caribbean-stud", "--json").json
    alone = cli("analyze", "pai-gow", "--wager", "Insurance", "--json").json
    assert whole["side_bets"] == {"jackpot": whole["jackpot"]}
    assert list(alone["side_bets"]) == ["insurance"]
    assert alone["side_bets"]["insurance"]["outcomes"]["nine_high"] == 31_080
    assert cli("analyze", "caribbean-stud", "--wager", "ante", "--json").json["side_bets"] == {}
    assert "did you mean 'fortune'" in cli("analyze", "pai-gow", "--wager", "fortun").err


def test_several_bets_on_several_boxes_with_envy_equal_the_reference():
    both = {"hand": "pair", "dealer": {"hand": "pair"}, "pays": "7:2", "envy": 3}
    bets = {
        "twin": {
            "limits": [1, 9],
            "fold_forfeits": True,
            "lines": {"both": both, "ace": {"ranks": "A", "pays": 1, "envy": 1}},
        },
        "beaten": {
            "limits": [1, 9],
            "cards": "loser",
            "lines": {"pair": {"hand": "pair", "pays": 4}},
        },
    }
    rules, rounds = (
        hp.load_rules("caribbean-stud", side_bets=bets, seats=3, boxes=2, table_boxes=6),
        400,
    )
    nets = dict.fromkeys(bets, 0)
    for row in hp.deal(rules, rounds, 3, cards=25).tolist():
        first, dealer, *rest = (
            tuple(str(hp.DECK[n]) for n in row[at : at + 5]) for at in range(0, 25, 5)
        )
        for name, bet in bets.items():
            held = []
            for hand in (first, *rest):
                low, high = sorted((hand, dealer), key=reference.evaluate)
                loser = () if reference.evaluate(low) == reference.evaluate(high) else low
                lines = reference.lines_that_fit(bet, reference.Deal(hand, dealer, loser=loser))
                held.append((lines, reference.evaluate(hand).category == "high_card"))
            others = [lines for lines, folded in held[2:] if not folded]
            for lines, folded in held[:2]:
                nets[name] += reference.settle_side_bet(bet, lines, 201, others, folded)
    stakes = dict.fromkeys(bets, "2.01")
    result = hp.simulate(
        rules, rounds, 3, strategy="pair-or-better", boxes=2, seats=3, side_bets=stakes
    )
    assert {wager.name: int(wager.net * 100) for wager in result.wagers[1:]} == nets


def test_a_run_with_a_new_bet_goes_on_from_its_checkpoint(tmp_path):
    rules = with_bet("pai-gow", {"four": {"suited": 4, "pays": 2, "envy": 1}}, rules={"seats": 6})
    how = {"seats": 6, "side_bets": ["fortune", "extra"], "seed": 2}
    hp.simulate(rules, hp.BLOCK_ROUNDS, checkpoint=tmp_path / "run", **how)
    assert (tmp_path / "run").read_bytes().startswith(b"housepoker-checkpoint 2 ")
    resumed = hp.simulate(rules, 100_000, checkpoint=tmp_path / "run", **how)
    assert resumed.wagers == hp.simulate(rules, 100_000, **how).wagers
