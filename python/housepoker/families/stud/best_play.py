"""Every move with one hand, ranked by its exact value against all that the dealer could hold."""

from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.cards import Cards
from housepoker.families.stud.payouts import STUD_OUTCOMES, exchange_fee, stud_net
from housepoker.families.stud.rules import StudRules

if TYPE_CHECKING:
    from housepoker._core import StudChoice


def rank_moves(
    rules: StudRules, hand: Cards, dealer: Cards, seen: Cards, ante_cents: int, *, exchanged: bool
) -> "list[StudChoice]":
    """Fold, raise and each exchange, best first.

    The dealer holds the cards `dealer` and none of those `seen`. Counts follow `STUD_OUTCOMES`.
    """
    nets = [stud_net(rules, outcome, ante_cents) for outcome in STUD_OUTCOMES]
    fee = exchange_fee(rules, ante_cents) if rules.exchange and not exchanged else None
    return _core.advise_stud(nets, hand, dealer, seen, fee)
