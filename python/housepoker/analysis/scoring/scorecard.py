"""The running totals of a scoring. Their size does not depend on the number of rounds."""

from fractions import Fraction
from itertools import chain, repeat
from typing import Any

import numpy as np

from housepoker.analysis.result import Counts
from housepoker.analysis.scoring.player import Player
from housepoker.analysis.scoring.question import Floats, Indices, Sight
from housepoker.analysis.scoring.referee import UNFINISHED, Deals, Referee, to_cards
from housepoker.analysis.scoring.result import Mistake, Score
from housepoker.analysis.simulation.result import edge_and_error, standard_error
from housepoker.money import to_decimal


class Scorecard:
    def __init__(self, referee: Referee[Any], examples: int) -> None:
        self._referee, self._examples = referee, examples
        self._counts = np.zeros(len(referee.nets_cents), np.int64)
        self._decisions = self._mistakes = 0
        self._regret = self._regret_squares = Fraction(0)
        self._dearest: list[Mistake] = []

    def play(self, players: list[Player], deals: Deals, first_round: int) -> None:
        """Play these rounds out. The last player makes every decision that the others leave."""
        rows, regrets = np.arange(len(deals.cards)), np.zeros(len(deals.cards))
        for player in chain(players, repeat(players[-1])):
            sight, rounds = self._referee.sight(deals), first_round + rows
            actions = player.decide(sight, rounds)
            regrets[rows] += self._judge(sight, actions, rounds)
            outcomes = self._referee.advance(deals, actions)
            going = outcomes == UNFINISHED
            self._counts += np.bincount(outcomes[~going], minlength=len(self._counts))
            if not going.any():
                break
            rows, deals = rows[going], deals.take(going)
        # A round's decisions depend on each other, so the error needs their sum.
        self._regret += Fraction(float(regrets.sum()))
        self._regret_squares += Fraction(float(np.square(regrets).sum()))

    def _judge(self, sight: Sight, actions: Indices, rounds: Indices) -> Floats:
        """Note these decisions, and give the regret of each."""
        referee = self._referee
        regrets = referee.regrets(sight)
        taken = regrets[np.arange(len(actions)), actions]
        wrong = np.flatnonzero(taken)
        self._decisions += len(actions)
        self._mistakes += len(wrong)
        for row in wrong[np.argsort(-taken[wrong], kind="stable")[: self._examples]].tolist():
            hand = sight["hand"][row]
            self._dearest.append(
                Mistake(
                    round=int(rounds[row]),
                    cards=to_cards(hand),
                    seen=referee.describe(sight, row),
                    played=referee.name_action(hand, int(actions[row])),
                    best=referee.name_action(hand, int(regrets[row].argmin())),
                    regret=float(taken[row]),
                )
            )
        self._dearest.sort(key=lambda mistake: (-mistake.regret, mistake.round))
        del self._dearest[self._examples :]
        return taken

    def score(self, strategy: str, seed: int, seconds: float) -> Score:
        scenario, nets = self._referee.scenario, self._referee.nets_cents
        outcomes = Counts(zip(nets, self._counts.tolist(), strict=True))
        rounds, ante = sum(outcomes.values()), scenario.ante_cents
        net = sum(nets[name] * count for name, count in outcomes.items())
        squares = sum(nets[name] ** 2 * count for name, count in outcomes.items())
        edge, error = edge_and_error(rounds, ante, net, squares)
        return Score(
            game=scenario.rules.name,
            strategy=strategy,
            ante=to_decimal(ante),
            banker=scenario.banker,
            rounds=rounds,
            seed=seed,
            house_edge=edge,
            standard_error=error,
            net=to_decimal(net),
            outcomes=outcomes,
            loss=float(self._regret / rounds),
            loss_standard_error=standard_error(rounds, self._regret, self._regret_squares),
            decisions=self._decisions,
            mistakes=self._mistakes,
            mistake_rate=self._mistakes / self._decisions,
            dearest_mistakes=tuple(self._dearest),
            seconds=seconds,
        )
