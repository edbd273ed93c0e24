"""Strategy files for stud and games of streets: what they mean, and the search for them."""

import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import housepoker as hp
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.strategy.conditions import CONDITIONS, FLAG, HAND, RANK, Span
from housepoker.analysis.strategy.file import SHIPPED, ListedRule, StrategyFile, load_strategy
from housepoker.analysis.strategy.guide import guide_of
from housepoker.errors import InputError, RulesError
from housepoker.families.streets.guide import StreetsGuide
from housepoker.families.streets.playbook import staked
from housepoker.families.streets.tree import tree_of
from housepoker.families.stud.guide import StudGuide
from housepoker.games.family import family_of
from housepoker.games.knowledge import Knowledge
from housepoker.rules.levels import Level
from tests.marks import slow
from tests.strategy import plain

PRESETS = [name for name in hp.preset_names() if hp.load_rules(name).family != "pai-gow"]
# Small enough to count at once, with every kind of open card.
SMALL = {
    "format": 2,
    "family": "streets",
    "name": "small",
    "title": "Small",
    "seats": 1,
    "limits": [[1, 10]],
    "ranking": "three-card",
    "player_cards": 1,
    "dealer_cards": 2,
    "dealer_up": 1,
    "board_cards": 2,
    "streets": {
        "first": {"board": 1, "check": True, "bet": [1, 2]},
        "last": {"board": 2, "fold": True, "bet": 1, "bet_with": {"pair": 3}},
    },
    "wagers": {"ante": {}, "play": {}},
}


def game(name):
    if name == "small":
        return hp.rules.rules_from_dict(SMALL)
    if name == "two-up":
        return hp.load_rules("casino-holdem", dealer_up=2)
    return hp.load_rules(name)


def written(*rules):
    return StrategyFile.from_table({"name": "mine", "title": "Mine", "rule": rules})


def random_rules(rules, random):
    """For each street, some rules of one or two conditions, which between them ask about all."""
    book, found = read_scenario(rules).playbook_of(rules), []
    for street in book.streets:
        for key in street.conditions:
            keys = dict.fromkeys([key, random.choice(street.conditions)])
            asked = tuple((each, random_span(each, book, random)) for each in keys)
            found.append(ListedRule(street.name, asked, random.choice([*street.plays])))
    return written(*random.sample(found, len(found)))


