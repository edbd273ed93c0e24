"""Who gives hints, and plays for an absent seat."""

from typing import Protocol

from housepoker._core import stud_raises
from housepoker.families.pai_gow.best_play import rank_settings
from housepoker.families.stud.best_play import rank_moves
from housepoker.rules import PaiGowRules, Rules
from housepoker.table.actions import Action, Exchange, Fold, Raise, SetHand, SetHouseWay
from housepoker.table.knowledge import knowledge
from housepoker.table.view import View


class Strategy(Protocol):
    """Chooses `Fold`, `Raise`, `Exchange`, `SetHand` or `SetHouseWay` for ``view.hand``.

    It sees only that seat's view. If the seat may not do what it chooses, `basic` chooses
    instead; if the seat cannot pay for that either, it folds.
    """

    def __call__(self, rules: Rules, view: View, /) -> Action: ...


def basic(rules: Rules, view: View, /) -> Action:
    """The house way in Pai Gow; in stud, the three rules for ace-king, and never an exchange."""
    if isinstance(rules, PaiGowRules):
        return SetHouseWay()
    known = knowledge(view)
    return Raise() if stud_raises("basic", known.cards, known.dealer[-1]) else Fold()


def optimal(rules: Rules, view: View, /) -> Action:
    """The move of greatest exact value that the seat can pay for, from all that it has seen."""
    cards, dealer, seen, discard, banker, stake = knowledge(view)
    if isinstance(rules, PaiGowRules):
        best = rank_settings(rules, cards, dealer, seen, stake, banker=banker)[0]
        return SetHand(tuple(map(str, best.setting.front)))
    legal = {choice.action["type"] for choice in view.choices}
    seen += (discard,) if discard else ()
    moves = rank_moves(rules, cards, dealer, seen, stake, exchanged=discard is not None)
    move = next(move for move in moves if move.action in legal)
    if move.action == "exchange":
        return Exchange(str(move.discard))
    return Raise() if move.action == "raise" else Fold()


def stand_in(rules: Rules, view: View, /) -> Action:
    """How a table finishes an absent seat's cards: best play in stud, the house way in Pai Gow."""
    return SetHouseWay() if isinstance(rules, PaiGowRules) else optimal(rules, view)
