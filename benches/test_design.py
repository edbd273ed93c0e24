"""The designer, once its bet is counted."""

import pytest

import housepoker as hp
from benches.timing import seconds

_RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()  # noqa: SIM905
_KINDS = {"four_of_a_kind": _RANKS[-6:], "three_of_a_kind": _RANKS, "pair": _RANKS}
_LONGEST = {
    f"{kind}_{rank}": {"holds": kind, "rank": rank, "pays": 1}
    for kind, ranks in _KINDS.items()
    for rank in ranks
    if kind != "pair" or rank in "JQKA"
} | {f"run_{n}": {"suited_run": n, "pays": 1} for n in (3, 4, 5)}
_LONGEST |= {f"suit_{n}": {"suited": n, "pays": 1} for n in (4, 5)}
_LONGEST |= {hand: {"hand": hand, "pays": 1} for hand in ("straight", "full_house", "two_pair")}
_LONGEST |= {"colour": {"same_colour": 5, "pays": 1}}
_BET = {"long": {"limits": [1, 25], "lines": _LONGEST}}

JOBS = {
    "Fortune": ("pai-gow", {}, "fortune", {}),
    "Fortune, within limits": ("pai-gow", {}, "fortune", {"max_deviation": 3, "top_prize": 1000}),
    "Fortune, out of reach": ("pai-gow", {}, "fortune", {"pin": {"straight": 9}}),
    "32 lines": ("caribbean-stud", {"side_bets": _BET}, "long", {}),
}


@pytest.mark.parametrize("name", JOBS)
def test_design(report, name):
    game, changes, wager, options = JOBS[name]
    rules = hp.load_rules(game, **changes)
    hp.design(rules, wager, "9%", tables=1)
    time = seconds(lambda: hp.design(rules, wager, "6%", **options), best_of=3)
    report(name, time, "s", at_most=2)
