"""Stud rounds in arrays, with or without a card to buy."""

from typing import Any

import numpy as np

from housepoker.analysis.scenario import Scenario
from housepoker.analysis.scoring.referee import (
    NO_DISCARD,
    UNFINISHED,
    Codes,
    Deals,
    Flags,
    Floats,
    Indices,
    Referee,
    Sight,
    to_text,
)
from housepoker.arrays import categories_of, evaluate_many
from housepoker.errors import InputError
from housepoker.families.stud.payouts import AFTER_EXCHANGE, STUD_OUTCOMES
from housepoker.hands import CATEGORIES, evaluate

FOLD = 0
RAISE = 1
EXCHANGE = 2
"""``EXCHANGE + place`` buys a card for the one at that place in the hand, from 0 to 4."""

_UPCARD, _SPARE = 9, 10
_LEAST_TO_QUALIFY = evaluate("As Kd 4c 3h 2s").strength
_OUTCOME = {name: number for number, name in enumerate(STUD_OUTCOMES)}
# Five aces, the last category, needs a joker.
_WIN_BY_CATEGORY = np.array([_OUTCOME[f"win_{category}"] for category in CATEGORIES[:-1]])


class StudReferee(Referee):
    hand_size, deck_size = 5, 52

    def __init__(self, play: Scenario[Any], threads: int, *, buys: bool = True) -> None:
        """`buys` is false for a player who never exchanges, and so is dealt no spare card."""
        super().__init__(play, threads)
        fee = getattr(play, "fee_cents", None)
        self.actions = EXCHANGE if fee is None else EXCHANGE + self.hand_size
        self.width, self.nets_cents = _SPARE, play.nets
        if buys and fee is not None:
            self.width += 1
            self.nets_cents |= {name + AFTER_EXCHANGE: net - fee for name, net in play.nets.items()}

    def sight(self, deals: Deals) -> Sight:
        sight = {"hand": deals.cards[:, :5].copy(), "upcard": deals.cards[:, _UPCARD].copy()}
        if self.width > _SPARE:
            spare = deals.cards[:, _SPARE]
            sight["discard"] = np.where(deals.exchanged, spare, np.uint8(NO_DISCARD))
        return sight

    def legal(self, sight: Sight) -> Flags:
        legal = np.ones((len(sight["hand"]), self.actions), np.bool_)
        legal[_exchanged(sight), EXCHANGE:] = False
        return legal

    def values(self, sight: Sight) -> Floats:
        solution, threads = self.play.solve(self.threads), self.threads
        hands, upcards, second = sight["hand"], sight["upcard"], _exchanged(sight)
        if not second.any():
            return solution.values(hands, upcards, threads=threads)
        values = np.full((len(hands), self.actions), float(self.nets_cents["fold"]))
        values[second, :EXCHANGE] = solution.values(
            hands[second], upcards[second], sight["discard"][second], threads=threads
        )
        if (first := ~second).any():
            values[first] = solution.values(hands[first], upcards[first], threads=threads)
        return values

    def advance(self, deals: Deals, actions: Indices) -> Indices:
        cards = deals.cards
        player, dealer = evaluate_many(cards[:, :5]), evaluate_many(cards[:, 5:10])
        outcomes: Indices = _WIN_BY_CATEGORY[categories_of(player)]
        outcomes[player == dealer] = _OUTCOME["tie"]
        outcomes[player < dealer] = _OUTCOME["dealer_wins"]
        outcomes[dealer < _LEAST_TO_QUALIFY] = _OUTCOME["dealer_does_not_qualify"]
        outcomes[actions != RAISE] = _OUTCOME["fold"]
        outcomes[deals.exchanged] += len(STUD_OUTCOMES)
        buyers = np.flatnonzero((actions >= EXCHANGE) & ~deals.exchanged)
        if len(buyers):
            places = actions[buyers] - EXCHANGE
            discards = cards[buyers, places]
            cards[buyers, places] = cards[buyers, _SPARE]
            cards[buyers, _SPARE] = discards
            deals.exchanged[buyers], outcomes[buyers] = True, UNFINISHED
        return outcomes

    def dealer_hands(self, deals: Deals) -> Codes:
        return deals.cards[:, 5:10].copy()

    def name_action(self, hand: Codes, action: int) -> str:
        if action < EXCHANGE:
            return "raise" if action == RAISE else "fold"
        return f"exchange {to_text(hand[action - EXCHANGE])}"

    def refusal(self, hand: Codes, action: int, where: str) -> InputError:
        return InputError(f"{where}: only one card may be exchanged; now fold (0) or raise (1)")


def _exchanged(sight: Sight) -> Flags:
    if "discard" not in sight:
        return np.zeros(len(sight["hand"]), np.bool_)
    return np.not_equal(sight["discard"], NO_DISCARD)
