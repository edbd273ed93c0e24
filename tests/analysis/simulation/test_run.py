import dataclasses
import pickle

import pytest

import housepoker as hp
from tests.marks import slow

STUD_DEALS = 19_933_230_517_200


@pytest.mark.parametrize(
    ("game", "strategy", "published"),
    [
        ("caribbean-stud", "basic", 1_041_417_758_724 / STUD_DEALS),
        ("caribbean-stud", None, 1_041_372_912_372 / STUD_DEALS),
        (hp.load_rules("pai-gow", house_way="foxwoods"), None, 0.02721),
    ],
    ids=["basic", "optimal", "foxwoods"],
)
@pytest.mark.parametrize("rounds", [10**8, pytest.param(16 * 10**8, marks=pytest.mark.exhaustive)])
def test_the_edge_agrees_with_the_published_one(game, strategy, published, rounds):
    result = hp.simulate(game, rounds=rounds, seed=1, strategy=strategy)
    assert result.standard_error < 2.4 / rounds**0.5
    assert abs(result.house_edge - published) < 3 * result.standard_error
    assert sum(result.outcomes.values()) == result.rounds == rounds


def test_the_interval_covers_the_edge_about_19_times_in_20():
    rules = hp.load_rules("pai-gow", house_way="foxwoods")
    intervals = [hp.simulate(rules, 20_000, seed).confidence_interval for seed in range(400)]
    assert 366 <= sum(low < 0.02721 < high for low, high in intervals) <= 393


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pai-gow", {}),
        ("pai-gow", {"strategy": "optimal"}),
        ("pai-gow-ez", {"strategy": "foxwoods", "banker": True}),
        slow("pai-gow-banking", {"seats": 5, "side_bets": {"fortune": 5}}),
        ("caribbean-stud", {"strategy": "basic"}),
        ("caribbean-poker", {"side_bets": "jackpot"}),
        ("five-card-poker", {"boxes": 2, "side_bets": ["bonus"]}),
    ],
    ids=str,
)
def test_a_seed_gives_one_result_on_any_threads_and_vectors(game, options):
    def result(seed, **how):
        found = hp.simulate(game, 5 * hp.BLOCK_ROUNDS + 77, seed, **options, **how)
        return dataclasses.replace(found, seconds=0)

    results = {result(9, threads=threads, simd=simd) for threads in (1, 2, 7) for simd in hp.SIMD}
    assert len(results) == 1
    assert results.pop().outcomes != result(10).outcomes


def test_a_drawn_seed_is_reported_and_repeats_the_run():
    first, second = hp.simulate("pai-gow", 10**5), hp.simulate("pai-gow", 10**5)
    assert first.seed != second.seed
    assert hp.simulate("pai-gow", 10**5, first.seed).outcomes == first.outcomes


def test_an_interruption_keeps_what_was_done():
    def stop(done, total):
        assert total == 10**15
        if done > 10**6:
            raise KeyboardInterrupt

    with pytest.raises(hp.SimulationInterrupted) as stopped:
        hp.simulate("pai-gow", 1e15, seed=1, progress=stop)
    part = stopped.value.result
    assert part.interrupted
    assert part.outcomes == hp.simulate("pai-gow", part.rounds, seed=1).outcomes


def test_a_result_is_frozen_and_travels():
    result = hp.simulate("pai-gow", 1000, seed=1)
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.to_frame()["count"].sum() == 1000
    assert f"<td>{result.outcomes['win']}</td>" in result._repr_html_()
    with pytest.raises(TypeError):
        result.outcomes["win"] = 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.rounds = 0


def test_the_fee_is_money_wagered_as_in_the_exact_analysis():
    played, exact = hp.simulate("five-card-poker", 10**6, seed=1), hp.analyze("five-card-poker")
    # An ante, two more for a raise, and one for a card.
    antes = {n: 1 + 2 * ("fold" not in n) + ("exchange" in n) for n in exact.outcomes}
    for result, rounds in ((played, played.rounds), (exact, exact.combinations)):
        wagered = sum(antes[name] * count for name, count in result.outcomes.items()) / rounds
        assert result.element_of_risk == pytest.approx(result.house_edge / wagered)
        assert result.return_to_player == pytest.approx(1 - result.element_of_risk)


