"""Time and peak memory of a whole process, at one size and at ten times that."""

import pytest

from benches.timing import cold

# What to set up, the timed job, its size, and the most MiB that it may take.
JOBS = {
    "simulate Pai Gow": ("", "hp.simulate('pai-gow', n)", 10**8, 150),
    "simulate Pai Gow, optimal": ("", "hp.simulate('pai-gow', n, strategy='optimal')", 10**8, 150),
    "simulate stud": ("", "hp.simulate('caribbean-stud', n)", 10**8, 150),
    "simulate stud with the meter": (
        "",
        "hp.simulate('caribbean-stud', n, side_bets='jackpot')",
        10**8,
        150,
    ),
    "simulate five boxes with the meter": (
        "rules = hp.load_rules('caribbean-stud', boxes=5, table_boxes=5)",
        "hp.simulate(rules, n, boxes=5, side_bets='jackpot')",
        2 * 10**7,
        150,
    ),
    "simulate a share of the meter for every pair": (
        "rules = hp.load_rules('caribbean-stud', jackpot={'meter_shares': {'pair': '1%'}})",
        "hp.simulate(rules, n, side_bets='jackpot')",
        2 * 10**5,
        150,
    ),
    "simulate five-card poker": ("", "hp.simulate('five-card-poker', n)", 10**8, 150),
    "simulate five seats with Fortune": (
        "",
        "hp.simulate('pai-gow-banking', n, seats=5, side_bets={'fortune': 5})",
        2 * 10**7,
        150,
    ),
    "evaluate_many": (
        "cards = hp.deal('caribbean-stud', n, cards=5)",
        "hp.evaluate_many(cards)",
        10**7,
        None,
    ),
}


@pytest.mark.parametrize("name", JOBS)
def test_ten_times_the_size(report, name):
    set_up, job, first, most = JOBS[name]
    for size in (first, 10 * first):
        seconds, peak = cold(job, f"import housepoker as hp\nn = {size}\n{set_up}")
        report(f"{name}, n = {size:,}", peak, "MiB", at_most=most, note=f"{seconds:.3g} s")
