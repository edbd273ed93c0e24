"""One case of each kind of fault that fuzzing, and reading beside it, has found."""

import json

import pytest

from housepoker.table import HistoryError, RoundHistory
from tests.fuzz import histories

TWO_SEATS, VOID, PAI_GOW = 0, 2, 4


@pytest.fixture(scope="module")
def seeds():
    return histories.seeds()


@pytest.mark.parametrize(
    ("seed", "path", "value", "cause"),
    [
        (TWO_SEATS, ("hands", 0, "name"), "\x1b[2J", "printable"),
        (TWO_SEATS, ("hands", 0, "player"), "", "printable"),
        (TWO_SEATS, ("hands", 0, "results", 0, "reason"), "won\n\x1b[1A", "printable"),
        (TWO_SEATS, ("hands", 1, "player"), "ann", "two seats"),
        (TWO_SEATS, ("number",), 0, "numbered from 1"),
        pytest.param(TWO_SEATS, ("meter_before_microcents",), 9 * 10**4299, "too large", id="huge"),
        (TWO_SEATS, ("meter_before_microcents",), 10**50, "meter is too large"),
        pytest.param(TWO_SEATS, ("hands", 0, "seat"), 10**4000, "over 60 digits$", id="huge seat"),
        (VOID, ("offenders",), [1, 7], "no seat 7"),
        (PAI_GOW, ("hands", 0, "currency"), "gold", "three-letter"),
        (PAI_GOW, ("hands", 0, "currency"), "EUR", "one currency"),
    ],
)
def test_a_history_that_no_table_could_write_is_refused(seeds, seed, path, value, cause):
    document = json.loads(seeds[seed])
    *parents, last = path
    place = document["round"]
    for key in parents:
        place = place[key]
    place[last] = value
    with pytest.raises(HistoryError, match=cause):
        RoundHistory.from_json(histories.signed(json.dumps(document)))
