"""Pai Gow rounds in arrays. An action is the number of a front in `FRONTS`."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housepoker import _core
from housepoker.analysis.scenario import Scenario
from housepoker.analysis.scoring.referee import (
    Codes,
    Deals,
    Flags,
    Floats,
    Indices,
    Referee,
    Sight,
    to_cards,
    to_text,
)
from housepoker.arrays import evaluate_many
from housepoker.cards import Card
from housepoker.errors import FoulError
from housepoker.families.pai_gow.arrays import house_way_many, settings_many
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES
from housepoker.families.pai_gow.settle import explain_foul
from housepoker.rules import PaiGowRules

_WIN, _PUSH, _LOSS = (PAI_GOW_OUTCOMES.index(name) for name in ("win", "push", "loss"))
_BY_HANDS_WON = np.array([_LOSS, _PUSH, _WIN])
_DEALER_HANDS = 53_524_680  # 7 of the 46 cards that the player does not hold
_ARRANGEMENTS = np.array(
    [[*front, *(place for place in range(7) if place not in front)] for front in _core.FRONTS]
)


class PaiGowReferee(Referee):
    hand_size, deck_size, actions, width = 7, 53, len(_core.FRONTS), 14

    def __init__(self, play: Scenario[Any], threads: int) -> None:
        super().__init__(play, threads)
        assert isinstance(play.rules, PaiGowRules)
        self.rules, self.nets_cents = play.rules, play.nets
        # A user's house way is proved on first use: let a broken one fail before any round.
        _ = self.rules.way

    def sight(self, deals: Deals) -> Sight:
        sight = {"hand": deals.cards[:, :7].copy()}
        if self.rules.dealer_face_up:
            sight["dealer"] = self.dealer_hands(deals)
        return sight

    def legal(self, sight: Sight) -> Flags:
        return ~settings_many(sight["hand"], self.rules.ranking).foul

    def values(self, sight: Sight) -> Floats:
        win, push, loss = (float(net) for net in self.nets_cents.values())
        if "dealer" in sight:
            fronts, backs, _ = settings_many(sight["hand"], self.rules.ranking)
            return np.array([win, push, loss])[self._outcomes(fronts, backs, sight["dealer"])]
        dealer = _dealer(self.rules.way, self.play.showdown)
        records = dealer.records(sight["hand"], threads=self.threads)
        wins, losses = records[..., 0], records[..., 1]
        return np.where(wins < 0, loss, (wins * win + losses * loss) / _DEALER_HANDS)

    def advance(self, deals: Deals, actions: Indices) -> Indices:
        hands = np.take_along_axis(deals.cards, _ARRANGEMENTS[actions], axis=1)
        return self._outcomes(*self._strengths(hands), self.dealer_hands(deals))[:, 0]

    def dealer_hands(self, deals: Deals) -> Codes:
        return house_way_many(deals.cards[:, 7:], self.rules.house_way, self.rules.ranking)

    def name_action(self, hand: Codes, action: int) -> str:
        arranged = hand[_ARRANGEMENTS[action]]
        return f"{to_text(arranged[:2])} / {to_text(arranged[2:])}"

    def refusal(self, hand: Codes, action: int, where: str) -> FoulError:
        cards = to_cards(hand[_ARRANGEMENTS[action]])
        why = explain_foul(_core.Setting(cards[:2], cards[2:], self.rules.ranking))
        return FoulError(f"{where}: {self.name_action(hand, action)} is a foul: {why}")

    def _strengths(self, hands: Codes) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The front and the back of arranged hands, each as a column."""
        front = evaluate_many(hands[:, :2], self.rules.ranking)
        return front[:, None], evaluate_many(hands[:, 2:], self.rules.ranking)[:, None]

    def _outcomes(
        self, fronts: NDArray[np.uint32], backs: NDArray[np.uint32], dealers: Codes
    ) -> Indices:
        """The outcome of each setting in a row against that row's dealer."""
        beats = np.greater_equal if self.play.banker else np.greater
        front, back = self._strengths(dealers)
        outcomes: Indices = _BY_HANDS_WON[beats(fronts, front).astype(np.intp) + beats(backs, back)]
        if high := self.rules.push_on_dealer_high:
            # A strength starts with its category, zero for a high card, and then the top face.
            face = Card(f"{high}c").code // 4 + 2
            outcomes[evaluate_many(dealers, self.rules.ranking) >> 16 == face] = _PUSH
        outcomes[fronts > backs] = _LOSS
        return outcomes


@lru_cache(maxsize=2)
def _dealer(way: _core.HouseWay, showdown: tuple[bool, str | None]) -> _core.PaiGowDealer:
    """Shared, because a dealer that is asked often builds a large table, which takes seconds."""
    return _core.PaiGowDealer(way, showdown)
