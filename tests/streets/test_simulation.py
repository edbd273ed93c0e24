from dataclasses import replace
from functools import partial

import pytest

import housepoker as hp
from housepoker import reference
from housepoker.families.streets.tree import tree_of
from housepoker.games.family import family_of
from tests.streets.games import LARGE, SMALL, random_file, random_game


def texts(codes):
    return [str(hp.Card(int(code))) for code in codes]


@pytest.mark.parametrize("seed", range(len(SMALL + LARGE)))
def test_basic_rounds_net_what_the_reference_pays(seed):
    file, rules, net = random_file(seed), random_game(seed), 0
    tree, own = tree_of(rules), rules.player_cards + rules.dealer_cards
    for row in hp.deal(rules, 150, seed, strategy="basic"):
        cards, node, moves = texts(row), 0, []
        hand, dealer, board = (
            cards[: rules.player_cards],
            cards[rules.player_cards : own],
            cards[own:],
        )
        while node is not None:
            shown = board[: rules.street_order[len(moves)][1].board]
            edge = tree.basic_edge(node, partial(family_of(rules)._reaches, (*hand, *shown)))
            node, moves = edge.node, [*moves, edge.decision]
        net += reference.settle_streets(file, hand, dealer, board, moves, 300)
    assert hp.simulate(rules, 150, seed, strategy="basic", ante=3).net_cents == net


@pytest.mark.parametrize("strategy", ["optimal", "basic"])
@pytest.mark.parametrize("seed", range(len(SMALL)))
def test_simulated_and_exact_figures_agree(seed, strategy):
    rules, rounds = random_game(seed, SMALL), 10**6
    exact = hp.analyze(rules, strategy=strategy)
    run = hp.simulate(rules, rounds, seed, strategy=strategy)
    assert abs(run.house_edge - exact.house_edge) < 4 * run.standard_error
    chances = {row.outcome: row.probability for row in exact.return_table}
    for name, count in run.outcomes.items():
        expected = rounds * chances.get(name, 0)
        assert abs(count - expected) <= 5 * expected**0.5 + 3 * (expected > 0), name


def test_side_bets_net_what_the_table_rules():
    def bet(cards, **more):
        return {
            "limits": [1, 5],
            "cards": cards,
            "lines": {"pair": {"hand": "pair", "pays": 2}},
        } | more

    bets = {
        "own": bet(["player", "board"], fold_forfeits=True),
        "theirs": bet(["dealer", "flop"]),
        "bad_beat": bet("loser"),
    }
    rules = hp.load_rules("casino-holdem", side_bets=bets, streets={"flop": {"basic": "pair"}})
    stakes, net, folds = dict.fromkeys(bets, 1), 0, 0
    for row in hp.deal(rules, 200, 4):
        cards = texts(row)
        folded = hp.evaluate(cards[:2] + cards[4:7]).category == "high_card"
        deal = {"player": cards[:2], "dealer": cards[2:4], "board": cards[4:]}
        moves = ["fold" if folded else "call"]
        net += hp.settle(rules, **deal, moves=moves, ante=1, side_bets=stakes).net
        folds += folded
    run = hp.simulate(rules, 200, 4, strategy="basic", ante=1, side_bets=stakes)
    assert (run.net, run.outcomes["fold"]) == (net, folds)


def test_a_checkpoint_goes_on_to_the_same_counts(tmp_path):
    rules, file = random_game(1, SMALL), tmp_path / "run.json"
    hp.simulate(rules, hp.BLOCK_ROUNDS + 9, 5, checkpoint=file)
    resumed = hp.simulate(rules, 3 * hp.BLOCK_ROUNDS, checkpoint=file)
    straight = hp.simulate(rules, 3 * hp.BLOCK_ROUNDS, 5, threads=1, simd="scalar")
    assert replace(resumed, seconds=0) == replace(straight, seconds=0)


def test_a_game_too_large_to_count_is_simulated_by_its_rule_of_thumb():
    rules = hp.load_rules(random_game(2, LARGE), dealer_cards=3, dealer_up=2)
    with pytest.raises(hp.InputError, match="too large to solve"):
        hp.simulate(rules, 1000, 1)
    assert sum(hp.simulate(rules, 1000, 1, strategy="basic").outcomes.values()) == 1000
