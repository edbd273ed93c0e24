"""Rule files: refused clearly, or else stored, described and played without a fault."""

import json

import housepoker as hp
from housepoker.rules import Jackpot, PaiGowRules, StudRules, rules_from_dict
from housepoker.rules.loading import PRESETS
from tests.fuzz.toml_files import load_and_round_trip, mutate

__all__ = ["WORDS", "check", "mutate", "seeds"]

WORDS = [
    *(key for model in (StudRules, PaiGowRules, Jackpot) for key in model.file_keys()),
    *('extends = "input.toml"', "format", "false", "true", '"""', "[[", "\ufeff", "\r\n", "~"),
    *("1e999", "inf", "nan", "0x", "1979-05-27", "%", " to 1", "\\u0000", "“", "```", "\u00a0"),
]


def seeds():
    own = [
        'extends = "caribbean-stud"\nmax_payout = 5000\n[paytable]\nroyal_flush = "200 to 1"\n',
        '\ufeffExtends = "Pai-Gow"\r\nhouse_way = "foxwoods"\r\ncommission = "1/30"\r\n',
        'extends = "pai-gow-ez"\ntitle = "Ours"\ndescription = """One.\nTwo."""\nfortune = False',
        'extends = "five-card-poker"\nlimits = [[2.50, 50], {minimum = 1, maximum = 9}]',
        'extends = "input.toml"',
        'extends = "pai-gow"\ncommission = 5%',
    ]
    presets = [path.read_bytes() for path in sorted(PRESETS.folder.glob("*.toml"))]
    return [*presets, *(text.encode() for text in own)]


def check(data):
    rules = load_and_round_trip(hp.load_rules, data)
    if rules is None:
        return False
    assert rules_from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    if rules.family == "stud":
        # A hand that cannot lose to this dealer.
        ruling = hp.settle(
            rules,
            player="As Ks Qs Js Ts",
            dealer="7c 7d 5s 4s 2s",
            ante=hp.money.to_decimal(rules.minimum_cents),
        )
        assert 0 < ruling.net_cents <= (rules.max_payout_cents or ruling.net_cents)
    return True
