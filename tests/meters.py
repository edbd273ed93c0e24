"""A bet with a meter that is won often, and meters of every kind for it."""

import pytest

from housepoker.rules import load_rules
from tests.marks import slow_but

LINES = {
    "trips": {"holds": "three_of_a_kind", "share": "100%", "envy": 2},
    "two_pair": {"holds": "two_pair", "share": "30%"},
    "high_pair": {"holds": "pair", "rank": "Q-A", "prize": "2.50"},
    "pair": {"holds": "pair", "rank": "9-A", "pays": "3:2"},
    "ace": {"hand": "high_card", "rank": "A", "pays": "push"},
}
METERS = [
    {},
    {"reserve": "12.5%"},
    {"reserve": "30%", "seed": 0, "top_up": False},
    {"cap": 18},
    {"cap": "12.50", "reserve": "20%", "prizes_from_meter": False},
    {"must_hit_by": 20},
    {"must_hit_by": 25, "reserve": "10%", "prizes_from_meter": False},
]
# These have every option between them.
EVERYDAY = METERS[2], METERS[4], METERS[5]
EACH_METER = pytest.mark.parametrize("meter", slow_but(METERS, *EVERYDAY), ids=str)


def bet_with(meter, lines=LINES, **keys):
    terms = {"contribution": "62.125%", "seed": 10} | meter
    return {"limits": [1, 5], "meter": terms, "lines": lines, **keys}


def game_with(bet, game="caribbean-poker", **rules):
    own = {"jackpot": False} if game.startswith("caribbean") else {}
    return load_rules(game, side_bets={"crown": bet}, **own, **rules)
