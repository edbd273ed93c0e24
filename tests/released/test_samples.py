"""The comparison lets additions pass, and nothing else."""

import pytest

from tests.released import samples

RELEASED = {"net": 5, "hands": [{"name": "a pair", "folded": False}], "line": None}


def places(now):
    return [place for place, *_ in samples.differences(RELEASED, now, "")]


def test_a_new_key_is_no_difference():
    assert not places(RELEASED | {"hands": [RELEASED["hands"][0] | {"new": 1}], "more": 2})


@pytest.mark.parametrize(
    ("now", "place"),
    [
        (RELEASED | {"net": 5.0}, "/net"),
        (RELEASED | {"hands": RELEASED["hands"] * 2}, "/hands"),
        (RELEASED | {"hands": [{"name": "a pair", "folded": 0}]}, "/hands/0/folded"),
        ({"net": 5, "hands": RELEASED["hands"]}, "/line"),
    ],
)
def test_any_other_change_is_named(now, place):
    assert places(now) == [place]


def test_a_correction_excuses_only_what_it_names(monkeypatch):
    monkeypatch.setattr(samples, "REWORDED", [("a pair", "one pair", "clearer")])
    monkeypatch.setattr(samples, "CORRECTED", [("/h*/folded", "was wrong")])
    assert places(RELEASED | {"net": 6, "hands": [{"name": "one pair", "folded": True}]}) == [
        "/net"
    ]
    assert places(RELEASED | {"hands": [{"name": "trips", "folded": False}]}) == ["/hands/0/name"]
