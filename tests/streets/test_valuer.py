"""Valuing one position at a time, against dealing every card and against exact advice."""

import random
from math import comb

import numpy as np
import pytest

import housepoker as hp
from housepoker import _core
from housepoker.analysis.protection.leak import Leak
from housepoker.analysis.protection.protector import protector_of
from housepoker.analysis.scenario import read_scenario
from housepoker.families.streets.core import problem_of
from housepoker.families.streets.tree import tree_of
from tests.marks import slow_but
from tests.streets.games import LARGE, SMALL, random_game

ULTIMATE = "ultimate-texas-holdem"
SHAPES = (*SMALL, *LARGE, ("five-card", 2, 0, 5), ("five-card", 1, 2, 4), ("five-card", 5, 5, 0))


def valuers(rules):
    """The quick one, and one that deals every card."""
    game = _core.StreetsGame(*problem_of(rules, 100)[0])
    kinds = [ending % 5 for ending in range(len(tree_of(rules).endings))]
    return (_core.StreetsValuer(game, kinds, method) for method in ("quick", "plain"))


def rows(seed, count, width):
    rng = random.Random(seed)
    return np.array([rng.sample(range(52), width) for _ in range(count)], np.uint8)


def random_knowledge(rules, rng, most_deals):
    """Some of the dealer's cards and of the board's last, and as few gone as the work allows."""
    turned = rules.street_order[0][1].board
    dealer = rng.choice([rules.dealer_up, rng.randint(rules.dealer_up, rules.dealer_cards)])
    coming = rng.choice([0, 0, rng.randint(0, rules.board_cards - turned)])
    unseen = 52 - rules.player_cards - dealer - turned - coming
    board, hidden = rules.board_cards - turned - coming, rules.dealer_cards - dealer
    left = max(n for n in range(unseen + 1) if comb(n, board) * comb(n, hidden) <= most_deals)
    return dealer, turned, coming, unseen - left


def check_against_dealing(seed, most_deals):
    rules = random_game(seed, SHAPES)
    known = random_knowledge(rules, random.Random(seed), most_deals)
    cards = rows(seed, 2, rules.player_cards + sum(known))
    quick, plain = (valuer.sample(known, cards, None, 1) for valuer in valuers(rules))
    np.testing.assert_allclose(quick, plain, rtol=1e-10, atol=1e-10)
    np.testing.assert_allclose(quick[:, 2:].sum(axis=1), 1)


@pytest.mark.parametrize("seed", slow_but(range(42), *range(21)))
def test_counting_by_ranks_equals_dealing_every_card(seed):
    check_against_dealing(seed, 300_000)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(100, 170))
def test_counting_by_ranks_equals_dealing_every_card_of_a_fuller_deck(seed):
    check_against_dealing(seed, 8_000_000)


@pytest.mark.parametrize("seed", slow_but(range(28), *range(14)))
def test_many_positions_have_the_values_of_advice(seed):
    rules, rng = random_game(seed, SHAPES), random.Random(seed)
    dealer, turned, _, gone = random_knowledge(rules, rng, 10**9)
    gone = min(gone + 4, 52 - rules.player_cards - rules.dealer_cards - rules.board_cards)
    cuts = np.cumsum([rules.player_cards, dealer, turned])
    groups = np.hsplit(rows(seed, 1, cuts[-1] + gone), cuts)
    named = dict(zip(("cards", "dealer", "board", "seen"), groups, strict=True))
    found = hp.advise_many(rules, **named, ante="1.01", threads=1)
    one = {key: group[0].tolist() or None for key, group in named.items()}
    exact = {option.action: option.ev for option in hp.advise(rules, **one, ante="1.01").options}
    legal = {move: value for move, value in found.rows()[0].items() if value is not None}
    assert legal == pytest.approx(exact, abs=1e-11)


@pytest.mark.parametrize(
    ("game", "known"),
    [
        ("mississippi-stud", (0, 0, 0, 8)),
        ("let-it-ride", (0, 0, 0, 6)),
        ("three-card-poker", (1, 0, 0, 6)),
        pytest.param(ULTIMATE, (0, 0, 0, 24), marks=pytest.mark.exhaustive),
        pytest.param(ULTIMATE, (2, 0, 1, 4), marks=pytest.mark.exhaustive),
        pytest.param(ULTIMATE, (1, 0, 0, 18), marks=pytest.mark.exhaustive),
    ],
)
def test_honest_play_is_followed_alike_by_ranks_and_card_by_card(game, known):
    scenario = read_scenario(game)
    cards, honest = rows(1, 4, scenario.rules.player_cards + sum(known)), scenario.solve(1)
    quick, plain = (valuer.sample(known, cards, honest, 1) for valuer in valuers(scenario.rules))
    np.testing.assert_allclose(quick, plain, rtol=1e-10, atol=1e-10)
    assert (quick[:, 0] >= quick[:, 2] - 1e-12).all()


@pytest.mark.parametrize("game", ["mississippi-stud", "let-it-ride", "three-card-poker"])
def test_with_no_leak_the_control_is_best_play(game):
    protector = protector_of(read_scenario(game), 1)
    sampled = protector.sample(Leak(), rows(2, 30, 6))
    np.testing.assert_allclose(sampled.net, sampled.control, atol=1e-12)


@pytest.mark.parametrize("seed", [1, 3, 5, 11, 13])
def test_counting_each_position_equals_solving_the_game(seed):
    protector = protector_of(read_scenario(random_game(seed, SMALL)), 1)
    rules, (valuer, _) = protector.scenario.rules, valuers(protector.scenario.rules)
    leak = Leak(exposed=rules.dealer_cards - rules.dealer_up)
    net, deals, (square, *_) = valuer.count((rules.dealer_cards, 0, 0, 0), 2, None)
    solved, unit = protector.count(leak, None), problem_of(rules, 100)[1]
    assert solved.net * deals * 100 == net * unit
    assert solved.square == pytest.approx(square * (unit / 100) ** 2)
