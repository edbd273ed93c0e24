"""Strategy files: refused clearly, or else stored, printed as a card and played by legal moves."""

import json
from zlib import crc32

import housepoker as hp
from housepoker.analysis.scenario import read_scenario, scenario_from_dict
from housepoker.analysis.strategy.conditions import CONDITIONS
from housepoker.analysis.strategy.file import SHIPPED, load_strategy
from housepoker.rules.registry import load_part
from housepoker.table import Bet, Deal, SeededDeck, Table
from housepoker.table.views import knowledge
from tests.fuzz.toml_files import assert_fit_to_show, load_and_round_trip, mutate

__all__ = ["WORDS", "check", "mutate", "seeds"]

GAMES = [path.stem for path in sorted(SHIPPED.glob("*.toml")) if "pai-gow" not in path.stem]
WORDS = [
    *CONDITIONS,
    *("[[rule]]\n", "street", "play", "fold", "raise", "check", "bet 3x", "×", "exchange lowest"),
    *(" or more", " or worse", " to ", "pair of sixes", "A-K-J", "ace high", "equal", "true"),
]


def seeds():
    own = [
        '[[rule]]\nhand = "A-K-J-8-3 or better"\nlead = "equal or above"\nplay = "Raise"\n',
        '[[rule]]\nhigh_card = "9 to A"\nsuited = true\nplay = "bet 1×"\n',
        '[[rule]]\nhand = "flush to pair"\nplay = "raise"\n',
        '[[rule]]\nstreet = "never"\nplay = "fold"\n',
        '[rule]\nplay = "fold"\n',
        '[[rule]]\nname = "mine"\nplay = "fold"\n',
    ]
    shipped = [(SHIPPED / f"{game}.toml").read_bytes() for game in GAMES]
    return [*shipped, *(text.encode() for text in own)]


def check(data):
    """A file is accepted if it has a meaning in some game."""
    file = load_and_round_trip(load_strategy, data)
    if file is None:
        return False
    games = [game for game in map(hp.load_rules, GAMES) if has_meaning(file, game)]
    for rules in games:
        guide = load_part(rules.family, "guide")(rules, file)
        assert len(guide.card.rules) == len(file.rules)
        assert all((rule.when + rule.play).isprintable() for rule in guide.card.rules)
        play_a_round(guide, crc32(data))
    return bool(games)


def has_meaning(file, rules):
    try:
        scenario = read_scenario(rules, file)
    except hp.RulesError as error:
        assert_fit_to_show(str(error), f"strategy {file.name!r}: rule[")
        return False
    assert scenario_from_dict(json.loads(json.dumps(scenario.to_dict()))) == scenario
    return True


def play_a_round(guide, seed):
    """The table refuses a move that is not legal."""
    table = Table(guide.rules, deck=SeededDeck(seed))
    table.sit(1, "fuzzer", balance_cents=10**9)
    table.apply(1, Bet(cents=guide.rules.minimum_cents))
    table.apply(1, Deal())
    while (view := table.view(1)).hand:
        number, rule, decision = guide.follow(knowledge(view))
        assert number is None or guide.card.rules[number - 1] == rule
        table.apply(1, decision)
    assert table.history[-1].round.status == "settled"