def test_solving_reports_apart_from_the_rounds():
    solved, played = [], []
    rules = hp.load_rules("caribbean-stud", paytable={"flush": 61})
    hp.simulate(
        rules, 1000, solving=lambda *at: solved.append(at), progress=lambda *at: played.append(at)
    )
    assert solved[-1][0] == solved[-1][1] > 0
    assert played == [(1000, 1000)]


def test_results_print_as_tables():
    result = hp.simulate("pai-gow", 10**4, seed=1)
    lines = [line.split() for line in str(result).splitlines()]
    assert ["Rounds", "10,000"] in lines
    assert ["win", f"{result.outcomes['win']:,}", f"{result.outcomes['win'] / 10**4:g}"] in lines
    assert f"10,000 rounds, seed 1: house edge {result.house_edge:.4%}" in repr(result)


def test_one_round_has_no_error_to_report():
    assert hp.simulate("pai-gow", 1, seed=1).to_dict()["standard_error"] is None


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("pai-gow", {"rounds": 0}, "rounds must be at least 1"),
        ("pai-gow", {"rounds": -5}, "at least 1"),
        ("pai-gow", {"rounds": 10**16}, "at most 1,000,000,000,000,000"),
        ("pai-gow", {"rounds": 10**100_000}, "at most"),
        ("pai-gow", {"rounds": "1e999999999"}, "at most"),
        ("pai-gow", {"rounds": float("inf")}, "at most"),
        ("pai-gow", {"rounds": float("nan")}, "whole number"),
        ("pai-gow", {"rounds": 2.5}, "whole number"),
        ("pai-gow", {"rounds": "many"}, "whole number"),
        ("pai-gow", {"rounds": "1.000"}, "ambiguous"),
        ("pai-gow", {"rounds": True}, "whole number"),
        ("pai-gow", {"seed": -1}, "seed must be at least 0"),
        ("pai-gow", {"seed": 2**64}, "seed must be at most"),
        ("pai-gow", {"threads": 0}, "threads must be at least 1"),
        ("pai-gow", {"ante": "0.001"}, "finer than a cent"),
        ("pai-gow", {"strategy": "foxwood"}, "did you mean 'foxwoods'"),
        ("pai-gow", {"strategy": "basic"}, "unknown strategy .* it is for stud games"),
        ("pai-gow", {"strategy": len}, "score_strategy"),
        ("pai-gow", {"banker": "no"}, "True or False"),
        ("pai-gow", {"progress": True}, "progress must be a function"),
        ("pai-gow", {"simd": 2}, "simd must be a name"),
        ("pai-gow", {"side_bets": [["fortune"]]}, "no side bet"),
        ("pai-gow", {"seats": 2}, "seats in pai-gow must be at most 1"),
        ("pai-gow", {"side_bets": ["fortun"]}, "did you mean 'fortune'"),
        ("pai-gow", {"side_bets": ["fortune"], "banker": True}, "no side bets"),
        ("pai-gow-face-up", {"banker": True}, "cannot bank"),
        ("paigow-poker", {}, "did you mean 'pai-gow"),
        ("caribbean-stud", {"banker": True}, "cannot bank"),
        ("caribbean-stud", {"strategy": "house-way"}, "it is for pai-gow games"),
        ("caribbean-stud", {"boxes": 2}, "boxes in caribbean-stud must be at most 1"),
        ("caribbean-stud", {"meter": 9000}, "only with the jackpot"),
        ("caribbean-stud", {"side_bets": {"jackpot": 2}}, "always 1.00"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(game, options, cause):
    with pytest.raises(hp.InputError, match=cause):
        hp.simulate(game, **{"rounds": 10} | options)
