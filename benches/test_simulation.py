"""Whole rounds and advice, beside a loop that only deals."""

import pytest

import housepoker as hp
from benches.timing import cold, seconds

ROUNDS = 30_000_000
GAMES = {
    "Pai Gow, house way": ("pai-gow", "house-way", (53, 14)),
    "stud, optimal": ("caribbean-stud", "optimal", (52, 10)),
    "stud, basic": ("caribbean-stud", "basic", (52, 10)),
}


@pytest.mark.parametrize("simd", hp.SIMD)
@pytest.mark.parametrize("name", GAMES)
def test_rounds_against_dealing(benchmark, report, deal_only, name, simd):
    game, strategy, deal = GAMES[name]
    rounds = ROUNDS // 10 if simd == "scalar" else ROUNDS
    options = {"strategy": strategy, "threads": 1, "simd": simd}
    benchmark.pedantic(hp.simulate, (game, rounds, 1), options, rounds=5, warmup_rounds=1)
    ours, yardstick = rounds / benchmark.stats["min"], deal_only(*deal)
    report(
        f"simulate {name}, {simd} / dealing alone",
        ours / yardstick,
        at_least=1.5 if simd == hp.SIMD[-1] else None,
        note=f"{ours / 1e6:,.1f} against {yardstick / 1e6:,.1f} million a second",
    )


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pai-gow", {"strategy": "optimal"}),
        ("five-card-poker", {}),
        ("caribbean-stud", {"side_bets": "jackpot"}),
        ("pai-gow-banking", {"seats": 5}),
    ],
    ids=str,
)
def test_fuller_games(report, game, options):
    best = min(hp.simulate(game, ROUNDS // 3, 1, threads=1, **options).seconds for _ in range(3))
    terms = "".join(f", {key}={value}" for key, value in options.items())
    report(f"simulate {game}{terms}", ROUNDS / 3 / best / 1e6, "million/s")


@pytest.mark.parametrize("game", ["pai-gow", "caribbean-stud"])
def test_two_threads_against_one(race, game):
    def on(threads):
        return lambda: hp.simulate(game, 5 * ROUNDS, 1, threads=threads), 5 * ROUNDS

    race(f"simulate {game}, two threads / one", on(2), on(1), at_least=1.8, rounds=5)


def test_advice_against_dealing(report_time):
    call = 'hp.advise("pai-gow", "9s 9h 4d 4c Ks 7h 2d")'
    times = {
        "first call in a process": min(cold(call, "import housepoker as hp")[0] for _ in range(7)),
        "later calls": seconds(lambda: hp.advise("pai-gow", "9s 9h 4d 4c Ks 7h 2d"), best_of=9),
    }
    for name, time in times.items():
        report_time(f"advise Pai Gow, {name}", time, 5)
