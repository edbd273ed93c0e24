"""One table: Gymnasium's checker, the reference's settlement, advice, and what stays hidden."""

import copy
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import housepoker as hp
from housepoker import reference
from housepoker.envs import HousePokerEnv
from tests.hands import texts

pytestmark = pytest.mark.filterwarnings("error")

IDS = {
    "caribbean-poker": "CaribbeanStud-v0",
    "caribbean-stud": "CaribbeanStud-v0",
    "five-card-poker": "FiveCardPoker-v0",
} | {name: "PaiGow-v0" for name in hp.preset_names() if name.startswith("pai-gow")}
IDS |= {
    "casino-holdem": "CasinoHoldem-v0",
    "crazy-4-poker": "Crazy4Poker-v0",
    "four-card-poker": "FourCardPoker-v0",
    "let-it-ride": "LetItRide-v0",
    "mississippi-stud": "MississippiStud-v0",
    "three-card-poker": "ThreeCardPoker-v0",
    "ultimate-texas-holdem": "UltimateTexasHoldem-v0",
}
STUD_DEAL = "Ah Kh 9h 4h 2c  Qs Qd 7c 5d 3s"
PAI_GOW_DEAL = "As Ah Kd 9c 7s 4d 2h  Qs Qd Jc 8h 6s 5c 3d"


def make(game, **arguments):
    return gym.make(f"housepoker.envs:{IDS[game]}", game=game, **arguments)


def split(hand, action):
    front = [hand[place] for place in hp.FRONTS[action]]
    return front, [card for card in hand if card not in front]


@pytest.mark.parametrize("game", sorted({*hp.preset_names()} - {"oasis-poker"}))
def test_the_checker_passes(game):
    # These take seconds to value, and differ in nothing else that the checker looks at.
    regrets = game not in ("casino-holdem", "four-card-poker", "ultimate-texas-holdem")
    check_env(make(game, render_mode="ansi", regrets=regrets).unwrapped)


def test_a_game_that_sells_several_cards_is_refused():
    with pytest.raises(hp.InputError, match="up to 5 cards"):
        gym.make("housepoker.envs:FiveCardPoker-v0", game="oasis-poker")


@pytest.mark.parametrize(
    ("name", "actions"), [("CaribbeanStud-v0", 2), ("FiveCardPoker-v0", 7), ("PaiGow-v0", 21)]
)
def test_each_id_has_its_game(name, actions):
    assert gym.make(f"housepoker.envs:{name}").action_space == gym.spaces.Discrete(actions)


def test_a_rule_file_sets_the_reward(tmp_path):
    path = tmp_path / "rich.toml"
    path.write_text('extends = "caribbean-stud"\n[paytable]\nroyal_flush = 200\n')
    for game in (path, hp.load_rules(path)):
        env = gym.make("housepoker.envs:CaribbeanStud-v0", game=game, ante=10)
        env.reset(options={"deal": "As Ks Qs Js Ts  2c 2d 7h 8h 9d"})
        _, reward, _, _, info = env.step(1)
        assert (reward, info["net_cents"], info["outcome"]) == (401, 401_000, "win_royal_flush")


@pytest.mark.parametrize(
    ("cards", "reward"),
    [
        ("Ac Kd 5c 3h 2s  As Kh 4c 3d 2d", 3),
        ("7c 5d 4h 3h 2s  As Kh 4c 3d 2d", -3),
        ("7c 5d 4h 3h 2s  As Qd Jc Th 9s", 1),
        ("Ac Kd 4h 3h 2s  As Kh 4c 3d 2d", 0),
    ],
)
def test_the_edge_of_qualifying(cards, reward):
    env = make("caribbean-stud")
    env.reset(options={"deal": cards})
    assert env.step(1)[1] == reward


def test_stud_rewards_are_the_references():
    env, random = make("five-card-poker", ante=5000, regrets=False), np.random.default_rng(1)
    for cards in hp.deal("five-card-poker", 1000, 1, cards=11).tolist():
        seen, _ = env.reset(options={"deal": cards})
        hand, action = seen["hand"].tolist(), random.choice([0, 1, 1, 1, 2, 3, 4, 5, 6])
        assert (hand, seen["upcard"]) == (sorted(cards[:5], reverse=True), cards[9])
        seen, total, over, _, info = env.step(action)
        if exchanged := action >= 2:
            assert (total, over, seen["discard"]) == (-1, False, hand[action - 2])
            hand[action - 2], action = cards[10], random.integers(2)
            assert seen["hand"].tolist() == sorted(hand, reverse=True)
            _, reward, over, _, info = env.step(action)
            total += reward
        terms = {"raised": action == 1, "exchanged": exchanged, "max_payout": 2_500_000}
        net = reference.settle_stud(texts(hand), texts(cards[5:10]), 500_000, **terms)
        assert (over, total, info["net_cents"]) == (True, net / 500_000, net)
        assert info["dealer"].tolist() == cards[5:10]


