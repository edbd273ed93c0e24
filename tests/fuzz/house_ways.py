"""House-way files: refused clearly, or else a way that sets hands legally or shows where not."""

import re
from zlib import crc32

import housepoker as hp
from housepoker import _core
from housepoker.families.pai_gow.ways.loading import HOUSE_WAYS
from housepoker.families.pai_gow.ways.schema import FRONTS, HANDS
from housepoker.rules import HouseWayRule, describe
from tests.fuzz.toml_files import load_and_round_trip, mutate

__all__ = ["WORDS", "check", "mutate", "seeds"]

WORDS = [
    *(word.replace("_", " ") for word in (*HANDS, *FRONTS)),
    *HouseWayRule.file_keys(),
    *("[[rule]]\n", 'extends = "classic"\n', "true", "false", "2-A", "10", " to ", "sixes", "–"),
]
SAMPLE = [
    "Kd Qc 9d 7c 5d 4c 3s",
    "9s 9h Qd 4c Ks 7h 2d",
    "9s 9h 4d 4c Ks 7h 2d",
    "Js Jh Ts Th 8s 8h 2d",
    "As Jk Qs Qh Qd 7s 2s",
    "5s 5h 5d 6s 7s 8s Jk",
    "8s 8h 8d 3s 3h 3d Ac",
    "Js Jh Jd Jc As 4h 2d",
    "2s 2h 2d 2c Ks Kh Kd",
    "As Ah Ad Ac Jk Ks Kh",
]
PROVE_ONE_IN = 32


def seeds():
    own = [
        'extends = "classic"\n[[rule]]\nname = "mine"\nhand = ["two pairs"]\ncomplete = false\n'
        'high_pair = "3 to 5"\nany_single = ["Q", 10]\nfront = "two highest singles"\n',
        '[[rule]]\nname = "all"\njoker = "no"\nfront = ["highest pair", "two of the set"]\n',
        '[rule]\nname = "one"\n',
    ]
    ways = [path.read_bytes() for path in sorted(HOUSE_WAYS.folder.glob("*.toml"))]
    return [*ways, *(text.encode() for text in own)]


def sets(way, hand):
    try:
        setting = way.set(hand)
    except hp.RulesError:
        return False
    assert not setting.foul
    assert sorted(setting.front + setting.back) == sorted(hp.parse_cards(hand))
    return True


def check(data):
    written = load_and_round_trip(hp.load_house_way, data)
    if written is None:
        return False
    assert describe(written)
    way = _core.HouseWay(written.name, written.for_core())
    sets_sample = [sets(way, hand) for hand in SAMPLE]
    # The proof is slow beside the rest, so only some inputs get it.
    if crc32(data) % PROVE_ONE_IN == 0:
        check_proof(way, all(sets_sample))
    return True


def check_proof(way, sets_sample):
    try:
        counts = way.prove()
    except hp.RulesError as error:
        example = re.split("for example ", str(error))[-1]
    else:
        assert sum(counts) == 154_143_080
        assert sets_sample
        return
    assert not sets(way, example)
