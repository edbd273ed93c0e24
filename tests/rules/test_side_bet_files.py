import json
import pickle
from fractions import Fraction
from random import Random

import pytest

from housepoker.errors import RulesError
from housepoker.rules import describe, load_rules, rules_from_dict
from tests.bets import EXAMPLE, random_bet, with_bet

PAIR = {"hand": "pair", "pays": 1}


def test_the_example_is_read(write):
    bet = load_rules(write(EXAMPLE)).side_bets["example"]
    assert (bet.title, bet.limits.maximum_cents, bet.fold_forfeits) == ("An example", 2500, False)
    assert [line.pays for line in bet.lines.values()] == [100, Fraction(7, 2), 0, 40]
    assert (bet.lines["natural"].joker, bet.lines["natural"].envy_cents) == (False, 2500)
    assert bet.lines["both_empty"].dealer.rank == 1 << 12


@pytest.mark.parametrize("seed", range(5))
def test_bets_come_back_equal_and_in_order(write, seed):
    random, sources = Random(seed), ["player", "dealer:front", ["player:2", "dealer:1"]]
    bets = {name: random_bet(random, sources, joker=True) for name in ("zebra", "apple")}
    rules = load_rules("pai-gow", side_bets=bets)
    stored = json.loads(json.dumps(rules.to_dict(), sort_keys=True))
    assert stored["format"] == 2
    from_toml = load_rules(write(rules.to_toml()))
    for back in (rules_from_dict(stored), from_toml, pickle.loads(pickle.dumps(rules))):
        assert (back, hash(back), back.fingerprint) == (rules, hash(rules), rules.fingerprint)
        assert [*back.all_side_bets] == ["fortune", "insurance", "zebra", "apple"]
        assert [*back.side_bets["apple"].lines] == [*bets["apple"]["lines"]]
        assert describe(back) == describe(rules)


def test_the_order_of_lines_is_part_of_the_rules():
    lines = {"one": PAIR, "other": {"suited": 3, "pays": 1}}
    first, second = (with_bet("pai-gow", dict(o)) for o in (lines.items(), reversed(lines.items())))
    assert first != second
    assert first.fingerprint != second.fingerprint


def test_a_child_changes_and_removes_lines_and_bets(write):
    parent = load_rules(write(EXAMPLE))
    changes = {
        "trips": {"pays": 4},
        "natural": {"joker": "any", "envy": False},
        "high_pair": {"rank": False, "pays": False, "prize": 3},
        "both_empty": False,
        "new": PAIR | {"order": 1},
    }
    bet = load_rules(parent, side_bets={"example": {"lines": changes}}).side_bets["example"]
    assert [(name, line.as_table()) for name, line in bet.lines.items()] == [
        ("new", PAIR),
        ("natural", {"holds": "straight_flush", "pays": 100}),
        ("trips", {"holds": "three_of_a_kind", "pays": 4}),
        ("high_pair", {"hand": "pair", "prize": 3}),
    ]
    plain = load_rules("pai-gow-ez", name=parent.name, title=parent.title, description="")
    for removal in (False, {"example": False}):
        assert load_rules(parent, side_bets=removal).fingerprint == plain.fingerprint


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"Hand": "Two Pairs"}, {"hand": "two_pair"}),
        ({"holds": ["Trips", "full-house"]}, {"holds": ["three_of_a_kind", "full_house"]}),
        ({"rank": "jack to ace"}, {"rank": "J-A"}),
        ({"rank": "J+"}, {"rank": "J-A"}),
        ({"rank": "Jacks or better"}, {"rank": "J-A"}),
        ({"rank": 9}, {"rank": "9"}),
        ({"ranks": ["AK", "q, a", "A-J", "T10"]}, {"ranks": ["A K", "A Q", "A J", "10 10"]}),
        ({"ranks": 777}, {"ranks": "7 7 7"}),
        ({"Same-Colour": "6"}, {"same_colour": 6}),
        ({"same_color": 6}, {"same_colour": 6}),
        ({"suited": 2, "cards": "Dealer : Front"}, {"suited": 2, "cards": "dealer:front"}),
    ],
)
def test_spellings(typed, clean):
    one, other = (with_bet("pai-gow", {"it": line | {"pays": 1}}) for line in (typed, clean))
    assert one == other


