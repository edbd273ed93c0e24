"""The slowest questions of protection in games of streets, from a cold start, on two cores."""

import pytest

from benches.timing import cold

# The arguments of `analyze`, and the seconds that it may take.
JOBS = {
    "Ultimate, one card": ("'ultimate-texas-holdem', exposed=1", 60),
    "Ultimate, both cards": ("'ultimate-texas-holdem', exposed=2", 60),
    "Ultimate, six other hands": ("'ultimate-texas-holdem', shared=6", 60),
    "Mississippi Stud, six other hands": ("'mississippi-stud', shared=6", 60),
    "Four Card Poker, one card": ("'four-card-poker', exposed=1", 60),
}


@pytest.mark.parametrize("name", JOBS)
def test_protection(report, name):
    arguments, target = JOBS[name]
    taken, peak = cold(f"import housepoker; housepoker.analyze({arguments}, threads=2)")
    report(f"protection: {name}", taken, "s", at_most=target)
    report(f"protection: {name}, peak memory", peak, "MiB", at_most=2048)
