"""Released presets and house ways keep their rules, words and fingerprints."""

import json

import pytest

import housepoker as hp
from housepoker.rules import rules_from_dict
from tests.released.samples import assert_kept, load

PRESETS = (
    *("caribbean-poker", "caribbean-stud", "five-card-poker"),
    *("pai-gow", "pai-gow-banking", "pai-gow-ez", "pai-gow-face-up"),
)
WAYS = ("classic", "foxwoods", "trump-plaza")


def observe(name):
    found = hp.load_rules(name) if name in PRESETS else hp.load_house_way(name)
    return {"fingerprint": found.fingerprint, "rules": json.dumps(found.to_dict())}


def record():
    return {name: observe(name) for name in PRESETS + WAYS}


@pytest.mark.parametrize("name", PRESETS + WAYS)
def test_rules_and_fingerprints_are_kept(name):
    assert_kept(load("rules")[name], observe(name), f"rules/{name}")


@pytest.mark.parametrize("name", PRESETS)
def test_stored_rules_still_open(name):
    released = load("rules")[name]
    assert rules_from_dict(json.loads(released["rules"])).fingerprint == released["fingerprint"]
