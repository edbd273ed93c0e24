"""Whole rounds and advice, beside a loop that only deals."""

import pytest

import housepoker as hp
from benches.timing import cold, seconds
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation.job import read_job

# A job plays as many rounds as deal this many cards, so that all take about as long.
CARDS = 300_000_000
# The game, its strategy, the rest of the table, and the target.
JOBS = {
    "Pai Gow, house way": ("pai-gow", "house-way", {}, 3.5),
    "stud, optimal": ("caribbean-stud", "optimal", {}, 3.5),
    "stud, running jackpot": ("caribbean-stud", "optimal", {"side_bets": "jackpot"}, 2),
    "Pai Gow, Fortune": ("pai-gow", "house-way", {"side_bets": "fortune"}, 2),
    "five-card poker, optimal": ("five-card-poker", "optimal", {}, 1.5),
    "Oasis Poker, optimal": ("oasis-poker", "optimal", {}, None),
    "five seats, rotating bank": ("pai-gow-banking", "house-way", {"seats": 5}, 2),
    "Pai Gow, optimal": ("pai-gow", "optimal", {}, None),
}
TWO_THREADS = [name for name in JOBS if JOBS[name][-1]]
for rules in map(hp.load_rules, hp.preset_names()):
    if rules.family == "streets":
        JOBS[f"{rules.title}, optimal"] = (rules.name, "optimal", {}, 1)
PATHS = [(name, hp.SIMD[-1]) for name in JOBS]
PATHS += [(name, simd) for name in list(JOBS)[:2] for simd in hp.SIMD[:-1]]


def deal_of(name):
    """The size of the deck, and the cards that a round takes from it."""
    game, strategy, table, _ = JOBS[name]
    job = read_job(read_scenario(game, strategy), **table)
    return 53 if "pai-gow" in game else 52, job.cards


def playing(name, cards, **how):
    """The whole call, with its set-up and its summary, and the rounds that it plays."""
    game, strategy, table, _ = JOBS[name]
    rounds = cards // deal_of(name)[1]
    return lambda: hp.simulate(game, rounds, 1, strategy=strategy, **table, **how), rounds


@pytest.mark.parametrize(("name", "simd"), PATHS)
def test_rounds_against_dealing(benchmark, report, deal_only, name, simd):
    job, rounds = playing(name, CARDS // 10 if simd == "scalar" else CARDS, threads=1, simd=simd)
    benchmark.pedantic(job, rounds=4, warmup_rounds=1)
    ours, yardstick = rounds / benchmark.stats["min"], deal_only(*deal_of(name))
    report(
        f"simulate {name}, {simd} / dealing alone",
        ours / yardstick,
        at_least=JOBS[name][-1] if simd == hp.SIMD[-1] else None,
        note=f"{ours / 1e6:,.1f} against {yardstick / 1e6:,.1f} million a second",
    )


@pytest.mark.parametrize("name", TWO_THREADS)
def test_two_threads_against_one(race, name):
    two, one = (playing(name, 4 * CARDS, threads=threads) for threads in (2, 1))
    race(f"simulate {name}, two threads / one", two, one, at_least=1.8, rounds=3)


def test_advice_against_dealing(report_time):
    call = 'hp.advise("pai-gow", "9s 9h 4d 4c Ks 7h 2d")'
    times = {
        "first call in a process": min(cold(call, "import housepoker as hp")[0] for _ in range(7)),
        "later calls": seconds(lambda: hp.advise("pai-gow", "9s 9h 4d 4c Ks 7h 2d"), best_of=9),
    }
    for name, time in times.items():
        report_time(f"advise Pai Gow, {name}", time, 5)
