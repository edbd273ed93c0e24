"""A seed keeps a function's score, and an environment's episodes."""

import gymnasium as gym
import numpy as np
import pytest

import housepoker as hp
from tests.released.samples import assert_kept, load
from tests.released.test_commands import steady


def ace_king(hands, *_):
    return hp.evaluate_many(hands) >= hp.evaluate("As Kd 4c 3h 2s").strength


def draw_lowest(hands, upcards):
    return np.where(ace_king(hands), hp.RAISE, hp.EXCHANGE + hands.argmin(axis=1))


def best_front(hands, *_):
    front, _, foul = hp.settings_many(hands)
    return np.where(foul, 0, front).argmax(axis=1)


SCORES = {
    "caribbean-stud": (ace_king, 2000, {"ante": 10}),
    "five-card-poker": (draw_lowest, 2000, {"after_exchange": ace_king}),
    "pai-gow": (best_front, 12, {"banker": True}),
    "pai-gow-face-up": (best_front, 2000, {}),
}
ENVIRONMENTS = {
    "CaribbeanStud-v0": {},
    "FiveCardPoker-v0": {},
    "PaiGow-v0": {"regrets": False},
    "PaiGow-v0 face up": {"game": "pai-gow-face-up"},
}


def scored(game):
    function, rounds, options = SCORES[game]
    return steady(hp.score_strategy(game, function, rounds, 5, examples=3, **options).to_dict())


def plain(value):
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    return [*map(plain, value)] if isinstance(value, list | tuple) else value


def episodes(name):
    known_as, options = f"housepoker.envs:{name.split()[0]}", ENVIRONMENTS[name]
    one = gym.make(known_as, render_mode="ansi", **options)
    many = gym.make_vec(known_as, num_envs=3, **options)
    seen = [str(one.observation_space), one.reset(seed=5), many.reset(seed=5)]
    for turn in range(20):
        step = one.step(turn * 5 % one.action_space.n)
        seen += [step, one.render(), step[2] and one.reset()]
        seen.append(many.step((np.arange(3) + turn * 5) % one.action_space.n))
    return plain(seen)


def record():
    return {game: scored(game) for game in SCORES} | {name: episodes(name) for name in ENVIRONMENTS}


@pytest.mark.parametrize("game", SCORES)
def test_a_seed_keeps_its_score(game):
    assert_kept(load("strategies")[game], scored(game), f"strategies/{game}")


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_a_seed_keeps_its_episodes(name):
    assert_kept(load("strategies")[name], episodes(name), f"strategies/{name}")
