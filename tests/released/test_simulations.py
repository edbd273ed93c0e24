"""A seed keeps its counts and its deals."""

import hashlib

import numpy as np
import pytest

import housepoker as hp
from tests.released.samples import assert_kept, load
from tests.released.test_commands import steady

# More than two blocks, and a short one.
ROUNDS = 2 * hp.BLOCK_ROUNDS + 1001
BOTH_SIDES = {"fortune": 5, "insurance": 2}
RUNS = {
    "caribbean-stud": {},
    "caribbean-stud basic": {"strategy": "basic"},
    "caribbean-stud jackpot": {"side_bets": "jackpot"},
    "caribbean-stud meter": {"side_bets": "jackpot", "meter": 250_000, "strategy": "basic"},
    "caribbean-poker": {},
    "caribbean-poker capped": {"ante": 500, "side_bets": ["jackpot"]},
    "five-card-poker basic": {"strategy": "basic"},
    "five-card-poker basic boxes": {"strategy": "basic", "boxes": 2, "side_bets": {"bonus": 5}},
    "pai-gow": {},
    "pai-gow odd stake": {"ante": "7.33"},
    "pai-gow foxwoods": {"strategy": "foxwoods"},
    "pai-gow side bets": {"side_bets": BOTH_SIDES},
    "pai-gow envy": {"side_bets": BOTH_SIDES, "seats": 5, "rules": {"seats": 5}},
    "pai-gow banker": {"banker": True},
    "pai-gow-banking": {},
    "pai-gow-banking rotating": {"seats": 5},
    "pai-gow-banking side bets": {"seats": 3, "side_bets": BOTH_SIDES},
    "pai-gow-banking each win": {
        "seats": 4,
        "rules": {"banker_commission": "each_win", "commission_step": "0.25"},
    },
    "pai-gow-ez": {},
    "pai-gow-ez other rules": {
        "rules": {"house_way": "trump-plaza", "wheel": "lowest", "joker_in_flush": "ace"}
    },
    "pai-gow-face-up": {},
    "pai-gow-face-up house way": {"strategy": "house-way"},
    "pai-gow-face-up optimal": {"strategy": "optimal"},
    "five-card-poker": {},
    "five-card-poker boxes": {"boxes": 2, "side_bets": "bonus"},
    "pai-gow optimal": {"strategy": "optimal"},
    "pai-gow optimal banker": {"strategy": "optimal", "banker": True},
}
# These first solve the game.
LONG = ("pai-gow optimal", "pai-gow optimal banker")


def simulated(name):
    options = dict(RUNS[name])
    rules = hp.load_rules(name.split()[0], **options.pop("rules", {}))
    return steady(hp.simulate(rules, ROUNDS, seed=20, **options).to_dict())


def dealt():
    deals = {
        "caribbean-stud": hp.deal("caribbean-stud", 5000, 3),
        "five-card-poker 11": hp.deal("five-card-poker", 5000, 3, cards=11),
        "pai-gow": hp.deal("pai-gow", 5000, 3),
        "pai-gow later": hp.deal("pai-gow", 5000, 3, cards=49, first_block=7),
    }
    return {
        name: hashlib.sha256(np.ascontiguousarray(one)).hexdigest() for name, one in deals.items()
    }


def record():
    return {name: simulated(name) for name in RUNS} | {"deals": dealt()}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.exhaustive] * (name in LONG)) for name in RUNS]
)
def test_a_seed_keeps_its_counts(name):
    assert_kept(load("simulations")[name], simulated(name), f"simulations/{name}")


def test_a_seed_keeps_its_deals():
    assert_kept(load("simulations")["deals"], dealt(), "simulations/deals")
