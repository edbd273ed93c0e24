"""Exact analysis from a cold start, on two cores, in the time of a loop that only deals."""

import signal
import subprocess
import sys
import time

import pytest

import housepoker
from benches.timing import ENVIRONMENT, cold, seconds

MAX_MIB = 2048
# A call, and the millions of deals whose time it may take.
JOBS = {
    "stud, optimal": ("analyze('caribbean-stud', threads=2)", 15),
    "stud, basic": ("analyze('caribbean-stud', 'basic', threads=2)", 15),
    "five-card poker": ("analyze('five-card-poker', threads=2)", 12),
    "Pai Gow, house way": ("analyze('pai-gow', threads=2)", 25),
    "Pai Gow, optimal": ("analyze('pai-gow', 'optimal', threads=2)", 35),
    "Pai Gow face up, optimal": ("analyze('pai-gow-face-up', 'optimal', threads=2)", 80),
    "house-way audit": ("audit_house_way(threads=2)", None),
    "two ways compared": ("compare_house_ways('classic', 'foxwoods', threads=2)", None),
    "bankroll, 1,000 rounds": ("bankroll('caribbean-stud', rounds=1000, threads=2)", None),
    "bankroll, 10 million rounds": ("bankroll('caribbean-stud', rounds=10**7, threads=2)", None),
}
STREETS = {
    **dict.fromkeys(("three-card-poker", "let-it-ride", "mississippi-stud"), 10),
    **dict.fromkeys(("casino-holdem", "ultimate-texas-holdem"), 100),
    **dict.fromkeys(("four-card-poker", "crazy-4-poker"), 100),
}
JOBS |= {game: (f"analyze('{game}', threads=2)", target) for game, target in STREETS.items()}
# Oasis Poker's fees, and the seconds that they may take.
FEES = {"1-2": 30, "1-1.5": 30, "1-2-3-4-5": 30, "1-2-3-2-1": 120}
# The slowest street of each game: its hand, and what else is seen.
POSITIONS = {
    "mississippi-stud": ("As 7h", {}),
    "casino-holdem": ("As 7h", {"board": "Ks 9s 2s"}),
    "ultimate-texas-holdem": ("As 7h", {}),
    "four-card-poker": ("As 7h 7d 4c 2s", {"up": "Kd"}),
    "crazy-4-poker": ("As 7h 7d 4c 2s", {}),
}


def memory(peak, most):
    return f"{peak:.0f} MiB at the peak" + f", which misses the target of {most}" * (peak > most)


@pytest.mark.parametrize("name", JOBS)
def test_exact_against_dealing(report_time, name):
    call, target = JOBS[name]
    # The clock starts before the package is imported, in a process that has solved nothing.
    runs = [cold(f"import housepoker; housepoker.{call}") for _ in range(3)]
    taken, peak = min(taken for taken, _ in runs), max(peak for _, peak in runs)
    report_time(name, taken, target, memory(peak, 1024 if name in STREETS else MAX_MIB))


@pytest.mark.parametrize("fees", FEES)
def test_exchanging_several_cards(report, fees):
    rules = f"housepoker.load_rules('oasis-poker', exchange={{'fees': '{fees}'}})"
    taken, peak = cold(f"import housepoker; housepoker.analyze({rules}, threads=2)")
    report(f"Oasis Poker, fees {fees}", taken, "s", at_most=FEES[fees], note=memory(peak, MAX_MIB))


@pytest.mark.parametrize("up", ["2d", None])
def test_advice_on_every_discard(report, up):
    taken = seconds(lambda: housepoker.advise("oasis-poker", "Jh 9c 7d 4s 2c", up=up), best_of=3)
    report(f"Oasis Poker, advice with {'an' if up else 'no'} upcard", taken, "s", at_most=1)


@pytest.mark.parametrize("game", POSITIONS)
def test_advice_once_solved(report, game):
    hand, seen = POSITIONS[game]
    housepoker.advise(game, hand, **seen)
    taken = seconds(lambda: housepoker.advise(game, hand, **seen), best_of=9)
    report(f"{game}, advice once solved", 1000 * taken, "ms", at_most=50)


@pytest.mark.parametrize(
    "call", ["analyze('pai-gow', 'optimal', threads=1", "audit_house_way(threads=1"]
)
def test_ctrl_c(report, call):
    code = f"import housepoker; housepoker.{call}, progress=lambda *_: print(flush=True))"
    with subprocess.Popen(
        [sys.executable, "-c", code],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=ENVIRONMENT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        time.sleep(0.3)
        pressed = time.perf_counter()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
        waited = time.perf_counter() - pressed
    assert b"KeyboardInterrupt" in errors
    report(f"Ctrl-C to exit, {call.split('(')[0]}", waited, "s", at_most=1)
