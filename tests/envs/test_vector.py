"""The native vector environment does what Gymnasium's own loop over single ones does."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from scipy.stats import chisquare

import housepoker as hp
from housepoker.envs import HousePokerVectorEnv, tables

pytestmark = pytest.mark.filterwarnings("error")

GAMES = [
    ("CaribbeanStud-v0", {}),
    ("FiveCardPoker-v0", {}),
    ("PaiGow-v0", {"regrets": False, "banker": True}),
    ("PaiGow-v0", {"game": "pai-gow-face-up"}),
]


def make(name, count, **arguments):
    return gym.make_vec(f"housepoker.envs:{name}", count, **arguments)


def plain(info):
    """An info without its masks and without the rows that they rule out, in Python's types."""
    rows = {}
    for key, value in info.items():
        if isinstance(value, dict):
            rows[key] = plain(value), info[f"_{key}"].tolist()
        elif not key.startswith("_") and info[f"_{key}"].any():
            rows[key] = {row: value[row] for row in np.flatnonzero(info[f"_{key}"])}
    return rows


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "arguments"), GAMES)
def test_it_equals_gymnasiums_loop_on_the_same_cards(name, arguments, mode, monkeypatch):
    def run(envs):
        deck = iter(hp.deal(arguments.get("game", envs.spec.kwargs["game"]), 400, 1, cards=14))
        monkeypatch.setattr(
            tables,
            "deal_rows",
            lambda _, cards, count, __: np.array([next(deck)[:cards] for _ in range(count)]),
        )
        envs.action_space.seed(1)
        seen, info = envs.reset(seed=1)
        log = [(seen, plain(info))]
        for _ in range(25):
            *results, info = envs.step(envs.action_space.sample())
            assert results[0] in envs.observation_space
            log.append((results, plain(info), envs.render()))
            if mode is AutoresetMode.DISABLED and results[2].any():
                log.append(envs.reset(options={"reset_mask": results[2]})[0])
        return log

    arguments = arguments | {"render_mode": "ansi"}
    native = make(name, 6, autoreset_mode=mode, **arguments)
    looped = make(
        name, 6, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **arguments
    )
    assert isinstance(native, HousePokerVectorEnv)
    assert native.metadata["autoreset_mode"] is mode
    assert native.observation_space == looped.observation_space
    assert native.action_space == looped.action_space
    np.testing.assert_equal(run(native), run(looped))


def test_a_seed_names_the_deals():
    def run(seed):
        envs = make("FiveCardPoker-v0", 20)
        return [envs.reset(seed=seed), *(envs.step(np.arange(20) % 7) for _ in range(4))]

    assert data_equivalence(run(1), run(1), exact=True)
    assert not data_equivalence(run(1), run(2))


def test_tables_and_rounds_are_dealt_apart():
    envs = make("PaiGow-v0", 2000, regrets=False)
    hands = np.concatenate([envs.reset(seed=seed)[0]["hand"] for seed in (1, None, None)])
    assert len(np.unique(hands, axis=0)) > 5990
    assert chisquare(np.bincount(hands.ravel(), minlength=53)).pvalue > 0.001


def test_no_regret_earns_the_published_edge():
    envs, rewards = make("CaribbeanStud-v0", 100_000), []
    for seed in range(4):
        _, info = envs.reset(seed=seed)
        _, reward, over, _, info = envs.step(info["action_regrets"].argmin(axis=1))
        assert over.all()
        assert not info["regret"].any()
        rewards.append(reward)
    assert abs(np.mean(rewards) + 0.05224) < 4 * np.std(rewards) / 400_000**0.5


def test_an_unfinished_round_shows_nothing_beside_a_finished_one():
    envs = make("FiveCardPoker-v0", 2)
    deals = [f"Ah Kh 9h 4h 2c {hidden} 3s 6h" for hidden in ("Qs Qd 7c 5d", "8s 8d 8c Jd")]
    steps = []
    for other in deals:
        envs.reset(options={"deal": [deals[0], other]})
        steps.append(envs.step([1, 6]))
    assert data_equivalence(*steps, exact=True)
    assert steps[0][4]["_dealer"].tolist() == [True, False]
    assert envs.action_masks().tolist() == [[True] * 7, [True] * 2 + [False] * 5]


def test_gymnasiums_wrappers_work():
    envs = wrappers.RecordEpisodeStatistics(make("FiveCardPoker-v0", 2))
    envs = wrappers.DictInfoToList(wrappers.FlattenObservation(envs))
    seen, _ = envs.reset(seed=1)
    assert seen.shape == (2, 5 * 52 + 52 + 53)
    first, second = envs.step(np.array([0, 2]))[4], envs.step(np.array([0, 0]))[4]
    assert (first[0]["episode"]["r"], second[1]["episode"]["r"]) == (-1, -2)
    assert "outcome" not in first[1]


def test_an_error_changes_no_table():
    envs = make("FiveCardPoker-v0", 3, on_masked="error")
    envs.reset(seed=1)
    envs.step([0, 2, 2])
    for actions, words in [
        ([0, 0, 3], r"environment 2 \(.*only one card"),
        ([0, 7, 0], r"environment 1 \(.*7 is not an action"),
        ([0, 0], r"shape \(3,\)"),
        ([0.0, 0.0, 0.0], "integer"),
    ]:
        with pytest.raises(hp.InputError, match=words):
            envs.step(actions)
    _, rewards, over, _, _ = envs.step([-1, 0, 0])
    assert (rewards.tolist(), over.tolist()) == ([0, -1, -1], [False, True, True])


def test_misuse():
    envs = make("CaribbeanStud-v0", 2, autoreset_mode="Disabled")
    with pytest.raises(gym.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(gym.error.ResetNeeded):
        envs.reset(options={"reset_mask": [True, False]})
    for arguments, words in [
        ({"options": {"reset_mask": [1, 0]}}, "reset_mask must be booleans"),
        ({"options": {"deal": [range(10)]}}, "expected 2 deals"),
        ({"options": {"deal": [range(10), "As"]}}, "deal 1: "),
        ({"options": {"deal": "As"}}, "a list of deals"),
        ({"seed": [1, 2]}, "the seed must be a whole number"),
    ]:
        with pytest.raises(hp.InputError, match=words):
            envs.reset(**arguments)
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(gym.error.ResetNeeded, match="reset_mask"):
        envs.step([0, 0])
    with pytest.raises(hp.InputError, match="num_envs"):
        make("CaribbeanStud-v0", 10**12)
    with pytest.raises(hp.InputError, match="SameStep"):
        make("CaribbeanStud-v0", 2, autoreset_mode="same")