def random_span(key, book, random):
    scale = CONDITIONS[key].scale
    if scale is HAND:
        named = [Level(kind, (rank,)) for kind in book.categories[:2] for rank in range(13)]
        ends = [*named[:13], Level("high_card", (12, 11)), *named[13:], Level(book.categories[2])]
    else:
        most = {"outs": 40, "lead": 3, "staked": 7}.get(key, 5)
        ends = range(2 if scale is FLAG else 13 if scale is RANK else most)
    first = random.randrange(len(ends))
    return Span(ends[first], ends[min(first + random.randrange(len(ends) // 2), len(ends) - 1)])


def first_rule(file, street, found, ranking, allows):
    listed = (r for r in file.rules if r.street in (None, street.name) and allows(r.play))
    return next((rule for rule in listed if plain.fits(rule, found, ranking)), None)


def play_stud(guide, deal):
    """The outcome by the guide, whose every move must be the plain reading's."""
    hand, dealer, discards = deal[:5], deal[5:10], []
    for street in guide.playbook.streets:
        ranking, up, buys = guide.rules.ranking, dealer[-1], street.view.to_come
        found = plain.facts(ranking, hand, [up], [], 4, buys, discards, swaps=buys)

        def allows(play, hand=hand, up=up):
            return not play.startswith("exchange") or plain.discard(play, hand, up)

        rule = first_rule(guide.written, street, found, ranking, allows)
        known = Knowledge(tuple(hand), (up,), (), "".join(discards) or None, False, 100)
        move, play = guide.follow(known), rule.play if rule else "fold"
        assert (move.rule, move.decision.type) == (
            guide.playbook.plain(street, rule),
            play.split()[0],
        )
        if not play.startswith("exchange"):
            break
        discards = [*move.decision.picked]
        assert discards[0][0] == plain.discard(play, hand, up)[0]
        hand = [deal[10] if card in discards else card for card in hand]
    mine, theirs = hp.evaluate(hand), hp.evaluate(dealer)
    outcome = (
        "tie" if mine == theirs else f"win_{mine.category}" if mine > theirs else "dealer_wins"
    )
    if theirs < hp.evaluate("As Kd 4c 3h 2s"):
        outcome = "dealer_does_not_qualify"
    return ("fold" if play == "fold" else outcome) + "_after_exchange" * len(discards)


def play_streets(guide, deal):
    """The same, with the net in cents of an ante of 1."""
    rules, family, tree = guide.rules, family_of(guide.rules), tree_of(guide.rules)
    own, dealer = deal[: rules.player_cards], deal[rules.player_cards :][: rules.dealer_cards]
    board, up = deal[len(own + dealer) :], dealer[len(dealer) - rules.dealer_up :]
    made = []
    for street in guide.playbook.streets:
        view, shown = street.view, board[: street.view.board]
        known = Knowledge(tuple(own), tuple(up), (), None, False, 100, tuple(shown), tuple(made))
        offers = {option.decision.replace("_", " "): option for option in family.offers(known)}
        antes = staked(tree.nodes[tree.node_after(made)])
        found = plain.facts(rules.ranking, own, up, shown, view.hidden, view.to_come, staked=antes)
        rule = first_rule(guide.written, street, found, rules.ranking, offers.get)
        move, option = guide.follow(known), offers[rule.play if rule else street.otherwise]
        assert (move.rule, move.decision) == (guide.playbook.plain(street, rule), option.action)
        assert move.number is None or guide.card.rules[move.number - 1] == move.rule
        made.append(option.decision)
        if family.is_finished(made):
            break
    return hp.settle(rules, player=own, dealer=dealer, board=board, ante=1, moves=made).net


def guide_by(rules, file):
    return (StudGuide if rules.family == "stud" else StreetsGuide)(rules, file)


def play(guide, deal):
    return (play_stud if guide.rules.family == "stud" else play_streets)(guide, deal)


def deal_size(rules):
    layout = family_of(rules).layout
    return layout.hand_cards + layout.dealer_cards + layout.board_cards + bool(layout.draws)


@pytest.mark.parametrize("name", [*PRESETS, "small", "two-up"])
def test_rules_decide_as_they_are_defined_and_come_back_from_a_file(name, tmp_path):
    rules, random = game(name), Random(name)
    for file in (guide_of(rules).written, *(random_rules(rules, random) for _ in range(3))):
        (tmp_path / "mine.toml").write_text(file.to_toml(), "utf-8")
        loaded = load_strategy(tmp_path / "mine.toml")
        assert [r.as_table() for r in loaded.rules] == [r.as_table() for r in file.rules]
        assert [dict(r.conditions) for r in loaded.rules] == [
            dict(r.conditions) for r in file.rules
        ]
        guide = guide_by(rules, file)
        for _ in range(25):
            # Half the deals are from two suits, for the sake of flushes.
            deck = plain.DECK[:: random.choice([1, 2])]
            play(guide, random.sample(deck, deal_size(rules)))


@pytest.mark.parametrize("name", ["five-card-poker", "mississippi-stud", "small", "two-up"])
def test_a_rule_that_says_all_about_a_hand_fits_it(name):
    rules, random = game(name), Random(name)
    book = read_scenario(rules).playbook_of(rules)
    street, view = book.streets[0], book.streets[0].view
    for _ in range(150):
        cards = random.sample(plain.DECK[:: random.choice([1, 2])][-random.choice([24, 52]) :], 12)
        own, up, board = cards[: view.own], cards[5:][: view.up], cards[7:][: view.board]
        swaps = rules.family == "stud"
        found = plain.facts(rules.ranking, own, up, board, view.hidden, view.to_come, swaps=swaps)
        asked = {key: found[key]() for key in street.conditions}
        for key in asked.keys() & {"hand", "showing"}:
            place, *ranks = asked[key]
            asked[key] = Level(book.categories[place], tuple(ranks[: 1 if place else 5]))
        spans = tuple((key, Span(value, value)) for key, value in asked.items())
        guide = guide_by(rules, written(ListedRule(None, spans, street.otherwise)))
        known = Knowledge(tuple(own), tuple(up), (), None, False, 100, tuple(board))
        assert guide.follow(known).number == 1, (known, asked)


def test_five_new_cards_are_raised_whatever_the_card_says():
    known = Knowledge(("2c", "4d", "6h", "8s", "Tc"), ("As",), (), "3c", False, 100)
    follow = guide_of(hp.load_rules("oasis-poker")).follow
    assert follow(known).decision.type == "fold"
    assert follow(known._replace(discard="Kd Qh 9s 5c 3c")).decision.type == "raise"


@pytest.mark.parametrize(
    "name",
    [
        "small",
        "mississippi-stud",
        "caribbean-stud",
        slow("five-card-poker"),
        pytest.param("four-card-poker", marks=pytest.mark.exhaustive),
        pytest.param("ultimate-texas-holdem", marks=pytest.mark.exhaustive),
    ],
)
def test_a_simulation_plays_each_deal_by_the_rules_and_agrees_with_the_count(name):
    rules = game(name)
    file = random_rules(rules, Random(name))
    guide, run = guide_by(rules, file), hp.simulate(rules, 500, strategy=file, seed=1, ante=1)
    deals = hp.deal(rules, 500, strategy=file, seed=1)
    ends = [play(guide, [str(hp.Card(card)) for card in deal]) for deal in deals]
    if rules.family == "stud":
        assert Counter(ends) == +Counter(run.outcomes)
    else:
        assert sum(ends) == run.net

    rounds, counted = 400_000, hp.analyze(rules, file, wager="main").outcomes
    met = hp.simulate(rules, rounds, strategy=file, seed=2).outcomes
    for outcome, count in counted.items():
        expected = rounds * count / sum(counted.values())
        assert abs(met.get(outcome, 0) - expected) < 5 * expected**0.5 + 3, outcome


def test_the_published_rules_for_ace_king_count_as_the_built_in_strategy_does():
    file = written(
        {"hand": "pair or better", "play": "raise"},
        {"hand": "A-K", "upcard": "2 to Q", "matches": 1, "play": "raise"},
        {"hand": "A-K-J or better", "upcard": "K or higher", "play": "raise"},
        {"hand": "A-K-Q", "overcards": "4 or more", "play": "raise"},
    )
    mine, basic = (hp.analyze("caribbean-stud", each, wager="main") for each in (file, "basic"))
    assert mine.outcomes == basic.outcomes


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("small", {}),
        ("let-it-ride", {"wins_with": "pair of nines"}),
        ("mississippi-stud", {"pushes_with": "pair of fives"}),
        ("three-card-poker", {"qualifier": "king high"}),
    ],
)
def test_a_game_like_no_preset_has_its_rule_of_thumb_for_a_card(name, changes):
    rules = hp.load_rules(game(name), **changes)
    guide = guide_of(rules)
    assert guide.file is None
    mine, basic = (hp.analyze(rules, each, wager="main") for each in (guide.written, "basic"))
    assert mine.outcomes == basic.outcomes


def test_three_card_poker_takes_one_rule_and_gives_up_nothing(cli, tmp_path):
    toml, page = tmp_path / "mine.toml", tmp_path / "mine.html"
    found = cli("strategy", "three-card-poker", "-o", toml, "-o", page, "--json").json
    assert [(rule["when"], rule["play"]) for rule in found["rules"]] == [
        ("Q-6-4 or better", "Bet 1×")
    ]
    assert Fraction(found["house_edge_exact"]) == Fraction(13_733_780, 407_170_400)
    assert found["curve"] == pytest.approx({"0": 1, "1": found["best_house_edge"]})
    again = cli("analyze", "three-card-poker", "--strategy", toml, "--json").json
    assert again["house_edge_exact"] == found["house_edge_exact"]
    assert page.read_text("utf-8").count("<li>") == 1


def test_caribbean_stud_comes_within_two_thousandths_of_a_point_in_six_rules():
    found = hp.strategy("caribbean-stud")
    assert len(found.rules) <= 6
    assert 0 < found.house_edge - found.best_house_edge < 0.002 / 100
    assert found.curve[0] == pytest.approx(1)
    assert found.file == load_strategy(SHIPPED / "caribbean-stud.toml")


@pytest.mark.exhaustive
def test_the_harder_cards_reach_their_targets():
    name = "five-card-poker"
    file = guide_of(hp.load_rules(name)).written
    assert len(file.rules) <= 20
    assert hp.analyze(name, file).house_edge < hp.analyze(name).house_edge + 0.05 / 100
    file = guide_of(hp.load_rules("ultimate-texas-holdem")).written
    assert len(file.rules) <= 30
    assert hp.analyze("ultimate-texas-holdem", file).house_edge < 2.43 / 100


@pytest.mark.parametrize("most", [slow(1), 4, pytest.param(None, marks=pytest.mark.exhaustive)])
def test_any_rule_file_gets_at_most_so_many_rules_that_do_no_harm(most):
    found = hp.strategy(game("small"), most)
    assert len(found.rules) == len(found.file.rules) <= (most or 30)
    assert found.best_house_edge <= found.house_edge == found.curve[len(found.rules)] <= 1
    assert hp.analyze(game("small"), found.file).house_edge_exact == found.house_edge_exact
    assert most or found.house_edge - found.best_house_edge < 0.01


def test_a_run_by_a_file_resumes_and_notices_a_change(tmp_path):
    path, saved = tmp_path / "mine.toml", tmp_path / "run.ckpt"
    path.write_text('[[rule]]\nhand = "pair or better"\nplay = "raise"\n')
    run = {"strategy": path, "seed": 1, "checkpoint": saved}
    hp.simulate("caribbean-stud", 70_000, **run)
    whole = hp.simulate("caribbean-stud", 140_000, strategy="pair-or-better", seed=1)
    assert hp.simulate("caribbean-stud", 140_000, **run).outcomes == whole.outcomes
    path.write_text('[[rule]]\nhand = "A-K or better"\nplay = "raise"\n')
    with pytest.raises(InputError, match="'mine' has changed"):
        hp.simulate("caribbean-stud", 210_000, **run)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("caribbean-stud", 'play = "exchange lowest"', "rule[1].play: caribbean-stud has no move"),
        ("caribbean-stud", 'play = "raise"\nouts = 3', "rule[1].outs: means nothing on the street"),
        ("caribbean-stud", 'play = "raise"\nupcards = 3', "did you mean 'upcard'?"),
        ("caribbean-stud", 'play = "raise"\nupcard = "K to 5"', "put the lower end first"),
        ("caribbean-stud", 'play = "raise"\nupcard = "1 or more"', "'1' is not a rank"),
        ("caribbean-stud", 'name = "Pair"', "rules have no names; remove it"),
        ("caribbean-stud", 'hand = "pair"', "rule[1].play: this key is missing"),
        (
            "three-card-poker",
            'play = "fold"\nhand = "full house"',
            "has no such hand as full house",
        ),
        ("let-it-ride", 'play = "check"\nstreet = "flop"', "let-it-ride has no street 'flop'"),
    ],
)
def test_a_fault_in_a_file_is_named(name, text, message, tmp_path):
    (tmp_path / "mine.toml").write_text(f"[[rule]]\n{text}\n")
    with pytest.raises(RulesError, match=re.escape(message)):
        hp.analyze(name, tmp_path / "mine.toml")
