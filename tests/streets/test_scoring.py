"""Scoring a strategy for a game of streets, and its Gymnasium environment."""

from collections import Counter

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import housepoker as hp
from housepoker import reference
from housepoker.envs import HousePokerEnv, HousePokerVectorEnv
from housepoker.rules import rules_from_dict
from tests.streets.games import LARGE, SMALL, random_file, random_game
from tests.streets.test_simulation import texts

# Actions: 0 folds, 1 checks, 2 bets one ante, 3 bets two, and 4 bets three with a pair.
TWO_STREETS = rules_from_dict(
    {
        "format": 2,
        "family": "streets",
        "name": "two-streets",
        "title": "Two Streets",
        "limits": [1, 100],
        "seats": 3,
        "ranking": "three-card",
        "player_cards": 2,
        "dealer_cards": 2,
        "dealer_up": 1,
        "board_cards": 2,
        "streets": {
            "deal": {"check": True, "bet": 2, "bet_with": {"pair": 3}, "ends_betting": True},
            "turn": {"board": 1, "fold": True, "bet": 1, "basic": "pair"},
        },
        "wagers": {"ante": {"win": 1}, "play": {"win": 1}},
    }
)
DEAL = "As 9d  Kc 4h  9s 2c"


def pair_on_the_turn(hands, upcards, boards, moves):
    if (boards == 52).all():
        return ["check"] * len(hands)
    least = hp.evaluate("2s 2d 3h", "three-card").strength
    return hp.evaluate_many(np.hstack([hands, boards]), "three-card") >= least


@pytest.mark.parametrize("seed", range(len(SMALL)))
def test_the_moves_of_no_regret_are_the_simulators(seed):
    rules, rounds, outcomes = random_game(seed, SMALL), 2000, Counter()
    envs = HousePokerVectorEnv(rules, rounds, on_masked="error")
    _, info = envs.reset(options={"deal": hp.deal(rules, rounds, seed)})
    going = np.ones(rounds, bool)
    while going.any():
        regrets = np.where(info["action_mask"], info["action_regrets"], np.inf)
        assert not regrets.min(axis=1).any()
        # Of moves that are worth the same, the greatest is made.
        _, _, ended, _, info = envs.step(regrets.shape[1] - 1 - regrets[:, ::-1].argmin(axis=1))
        outcomes.update(info["outcome"][ended & going])
        going &= ~ended
    assert outcomes == +Counter(hp.simulate(rules, rounds, seed).outcomes)


@pytest.mark.parametrize("seed", range(len(SMALL + LARGE)))
def test_random_play_meets_the_references_moves_values_and_payouts(seed):
    file, rules, rng = random_file(seed), random_game(seed), np.random.default_rng(seed)
    env = HousePokerEnv(rules, ante=3, regrets=seed < len(SMALL))
    names, own = env._tables.referee.decisions, rules.player_cards + rules.dealer_cards
    # The reference deals every hidden hand, which takes seconds if that is three cards.
    valued = seed < len(SMALL) and rules.dealer_cards < 3
    for row in hp.deal(rules, 25, seed):
        cards, moves, ended = texts(row), [], False
        hand, dealer, board = (
            cards[: rules.player_cards],
            cards[rules.player_cards : own],
            cards[own:],
        )
        seen, info = env.reset(options={"deal": row})
        while not ended:
            shown = texts(code for code in seen.get("board", ()) if code < 52)
            assert shown == board[: rules.street_order[len(moves)][1].board]
            allowed = np.flatnonzero(info["action_mask"])
            assert {names[a] for a in allowed} == {
                *reference.street_moves(file, hand, shown, moves)
            }
            if valued and len(moves) == len(rules.streets) - 1:
                up, valued = texts(seen.get("upcard", ())), False
                values = reference.street_values(file, hand, up, shown, moves, 300)
                regrets = [float(max(values.values()) - values[names[a]]) / 300 for a in allowed]
                assert info["action_regrets"][allowed] == pytest.approx(regrets)
            moves.append(names[action := rng.choice(allowed)])
            seen, reward, ended, _, info = env.step(action)
        net = reference.settle_streets(file, hand, dealer, board, moves, 300)
        assert (info["net_cents"], reward) == (net, net / 300)


def test_the_rule_of_thumb_as_a_function_scores_as_it_is_counted():
    rules = TWO_STREETS
    score = hp.score_strategy(rules, pair_on_the_turn, 70_000, 3, batch=30_000)
    assert score.outcomes == hp.simulate(rules, 70_000, 3, strategy="basic").outcomes
    basic, best = (hp.analyze(rules, strategy=name).house_edge for name in ("basic", "optimal"))
    assert score.loss == pytest.approx(basic - best, abs=4 * score.loss_standard_error)
    assert score.decisions == 140_000


@pytest.mark.parametrize(("answer", "endings"), [(True, {"play_2x", "play_3x"}), (False, {"fold"})])
def test_true_makes_the_greatest_move_and_false_the_least(answer, endings):
    score = hp.score_strategy(TWO_STREETS, lambda hands, *_: np.full(len(hands), answer), 500, 1)
    assert {name[:7] for name, count in score.outcomes.items() if count} == endings


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (5, r"5 is not an action: the game has 'fold' \(0\), 'check' \(1\), .* 'bet 3x' \(4\)"),
        (-1, "-1 is not an action"),
        ("call", "'call' is not an action"),
        ("fold", r"round 1 \(\w\w \w\w, upcard \w\w\): the hand may not fold here"),
        ("check", r"board \w\w, after check\): the hand may not check here"),
        ("bet 3x", "may not bet 3x"),
        (0.5, "float64 values"),
    ],
)
def test_a_wrong_answer_is_named(answer, message):
    with pytest.raises(hp.InputError, match=message):
        hp.score_strategy(TWO_STREETS, lambda hands, *_: np.full(len(hands), answer), 500, 1)


def test_a_masked_move_forfeits_what_is_staked():
    env = HousePokerEnv(TWO_STREETS, render_mode="ansi")
    _, before = env.reset(options={"deal": DEAL})
    _, reward, ended, _, info = env.step(4)
    assert (reward, ended, info["outcome"], info["masked"]) == (-1, True, "forfeit_1x", True)
    assert info["regret"] == before["action_regrets"].max() > 0
    assert "Dealer: Kc 4h, board 9s 2c" in env.render()


def test_nothing_shows_a_card_before_its_time():
    def shown(deal):
        env = HousePokerEnv(TWO_STREETS, render_mode="ansi")
        first = repr((env.reset(options={"deal": deal}), env.render()))
        return first, repr((env.step(1), env.render()))

    assert shown(DEAL) == shown("As 9d  7c 4h  9s Qd")
    other_turn = shown("As 9d  7c 4h  3s Qd")
    assert other_turn[0] == shown(DEAL)[0]
    assert other_turn[1] != shown(DEAL)[1]


@pytest.mark.parametrize("rules", [TWO_STREETS, random_game(0, SMALL), random_game(3, SMALL)])
def test_gymnasium_accepts_the_environment(rules):
    check_env(HousePokerEnv(rules), skip_render_check=True)
