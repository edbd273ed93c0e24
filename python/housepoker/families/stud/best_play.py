"""Every move with one hand, ranked by its exact value against all that the dealer could hold."""

from typing import TYPE_CHECKING

from housepoker import _core
from housepoker.cards import Cards
from housepoker.families.stud.payouts import STUD_OUTCOMES, exchange_fees, stud_net
from housepoker.families.stud.rules import HAND_CARDS, StudRules
from housepoker.games.knowledge import Knowledge

if TYPE_CHECKING:
    from housepoker._core import StudChoice


def rank_moves(
    rules: StudRules, hand: Cards, dealer: Cards, seen: Cards, ante_cents: int, *, exchanged: int
) -> "list[StudChoice]":
    """Fold, raise and each exchange, best first.

    The dealer holds the cards `dealer` and none of those `seen`. Counts follow `STUD_OUTCOMES`.
    `exchanged` is how many cards the hand has bought already.
    """
    nets = [stud_net(rules, outcome, ante_cents) for outcome in STUD_OUTCOMES]
    fees = () if exchanged else exchange_fees(rules, ante_cents)
    moves = _core.advise_stud(nets, hand, dealer, seen, fees, rules.forces_raise(HAND_CARDS))
    return [move for move in moves if move.action != "fold" or not rules.forces_raise(exchanged)]


def rank_known(rules: StudRules, known: Knowledge) -> "list[StudChoice]":
    """`rank_moves`, for what a seat knows."""
    seen, exchanged = (*known.seen, *known.discards), len(known.discards)
    return rank_moves(
        rules, known.cards, known.dealer, seen, known.stake_cents, exchanged=exchanged
    )