@pytest.mark.parametrize(
    ("game", "banker", "terms"),
    [
        ("pai-gow", False, {}),
        ("pai-gow-banking", True, {}),
        ("pai-gow-ez", False, {"commission": 0, "push_on": [12]}),
        ("pai-gow-face-up", False, {"commission": 0, "push_on": [14]}),
    ],
)
def test_pai_gow_rewards_and_masks_are_the_references(game, banker, terms):
    env = make(game, ante="5.10", banker=banker, regrets=False)
    env.action_space.seed(1)
    for cards in hp.deal(game, 250, 2).tolist():
        seen, info = env.reset(options={"deal": cards})
        settings = [split(texts(seen["hand"].tolist()), action) for action in range(21)]
        legal = [not reference.is_foul(*setting) for setting in settings]
        assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == legal
        action = env.action_space.sample(info["action_mask"])
        _, reward, over, _, info = env.step(action)
        dealer = reference.house_way(texts(cards[7:]))
        if banker:
            net = reference.settle_banked_round(settings[action], dealer, 510).banker
        else:
            net = reference.settle_pai_gow(settings[action], dealer, 510, **terms)
        assert (over, reward, info["net_cents"]) == (True, net / 510, net)


@pytest.mark.parametrize(("banker", "reward"), [(False, -1), (True, 0.95)])
def test_copies_go_to_the_banker(banker, reward):
    env = make("pai-gow-banking", banker=banker, regrets=False)
    env.reset(options={"deal": "As Kd Qc 9h 7s 4d 2c  Ah Kc Qd 9s 7h 4c 2d"})
    assert env.step(hp.FRONTS.index((1, 2)))[1] == reward


@pytest.mark.parametrize("game", ["caribbean-poker", "five-card-poker"])
def test_stud_regrets_are_those_of_advice(game):
    env = make(game, ante=3000)
    env.action_space.seed(1)
    for seed in range(100):
        (seen, info), over = env.reset(seed=seed), False
        while not over:
            hand = seen["hand"].tolist()
            discard = None if seen.get("discard", 52) == 52 else seen["discard"]
            advice = hp.advise(game, hand, up=seen["upcard"], discarded=discard, ante=3000)
            regrets = {}
            for option in advice.options:
                place = hand.index(option.discard.code) if option.action == "exchange" else 0
                code = ["fold", "raise", "exchange"].index(option.action) + place
                regrets[code] = advice.best.ev - option.ev
            legal = np.flatnonzero(info["action_mask"]).tolist()
            assert {code: info["action_regrets"][code] for code in legal} == pytest.approx(regrets)
            action = env.action_space.sample(info["action_mask"])
            seen, _, over, _, info = env.step(action)
            assert info["regret"] == pytest.approx(regrets[action])


@pytest.mark.parametrize(
    ("game", "banker"),
    [("pai-gow", False), ("pai-gow", True), ("pai-gow-ez", False), ("pai-gow-face-up", False)],
)
def test_pai_gow_regrets_are_those_of_advice(game, banker):
    env = make(game, banker=banker, ante="5.10")
    for seed in range(12):
        seen, info = env.reset(seed=seed)
        hand = seen["hand"].tolist()
        advice = hp.advise(game, hand, dealer=seen.get("dealer"), banker=banker, ante="5.10")
        values = {frozenset(map(int, option.front)): option.ev for option in advice.options}
        fronts = [frozenset(split(hand, action)[0]) for action in range(21)]
        regrets = [advice.best.ev - values.get(front, -1) for front in fronts]
        assert info["action_regrets"].tolist() == pytest.approx(regrets)
        assert env.step(seed)[4]["regret"] == pytest.approx(regrets[seed])


@pytest.mark.parametrize(
    ("game", "width", "known", "actions"),
    [
        ("caribbean-stud", 10, [0, 1, 2, 3, 4, 9], []),
        ("five-card-poker", 11, [0, 1, 2, 3, 4, 9], []),
        ("five-card-poker", 11, [0, 1, 2, 3, 4, 9, 10], [4]),
        ("pai-gow", 14, list(range(7)), []),
        ("pai-gow-ez", 14, list(range(7)), []),
    ],
)
def test_changing_the_hidden_cards_changes_nothing_before_the_showdown(game, width, known, actions):
    env, random = make(game, render_mode="ansi"), np.random.default_rng(1)

    def shown(deck):
        views = [env.reset(options={"deal": deck[:width]}), env.render()]
        views += [(env.step(action), env.render()) for action in actions]
        return [*views, env.unwrapped.action_masks()], env.step(0)[4]["dealer"]

    for deck in hp.deal(game, 8, 1, cards=52):
        hidden, other = np.setdiff1d(np.arange(52), known), deck.copy()
        other[hidden] = random.permutation(deck[hidden])
        (first, dealer), (second, other_dealer) = shown(deck), shown(other)
        assert data_equivalence(first, second, exact=True)
        assert set(dealer) != set(other_dealer)


