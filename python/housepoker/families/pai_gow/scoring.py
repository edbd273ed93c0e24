"""Pai Gow rounds in arrays. An action is the number of a front in `FRONTS`."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from housepoker import _core
from housepoker.analysis.scoring.question import Codes, Flags, Floats, Indices, Question, Sight
from housepoker.analysis.scoring.referee import Deals, Referee, to_cards, to_text
from housepoker.arrays import evaluate_many
from housepoker.cards import Card
from housepoker.errors import FoulError
from housepoker.families.pai_gow.arrays import house_way_many, settings_many
from housepoker.families.pai_gow.payouts import PAI_GOW_OUTCOMES
from housepoker.families.pai_gow.scenario import PaiGowScenario
from housepoker.families.pai_gow.settle import explain_foul

_FORMS = (
    "for each hand the front's number (n,), its two places (n, 2), seven booleans that mark it "
    "(n, 7), the seven cards with the front first (n, 7), or a Setting"
)
_WIN, _PUSH, _LOSS = (PAI_GOW_OUTCOMES.index(name) for name in ("win", "push", "loss"))
_BY_HANDS_WON = np.array([_LOSS, _PUSH, _WIN])
_DEALER_HANDS = 53_524_680  # 7 of the 46 cards that the player does not hold
_ARRANGEMENTS = np.array(
    [[*front, *(place for place in range(7) if place not in front)] for front in _core.FRONTS]
)
_FRONT_BY_PLACES = np.zeros((7, 7), np.intp)
for _number, (_first, _second) in enumerate(_core.FRONTS):
    _FRONT_BY_PLACES[_first, _second] = _FRONT_BY_PLACES[_second, _first] = _number


class PaiGowReferee(Referee[PaiGowScenario]):
    environments = {"PaiGow-v0": {"kind": "pai-gow", "game": "pai-gow"}}  # noqa: RUF012
    kind, actions, width = "pai-gow", len(_core.FRONTS), 14

    def __init__(self, scenario: PaiGowScenario, threads: int, functions: int | None) -> None:
        super().__init__(scenario, threads, functions)
        self.rules, self.nets_cents = scenario.rules, scenario.nets
        self.arguments = (("hand", "dealer") if self.rules.dealer_face_up else ("hand",),)
        # A user's house way is proved on first use: let a broken one fail before any round.
        _ = self.rules.way

    def sight(self, deals: Deals) -> Sight:
        sight = {"hand": deals.cards[:, :7].copy()}
        if self.rules.dealer_face_up:
            sight["dealer"] = self.dealer_hands(deals)
        return sight

    def legal(self, sight: Sight) -> Flags:
        fouls = settings_many(sight["hand"], self.rules.ranking).foul
        return ~fouls if self.rules.foul == "set-again" else np.ones_like(fouls)

    def values(self, sight: Sight) -> Floats:
        values = self._values_as_set(sight)
        if self.rules.foul == "house-way":
            return np.take_along_axis(values, self._as_played(sight["hand"]), axis=1)
        return values

    def _as_played(self, hands: Codes) -> Indices:
        """Each hand's fronts by number, with the house way's in place of a foul."""
        ways = house_way_many(hands, self.rules.house_way, self.rules.ranking)
        fouls = settings_many(hands, self.rules.ranking).foul
        return np.where(fouls, _front_of(ways, hands)[:, None], np.arange(self.actions))

    def _values_as_set(self, sight: Sight) -> Floats:
        win, push, loss = (float(net) for net in self.nets_cents.values())
        if "dealer" in sight:
            fronts, backs, _ = settings_many(sight["hand"], self.rules.ranking)
            return np.array([win, push, loss])[self._outcomes(fronts, backs, sight["dealer"])]
        dealer = _dealer(self.rules.way, self.scenario.showdown)
        records = dealer.records(sight["hand"], threads=self.threads)
        wins, losses = records[..., 0], records[..., 1]
        return np.where(wins < 0, loss, (wins * win + losses * loss) / _DEALER_HANDS)

    def advance(self, deals: Deals, actions: Indices) -> Indices:
        if self.rules.foul == "house-way":
            actions = self._as_played(deals.cards[:, :7])[np.arange(len(actions)), actions]
        hands = np.take_along_axis(deals.cards, _ARRANGEMENTS[actions], axis=1)
        return self._outcomes(*self._strengths(hands), self.dealer_hands(deals))[:, 0]

    def read_actions(self, answer: object, question: Question) -> Indices:
        if isinstance(answer, list | tuple) and {type(each) for each in answer} == {_core.Setting}:
            answer = [[card.code for card in each.front + each.back] for each in answer]
        array, count = question.as_array(answer, "biu", _FORMS), len(question)
        marks = array.dtype.kind == "b"
        if array.shape == (count, 7) and not marks:
            return _from_cards(array, question)
        question.refuse_reordering()
        if array.shape == (count, 7):
            marked = array.sum(axis=1)
            question.refuse(marked != 2, lambda row: f"a front is 2 cards, not {marked[row]}")
            return _from_places(array.nonzero()[1].reshape(count, 2), question)
        if marks or array.shape not in ((count,), (count, 2)):
            question.refuse_all(f"{array.dtype} of shape {array.shape}", _FORMS)
        if array.ndim == 2:
            return _from_places(array, question)
        wrong = (array < 0) | (array >= self.actions)
        question.refuse(wrong, lambda row: f"{array[row]} is not a front's number, from 0 to 20")
        return array.astype(np.intp)

    def dealer_hands(self, deals: Deals) -> Codes:
        return house_way_many(deals.cards[:, 7:], self.rules.house_way, self.rules.ranking)

    def dealer_text(self, cards: Codes) -> str:
        return f"{to_text(cards[:2])} / {to_text(cards[2:])}"

    def name_action(self, hand: Codes, action: int) -> str:
        return self.dealer_text(hand[_ARRANGEMENTS[action]])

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
        beats = np.greater_equal if self.scenario.banker else np.greater
        front, back = self._strengths(dealers)
        outcomes: Indices = _BY_HANDS_WON[beats(fronts, front).astype(np.intp) + beats(backs, back)]
        if high := self.rules.push_on_dealer_high:
            # A strength starts with its category, zero for a high card, and then the top face.
            face = Card(f"{high}c").code // 4 + 2
            outcomes[evaluate_many(dealers, self.rules.ranking) >> 16 == face] = _PUSH
        outcomes[fronts > backs] = _LOSS
        return outcomes


def _from_places(places: NDArray[Any], question: Question) -> Indices:
    first, second = places.T
    wrong = ((places < 0) | (places > 6)).any(axis=1) | (first == second)
    hint = "are not two different places from 0 to 6 (to name cards, return all seven)"
    question.refuse(wrong, lambda row: f"{first[row]} and {second[row]} {hint}")
    fronts: Indices = _FRONT_BY_PLACES[first, second]
    return fronts


def _from_cards(cards: NDArray[Any], question: Question) -> Indices:
    hands = question.sight["hand"]
    wrong = (np.sort(cards) != np.sort(hands)).any(axis=1)
    question.refuse(
        wrong,
        lambda row: f"the codes {cards[row].tolist()} are not the hand's, {hands[row].tolist()}",
    )
    return _front_of(cards, hands)


def _front_of(cards: NDArray[Any], hands: Codes) -> Indices:
    """The number of the front that each hand has when it is arranged as `cards`."""
    first, second = ((hands == cards[:, [column]]).argmax(axis=1) for column in (0, 1))
    fronts: Indices = _FRONT_BY_PLACES[first, second]
    return fronts


@lru_cache(maxsize=2)
def _dealer(way: _core.HouseWay, showdown: tuple[bool, str | None]) -> _core.PaiGowDealer:
    """Shared, because a dealer that is asked often builds a large table, which takes seconds."""
    return _core.PaiGowDealer(way, showdown)


SCORING = PaiGowReferee
