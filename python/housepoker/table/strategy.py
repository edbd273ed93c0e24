"""Who plays for an absent seat, and gives hints."""

from typing import Protocol

from housepoker._core import evaluate
from housepoker.games.names import RANK_NAMES, is_ace_king
from housepoker.rules import Rules
from housepoker.table.actions import Action, Fold, Raise, SetHouseWay
from housepoker.table.view import View

_ORDER = {rank: order for order, rank in enumerate(RANK_NAMES)}


class Strategy(Protocol):
    """Chooses `Fold`, `Raise`, `Exchange`, `SetHand` or `SetHouseWay` for ``view.hand``.

    It sees only that seat's view. If the seat may not do what it chooses, `basic` chooses
    instead; if the seat cannot pay for that either, it folds.
    """

    def __call__(self, rules: Rules, view: View, /) -> Action: ...


def basic(rules: Rules, view: View, /) -> Action:
    """The house way in Pai Gow; in stud, the three rules for ace-king, and never an exchange."""
    if rules.family == "pai-gow":
        return SetHouseWay()
    hand, round_ = view.hand, view.round
    assert hand
    assert round_
    value = evaluate([card for card in hand.held.cards if card])
    if not is_ace_king(value):
        return Fold() if value.category == "high_card" else Raise()
    upcard, held = str(round_.dealer.cards[-1])[0], value.ranks
    if upcard in "AK":
        raises = "Q" in held or "J" in held
    else:
        raises = upcard in held or ("Q" in held and _ORDER[held[3]] > _ORDER[upcard])
    return Raise() if raises else Fold()


DEFAULT_STRATEGY: Strategy = basic