def test_an_observation_cannot_reach_or_alter_the_deal():
    env = make("five-card-poker")
    seen, info = env.reset(options={"deal": f"{STUD_DEAL} 6h"})
    assert seen["hand"].base is None or seen["hand"].base.size == 5
    seen["hand"][:] = info["action_mask"][:] = info["action_regrets"][:] = 0
    info = env.step(0)[4]
    assert (info["masked"], info["regret"] > 0) == (False, True)


def test_a_masked_action_forfeits_the_stake():
    env = make("pai-gow", regrets=False)
    env.reset(options={"deal": PAI_GOW_DEAL})
    _, reward, over, _, info = env.step(0)
    assert (reward, over, info["masked"], info["outcome"]) == (-1, True, True, "loss")
    assert "regret" not in info

    env = make("five-card-poker")
    env.reset(options={"deal": f"{STUD_DEAL} 6h"})
    regrets = env.step(6)[4]["action_regrets"]
    _, reward, over, _, info = env.step(2)
    assert (reward, over, info["masked"], info["net_cents"]) == (-1, True, True, -200)
    assert info["regret"] == regrets[0] > 0


def test_or_it_is_an_error_and_the_player_sets_again():
    env = make("pai-gow", regrets=False, on_masked="error")
    env.reset(options={"deal": PAI_GOW_DEAL})
    with pytest.raises(hp.FoulError, match="As Ah / Kd 9c 7s 4d 2h is a foul"):
        env.unwrapped.step(0)
    assert env.unwrapped.step(hp.FRONTS.index((2, 3)))[1] == 0.95


def test_rendering():
    env = make("five-card-poker", render_mode="ansi")
    env.reset(options={"deal": f"{STUD_DEAL} 6h"})
    assert env.render() == "Player: Ah Kh 9h 4h 2c, upcard 3s\n"
    env.step(6)
    env.step(1)
    assert env.render().splitlines() == [
        "Player: Ah Kh 9h 6h 4h, upcard 3s, discard 2c",
        "Played: raise",
        "Dealer: Qs Qd 7c 5d 3s",
        "Result: win flush after exchange, +10.00",
    ]


@pytest.mark.parametrize("game", ["five-card-poker", "pai-gow-face-up"])
def test_a_copy_plays_on_alike(game):
    env = HousePokerEnv(game)
    env.reset(seed=1)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = env.step(3), env.reset()
    for twin in twins:
        assert data_equivalence((twin.step(3), twin.reset()), expected, exact=True)


def test_misuse():
    env = HousePokerEnv("caribbean-stud")
    with pytest.raises(gym.error.ResetNeeded, match="call reset"):
        env.step(0)
    env.reset(seed=1)
    for action in (2, -1, 0.0, None, "raise", [1], [[1], []]):
        with pytest.raises(hp.InputError, match="action"):
            env.step(action)
    for arguments, words in [
        ({"options": {"deal": "As Kd"}}, "10"),
        ({"options": {"deal": STUD_DEAL.replace("Qd", "Ah")}}, "Ah"),
        ({"options": {"deal": STUD_DEAL.replace("Qd", "Jk")}}, "joker"),
        ({"options": {"deals": STUD_DEAL}}, "did you mean 'deal'"),
        ({"options": STUD_DEAL}, "dictionary"),
        ({"seed": -1}, "the seed"),
    ]:
        with pytest.raises(hp.InputError, match=words):
            env.reset(**arguments)
    assert env.step(0)[1] == -1
    with pytest.raises(hp.HousePokerError, match="the round is over"):
        env.step(0)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "five-card-poker", "kind": "stud"}, "is stud-with-exchange"),
        ({"on_masked": "retry"}, "forfeit, error"),
        ({"render_mode": "human"}, "ansi"),
        ({"banker": True}, "cannot bank"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(hp.InputError, match=words):
        HousePokerEnv(**{"game": "caribbean-stud"} | arguments)


def test_without_gymnasium_the_error_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import housepoker.envs"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "MissingExtraError" in run.stderr
    assert "[gym]" in run.stderr.splitlines()[-1]
