"""Simulation, scoring and environments take a game with shared cards and two decisions."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import housepoker as hp
from housepoker.analysis.scenario import Priced, Scenario
from housepoker.analysis.scoring.referee import UNFINISHED, Deals, Referee
from housepoker.analysis.simulation.dealing import deal_rows
from housepoker.analysis.simulation.job import CountedHand, Job
from housepoker.envs import HousePokerEnv
from housepoker.rules import registry
from tests.families import HIGH_CARD, TWO_STREETS

# An action is the antes bet: 3 or 4 at once, or 1 or 2 on the flop. Zero checks, and then folds.
ENDS = [(outcome, antes) for antes in range(5) for outcome in ("loss", "push", "win")]


class StreetsScenario(Scenario):
    @property
    def outcomes(self):
        ends = {}
        for number, (outcome, antes) in enumerate(ENDS):
            staked = (1 + antes) * self.ante_cents
            ends[f"{outcome}_{antes}x"] = Priced(outcome, "", (number % 3 - 1) * staked, staked)
        return ends


class StreetsReferee(Referee):
    kind, actions, width = "streets", 5, 9
    arguments, may_lack = (("hand", "board"),), ("board",)

    def __init__(self, scenario, threads, functions):
        super().__init__(scenario, threads, functions)
        self.nets_cents = scenario.nets

    def sight(self, deals):
        flop = np.where(deals.stages[:, None], deals.cards[:, 4:7], np.uint8(52))
        return {"hand": deals.cards[:, :2].copy(), "board": flop}

    def legal(self, sight):
        return np.where(sight["board"][:, :1] < 52, [1, 1, 1, 0, 0], [1, 0, 0, 1, 1]) > 0

    def values(self, sight):
        """Not the game's: every ante bet costs one, which makes regrets easy to add up."""
        return np.tile(-np.arange(5.0) * self.scenario.ante_cents, (len(sight["hand"]), 1))

    def advance(self, deals, actions):
        mine = hp.evaluate_many(np.delete(deals.cards, [2, 3], axis=1)).astype(int)
        won = 1 + np.sign(mine - hp.evaluate_many(deals.cards[:, 2:]))
        outcomes = np.where(actions, 3 * actions + won, np.where(deals.stages, 0, UNFINISHED))
        deals.stages[:] = 1
        return outcomes

    def read_actions(self, answer, question):
        return question.as_array(answer, "i", "the antes to bet")

    def name_action(self, hand, action):
        return f"bet {action}"

    def refusal(self, hand, action, where):
        return hp.InputError(f"{where}: not {action} antes now")

    def dealer_hands(self, deals):
        return deals.cards[:, 2:4].copy()


class StreetsJob(Job):
    cards, counted = 9, None

    def simulator(self, threads, progress=None):
        def run(seed, block, rounds, *_):
            referee = StreetsReferee(self.scenario, 1, None)
            deals = Deals.fresh(deal_rows(52, 9, rounds, seed, block))
            first, later = (
                referee.advance(deals, pairs(*referee.sight(deals).values())) for _ in range(2)
            )
            return Counter(zip(np.where(first < 0, later, first).tolist())).items(), []

        return SimpleNamespace(run=run)

    def hands(self, key):
        outcome, antes = ENDS[key[0]]
        yield CountedHand(f"{outcome}_{antes}x")


def pairs(hands, boards):
    """Four antes on a pair in the hand, and one on a card that the flop matches."""
    matched = (hands[:, :, None] // 4 == boards[:, None] // 4).any(axis=(1, 2))
    return np.where((hands[:, 0] // 4 == hands[:, 1] // 4) & (boards[:, 0] == 52), 4, matched)


@pytest.fixture
def game(monkeypatch):
    parts = {"scenario": StreetsScenario, "scoring": StreetsReferee, "simulation": StreetsJob}
    found = registry.find_part
    monkeypatch.setattr(registry, "find_part", lambda *at: parts.get(at[1]) or found(*at))
    return TWO_STREETS


def test_it_is_dealt_simulated_scored_and_checkpointed(game, tmp_path):
    net = bets = decisions = 0
    for row in hp.deal(game, 500, 1).tolist():
        first, second, *flop = (card // 4 for card in row[:2] + row[4:7])
        antes = 4 if first == second else int(first in flop or second in flop)
        mine, theirs = hp.evaluate(row[:2] + row[4:]), hp.evaluate(row[2:])
        net += (1 + antes) * ((mine > theirs) - (mine < theirs)) if antes else -1
        bets, decisions = bets + antes, decisions + 1 + (antes < 4)

    score = hp.score_strategy(game, pairs, 500, 1, ante=1)
    assert (score.net, score.loss, score.decisions) == (net, bets / 500, decisions)
    hp.simulate(game, 9, 1, ante=1, checkpoint=tmp_path / "run")
    played = hp.simulate(game, 500, ante=1, checkpoint=tmp_path / "run")
    assert (played.net, played.outcomes) == (net, score.outcomes)
    assert played.element_of_risk == -net / (500 + bets)


def test_it_is_an_environment(game):
    env = HousePokerEnv(game, ante=1, render_mode="ansi")
    seen, _ = env.reset(options={"deal": "Ah Kd  2c 7s  Ac 9d 4h Js 3s"})
    assert seen in env.observation_space
    assert env.render() == "Player: Ah Kd\n"
    assert env.step(0)[1:3] == (0, False)
    assert env.render() == "Player: Ah Kd, board Ac 9d 4h\n"
    assert env.step(2)[1:3] == (3, True)


def test_a_family_without_the_parts_says_so():
    for use in (hp.simulate, HousePokerEnv, lambda game: hp.score_strategy(game, pairs)):
        with pytest.raises(hp.InputError, match="high-card family cannot do this"):
            use(HIGH_CARD)
    assert hp.deal(HIGH_CARD, 3, cards=2).shape == (3, 2)