@pytest.mark.parametrize(
    ("game", "line", "message"),
    [
        ("pai-gow", {"suted": 5}, "it.suted: unknown key; did you mean 'suited'"),
        ("pai-gow", {"dealer": {"pays": 5}}, "it.dealer.pays: unknown key"),
        ("pai-gow", {"dealer": {}}, "it.dealer: has no condition"),
        ("pai-gow", {"hand": False}, "it: has no condition"),
        ("pai-gow", {"hand": "flsh"}, "it.hand: 'flsh' is not a choice; did you mean 'flush'"),
        ("pai-gow", {"hand": "three_pairs"}, 'write holds = "three_pairs"'),
        ("pai-gow", {"hand": []}, "needs 1 to 16 items"),
        ("pai-gow", {"ranks": "A K, A Q"}, "for a choice, write a list"),
        ("pai-gow", {"ranks": "J-A"}, "looks like a range"),
        ("pai-gow", {"ranks": "A " * 8}, "more than 7 cards"),
        ("pai-gow", {"suited": 14}, "from 1 to 13"),
        ("pai-gow", {"pays": False}, "it.pays: this key is missing"),
        ("pai-gow", {"pays": 0}, "ambiguous"),
        ("pai-gow", {"prize": 5}, "it.prize: cannot go with pays"),
        ("pai-gow", {"pays": False, "share": "10%"}, "it.share: the bet has no meter"),
        ("pai-gow", {"beside": {"suited": 2}}, "it.beside: needs a hand"),
        ("pai-gow", {"cards": "deeler"}, "did you mean 'dealer'"),
        ("pai-gow", {"cards": "flop"}, "it.cards: this game has no board"),
        ("pai-gow", {"cards": "upcard"}, "the dealer shows no card"),
        ("pai-gow", {"suited_ranks": "A A"}, "only one card of each rank"),
        ("pai-gow", {"hand": False, "cards": "dealer", "player": {"suited": 5}}, "put it inside"),
        ("pai-gow", {"cards": ["player:2", "player:3"]}, "names some cards twice"),
        ("pai-gow", {"cards": ["dealer:front", "dealer:2"]}, "cannot be pooled"),
        ("pai-gow", {"cards": "dealer", "envy": 5}, "it.envy: the line must be on a player's"),
        ("caribbean-stud", {"joker": True}, "it.joker: this game has no joker"),
        ("caribbean-stud", {"cards": "dealer:front"}, "the dealer sets no front hand"),
        ("caribbean-stud", {"dealer": {"cards": "dealer:6", "suited": 2}}, "only 5 cards"),
    ],
)
def test_a_bad_line_is_refused_with_its_place(game, line, message):
    with pytest.raises(RulesError, match=f"^{game}: side_bets.extra.lines.it") as refusal:
        with_bet(game, {"it": PAIR | line})
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("fortune", {}, "add fortune = false"),
        ("ante", {}, "taken by a wager"),
        ("Envy", {}, "taken by a wager"),
        ("<b>", {}, "a name is a word"),
        ("21", {}, "a name is a word"),
        ("x" * 41, {}, "up to 40"),
        ("extra", {"title": "x" * 41}, "the limit is 40"),
        ("extra", {"fold_forfeits": True}, "this game has no fold"),
        ("extra", {"lines": {}}, "no line pays"),
        ("extra", {"lines": {"loss": PAIR}}, "rename the line"),
        ("extra", {"lines": {"flush": 4}}, "must be a table, as in"),
        ("extra", {"lines": [PAIR]}, "must give each line a name"),
        ("extra", {"lines": {f"n{n}": PAIR for n in range(33)}}, "33 lines, and the limit is 32"),
    ],
)
def test_a_bad_bet_is_refused(name, keys, message):
    with pytest.raises(RulesError, match=message):
        with_bet("pai-gow", name=name, **{"lines": {"it": PAIR}} | keys)


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ('a = { hand = "pair", pays = 3, }', "remove the comma before }"),
        ('a = {\n  hand = "pair",\n  pays = 3\n}', "on one line"),
        ('a = { hand: "pair", pays: 3 }', "write key = value"),
        ('a = { hand = "pair" pays = 3 }', "put a comma between"),
        ("fold_forfeits = true", "move it above the lines"),
    ],
)
def test_a_slip_in_a_line_gets_its_fix(write, line, fix):
    with pytest.raises(RulesError, match=fix):
        load_rules(write(EXAMPLE + line))


def test_a_game_has_twelve_bets_at_most():
    bets = {f"n{n}": {"limits": [1, 2], "lines": {"it": PAIR}} for n in range(13)}
    with pytest.raises(RulesError, match="13 bets, and the limit is 12"):
        load_rules("pai-gow", side_bets=bets)


def test_stored_rules_are_checked_against_their_game():
    stored = with_bet("pai-gow", {"it": PAIR}).to_dict()
    stored["side_bets"]["extra"]["cards"] = "board"
    with pytest.raises(RulesError, match="this game has no board"):
        rules_from_dict(stored)


def test_each_line_is_said_in_words(write):
    (section,) = (s for s in describe(write(EXAMPLE)) if s.title == "Side bet: An example")
    assert [row[1:] for row in section.tables[0].rows] == [
        ("100 to 1", "Some cards make a straight flush, without the joker"),
        ("7 to 2", "Some cards make three of a kind"),
        ("push", "The best hand is a pair of jacks to aces"),
        (
            "40 to 1",
            "In the player's cards, the best hand is high card; and in the dealer's cards, the "
            "best hand is ace high",
        ),
    ]
    assert section.tables[1].rows == (("Natural", "25"),)
