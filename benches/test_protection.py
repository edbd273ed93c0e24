"""Game protection from a cold start, on two cores."""

import pytest

from benches.timing import cold

# A question, and the seconds that it may take.
JOBS = {
    **{
        f"{game}, exposed={cards}": 5
        for game in ("'caribbean-stud'", "'five-card-poker'")
        for cards in range(1, 5)
    },
    "'five-card-poker', box=2": 60,
    "'five-card-poker', shared=8": 60,
    "'oasis-poker', exposed=1": 60,
    "'oasis-poker', exposed=4": 60,
    "'oasis-poker', shared=3": 60,
    "'pai-gow', exposed=6": 60,
    "'pai-gow', shared=5": 60,
    "'ultimate-texas-holdem', exposed=1": 60,
    "'ultimate-texas-holdem', exposed=2": 60,
    "'ultimate-texas-holdem', shared=6": 60,
    "'mississippi-stud', shared=6": 60,
    "'four-card-poker', exposed=1": 60,
}


@pytest.mark.parametrize("question", JOBS)
def test_analysis_with_cards_known(report, question):
    taken, peak = cold(f"import housepoker; housepoker.analyze({question}, threads=2)")
    name = question.replace("'", "")
    report(name, taken, "s", at_most=JOBS[question], note=f"{peak:,.0f} MiB at the peak")
