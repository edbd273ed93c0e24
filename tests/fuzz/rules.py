"""Rule files: refused clearly, or else stored, described and played without a fault."""

import json

import housepoker as hp
from housepoker.games.family import family_of
from housepoker.rules import Jackpot, PaiGowRules, StudRules, describe, rules_from_dict
from housepoker.rules.loading import PRESETS
from housepoker.rules.side_bets import Bet, Line
from tests.bets import EXAMPLE
from tests.fuzz.toml_files import load_and_round_trip, mutate

__all__ = ["WORDS", "check", "mutate", "seeds"]

WORDS = [
    *(key for model in (StudRules, PaiGowRules, Jackpot, Bet, Line) for key in model.file_keys()),
    *('extends = "input.toml"', "format", "false", "true", '"""', "[[", "\ufeff", "\r\n", "~"),
    *("1e999", "inf", "nan", "0x", "1979-05-27", "%", " to 1", "\\u0000", "“", "```", "\u00a0"),
]


def seeds():
    own = [
        'extends = "caribbean-stud"\nmax_payout = 5000\n[paytable]\nroyal_flush = "200 to 1"\n',
        '\ufeffExtends = "Pai-Gow"\r\nhouse_way = "foxwoods"\r\ncommission = "1/30"\r\n',
        'extends = "pai-gow-ez"\ntitle = "Ours"\ndescription = """One.\nTwo."""\nfortune = False',
        'extends = "five-card-poker"\nlimits = [[2.50, 50], {minimum = 1, maximum = 9}]',
        EXAMPLE,
        'extends = "five-card-poker"\n[side_bets.x]\nlimits = [1, 5]\nfold_forfeits = true\n'
        'cards = ["player:2", "upcard"]\nranking = "three-card"\n[side_bets.x.lines]\n'
        'a = { suited_ranks = ["A K", "7 7"], prize = 50 }\n'
        'b = { cards = "loser", holds = "pair", beside = { same_colour = 2 }, pays = "3:2" }',
        'extends = "input.toml"',
        'extends = "pai-gow"\ncommission = 5%',
    ]
    presets = [path.read_bytes() for path in sorted(PRESETS.folder.glob("*.toml"))]
    return [*presets, *(text.encode() for text in own)]


def check(data):
    rules = load_and_round_trip(hp.load_rules, data)
    if rules is None:
        return False
    assert describe(rules)
    assert rules_from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    layout, deck = family_of(rules).layout, [*hp.DECK]
    sizes = {
        "player": layout.hand_cards,
        "dealer": layout.dealer_cards,
        "board": layout.board_cards,
    }
    cards = {name: [deck.pop() for _ in range(size)] for name, size in sizes.items()}
    for name in rules.side_bets:
        assert name in [result.wager for result in hp.settle(rules, **cards, side_bets=name).wagers]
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
